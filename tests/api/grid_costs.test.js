// Cell costs, rules for moves, and checks of cells.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PADDOCK, startDaemon, temporaryFolder } from '../support/daemon.js';
import { sharedDaemon } from '../support/matches.js';
import { ask, assertNear, check, NEEDS_SHARED, plan, readLines, sharedPath } from '../support/plans.js';

const daemon = sharedDaemon();
const PLAIN = { cell_size: 2, rows: ['....', '.#..', '..#.'] };
const WORLD = { ...PLAIN, costs: [[1, 9, 1.1, 1], [1, 1, 1, 1], [1, 1, 1, 1]] };
const QUESTION = { world: WORLD, start: { cell: [0, 0] }, goal: { cell: [2, 1] } };
const TOP = [[0, 0], [1, 0], [2, 0], [2, 1]];
const TOP_COST = 10 + 10.1 + 2.1;
const SQUEEZED = [[0, 0], [0, 1], [1, 2], [2, 1]];

test('the sample problems get their known costs and steps', NEEDS_SHARED, async () => {
  for (const { known, request } of readLines(sharedPath('problems/grid_costs.jsonl'))) {
    for (const planner of ['grid_astar', 'dijkstra', 'bfs', 'dfs']) {
      const answer = await plan(daemon, { ...request, planner });
      assert.equal(answer.status, known.solvable ? 'solved' : 'no_path');
      if (!known.solvable) continue;
      if (planner === 'bfs') assert.equal(answer.cells.length - 1, known.steps);
      else if (planner !== 'dfs') assertNear(answer.cost, known.cost, 1e-8);
      const verdict = await check(daemon, { ...request, cells: answer.cells });
      assert.deepEqual([verdict.valid, verdict.cost], [true, answer.cost]);
      assertNear(verdict.optimal_cost, known.cost, 1e-8);
    }
  }
});

test('a check of cells gives the cost and the least cost under the given moves', async () => {
  const verdict = await check(daemon, { ...QUESTION, cells: TOP, moves: { squeeze: true } });
  assertNear([verdict.length, verdict.cost, verdict.optimal_cost], [6, TOP_COST, 2 + 4 * Math.SQRT2], 1e-12);
  assertNear((await check(daemon, { world: WORLD, cells: TOP })).optimal_cost, TOP_COST, 1e-12);
  const walled = await check(daemon, { world: { cell_size: 1, rows: ['.#.'] }, cells: [[0, 0], [2, 0]] });
  assert.deepEqual([walled.valid, walled.optimal_cost], [false, null]);
});

test('a fault names its cell and its cause', async () => {
  for (const [cells, moves, kind, step, detail] of [
    [[[0, 0], [1, 1]], {}, 'collision', 1, /\[1, 1\] is blocked/],
    [[[0, 0], [-1, 0]], {}, 'collision', 1, /outside the grid/],
    [[[0, 0], [2, 0]], {}, 'jump', 1, /List every cell/],
    [SQUEEZED, { neighbours: 4 }, 'diagonal', 2, /4 neighbours/],
    [SQUEEZED, {}, 'corner', 2, /"cut_corners"/],
    [SQUEEZED, { cut_corners: true }, 'corner', 3, /"squeeze"/],
    [TOP.slice(1), {}, 'start_missed', 0, /the start is \[0, 0\]/],
    [TOP.slice(0, 3), {}, 'goal_missed', 2, /the goal is \[2, 1\]/],
  ]) {
    const { valid, fault } = await check(daemon, { ...QUESTION, cells, moves });
    assert.deepEqual([valid, fault.kind, fault.step, fault.cell], [false, kind, step, cells[step]]);
    assert.match(fault.detail, detail);
  }
});

test('a way that is backwards, or has its rows first, gets a hint', async () => {
  assert.match((await check(daemon, { ...QUESTION, cells: [...TOP].reverse() })).hint, /reverse the list/);
  const request = { ...QUESTION, cells: TOP.map(([column, row]) => [row, column]) };
  const { hint, fix } = await check(daemon, request);
  assert.match(hint, /\[row, column\]/);
  assert.ok((await check(daemon, { ...request, ...fix })).valid);
});

