// Each planner for vehicles obeys a world's costs and a wish for clearance, or refuses them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { plan } from '../support/plans.js';

const daemon = sharedDaemon();
const SIDE = 12;
const CELL = 3;
const isDear = (column, row) => column >= 4 && column <= 7 && row >= 8 && row <= 10;
const costs = Array.from({ length: SIDE }, (_, row) =>
  Array.from({ length: SIDE }, (_, column) => (isDear(column, row) ? 10 : 1)),
);
const world = { cell_size: CELL, rows: Array(SIDE).fill('.'.repeat(SIDE)), costs };
const request = { world, vehicle: 'car', start: [6, 7.5, 0], goal: [30, 7.5, 0] };

function costOfCells(path) {
  let sum = 0;
  for (let i = 1; i < path.length; i++) {
    const [[x0, y0], [x1, y1]] = [path[i - 1], path[i]];
    const cost = costs[SIDE - 1 - Math.floor((y0 + y1) / 2 / CELL)][Math.floor((x0 + x1) / 2 / CELL)];
    sum += cost * Math.hypot(x1 - x0, y1 - y0);
  }
  return sum;
}

test('the cost is that of the cells under the path, and smoothing never raises it', async () => {
  for (const planner of ['hybrid_astar', 'prm', 'rrt', 'rrt_connect', 'kinodynamic_rrt']) {
    const searches = planner === 'hybrid_astar' || planner === 'prm';
    const options = { step: 0.01, ...(searches ? { reverse_cost: 0, direction_change_cost: 0 } : {}) };
    const raw = await plan(daemon, { ...request, planner, options: { ...options, shortcuts: 0 } });
    const smooth = await plan(daemon, { ...request, planner, options });
    for (const { cost, path } of [raw, smooth])
      assert.ok(Math.abs(cost - costOfCells(path)) < 0.5, `${planner}: ${cost} and ${costOfCells(path)}`);
    assert.ok(smooth.cost <= raw.cost + 1e-9, planner);
    // Straight through costs 132.
    if (searches) assert.ok(smooth.cost < 45, `${planner}: ${smooth.cost}`);
  }
});

test('planners that minimise the length refuse costs', async () => {
  const arm = { world, vehicle: { type: 'arm', base: [18, 18], links: [2, 2], width: 0.1 }, start: [0, 0], goal: [1, 1] };
  const refused = [
    ...['rrt_star', 'informed_rrt_star'].map((planner) => ({ ...request, planner })),
    ...['rrt', 'rrt_connect', 'rrt_star', 'prm'].map((planner) => ({ ...arm, planner })),
  ];
  for (const body of refused) {
    const response = await fetch(`${daemon.url}/v1/plans`, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
    assert.equal(response.status, 422, body.planner);
    assert.match((await response.json()).detail, /eave out the world's costs/);
  }
});

test('a wish for clearance moves the path away from a corner, and does not close a narrow door', async () => {
  const lot = (top) => ({ bounds: [0, 0, 60, top], polygons: [[[28, 0], [32, 0], [32, 12], [28, 12]]] });
  const trip = { vehicle: 'car', start: [8, 6, 0], goal: [52, 6, 0] };
  const highest = ({ path }) => Math.max(...path.map(([, y]) => y));
  for (const planner of ['hybrid_astar', 'prm']) {
    const near = await plan(daemon, { ...trip, planner, world: lot(30) });
    const far = await plan(daemon, { ...trip, planner, world: lot(30), options: { clearance: 2 } });
    assert.ok(highest(far) > highest(near) + 1.5, `${planner}: ${highest(near)} and ${highest(far)}`);
  }
  const narrow = await plan(daemon, { ...trip, world: lot(15), options: { clearance: 2 } });
  assert.equal(narrow.status, 'solved');
  assert.ok(narrow.cost > narrow.length + 10);
});

test('a dear reverse gear is avoided even where the roadmap has no way forwards', async () => {
  const world = { bounds: [-80, -80, 80, 80], polygons: [] };
  for (const planner of ['hybrid_astar', 'prm']) {
    const { cost } = await plan(daemon, { world, vehicle: 'firetruck', planner, start: [0, 0, 0], goal: [-13, 0, 0], options: { reverse_cost: 500 } });
    // Two half circles of radius 13, and the straight between them.
    assert.ok(cost < 1.01 * (2 * Math.PI * 13 + 13), `${planner}: ${cost}`);
  }
});
