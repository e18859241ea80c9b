import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, PADDOCK, startDaemon, temporaryFolder } from '../support/daemon.js';
import { assertProblem, create, finish, ownDaemon, play, readEvents, restart, withoutLinks } from '../support/matches.js';
import { ask, LOT, plan } from '../support/plans.js';
import { runSql } from '../support/python.js';
import { takeSeat, YARD } from '../support/seats.js';

const SERIES = '/v1/series';
const read = async (daemon, path) => withoutLinks((await daemon.get(path)).body);
const readAll = (daemon, paths) => Promise.all(paths.map((path) => read(daemon, path)));

function assertRefusesFolder(folder, cause, { program = PADDOCK, ...options } = {}) {
  const { status, stderr } = spawnSync(program, ['serve', '--port', '0', '--data', folder], { encoding: 'utf8', timeout: 30_000, ...options });
  assert.equal(status, 1, stderr);
  assert.match(stderr, cause);
  assert.ok(stderr.includes(folder), stderr);
}

test('worlds come back whole, with their problems and warnings', async (t) => {
  const daemon = await ownDaemon(t);
  const form = new FormData();
  form.append('file', new Blob(['image: a.pgm\nresolution: 0.05\norigin: [-1.1, 2, 0.3]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25\n']), 'dépôt "1".yaml');
  form.append('file', new Blob(['P2 3 1 255 0 205 254\n']), 'a.pgm');
  const far = { bounds: [0, 4484378800, 30.5, 4484378860], polygons: [[[0.1, 4484378811.24645], [1, 4484378812], [0.3, 4484378815.5]]] };
  const problems = [{ start: { cell: [0, 0] }, goal: { cell: [1, 0] }, optimal_length: 1 / 3 }];
  const worlds = [];
  for (const upload of [form, far, { ...LOT, vehicle: 'trailer' }, { name: "'; --", world: { cell_size: 0.1, rows: ['..?'], unknown: 'free' }, problems }]) worlds.push(await ask(daemon, '/v1/worlds', upload, 201));
  assert.ok(worlds[0].warnings.length > 0);
  const gone = await ask(daemon, '/v1/worlds', { cell_size: 1, rows: ['.'] }, 201);
  await daemon.delete(`/v1/worlds/${gone.id}`);
  const request = { ...worlds[2].problems[0], world: worlds[2].id };
  const [list, { segments }] = [await read(daemon, '/v1/worlds'), await plan(daemon, request)];

  await restart(daemon);
  assert.deepEqual((await plan(daemon, request)).segments, segments);
  assert.deepEqual(await readAll(daemon, worlds.map(({ id }) => `/v1/worlds/${id}`)), worlds);
  assert.deepEqual(await read(daemon, '/v1/worlds'), list);
  assert.equal((await daemon.get(`/v1/worlds/${gone.id}`)).status, 404);
});

test('what is over leaves memory, and reads the same afterwards and after a crash', async (t) => {
  const daemon = await ownDaemon(t);
  const match = await play(daemon, YARD);
  const series = await play(daemon, { game: 'valet', rules: {}, vehicles: ['point', 'car'], rounds: 2 }, SERIES);
  const paths = [match.path, `${match.path}/replay`, `${match.path}/roadmap`, series.path, `${series.path}/rounds.csv`, `/v1/matches/${series.rounds[3].id}`];
  const everything = async () => [await readAll(daemon, ['/v1/matches', SERIES]), await readAll(daemon, paths), withoutLinks(await readEvents(daemon, match, '?from=900'))];
  const before = await everything();
  await eventually(async () => (await daemon.metrics()).paddock_match_bytes === 0);
  assert.deepEqual(await everything(), before);
  await restart(daemon);
  assert.deepEqual(await everything(), before);

  for (const { path } of [match, series]) await daemon.delete(path);
  await restart(daemon);
  for (const path of paths) assert.equal((await daemon.get(path)).status, 404);
});

test('a series goes on after a crash, even if its world has been deleted, and a paused match stays paused', async (t) => {
  const daemon = await ownDaemon(t);
  const { id: world } = await ask(daemon, '/v1/worlds', YARD.world, 201);
  const request = { ...YARD, world, rounds: 3 };
  const digests = ({ rounds }) => rounds.map(({ digest }) => digest);
  const usual = digests(await play(daemon, request, SERIES));
  const series = await create(daemon, { ...request, speed: 0.01 }, SERIES);
  const match = await create(daemon, { ...YARD, speed: 3 });
  await eventually(async () => (await read(daemon, match.path)).tick > 0);
  const paused = withoutLinks((await daemon.patch(match.path, { paused: true })).body);
  await daemon.delete(`/v1/worlds/${world}`);
  for (let round = 0; round < 3; round++) {
    await restart(daemon);
    await eventually(async () => (await read(daemon, series.path)).rounds.length > round);
    const path = `/v1/matches/${(await read(daemon, series.path)).rounds[round].id}`;
    await daemon.patch(path, { speed: 'max' });
    await finish(daemon, { path });
  }
  assert.deepEqual(digests(await finish(daemon, series)), usual);
  assert.deepEqual(await read(daemon, match.path), paused);
});

