// The roadmap's search, samplers and lazy edges, judged from its trace.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { assertNear, check, LOT, plan } from '../support/plans.js';

const daemon = sharedDaemon();
const box = ([left, bottom, right, top]) => [[left, bottom], [right, bottom], [right, top], [left, top]];
const worldOf = (boxes) => ({ bounds: [0, 0, 100, 100], polygons: boxes.map(box) });
const point = (radius) => ({ type: 'point', radius });
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const eventsOf = (answer, wanted) => answer.trace.events.filter(({ type }) => type === wanted);
const prm = (request, options) => plan(daemon, { ...request, planner: 'prm', options: { shortcuts: 0, ...options } });

const WALLS = { world: worldOf([[30, 0, 33, 70], [60, 30, 63, 100]]), vehicle: point(0.5), start: [10, 20, 0], goal: [88, 80, 0] };
const PASSAGE_BOXES = [[40, 0, 60, 69.4], [40, 70.6, 60, 100]];
const PASSAGE = { world: worldOf(PASSAGE_BOXES), vehicle: point(0.3), start: [10, 20, 0], goal: [90, 20, 0] };
const ARM = {
  world: { bounds: [0, 0, 10, 10], polygons: [box([4.6, 7.5, 5.4, 9]), box([4.6, 1, 5.4, 2.5])] },
  vehicle: { type: 'arm', base: [5, 5], links: [2, 1.5, 1], width: 0.1 }, start: [0, 0, 0], goal: [3, 0, 0],
};

/** The least cost to each node, from the costs in `costs`. */
function dijkstra(costs, edges, lengthOf) {
  const links = costs.map(() => []);
  for (const [a, b] of edges) [[a, b], [b, a]].forEach(([from, to]) => links[from].push(to));
  for (const open = new Set(costs.keys()); open.size > 0;) {
    const node = [...open].reduce((best, other) => (costs[other] < costs[best] ? other : best));
    open.delete(node);
    for (const to of links[node]) costs[to] = Math.min(costs[to], costs[node] + lengthOf(node, to));
  }
  return costs;
}

test('the search finds what Dijkstra finds on the same roadmap', async () => {
  for (const sampler of ['uniform', 'halton', 'gaussian', 'bridge']) {
    const answer = await prm(WALLS, { sampler, samples: 600, max_edge_length: 30, seed: 3, trace: true });
    const { nodes, edges } = answer.trace.roadmap;
    // Start and goal stand in the open, so each joins its four nearest nodes.
    const joined = (end) => [...nodes.keys()].sort((a, b) => distance(nodes[a], end) - distance(nodes[b], end)).slice(0, 4);
    const first = joined(WALLS.start);
    const costs = dijkstra(nodes.map((node, i) => (first.includes(i) ? distance(node, WALLS.start) : Infinity)),
      edges.map(({ from, to }) => [from, to]), (a, b) => distance(nodes[a], nodes[b]));
    assertNear(answer.cost, Math.min(...joined(WALLS.goal).map((i) => costs[i] + distance(nodes[i], WALLS.goal))), 0.01);
  }
});

test("an arm's path is the shortest between its first and last node", async () => {
  const answer = await prm(ARM, { samples: 300, trace: true });
  const nodes = eventsOf(answer, 'node').map(({ state }) => state);
  const turn = (a, b) => Math.hypot(...a.map((angle, i) => Math.acos(Math.cos(angle - b[i]))));
  const inner = answer.path.slice(1, -1);
  const [first, last] = [inner[0], inner.at(-1)].map((state) => nodes.findIndex((node) => turn(node, state) < 0.01));
  const costs = dijkstra(nodes.map((_, i) => (i === first ? 0 : Infinity)),
    eventsOf(answer, 'edge').map(({ parent, node }) => [parent, node]), (a, b) => turn(nodes[a], nodes[b]));
  assert.ok(inner.length > 2);
  assertNear(answer.length, turn(ARM.start, inner[0]) + costs[last] + turn(inner.at(-1), ARM.goal), 0.01);
  assert.equal((await check(daemon, { ...ARM, path: answer.path })).fault, null);
  assertProblem(await daemon.post('/v1/plans', { ...ARM, planner: 'prm', options: { turn_cost: 1 } }), 422, /robots on wheels/, '/planner');
});

test('lazy edges give the same cost, and only blocked edges are removed', async () => {
  const robots = ['diff_drive', 'car', { preset: 'car', reverse: false }].map((vehicle) => ({ ...WALLS, vehicle }));
  for (const request of [WALLS, ARM, PASSAGE, ...robots]) {
    const [eager, lazy] = await Promise.all([false, true].map((value) => prm(request, { lazy: value, seed: 1 })));
    assert.equal(lazy.status, 'solved');
    assertNear(lazy.cost, eager.cost, 1e-3);
  }
  const [eager, lazy] = await Promise.all([false, true].map((value) => prm(WALLS, { lazy: value, samples: 300, trace: true })));
  const pairs = (answer, type) => eventsOf(answer, type).map(({ parent, node }) => `${parent} ${node}`);
  const [free, added, removed] = [new Set(pairs(eager, 'edge')), new Set(pairs(lazy, 'edge')), pairs(lazy, 'remove')];
  assert.ok(removed.length > 0 && removed.every((pair) => added.has(pair) && !free.has(pair)));
  assert.equal(lazy.trace.roadmap.edge_count, added.size - removed.length);
});

