// Checks of the order in which a search expanded its cells.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { ask, check, plan } from '../support/plans.js';
import { bestFirstSearch, graphOf, listSearch, pick, randomProblem, recursiveSearch, seededRandom, showsMistake } from '../support/searches.js';

const daemon = sharedDaemon();
const ROUNDS = Number(process.env.SEARCH_ROUNDS ?? 30);
const HEURISTICS = ['octile', 'manhattan', 'euclidean', 'zero'];
const checkAnswer = (problem, search, { cells, expanded }) => check(daemon, { ...problem, cells, search: { ...search, expanded } });
const hasEqualSteps = ({ world, moves }) => moves.neighbours === 4 && !world.costs;

/** Each gives what a program claims, and what it answers. */
const RIGHT = {
  bfs: (graph, random, style) => [{ algorithm: 'bfs' }, listSearch(graph, random, style)],
  'dfs with a stack': (graph, random, style) => [{ algorithm: 'dfs' }, listSearch(graph, random, { ...style, isStack: true })],
  'recursive dfs': (graph, random, style) => [{ algorithm: 'dfs' }, recursiveSearch(graph, random, style)],
  dijkstra: (graph, random, style, problem) => [{ algorithm: 'dijkstra' }, bestFirstSearch(graph, random, { ...style, keepsFirstParent: false, testsOnPush: style.testsOnPush && hasEqualSteps(problem) })],
  astar: (graph, random, { listsStale, listsGoal }) => {
    const style = { listsStale, listsGoal, heuristic: pick(random, HEURISTICS), weight: pick(random, [1, 1, 0.5, 1.5, 3, 10]), closedCells: pick(random, ['skip', 'update', 'reopen']), round: pick(random, [undefined, Math.fround]) };
    return [{ algorithm: 'astar', heuristic: style.heuristic, heuristic_weight: style.weight }, bestFirstSearch(graph, random, style)];
  },
};

for (const [name, run] of Object.entries(RIGHT)) {
  test(`${name} passes, however it breaks ties and keeps its lists`, async () => {
    const random = seededRandom(name.length);
    let unsolvable = 0;
    for (let round = 0; round < (name === 'astar' ? 5 : 2) * ROUNDS; round++) {
      const problem = randomProblem(random);
      const style = Object.fromEntries(['marksOnPop', 'keepsFirstParent', 'testsOnPush', 'listsStale', 'listsGoal'].map((key) => [key, random() < 0.5]));
      const [search, answer] = run(graphOf(problem), random, style, problem);
      const verdict = await checkAnswer(problem, search, answer);
      assert.deepEqual([verdict.valid, verdict.search], [true, { valid: true, detail: null, expansions: answer.expanded.length }], JSON.stringify([verdict, problem, search, style]));
      unsolvable += verdict.optimal_cost === null;
    }
    assert.ok(unsolvable > 0);
  });
}

test('the traces of our own planners pass', async () => {
  const random = seededRandom(1);
  for (let round = 0; round < 2 * ROUNDS; round++) {
    const [problem, algorithm] = [randomProblem(random, 30), pick(random, ['bfs', 'dfs', 'dijkstra', 'astar', 'astar'])];
    const options = algorithm === 'astar' ? { heuristic: pick(random, HEURISTICS), heuristic_weight: pick(random, [1, 2]) } : {};
    const { cells = [], trace } = await plan(daemon, { ...problem, planner: algorithm.replace('astar', 'grid_astar'), options: { ...options, trace: true } });
    const expanded = trace.events.filter(({ type }) => type === 'expand');
    const verdict = await check(daemon, { ...problem, cells, search: { algorithm, ...options, expanded: expanded.map(({ cell }) => cell) }, options: { trace: true } });
    assert.equal(verdict.valid, true, JSON.stringify([verdict.fault, problem, algorithm, options]));
    verdict.trace.events.forEach(({ state, g, f }, i) => {
      assert.deepEqual(state, expanded[i].state);
      // Both kinds of DFS may fit one order, with different depths.
      assert.ok(algorithm === 'dfs' || Math.abs(g - expanded[i].g) + Math.abs(f - expanded[i].f) < 1e-3, JSON.stringify([algorithm, options, i]));
    });
  }
});

