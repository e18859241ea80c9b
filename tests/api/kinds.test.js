// The settings of each kind of assignment, the instructor's own problems, and what students may hand in.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assign, attempt, expect, problemOf, startClass } from '../support/classroom.js';
import { assertProblem } from '../support/matches.js';
import { plan } from '../support/plans.js';
import { bestFirstSearch, graphOf, listSearch, seededRandom } from '../support/searches.js';

const { daemon, instructor, people } = await startClass({ roster: 'Name,Student ID\nAda,001\n' });
const [ada] = people;
after(() => daemon.stop());

const set = (kind, settings) => assign(instructor, { game: undefined, kind, problems: 0, practice_problems: 1, ...settings });
const upload = async (world) => [(await expect(201, instructor.post('/v1/worlds', world))).id];
const handIn = (assignment, answer) => expect(201, attempt(ada, assignment, 'practice-1', answer));
const practice = async (assignment, number = 1) => (await problemOf(ada, assignment, `practice-${number}`)).problem;
const allOf = (assignment) => Promise.all(Array.from({ length: assignment.settings.practice_problems }, (_, i) => practice(assignment, i + 1)));

const MAZE = { cell_size: 0.5, rows: ['....#....', '....#....', '....#....', '.........', '####....#', '..#......'] };
const ARM = { type: 'arm', base: [5, 5], links: [2, 2], width: 0.1 };
const THIN_WALL = { bounds: [0, 0, 10, 10], polygons: [[[7.5, 4.99], [9.9, 4.99], [9.9, 5.01], [7.5, 5.01]]] };
const scenario = (start, goal) => ({ start: { cell: start }, goal: { cell: goal } });

test('settings have defaults and both names for the kind, and can be posted again', async () => {
  for (const [kind, own] of [['grid', { algorithm: 'astar', heuristic: 'euclidean', max_cost: 3 }], ['arm', { arm: ARM, tree: true }]]) {
    const { settings, attempts } = await set(kind, { submit: 'program', ...own });
    assert.deepEqual([settings.kind, settings.game, settings.cpu_seconds, settings.memory_mb, settings.scoring, attempts], [kind, kind, 10, 1024, 2, 20]);
    assert.deepEqual((await set(kind, settings)).settings, { ...settings, ...own });
  }
});

test('settings that cannot work are refused with the field at fault', async () => {
  const [maze, wall] = [await upload(MAZE), await upload(THIN_WALL)];
  const cases = [
    [{}, /kind/, '/kind'], [{ kind: 'grid', game: 'arm' }, /differ/, '/game'], [{ kind: 'grid', cpu_seconds: 0 }, /cpu_seconds/, '/cpu_seconds'],
    [{ kind: 'grid', algorithm: 'bfs', heuristic: 'zero' }, /Only A\*/, '/heuristic'], [{ kind: 'grid', moves: { neighbours: 6 } }, /4 or 8/, '/moves/neighbours'],
    [{ kind: 'grid', worlds: wall }, /polygons/, '/worlds'], [{ kind: 'grid', worlds: maze, max_cost: 2 }, /generated/, '/max_cost'],
    [{ kind: 'grid', rules: { rows: 2 } }, /rows/, '/rules/rows'], [{ kind: 'grid', worlds: await upload({ cell_size: 1, rows: ['.#', '#.'] }) }, /No problem/, ''],
    [{ kind: 'arm', limits: [[0, 1]] }, /each of the 3/, '/limits'], [{ kind: 'arm', joints: 2, limits: [[1, 0], null] }, /joint 0/, '/limits/0'],
    [{ kind: 'arm', arm: { ...ARM, links: [] } }, /links/, '/arm/links'], [{ kind: 'arm', worlds: wall }, /give the "arm"/, '/arm'],
    [{ kind: 'arm', worlds: wall, arm: { ...ARM, base: [8, 5] } }, /base/, '/arm'], [{ kind: 'arm', scenarios: [{}] }, /one world/, '/scenarios'],
    [{ kind: 'arm', worlds: wall, arm: ARM, scenarios: [{ start: [0, 0], goal: [1] }] }, /2 joint angles/, '/scenarios/0/goal'],
    [{ kind: 'arm', worlds: wall, arm: ARM, scenarios: [{ start: [0, 0] }] }, /goal/, '/scenarios/0/goal'],
  ];
  for (const [settings, detail, pointer] of cases) assertProblem(await instructor.post('/v1/assignments', { title: 'x', ...settings }), 422, detail, pointer);
});