test('the search pays for dear cells and for nearby obstacles, with and without lazy edges', async () => {
  // The straight way of 26 m crosses 10 m of cells that cost 9. The shortest way round them is 31.6 m.
  const costs = Array.from({ length: 30 }, (_, row) => Array.from({ length: 30 }, (_, column) => (row >= 8 && row < 22 && column >= 10 && column < 20 ? 9 : 1)));
  const swamp = { world: { cell_size: 1, rows: costs.map(() => '.'.repeat(30)), costs }, vehicle: point(0.2), start: [2, 15, 0], goal: [28, 15, 0] };
  const ledge = { world: worldOf([[30, 0, 70, 49]]), vehicle: point(0.5), start: [10, 50, 0], goal: [90, 50, 0] };
  for (const lazy of [false, true]) {
    const { cost } = await prm(swamp, { lazy, max_edge_length: 30 });
    assert.ok(cost > 31.2 && cost < 36, String(cost));
    const { path } = await prm(ledge, { lazy, max_edge_length: 100, clearance: 10, clearance_cost: 50 });
    assert.ok(path.length > 2 && path.every(([x, y]) => x < 30 || x > 70 || y > 58));
  }
});

test('Halton states have the known values, and lie more evenly than random ones', async () => {
  const request = { world: worldOf([]), vehicle: point(0.001), start: [1, 1, 0], goal: [2, 2, 0] };
  const nodesOf = async (sampler, seed) => (await prm(request, { sampler, seed, samples: 512, neighbours: 1, trace: true })).trace.roadmap.nodes;
  const halton = await nodesOf('halton', 9);
  const known = [[1 / 2, 1 / 3], [1 / 4, 2 / 3], [3 / 4, 1 / 9], [1 / 8, 4 / 9], [5 / 8, 7 / 9], [3 / 8, 2 / 9], [7 / 8, 5 / 9], [1 / 16, 8 / 9], [9 / 16, 1 / 27]];
  known.forEach((values, i) => assertNear(halton[i].slice(0, 2), values.map((value) => 100 * value), 1e-3));
  // The star discrepancy: how far the share of nodes in a box at the corner can be from its share of the area.
  const sides = Array.from({ length: 40 }, (_, i) => 2.5 * (i + 1));
  const discrepancy = (nodes) => Math.max(...sides.flatMap((width) => sides.map((height) =>
    Math.abs(nodes.filter(([x, y]) => x < width && y < height).length / nodes.length - (width * height) / 1e4))));
  assert.ok(discrepancy(halton) < 0.012);
  assert.ok(discrepancy(await nodesOf('uniform', 9)) > 2 * discrepancy(halton));
});

test('Gaussian and bridge states lie near obstacles, and find a narrow passage more often', async () => {
  const clearance = ([x, y]) => Math.min(x, y, 100 - x, 100 - y,
    ...PASSAGE_BOXES.map(([left, bottom, right, top]) => Math.hypot(Math.max(left - x, 0, x - right), Math.max(bottom - y, 0, y - top))));
  const [near, inside, solved] = [{}, {}, {}];
  for (const sampler of ['uniform', 'gaussian', 'bridge']) {
    const { nodes } = (await prm(PASSAGE, { sampler, samples: 1000, neighbours: 1, trace: true })).trace.roadmap;
    near[sampler] = nodes.filter((node) => clearance(node) < 5).length;
    inside[sampler] = nodes.filter(([x]) => x > 40 && x < 60).length;
    const answers = await Promise.all(Array.from({ length: 20 }, (_, seed) => prm(PASSAGE, { sampler, seed, samples: 400 })));
    solved[sampler] = answers.filter(({ status }) => status === 'solved').length;
  }
  const found = JSON.stringify({ near, inside, solved });
  assert.ok(near.gaussian > 1.7 * near.uniform && near.bridge > 1.7 * near.uniform, found);
  assert.ok(inside.bridge > 100 && inside.uniform < 10, found);
  assert.ok(solved.gaussian > solved.uniform && solved.bridge > solved.uniform + 8, found);
});

test('the roadmap grows until it holds a path, unless its samples are given', async () => {
  const request = { world: LOT, vehicle: 'car' };
  const [fixed, grown] = await Promise.all([{ samples: 500 }, {}].map((options) => prm(request, { ...options, trace: true, max_trace: 0 })));
  assert.deepEqual([fixed.status, fixed.trace.roadmap.nodes.length, grown.status], ['no_path', 500, 'solved']);
  assert.deepEqual(grown.trace.roadmap.nodes.slice(0, 500), fixed.trace.roadmap.nodes);
  assert.equal((await check(daemon, { ...request, segments: grown.segments })).fault, null);
  assert.match((await prm({ ...WALLS, world: worldOf([[40, 0, 60, 100]]) }, { neighbours: 2 })).reason, /roadmap of 20000/);
});

test('a growing roadmap reaches into a parking slot', async () => {
  for (let seed = 0; seed < 4; seed++) {
    const { status, reason } = await prm({ world: { generator: 'valet', seed: 7 }, vehicle: 'car' }, { seed });
    assert.equal(status, 'solved', reason);
  }
});

test('RRT-Connect parks a car, although no whole motion leaves the slot', async () => {
  const { status, segments } = await plan(daemon, { world: LOT, vehicle: 'car', planner: 'rrt_connect' });
  assert.equal(status, 'solved');
  assert.equal((await check(daemon, { world: LOT, vehicle: 'car', segments })).valid, true);
});
