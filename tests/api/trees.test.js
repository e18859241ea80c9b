// Checks of a student's tree or roadmap.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { ask, check, plan } from '../support/plans.js';
import { seededRandom } from '../support/searches.js';

const daemon = sharedDaemon();
const WALL = [[14, 0], [16, 0], [16, 20], [14, 20]];
const WORLD = { bounds: [0, 0, 30, 30], polygons: [WALL] };
const POINT = { world: WORLD, vehicle: { type: 'point', radius: 0.5 }, start: [5, 5], goal: [25, 5] };
const PATH = [[5, 5], [12, 25], [18, 25], [25, 5]];
const TREE = { states: [...PATH, [5, 12]], parents: [null, 0, 1, 2, 0] };
const ARM = { world: { bounds: [0, 0, 10, 10], polygons: [[[6.5, 6.5], [7.5, 6.5], [7.5, 7.5], [6.5, 7.5]]] }, vehicle: { type: 'arm', base: [5, 5], links: [2, 1.5], width: 0.1, limits: [[-1, 3], [-3, 3]] }, start: [0, 0], goal: [1.6, 0] };

/** The distance from a segment to the wall, by brute force. */
function clearance([ax, ay], [bx, by]) {
  const points = Array.from({ length: 2001 }, (_, i) => [ax + ((bx - ax) * i) / 2000, ay + ((by - ay) * i) / 2000]);
  return Math.min(...points.map(([x, y]) => Math.hypot(Math.max(14 - x, x - 16, 0), Math.max(y - 20, 0))));
}

test('exactly the edges that touch an obstacle are invalid', async () => {
  const random = seededRandom(3);
  const states = Array.from({ length: 60 }, () => [1 + 28 * random(), 1 + 28 * random()]);
  const edges = Array.from({ length: 300 }, () => [0, 0].map(() => Math.floor(60 * random()))).filter(([a, b]) => Math.abs(clearance(states[a], states[b]) - 0.5) > 0.02);
  const blocked = edges.filter(([a, b]) => clearance(states[a], states[b]) < 0.5);
  const { valid, fault, tree, trace } = await check(daemon, { ...POINT, path: PATH, tree: { states, edges }, options: { trace: true } });
  assert.deepEqual([valid, fault.kind, tree.invalid_edges, tree.first_invalid_edge, tree.connects, tree.holds_path], [false, 'tree', blocked.length, blocked[0], false, false]);
  assert.match(fault.detail, new RegExp(`from state ${blocked[0][0]} to state ${blocked[0][1]}, .* hits polygon 0. ${blocked.length} of ${edges.length} edges are invalid`));
  assert.deepEqual(trace.events.filter(({ invalid }) => invalid).map(({ parent, node }) => [parent, node]), blocked);
  assert.equal(trace.event_count, states.length + edges.length);
});

test('a verdict says whether the tree connects the ends, and whether the path runs along it', async () => {
  const halves = { states: [...PATH.slice(0, 3), PATH[3], PATH[2]], parents: [-1, 0, 1, 3, 3] };
  for (const [path, tree, connects, holdsPath] of [
    [PATH, TREE, true, true],
    [[PATH[0], [8.5, 15], ...PATH.slice(1)], TREE, true, true],
    [[PATH[0], [2, 15], ...PATH.slice(1)], TREE, true, false],
    [[PATH[0], [15, 28], PATH[3]], TREE, true, false],
    [PATH, { ...TREE, parents: [null, 0, 1, null, 0] }, false, false],
    [PATH, { ...TREE, parents: [null, 0, 1, null, 0], edges: [[3, 2]] }, true, true],
    [PATH, halves, true, true],
  ]) {
    const verdict = await check(daemon, { ...POINT, path, tree });
    assert.deepEqual([verdict.valid, verdict.tree.connects, verdict.tree.holds_path], [true, connects, holdsPath], JSON.stringify([path, tree]));
  }
  const through = await check(daemon, { ...POINT, path: [PATH[0], PATH[3]], tree: { ...TREE, parents: [null, 0, 1, 0, 0] } });
  assert.deepEqual([through.fault.kind, through.tree.valid, through.tree.connects, through.tree.holds_path], ['collision', false, false, true]);
});

/** The tree or roadmap of a trace, rounded as a program may print it. */
function treeOf(events, decimals) {
  const [indices, tree] = [new Map(), { states: [], parents: [], edges: [] }];
  for (const { type, node, parent, state, from_goal = false } of events) {
    const indexOf = (number) => indices.get(`${from_goal} ${number}`) ?? null;
    if (type === 'node') indices.set(`${from_goal} ${node}`, tree.states.push(state.map((value) => Number(value.toFixed(decimals)))) - 1);
    if (type === 'node' || type === 'rewire') tree.parents[indexOf(node)] = indexOf(parent);
    if (type === 'edge') tree.edges.push([indexOf(parent), indexOf(node)]);
  }
  return tree;
}