test("an instructor's scenarios are used as given and in turn, but for one without a solution", async () => {
  const problems = [scenario([0, 0], [8, 0]), scenario([0, 0], [1, 0]), scenario([8, 5], [0, 1]), scenario([0, 0], [0, 5])];
  const drawn = await allOf(await set('grid', { worlds: await upload({ world: MAZE, problems }), practice_problems: 4 }));
  const ends = drawn.map(({ start, goal }) => ({ start, goal }));
  assert.deepEqual(ends.slice(0, 3), problems.slice(0, 3));
  assert.notDeepEqual(ends[3], problems[3]);
  assert.deepEqual([drawn[0].world.rows, drawn[0].world.cell_size], [MAZE.rows, 0.5]);

  const vehicle = { type: 'car', length: 1, width: 0.5, rear_overhang: 0.2, turning_radius: 2 };
  const own = await practice(await set('valet', { worlds: await upload({ world: THIN_WALL, problems: [{ vehicle, start: [2, 2, 0], goal: [6, 8, 0] }] }) }));
  assert.deepEqual([own.vehicle.length, own.start, own.goal], [1, [2, 2, 0], [6, 8, 0]]);
});

test('of many scenarios, those that need planning are taken, and none twice', async () => {
  const easy = Array(6).fill(scenario([0, 0], [1, 1]));
  const problems = [...easy, ...[0, 1, 2].map((column) => scenario([column, 0], [8, 0])), ...[1, 2, 3].map((column) => scenario([column, 1], [8, 1]))];
  const drawn = await allOf(await set('grid', { worlds: await upload({ world: MAZE, problems }), practice_problems: 3 }));
  assert.deepEqual(drawn.map(({ goal }) => goal.cell[0]), [8, 8, 8]);
  assert.equal(new Set(drawn.map(({ start }) => `${start.cell}`)).size, 3);
});

test('on a scenario that needs little planning, no planning still earns at most 10, unless it is nearly right', async () => {
  const scoreOn = async (kind, scene, answer) => (await handIn(await set(kind, { worlds: await upload(scene) }), answer)).score;
  const lane = (y) => ({ world: { bounds: [-9, -9, 30, 9], polygons: [[[9, -9], [11, -9], [11, y], [9, y]]] }, problems: [{ vehicle: 'car', start: [0, 0, 0], goal: [20, 0, 0] }] });
  const line = Array.from({ length: 41 }, (_, i) => [i / 2, 0, 0]);
  for (const answer of [{ segments: [{ length: 20 }] }, { path: line }, { path: [line[0], line[40]] }]) assert.ok((await scoreOn('valet', lane(-0.6), answer)) <= 10);
  assert.equal(await scoreOn('valet', lane(-0.85), { path: line }), 78.5);
  assert.ok((await scoreOn('grid', { world: MAZE, problems: [scenario([0, 3], [8, 3])] }, { cells: [[0, 3], [8, 3]] })) <= 10);
});

test('a way may come as cells, as a path or as a file, and one through a thin wall earns nothing', async () => {
  const assignment = await set('grid', { worlds: await upload({ world: MAZE, problems: [scenario([0, 0], [8, 0])] }) });
  const { cells, path, segments } = await plan(ada, await practice(assignment));
  const forms = [{ cells }, { path: cells }, { cells, path, segments }, cells.join('\n'), `[${cells.map((cell) => `(${cell})`)}]`,
    { cells: cells.map((cell) => cell.toReversed()), frame: { order: 'yx' } }];
  for (const form of forms) assert.equal((await handIn(assignment, form)).score, 100, JSON.stringify(form));
  for (const form of [{ path }, { segments }, { cells: [] }, { cells: [], search: { algorithm: 'bfs', expanded: [] } }]) {
    assertProblem(await attempt(ada, assignment, 'practice-1', form), 422, /as "cells"/, '/cells');
  }
  for (const way of [[[0, 0], [8, 0]], [[0, 0], [1e9, -1e9], [8, 0]], [[-1e9, 1e9]]]) assert.equal((await handIn(assignment, { cells: way })).score, 0);
  const clipping = [[0, 0], [1, 1], [2, 2], [3, 2], [4, 2], [5, 2], [6, 2], [7, 1], [8, 0]];
  assert.equal((await handIn(assignment, { cells: clipping })).score, 78.5);
});