test('a disk that takes no writes gives 507, loses nothing, and recovers', async (t) => {
  const daemon = await ownDaemon(t);
  const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', String(daemon.pid), `--fsize=${bytes}:`]);
  const kept = await play(daemon, YARD);
  const { match, seat } = await takeSeat(daemon, 'truck');
  await seat.turn();
  const list = async () => (await read(daemon, '/v1/matches')).matches.map(({ id }) => id);

  limitFiles(1);
  const order = { turn: 1, segments: [{ length: 5 }] };
  for (const answer of [
    await daemon.post('/v1/matches', { game: 'valet' }),
    await daemon.post(SERIES, { game: 'valet' }),
    await daemon.post('/v1/worlds', LOT),
    await daemon.post(`${kept.path}/forks`, { tick: 0 }),
    await daemon.delete(kept.path),
    await seat.send(order),
  ]) assertProblem(answer, 507, /data folder.*(too large|disk)/);
  assert.ok((await read(daemon, '/healthz')).storage_trouble);
  assert.deepEqual(await list(), [match.id, kept.id]);
  assert.equal((await plan(daemon, { world: LOT, vehicle: 'car' })).status, 'solved');

  limitFiles('unlimited');
  assert.equal((await seat.send(order)).status, 200);
  assert.equal((await read(daemon, '/healthz')).storage_trouble, undefined);
  await restart(daemon);
  assert.deepEqual(await list(), [match.id, kept.id]);
  assert.deepEqual(await read(daemon, kept.path), withoutLinks(kept));
  assert.deepEqual((await seat.turn()).pose, [15, 12.5, 0]);
});

test('a second daemon on a folder refuses, and a backup of the running one opens', async (t) => {
  const daemon = await ownDaemon(t);
  const match = await play(daemon, YARD);
  assertRefusesFolder(daemon.data, /another Paddock/);
  const data = temporaryFolder();
  runSql(daemon.data, `VACUUM INTO '${data}/paddock.db'`);
  assert.deepEqual(await read(await ownDaemon(t, { data }), match.path), withoutLinks(match));
});

test('a newer, a foreign and a broken database are refused and left as they are', async () => {
  const daemon = await startDaemon();
  await daemon.stop();
  runSql(daemon.data, 'PRAGMA user_version = 1000');
  const [foreign, broken] = [temporaryFolder(), temporaryFolder()];
  runSql(foreign, 'CREATE TABLE marks (name)');
  writeFileSync(join(broken, 'paddock.db'), 'some notes\n'.repeat(50));
  for (const [folder, cause] of [[daemon.data, /newer Paddock.*version 1000/], [foreign, /other program/], [broken, /not a database/]]) {
    const before = readFileSync(join(folder, 'paddock.db'));
    assertRefusesFolder(folder, cause);
    assert.deepEqual(readFileSync(join(folder, 'paddock.db')), before);
  }
  assertRefusesFolder(join(broken, 'paddock.db'), /Not a directory/);
});

test('a read-only folder is refused', () => {
  const folder = temporaryFolder();
  const program = join(folder, 'paddock');
  copyFileSync(PADDOCK, program);
  chmodSync(folder, 0o555);
  // Root may write anywhere, so it runs this daemon as nobody.
  assertRefusesFolder(folder, /Permission denied/, { program, uid: process.getuid() === 0 ? 65534 : undefined });
  chmodSync(folder, 0o700);
});

test('a damaged match is reported and can be deleted, and the others are served', async (t) => {
  const daemon = await ownDaemon(t);
  const [damaged, sound] = [await play(daemon, YARD), await play(daemon, YARD)];
  const series = await play(daemon, { ...YARD, rounds: 1 }, SERIES);
  runSql(daemon.data, "UPDATE pieces SET text = '{' WHERE match != 2 AND start = -1");
  await restart(daemon, 'stop');
  assertProblem(await daemon.get(damaged.path), 500, /data folder/);
  assert.equal((await read(daemon, sound.path)).digest, sound.digest);
  assertProblem(await daemon.delete(`/v1/matches/${series.rounds[0].id}`), 409, /round of a series/);
  for (const { path } of [damaged, series]) {
    assert.equal((await daemon.delete(path)).status, 204);
    assert.equal((await daemon.get(path)).status, 404);
  }
});

test('--no-data writes nothing', async (t) => {
  const daemon = await ownDaemon(t, { args: ['--no-data'] });
  assert.equal((await read(daemon, '/v1/matches')).matches.length, 0);
  await play(daemon, YARD);
  assert.equal((await read(daemon, '/v1/matches')).matches.length, 1);
  assert.deepEqual(readdirSync(daemon.data), []);
});
