// The memory that a student makes the daemon hold counts against that student, and against nobody else.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assign, attempt, bearer, expect, go, startClass, STRAIGHT, usageOf } from '../support/classroom.js';
import { eventually } from '../support/daemon.js';
import { assertProblem, create } from '../support/matches.js';
import { OPEN } from '../support/plans.js';
import { readSql } from '../support/python.js';
import { head, open, statusOnly } from '../support/raw.js';
import { remote, YARD } from '../support/seats.js';

const { daemon, instructor, people } = await startClass({ args: ['--workers', '2'] });
const [ada, ben, cleo] = people;
after(() => daemon.stop());

const MB = 2 ** 20;
const QUESTION = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [9, 0, 0] };
const padded = (bytes) => JSON.stringify(QUESTION).padEnd(bytes);
const memoryOf = async (person) => (await usageOf(instructor, person)).memory_bytes;
const assignment = await assign(instructor, { worlds: [(await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id], problems: 1, practice_problems: 1 });

/** Each of these requests announces a body, and never sends it. */
function stall(count, line, token, bytes) {
  const sockets = Array.from({ length: count }, () => open(daemon, head(line, { ...bearer(token), 'Content-Length': bytes })));
  return () => sockets.forEach((socket) => socket.destroy());
}

test('past the share of bodies comes a 429, while graded work and the bodies of others are taken', async () => {
  const leave = stall(29, 'POST /v1/plans', ada.token, 9 * MB);
  await eventually(async () => (await memoryOf(ada)) === 63 * MB);
  assertProblem(await ada.post('/v1/plans', padded(9 * MB)), 429, /64 MB/);
  await expect(200, ben.post('/v1/plans', padded(9 * MB)));
  await expect(201, attempt(ada, assignment, 'graded-1', go(20)));
  leave();
  await eventually(async () => (await memoryOf(ada)) === 0);
});

test("a body that comes with a seat's token counts against the student who has the seat", async () => {
  const match = await create(cleo, { ...YARD, paused: true, agents: { truck: remote() } });
  const leave = stall(3, `POST ${match.path}/seats/truck/orders`, match.seats.truck.token, 4 * MB);
  await eventually(async () => (await memoryOf(cleo)) > 12 * MB);
  leave();
  await expect(204, cleo.delete(match.path));
});

test('past the share of open requests comes a 429', async () => {
  const leave = stall(256, 'POST /v1/steer', ada.token, 10);
  await eventually(async () => (await memoryOf(ada)) === 2560);
  assertProblem(await ada.get('/v1/assignments'), 429, /256 requests open/);
  await expect(200, ben.get('/v1/assignments'));
  leave();
  await eventually(async () => (await memoryOf(ada)) === 0);
});

test('answers that are not read count until they are', async () => {
  const { id } = await expect(201, instructor.post('/v1/worlds?rows=false', { cell_size: 1, rows: Array(2500).fill('.'.repeat(4000)) }));
  const ask = (person) => open(daemon, head(`GET /v1/worlds/${id}`, bearer(person.token)));
  const sockets = Array.from({ length: 8 }, () => ask(ada));
  assert.deepEqual((await Promise.all(sockets.map(statusOnly))).sort(), [...Array(6).fill(200), 429, 429]);
  assert.ok((await memoryOf(ada)) > 6e7);
  sockets.push(ask(ben));
  assert.equal(await statusOnly(sockets.at(-1)), 200);
  sockets.forEach((socket) => socket.destroy());
  await eventually(async () => (await memoryOf(ada)) === 0);
});

test('large matches fill the share before their number does, and a series counts for all its rounds', async () => {
  const large = { game: 'wildfire', world: { generator: 'wildfire', seed: 1, columns: 512, rows: 512, density: 0.5 } };
  const { id } = await expect(201, instructor.post('/v1/worlds?rows=false', large.world));
  assertProblem(await ada.post('/v1/series', { ...large, world: id, rounds: 20, speed: 0.01 }), 429, /64 MB/);
  const answers = [];
  while (answers.at(-1)?.status !== 429) answers.push(await ada.post('/v1/matches', { ...large, world: id, paused: true }));
  assert.match(answers.at(-1).body.detail, /64 MB/);
  const held = await memoryOf(ada);
  assert.ok(held > 32 * MB && held <= 64 * MB, held);

  const fire = await assign(instructor, { game: 'wildfire', worlds: [(await expect(201, instructor.post('/v1/worlds', YARD.world))).id], rules: YARD.rules, problems: 1, practice_problems: 1 });
  await expect(201, attempt(ada, fire, 'graded-1', {}));
  await expect(204, ada.delete(`/v1/matches/${answers[0].body.id}`));
  await expect(201, ada.post('/v1/matches', { ...large, world: id, paused: true }));
});

test('a series counts for all that is stored of it', async () => {
  const world = { ...YARD.world, rows: YARD.world.rows.map((row) => row.padEnd(500, '.')) };
  const { id } = await create(ben, { ...YARD, world, rounds: 1, speed: 0.01 }, '/v1/series');
  const [[bytes]] = readSql(daemon.data, `SELECT length(request) + (SELECT sum(length(text)) FROM pieces JOIN matches ON match = serial WHERE series = '${id}') FROM series WHERE id = '${id}'`);
  assert.ok((await usageOf(instructor, ben)).stored_bytes >= bytes);
});

test('a body of millions of empty objects is refused before it is parsed, and a text full of braces is not', async () => {
  assertProblem(await ben.post('/v1/checks', `{"path": [${'{},'.repeat(2.4e6)}{}]}`), 422, /too many objects/, '');
  assertProblem(await ben.post('/v1/checks', `{"nonsense": "\\"${'{},'.repeat(2.4e6)}"}`), 422, /no field "nonsense"/, '/nonsense');
});
