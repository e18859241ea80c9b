// How the events of a trace become the picture of a search.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance } from '../../web/draw/geometry.js';
import { eventCountAt, eventsOfStep, fractionAt, searchAfter, searchOf } from '../../web/workbench/search.js';
import { ellipseAround } from '../../web/workbench/search_drawing.js';

test('a rewire replaces the edge from the old parent in its own tree, and an unknown event is skipped', () => {
  const [a, b, c] = [[0, 0], [1, 0], [1, 1]];
  const events = [
    { type: 'node', node: 1, state: b, parent: 0, path: [a, b] },
    { type: 'node', node: 1, state: c, parent: 2, path: [b, c], from_goal: true },
    { type: 'constructor', state: a, path: [a, c] },
    { type: 'rewire', node: 1, parent: 0, path: [a, c], from_goal: true },
  ];
  const edgesAfter = (count) => searchAfter(events.slice(0, count)).tree.map(({ state, path, from_goal }) => [state, path, from_goal]);
  assert.deepEqual(edgesAfter(3), [[b, [a, b], undefined], [c, [b, c], true]]);
  assert.deepEqual(edgesAfter(4), [[b, [a, b], undefined], [c, [a, c], true]]);
});

const at = (type, column, f) => ({ type, cell: [column, 0], state: [column + 0.5, 0.5], f });
const columnsOf = (events) => events.map(({ cell }) => cell[0]);

test('the frontier holds the latest f of each cell that is open, and a restart begins anew', () => {
  const events = [at('expand', 0), at('open', 1, 9), at('open', 2, 8), at('open', 1, 7), at('expand', 2), at('restart', 0), at('expand', 3)];
  assert.deepEqual(searchAfter(events.slice(0, 5)).frontier.map(({ cell, f }) => [cell[0], f]), [[1, 7]]);
  const { frontier, cells, earlierCells } = searchAfter(events);
  assert.deepEqual([frontier, cells, earlierCells].map(columnsOf), [[], [3], [0, 2]]);
});

test('a removed edge leaves the roadmap, from whichever end it is named', () => {
  const edge = (type, parent, node) => ({ type, parent, node });
  const { roadmapEdges, removedEdges } = searchAfter([edge('edge', 0, 1), edge('edge', 1, 2), edge('edge', 2, 3), edge('remove', 0, 1), edge('remove', 3, 2)]);
  assert.deepEqual(roadmapEdges, [edge('edge', 1, 2)]);
  assert.equal(removedEdges.length, 2);
});

test('a step is one expansion, sample or new node, with what follows from it', () => {
  const steps = (types) => {
    const search = searchOf(types.split(' ').map((type) => ({ type })));
    return search.stepEnds.slice(1).map((_, index) => eventsOfStep(search, index + 1).map(({ type }) => type).join(' '));
  };
  assert.deepEqual(steps('open expand open open expand path'), ['open expand open open', 'expand path']);
  assert.deepEqual(steps('sample sample node rewire node'), ['sample', 'sample node rewire', 'node']);
});

test('each move of a robot gets the same time, however long it searched before', () => {
  const search = searchOf([...Array(98).fill('expand'), 'move', 'move', 'expand', 'move', 'move'].map((type) => ({ type })));
  assert.deepEqual([0, 0.25, 0.5, 0.75, 1].map((fraction) => eventCountAt(search, fraction)), [0, 99, 100, 102, 103]);
  assert.deepEqual([0, 99, 101, 103].map((count) => fractionAt(search, count)), [0, 0.25, 0.625, 1]);
});

test('a path through any point of the informed ellipse has its cost', () => {
  const [start, goal] = [[1, 2], [4, 6]];
  const outline = ellipseAround(start, goal, 7);
  assert.ok(outline.length > 20 && outline.every((point) => Math.abs(distance(start, point) + distance(point, goal) - 7) < 1e-9));
  assert.deepEqual(ellipseAround(start, goal, 4.9), []);
});