const BUGS = {
  'no decrease-key': { keepsOldKey: true },
  'closed on push': { closesOnPush: true },
  'a parent that is never updated': { keepsFirstParent: true },
  'greedy search': { isGreedy: true },
  'no heuristic': { heuristic: 'zero' },
  'manhattan with diagonal steps': { heuristic: 'manhattan' },
  'a heuristic that is too high': { weight: 1.5 },
  'diagonal steps that cost 1': { diagonal: 1 },
  'stopping when the goal is pushed': { testsOnPush: true },
  'cut corners': { moves: { squeeze: true } },
  'four neighbours for eight': { moves: { neighbours: 4 } },
  'ignoring costs': { ignoresCosts: true },
  'a stack for a queue': { isStack: true },
};

for (const [name, bug] of Object.entries(BUGS)) {
  test(`caught exactly where it shows: ${name}`, async () => {
    const random = seededRandom(name.length);
    let caught = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const problem = randomProblem(random, 9);
      const heuristic = pick(random, ['euclidean', problem.moves.neighbours === 4 ? 'manhattan' : 'octile', 'zero']);
      const search = bug.isStack ? { algorithm: 'bfs' } : heuristic === 'zero' ? { algorithm: 'dijkstra' } : { algorithm: 'astar', heuristic };
      const answer = (bug.isStack ? listSearch : bestFirstSearch)(graphOf(problem, bug), random, { heuristic, ...bug });
      const verdict = await checkAnswer(problem, search, answer);
      assert.equal(!verdict.valid, showsMistake(graphOf(problem), search, answer, hasEqualSteps(problem)), JSON.stringify([verdict, problem, search, answer]));
      caught += verdict.fault?.kind === 'search';
    }
    assert.ok(caught > 0);
  });
}

const SMALL = { world: { cell_size: 1, rows: ['....', '.#..', '....'] }, start: { cell: [0, 0] }, goal: { cell: [3, 0] } };
const WAY = [[0, 0], [1, 0], [2, 0], [3, 0]];
const [START, RIGHT_OF_START] = WAY;

test('the first mistake is explained', async () => {
  for (const [algorithm, expanded, cells, step, detail] of [
    ['astar', [START, [0, 1]], WAY, 1, 'At expansion 1, you expanded [0, 1] with f = 4.4 while [1, 0] was open with 3.0.'],
    ['dijkstra', WAY, WAY, 2, 'you expanded [2, 0] with g = 2.0 while [0, 1] was open with 1.0.'],
    ['bfs', WAY, WAY, 2, 'with depth = 2 while [0, 1] was open with 1.'],
    ['dfs', [START, RIGHT_OF_START, [0, 1]], WAY, 2, 'while [2, 0] was open and had been pushed later'],
    ['astar', WAY.slice(1), WAY, 0, 'must begin with the start, [0, 0]'],
    ['astar', [START, START], WAY, 1, 'again, more often'],
    ['astar', [START, [1, 1]], WAY, 1, 'which is blocked'],
    ['astar', [START, [-1, 0]], WAY, 1, 'outside the grid'],
    ['astar', [START, [3, 2]], WAY, 1, 'none of its neighbours'],
    ['astar', [START, RIGHT_OF_START, [2, 1]], WAY, 2, 'the step from [1, 0] cuts a corner'],
    ['astar', [...WAY, [2, 1]], WAY, 4, 'after the goal'],
    ['astar', [], WAY, 0, 'none of the cells that you expanded has a step to the goal'],
    ['astar', [START], [], 1, 'no way while [1, 0] was still open'],
    ['astar', WAY, null, 4, 'no way, but your search reached the goal'],
    ['astar', WAY, [...WAY.slice(0, 3), [2, 1], [3, 0]], 4, 'you never expanded [2, 1]'],
    ['dfs', [...WAY.slice(0, 3), [2, 1], [2, 2], [3, 1]], [...WAY.slice(0, 3), [2, 1], [3, 0]], 6, 'from another one'],
  ]) {
    const { valid, fault, search } = await checkAnswer(SMALL, { algorithm }, { cells, expanded });
    assert.deepEqual([valid, fault?.kind, fault?.step, search.valid], [false, 'search', step, false], detail);
    assert.ok(fault.detail.includes(detail), fault.detail);
  }
});

