// Every refusal says whether it is proved or only given up.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { LOT, plan } from '../support/plans.js';

const daemon = sharedDaemon();

const PROVED = /this proves that no path exists$/;
const GAVE_UP = /gave up, so a path may still exist$/;

// The car is 5.2 m by 1.8 m. No box of that width and over 4.9 m gets round a corner between lanes of 3 m.
const CORNER = { world: { cell_size: 3, rows: ['...####', '.######', '.......', '.......', '.......'] }, vehicle: 'car', start: [3, 13.5, 0], goal: [12, 4, 0] };
// The truck alone can leave this lane, but its trailer is in the way.
const LANE = { world: { cell_size: 3, rows: ['....#...', '..###...', ...Array(5).fill('........')] }, vehicle: 'trailer', start: [7.5, 19.5, 0, 0], goal: [15, 4, 0, 0] };
const WALL = { world: { bounds: [0, 0, 20, 10], polygons: [[[10, 0], [11, 0], [11, 10], [10, 10]]] }, start: [4, 5, 0], goal: [16, 5, 0] };
const NEAR = { arrive: 'within_tolerance' };
const CELLS = { world: { cell_size: 1, rows: ['.#.'] }, start: { cell: [0, 0] }, goal: { cell: [2, 0] } };

test('a refusal is proved, or it says that a path may exist', async () => {
  const rows = [
    [CORNER, 'no_path', true, PROVED],
    [{ ...CORNER, start: CORNER.goal, goal: CORNER.start }, 'no_path', true, /^the goal is boxed in/],
    [{ ...CORNER, options: { preset: 'textbook' } }, 'no_path', true, PROVED],
    [{ ...CORNER, planner: 'rrt_connect', options: { max_expansions: 50 } }, 'budget_exhausted', false, GAVE_UP],
    [{ ...WALL, vehicle: 'car' }, 'no_path', true, PROVED],
    [{ ...WALL, vehicle: 'point', planner: 'visibility_graph' }, 'no_path', true, PROVED],
    [{ ...WALL, vehicle: 'car', planner: 'prm', options: { samples: 20 } }, 'no_path', false, GAVE_UP],
    [{ ...WALL, vehicle: 'car', goal: [10, 5, 0] }, 'invalid_goal', true, PROVED],
    [{ ...WALL, planner: 'grid_astar', options: { cell_size: 1 } }, 'no_path', false, /only for cells of this size$/],
    [{ ...WALL, vehicle: 'car', goal: [16, 5] }, 'no_path', true, PROVED],
    [{ ...WALL, vehicle: 'car', options: NEAR }, 'no_path', true, PROVED],
    [{ ...WALL, vehicle: 'diff_drive', waypoints: [[6, 5], [14, 5]] }, 'no_path', true, /^on the leg to waypoint 1/],
    [{ ...WALL, vehicle: 'car', goal: [9.5, 5] }, 'invalid_goal', true, /no other heading is free/],
    [{ ...WALL, vehicle: 'car', goal: [9.5, 5, 0], options: NEAR }, 'invalid_goal', true, PROVED],
    // With room to stop 1 m away, no one disc lies under the body at every end.
    [{ ...WALL, vehicle: 'car', goal: [10.5, 5, 0], options: NEAR, tolerance: { position: 1 } }, 'invalid_goal', false, GAVE_UP],
    [CELLS, 'no_path', true, PROVED],
    [{ world: LOT, vehicle: 'trailer', options: { max_expansions: 2 } }, 'budget_exhausted', false, GAVE_UP],
  ];
  for (const [request, status, proved, reason] of rows) {
    const answer = await plan(daemon, request);
    assert.deepEqual([answer.status, answer.proved], [status, proved], answer.reason);
    assert.match(answer.reason, reason);
    assert.ok(answer.stats.expansions < 3000, answer.reason);
  }
});

test('a proof about some headings is not claimed for all', async () => {
  const { proved, reason } = await plan(daemon, { ...CORNER, goal: [12, 4] });
  assert.equal(proved, false);
  assert.match(reason, /^for the last pose that was tried, the start is boxed in/);
});

test('a shorter car gets round the corner, and its answer has no "proved"', async () => {
  const answer = await plan(daemon, { ...CORNER, vehicle: { type: 'car', length: 4, width: 1.8, rear_overhang: 2, turning_radius: 2 } });
  assert.deepEqual([answer.status, answer.proved], ['solved', undefined]);
});

test('the search for a trailer gives up early, unless the request sets a budget', async () => {
  const options = { timeout_ms: 120000 };
  const early = await plan(daemon, { ...LANE, options });
  assert.deepEqual([early.status, early.proved], ['no_path', false]);
  assert.match(early.reason, /^the start looks boxed in/);
  const budget = early.stats.expansions + 100;
  assert.ok(budget < 8000);
  const patient = await plan(daemon, { ...LANE, options: { ...options, max_expansions: budget } });
  assert.deepEqual([patient.status, patient.stats.expansions], ['budget_exhausted', budget]);
});