test('the trees and roadmaps of our own planners pass, also when they are rounded', async () => {
  const onWheels = ['point', 'diff_drive', 'car', { preset: 'car', reverse: false }].map((vehicle) => ({ world: WORLD, vehicle, start: [6, 5, 1.5], goal: [24, 8, -1.5] }));
  for (const problem of [...onWheels, ARM]) {
    for (const planner of ['rrt', 'rrt_connect', 'rrt_star', 'prm']) {
      const { path, trace, status } = await plan(daemon, { ...problem, planner, options: { trace: true, max_trace: 1500, ...(planner === 'rrt_star' && { max_expansions: 600 }) } });
      for (const decimals of [6, 3]) {
        const { tree } = await check(daemon, { ...problem, path: path ?? [problem.start], tree: treeOf(trace.events, decimals) });
        assert.ok(tree.valid && tree.edges > 0, JSON.stringify([problem.vehicle, planner, status, decimals, tree]));
      }
    }
  }
});

test('a car that cannot reverse drives each edge one way, and towards the root of a tree at the goal', async () => {
  const corridor = { world: { bounds: [0, 0, 40, 4], polygons: [] }, vehicle: { preset: 'car', reverse: false }, start: [5, 2, 0], goal: [25, 2, 0], segments: [{ length: 10 }, { length: 10 }] };
  const states = [[5, 2, 0], [15, 2, 0], [25, 2, 0]];
  for (const [links, invalidEdges] of [[{ parents: [null, 0, 1] }, 0], [{ parents: [1, 2, null] }, 0], [{ edges: [[0, 1], [2, 1]] }, 1]]) {
    const { tree } = await check(daemon, { ...corridor, tree: { states, ...links } });
    assert.deepEqual([tree.invalid_edges, tree.connects, tree.holds_path], [invalidEdges, !invalidEdges, !invalidEdges]);
  }
});

test('an arm’s edge is judged between its ends, and against its limits', async () => {
  const path = [[0, 0], [0, -2.5], [1.6, -2.5], [1.6, 0]];
  const good = await check(daemon, { ...ARM, path: path.slice(0, 1), goal: undefined, tree: { states: path.slice(0, 2), parents: [null, 0] } });
  assert.deepEqual([good.valid, good.tree.valid], [true, true]);
  for (const [state, cause] of [[[1.6, 0], /link 1 hits polygon 0. 1 of 1 edges is invalid/], [[-1.5, 0], /joint 0 is 0.5 radians beyond its limit/]]) {
    const { fault, trace } = await check(daemon, { ...ARM, goal: undefined, path: [[0, 0]], tree: { states: [[0, 0], state], parents: [null, 0] }, options: { trace: true } });
    assert.match(fault.detail, cause);
    assert.deepEqual(trace.events[1], { type: 'node', node: 1, parent: 0, state, path: [[0, 0], state], invalid: true });
  }
});

test('the states are in the frame of the path', async () => {
  const scaled = (states) => states.map((state) => state.map((value) => 10 * value));
  const { valid, tree } = await check(daemon, { ...POINT, path: scaled(PATH), path_frame: { scale: 0.1 }, tree: { ...TREE, states: scaled(TREE.states) } });
  assert.deepEqual([valid, tree.holds_path], [true, true]);
});

test('a tree that cannot be judged is refused with its place', async () => {
  for (const [changes, pointer, detail] of [
    [{ tree: { states: PATH } }, '/tree', /"parents" for a tree, or "edges"/],
    [{ tree: { states: PATH, parents: [null] } }, '/tree/parents', /each of the 4 states, not 1/],
    [{ tree: { states: PATH, parents: [null, 0, 4, 0] } }, '/tree/parents/2', /from 0 to 3/],
    [{ tree: { states: PATH, parents: [null, 3, 1, 2] } }, '/tree/parents/1', /lead back to it/],
    [{ tree: { states: PATH, edges: [[0, 1], [1, -1]] } }, '/tree/edges/1', /\[from, to\]/],
    [{ tree: { states: [[1, 1], 'a'], edges: [] } }, '/tree/states/1', /states/],
    [{ vehicle: 'trailer', start: undefined, goal: undefined, path: [[5, 25, 0, 0]] }, '/tree', /No single curve/],
    [{ vehicle: undefined, path: undefined, cells: [[0, 0]] }, '/tree', /give "search"/],
  ]) {
    const problem = await ask(daemon, '/v1/checks', { ...POINT, path: PATH, tree: TREE, ...changes }, 422);
    assert.equal(problem.pointer, pointer);
    assert.match(problem.detail, detail);
  }
});