test('a hint names the algorithm that a wrong search really is', async () => {
  const problem = { ...SMALL, goal: { cell: [3, 2] } };
  const { search } = await checkAnswer(problem, { algorithm: 'astar' }, listSearch(graphOf(problem), seededRandom(1), {}));
  assert.match(search.hint, /breadth-first/);
});

test('the order is judged even if the way has a fault, and in the way’s order of column and row', async () => {
  const short = await checkAnswer(SMALL, { algorithm: 'astar' }, { cells: WAY.slice(0, 3), expanded: WAY });
  assert.deepEqual([short.fault.kind, short.search.valid], ['goal_missed', true]);
  const swapped = WAY.map(([column, row]) => [row, column]);
  assert.equal((await checkAnswer({ ...SMALL, path_frame: { order: 'yx' } }, { algorithm: 'astar' }, { cells: swapped, expanded: swapped })).valid, true);
});

test('a search may be empty if the start is the goal, or if an end is blocked', async () => {
  for (const [ends, cells] of [[{ goal: SMALL.start }, [START]], [{ goal: { cell: [1, 1] } }, []], [{ start: { cell: [1, 1] } }, []], [{ start: { cell: [3, 9] } }, []]]) {
    const { status, body } = await daemon.post('/v1/checks', { ...SMALL, ...ends, cells, search: { algorithm: 'bfs', expanded: [] } });
    assert.ok(status === 422 ? ends.start?.cell[1] === 9 : body.valid, JSON.stringify(body));
  }
});

test('a trace has every expansion, and marks the wrong one', async () => {
  const request = { ...SMALL, cells: WAY, search: { algorithm: 'astar', expanded: [START, [0, 1], [9, 9], ...WAY.slice(1)] } };
  const { events } = (await check(daemon, { ...request, options: { trace: true } })).trace;
  assert.deepEqual(events.map(({ cell, f, invalid }) => [cell, f, invalid]), request.search.expanded.map((cell, i) => [cell, [3, 4.4142, null][i] ?? (i === 2 ? null : 3), i === 1 || undefined]));
  const cut = (await check(daemon, { ...request, options: { trace: true, frontier: true, max_trace: 3 } })).trace;
  assert.deepEqual([cut.events.map(({ type }) => type), cut.event_count > 6], [['open', 'expand', 'open'], true]);
});

test('a program’s output is read with its search, as JSON among its log or as Python prints it', async () => {
  const search = { algorithm: 'astar', expanded: [START, [0, 1]] };
  for (const path_text of [
    `searching {fast}\n${JSON.stringify({ cells: WAY, search })}\ndone\n`,
    JSON.stringify({ cells: WAY, search }, null, 2).replaceAll('\n', '\r\n'),
    "{'cells': [(0, 0), (1, 0), (2, 0), (3, 0)], 'search': {'algorithm': 'astar', 'heuristic': None, 'expanded': [(0, 0), (np.int64(0), 1)]}}",
  ]) {
    const { fault, read } = await check(daemon, { ...SMALL, path_text });
    assert.deepEqual([fault.kind, fault.cell, read.poses], ['search', [0, 1], 4]);
  }
});

test('a search that cannot be judged is refused with its place', async () => {
  const search = { algorithm: 'bfs', expanded: WAY };
  for (const [changes, pointer] of [
    [{ search: { ...search, algorithm: 'jps' } }, '/search/algorithm'],
    [{ search: { algorithm: 'bfs' } }, '/search/expanded'],
    [{ search: { ...search, expanded: [START, [0.5, 1]] } }, '/search/expanded/1'],
    [{ waypoints: [{ cell: [1, 0] }] }, '/search'],
    [{ cells: undefined, path: WAY }, '/path'],
    [{ cells: undefined, path: WAY, vehicle: 'point' }, '/search'],
    [{ cells: [], search: undefined }, '/cells'],
    [{ cells: [], goal: undefined }, '/goal'],
  ]) assert.equal((await ask(daemon, '/v1/checks', { ...SMALL, cells: WAY, search, ...changes }, 422)).pointer, pointer);
});
