import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { assertProblem, play, sharedDaemon } from '../support/matches.js';
import { ask, assertNear, check, NEEDS_SHARED, plan, sharedPath } from '../support/plans.js';

const daemon = sharedDaemon();
const store = (world) => ask(daemon, '/v1/worlds', world, 201);
const GRID = { cell_size: 0.1, rows: ['..#', '.?.'], origin: [-1.5, 2.25, 0.5] };

function upload(files, fields = {}, query = '') {
  const form = new FormData();
  for (const [name, data] of Object.entries(files)) form.append('file', new Blob([data]), name);
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return daemon.post(`/v1/worlds${query}`, form);
}

const uploadShared = async (names, query) =>
  (await upload(Object.fromEntries(names.map((name) => [basename(name), readFileSync(sharedPath(`maps/${name}`))])), {}, query)).body;

test('a world comes back as it was sent, under an id that its content decides', async () => {
  const polygons = { bounds: [-30, 4484378800, 30.5, 4484378860], polygons: [[[0.1, 4484378811.24645], [1, 4484378812], [0.3, 4484378815.5]]] };
  for (const world of [GRID, polygons]) {
    const stored = await store(world);
    assert.deepEqual(stored.world, world);
    assert.deepEqual((await daemon.get(`/v1/worlds/${stored.id}`)).body, stored);
    assert.equal((await store(stored)).id, stored.id);
  }
  const ids = await Promise.all([{}, { cell_size: 0.2 }, { origin: [0, 0, 0] }, { unknown: 'free' }, { rows: ['..', '#.', '?.'] }].map(async (change) => (await store({ ...GRID, ...change })).id));
  assert.equal(new Set(ids).size, ids.length);
  assert.equal(ids[0], 'de0abe303db5bab3e183c1ba', 'ids are stored and shared, so they never change');
});

test('problems are part of a world, and each is a plan request', async () => {
  const problems = [
    { start: { cell: [0, 0] }, goal: { cell: [1, 0] }, optimal_length: 20 },
    { start: [10, 5, 0], goal: [30, 5, 0], vehicle: { type: 'point', radius: 1, speed: 5 } },
  ];
  const world = { cell_size: 20, rows: ['..'] };
  const stored = await store({ name: '<b>two</b>', world, problems });
  assert.deepEqual([stored.name, stored.problems], ['<b>two</b>', problems]);
  assert.notEqual(stored.id, (await store(world)).id);
  for (const problem of stored.problems) assert.equal((await plan(daemon, { ...problem, world: stored.id })).length, 20);
  assertProblem(await daemon.post('/v1/worlds', { world, problems: [{ start: [0, 0], goal: { cell: [2, 0] } }] }), 422, /outside/, '/problems/0/goal');
});

test('worlds are listed newest first, read without rows, and deleted', async () => {
  const ids = [];
  for (const cell_size of [11, 12, 13]) ids.unshift((await store({ cell_size, rows: ['.'] })).id);
  const first = (await daemon.get('/v1/worlds?limit=2')).body;
  assert.deepEqual([...first.worlds, (await daemon.get(first.next)).body.worlds[0]].map(({ id }) => id), ids);
  assert.deepEqual((await daemon.get(`/v1/worlds/${ids[0]}?rows=false`)).body.world, { cell_size: 13, origin: [0, 0, 0] });
  assert.equal((await daemon.delete(`/v1/worlds/${ids[0]}`)).status, 204);
  assert.equal((await ask(daemon, '/v1/worlds?keep=false', { cell_size: 13, rows: ['.'] })).id, ids[0]);
  assertProblem(await daemon.get(`/v1/worlds/${ids[0]}`), 404, /no world/);
});

test('what is derived from a stored world is made once', async () => {
  const { id, problems: [problem] } = await store({ generator: 'valet', seed: 99 });
  const before = await daemon.metrics();
  for (let time = 0; time < 3; time++) await plan(daemon, { ...problem, world: id });
  const after = await daemon.metrics();
  assert.deepEqual(['misses', 'hits'].map((kind) => after[`paddock_cache_${kind}_total`] - before[`paddock_cache_${kind}_total`]), [1, 2]);
});

test('files are uploaded as a form, and a bad one is named with its line', async () => {
  const map = 'type octile\nheight 2\nwidth 3\nmap\n..@\n...\n';
  const { body } = await upload({ 'a.map': map }, { cell_size: '2.5' });
  assert.deepEqual([body.name, body.world.cell_size, body.world.rows], ['a.map', 2.5, ['..#', '...']]);
  assert.equal((await upload({ 'a.JSON': JSON.stringify(body) })).body.id, body.id);
  assertProblem(await upload({ 'a.map': map.slice(0, -3) }), 422, /a\.map.*line 6/, '');
  assertProblem(await upload({ 'a.json': '{"cell_size": 1, "rows": ["x"]}' }), 422, /a\.json, at \/rows\/0/, '');
  assertProblem(await upload({}, { file: 'a.map' }), 422, /-F file=@NAME/, '');
  assertProblem(await upload({ 'a.map': map }, { cell_size: 'big' }), 422, /"cell_size" must be a number/, '');
});

test('Wildfire is played on a given grid, with its starts moved out of blocked corners', async () => {
  const rows = Array.from({ length: 20 }, (_, row) => (row < 3 || row > 15 ? '#'.repeat(20) : '#' + (row === 9 ? '.......##.........' : '.'.repeat(18)) + '#'));
  const { id } = await store({ cell_size: 5, rows, origin: [100, 100, 1] });
  const [byId, inline] = [await play(daemon, { world: id }), await play(daemon, { world: { cell_size: 5, rows } })];
  assert.equal(byId.digest, inline.digest);
  assert.deepEqual(byId.rules.wumpus_start, [18, 3]);
  assert.ok(byId.scores.truck > 0 && byId.scores.wumpus > 0);
  assertProblem(await daemon.post('/v1/matches', { game: 'wildfire', world: { bounds: [0, 0, 99, 99] } }), 422, /needs a grid/, '/world');
});

test('every planner works on every kind of real map', NEEDS_SHARED, async () => {
  const arena = await uploadShared(['movingai/arena.map.scen', 'movingai/arena.map']);
  const far = arena.problems.at(-1);
  assertNear((await plan(daemon, { ...far, world: arena.id, planner: 'jps' })).length, far.optimal_length, 1e-3);
  const depot = await uploadShared(['ros/depot/depot.yaml', 'ros/depot/depot.pgm'], '?rows=false');
  assert.match(depot.warnings.join(), /8,?894/);
  const tpcap = await uploadShared(['tpcap/Case13.csv']);
  const robot = { type: 'diff_drive', length: 0.4, width: 0.3 };
  const [x, y] = depot.world.origin;
  const rows = [
    [arena.id, far.start, far.goal],
    [depot.id, [x + 2, y + 2, 0], [x + 28, y + 8, 0]],
    [tpcap.id, tpcap.problems[0].start, tpcap.problems[0].goal],
  ];
  for (const [world, start, goal] of rows) {
    for (const planner of ['hybrid_astar', 'prm', 'grid_astar', 'jps']) {
      const request = { world, start, goal, planner, vehicle: ['hybrid_astar', 'prm'].includes(planner) ? robot : null };
      const { status, reason, path } = await plan(daemon, request);
      assert.equal(status, 'solved', `${planner}: ${reason}`);
      assert.equal((await check(daemon, { ...request, path })).fault, null, planner);
    }
  }
});
