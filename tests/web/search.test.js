// How the events of a trace become the picture of a search.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { searchAfter } from '../../web/workbench/search.js';

test('a rewire replaces the edge from the old parent, and an unknown event is skipped', () => {
  const [a, b, c] = [[0, 0], [1, 0], [1, 1]];
  const events = [
    { type: 'node', node: 1, state: b, parent: 0, path: [a, b] },
    { type: 'node', node: 2, state: c, parent: 1, path: [b, c], from_goal: true },
    { type: 'ellipse', state: a, path: [a, c] },
    { type: 'rewire', node: 2, parent: 0, path: [a, c] },
  ];
  const edgesAfter = (count) => searchAfter(events.slice(0, count)).tree.map(({ state, path, from_goal }) => [state, path, from_goal]);
  assert.deepEqual(edgesAfter(3), [[b, [a, b], undefined], [c, [b, c], true]]);
  assert.deepEqual(edgesAfter(4), [[b, [a, b], undefined], [c, [a, c], true]]);
});
