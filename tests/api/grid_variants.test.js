// ARA*, Theta*, D* Lite and `sight` through the API. test_grid_variants.c has their guarantees.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { NEEDS_SHARED, assertNear, check, plan, readLines, sharedPath } from '../support/plans.js';

const daemon = sharedDaemon();
const rowsOf = (columns, rows, isBlocked) => Array.from({ length: rows }, (_, r) => Array.from({ length: columns }, (_, c) => (isBlocked(c, r) ? '#' : '.')).join(''));

test('they meet the known costs', NEEDS_SHARED, async () => {
  for (const { known, request } of readLines(sharedPath('problems/grid_costs.jsonl'))) {
    const methods = [['ara_star', {}], ['dstar_lite', {}], ['dstar_lite', { sight: 1000 }], ['dstar_lite', { sight: 2 }]];
    if (request.moves?.neighbours !== 4) methods.push(['theta_star', {}]);
    for (const [planner, options] of methods) {
      const { status, cost } = await plan(daemon, { ...request, planner, options });
      assert.equal(status, known.solvable ? 'solved' : 'no_path');
      if (!known.solvable) continue;
      if (planner !== 'theta_star') assert.ok(cost > known.cost - 1e-5, planner);
      if (options.sight !== 2) assert.ok(cost < known.cost + 1e-5, planner);
    }
  }
});

test('a check accepts the lines of Theta*, also long ones that pass close to a corner', async () => {
  for (const [cell_size, column, row] of [[1, 99, 1], [1, 101, 0], [1, 98, 1], [0.05, 97, 1], [0.05, 103, 0]]) {
    for (const turned of [false, true]) {
      const place = (...cell) => ({ cell: turned ? cell.reverse() : cell });
      const blocked = place(column, row).cell;
      const rows = rowsOf(...place(201, 2).cell, (c, r) => c === blocked[0] && r === blocked[1]);
      const request = { world: { cell_size, rows }, start: place(0, 0), goal: place(200, 1) };
      const { path, segments, cells, length, start } = await plan(daemon, { ...request, planner: 'theta_star' });
      assert.ok(path.length <= 4);
      for (const way of [{ path }, { segments, start }, { cells }]) {
        const verdict = await check(daemon, { ...request, ...way });
        assert.equal(verdict.fault, null);
        if (!way.cells) assertNear(verdict.length, length, 1e-3);
      }
    }
  }
});

test('in a bug trap every planner with sight gets out, and D* Lite expands less than repeated A*', async () => {
  const rows = rowsOf(40, 31, (c, r) => (c === 28 && r >= 5 && r <= 25) || ((r === 5 || r === 25) && c >= 10 && c <= 28));
  const request = { world: { cell_size: 1, rows }, start: { cell: [2, 15] }, goal: { cell: [38, 15] } };
  const expansions = {};
  for (const planner of ['dstar_lite', 'grid_astar', 'dijkstra', 'bfs', 'dfs']) {
    const { cells, cost, stats } = await plan(daemon, { ...request, planner, options: { sight: 3 } });
    const verdict = await check(daemon, { ...request, cells });
    assert.ok(verdict.valid && stats.replans > 0 && cost > verdict.optimal_cost, planner);
    assertNear(cost, verdict.cost);
    expansions[planner] = stats.expansions;
  }
  assert.ok(expansions.dstar_lite < expansions.grid_astar, JSON.stringify(expansions));
});

test('they refuse what would break their guarantee', async () => {
  const request = { world: { cell_size: 1, rows: ['..', '..'] }, start: { cell: [0, 0] }, goal: { cell: [1, 1] } };
  const costly = { world: { ...request.world, costs: [[1, 2], [1, 1]] }, vehicle: { type: 'point', radius: 0.1 } };
  for (const [more, words] of [
    [{ planner: 'theta_star', moves: { neighbours: 4 } }, /8 neighbours/],
    [{ planner: 'ara_star', options: { heuristic: 'manhattan' } }, /use octile/],
    [{ planner: 'dstar_lite', options: { heuristic: 'manhattan' } }, /use octile/],
    [{ planner: 'visibility_graph', ...costly }, /costs/],
  ]) assertProblem(await daemon.post('/v1/plans', { ...request, ...more }), 422, words, '/planner');
});