test("the search is judged as the instructor's algorithm, whatever the student calls it", async () => {
  const random = seededRandom(16);
  const searches = [
    [{ algorithm: 'bfs' }, 'bfs', (graph) => listSearch(graph, random, {})],
    [{ algorithm: 'dfs' }, 'dfs', (graph) => listSearch(graph, random, { isStack: true, marksOnPop: true })],
    [{ algorithm: 'dijkstra' }, 'dijkstra', (graph) => bestFirstSearch(graph, random, {})],
    [{ algorithm: 'astar' }, 'grid_astar', (graph) => bestFirstSearch(graph, random, { heuristic: 'octile' })],
    [{ algorithm: 'astar', heuristic: 'manhattan', heuristic_weight: 3 }, 'grid_astar', (graph) => bestFirstSearch(graph, random, { heuristic: 'manhattan', weight: 3 })],
  ];
  const costs = MAZE.rows.map((row, y) => [...row].map((_, x) => 1 + ((x * 7 + y * 3) % 4)));
  const worlds = await upload({ world: { ...MAZE, costs }, problems: [scenario([0, 0], [8, 0])] });
  for (const [index, [settings, planner, search]] of searches.entries()) {
    const assignment = await set('grid', { worlds, ...settings });
    const problem = await practice(assignment);
    assert.equal(problem.planner, planner);
    const { cells, expanded } = search(graphOf(problem));
    const other = searches[(index + 1) % searches.length];
    const answers = [{ cells, search: { expanded } }, { cells: cells.slice(0, -1), search: { expanded } },
      { cells, search: { ...other[0], expanded: other[2](graphOf(problem)).expanded } }, { cells }];
    const marked = await Promise.all(answers.map((answer) => handIn(assignment, answer)));
    assert.deepEqual(marked.map(({ score }) => score), [100, 78.5, 60, 50], planner);
    assert.equal(marked[2].verdict.fault.kind, 'search');
  }
});

test("an arm's own scenario: a sweep through a thin wall earns nothing, and a required tree counts", async () => {
  const scenarios = [{ start: [0.8, 0], goal: [-0.8, 0] }];
  const assignment = await set('arm', { worlds: await upload(THIN_WALL), arm: { ...ARM, limits: [[-2, 2], [-3, 3]] }, scenarios, tree: true });
  const problem = await practice(assignment);
  assert.deepEqual([{ start: problem.start, goal: problem.goal }], scenarios);
  const chain = (states) => ({ states, parents: states.map((_, i) => i - 1) });
  const scoreOf = async (path, tree) => (await handIn(assignment, { path, tree })).score;
  const { path } = await plan(ada, problem);
  const direct = [problem.start, problem.goal];
  const missing = [...path.slice(0, -1), [-0.8, 0.04]];
  assert.equal(await scoreOf(direct, chain(direct)), 0);
  assert.equal(await scoreOf(path, chain(path)), 100);
  assert.equal(await scoreOf(missing, chain(missing)), 78.5);
  for (const tree of [undefined, chain(path.slice(0, 2)), { states: direct, parents: [-1, -1] }]) {
    assert.equal(await scoreOf(path, tree), 50);
    assert.ok((await scoreOf(missing, tree)) < 50);
  }
  assert.ok((await scoreOf(path, chain(direct))) < 50);

  const degrees = path.map((angles) => angles.map((angle) => (angle * 180) / Math.PI));
  for (const form of [path.join('\n'), { path_text: path.join('\n') }, { path: degrees, frame: { angles: 'degrees' } }]) {
    const { id, verdict } = await handIn(assignment, form);
    assert.equal(verdict.valid, true);
    assert.equal((await expect(200, instructor.get(`/v1/attempts/${id}`))).matches_our_path, true);
  }
});