test('cells may come from a path file', async () => {
  const byName = `row,col\n${TOP.map(([column, row]) => `${row},${column}\n`).join('')}`;
  for (const members of [
    { path_text: JSON.stringify({ cells: TOP, cost: 3 }) },
    { path_text: byName, moves: {} },
    { path_text: '[(0, 0), (1, 0), (2, 0), (2, 1)]', moves: { neighbours: 4 } },
  ]) assertNear((await check(daemon, { ...QUESTION, ...members })).cost, TOP_COST, 1e-12);
  const asLine = await check(daemon, { ...QUESTION, path_text: byName });
  assert.match(asLine.notes.join(), /without "costs" and "moves"/);
});

test('bad input gets a 422 that says what would be right', async () => {
  const withCosts = (costs) => ({ world: { ...PLAIN, costs } });
  const [first, second] = WORLD.costs;
  for (const [route, members, detail] of [
    ['plans', withCosts([first, second, [1, 0.5, 1, 1]]), /from 1 to 1000000.*0\.5/],
    ['plans', withCosts([first, second, [1, '2', 1, 1]]), /numbers from 1/],
    ['plans', withCosts([first, second, [1, 1]]), /Row 2 .* must have 4/],
    ['plans', withCosts([first, second]), /2 rows. It must have 3/],
    ['plans', withCosts([1, 1, 1]), /rows of numbers/],
    ['plans', { moves: { neighbours: 6 } }, /4 or 8/],
    ['plans', { moves: {}, vehicle: 'point' }, /from cell to cell/],
    ['plans', { planner: 'jps' }, /costs 1.*grid_astar/],
    ...[{ neighbours: 4 }, { cut_corners: true }, { squeeze: true }].map((moves) => ['plans', { world: PLAIN, planner: 'jps', moves }, /8 neighbours/]),
    ['checks', { cells: [[0, 0], [0.5, 1]] }, /whole numbers/],
    ['checks', { cells: TOP, path: TOP }, /not as both/],
    ['checks', { cells: TOP, vehicle: 'car' }, /from cell to cell/],
  ]) assert.match((await ask(daemon, `/v1/${route}`, { ...QUESTION, ...members }, 422)).detail, detail);
});

test('the frontier has the f of the chosen heuristic and weight', async () => {
  for (const [heuristic, h] of Object.entries({ octile: 1 + Math.SQRT2, manhattan: 3, euclidean: Math.sqrt(5), zero: 0 })) {
    const { trace } = await plan(daemon, { ...QUESTION, options: { heuristic, heuristic_weight: 3, trace: true, frontier: true } });
    assert.equal(trace.events[0].type, 'open');
    assertNear(trace.events[0].f, 3 * h * WORLD.cell_size, 1e-3);
  }
});

test('a stored world keeps its costs, and costs of 1 do not change its id', async () => {
  const data = temporaryFolder();
  const first = await startDaemon({ data });
  const idOf = async (world) => (await first.post('/v1/worlds', world)).body.id;
  const id = await idOf(WORLD);
  assert.notEqual(id, await idOf(PLAIN));
  assert.equal(await idOf({ ...PLAIN, costs: Array(3).fill([1, 1, 1, 1]) }), await idOf(PLAIN));
  await first.stop();
  const second = await startDaemon({ data });
  assert.deepEqual((await second.get(`/v1/worlds/${id}`)).body.world.costs, WORLD.costs);
  assertNear((await plan(second, { ...QUESTION, world: id })).cost, TOP_COST, 1e-12);
  await second.stop();
});

test('the command line checks a file of cells, and draws the costs', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'question.json'), JSON.stringify(QUESTION));
  for (const way of [{ cells: TOP }, { cells: TOP, cost: 3 }]) {
    writeFileSync(join(folder, 'way.json'), JSON.stringify(way));
    const run = spawnSync(PADDOCK, ['check', 'question.json', 'way.json', '--svg', 'way.svg'], { cwd: folder, encoding: 'utf8' });
    assert.equal(run.status, 0, run.stderr);
    assertNear(JSON.parse(run.stdout).cost, TOP_COST, 1e-12);
    assert.match(readFileSync(join(folder, 'way.svg'), 'utf8'), /costs up to 9<[^]*A valid path of 6.00 m/);
  }
});
