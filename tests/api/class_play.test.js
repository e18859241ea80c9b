// Matches in a class: what each reader is shown, attempts at Wildfire, and each student's share.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assign, attempt, expect, problemOf, startClass, usageOf } from '../support/classroom.js';
import { eventually } from '../support/daemon.js';
import { assertProblem, create, finish, readEvents, restart } from '../support/matches.js';
import { assertNear, ENDLESS, holdWorker, OPEN } from '../support/plans.js';
import { runSql } from '../support/python.js';
import { remote, seatOf, YARD } from '../support/seats.js';

const ARGS = ['--class', '--workers', '2'];
const { daemon, instructor, nobody, enrol, people } = await startClass({ args: ARGS });
const [ada, ben, cleo, assistant] = people;
after(() => daemon.stop());

const FIRE = { game: 'wildfire', rules: { columns: 12, rows: 12, duration: 30, roadmap_nodes: 30 }, problems: 1, attempts: 2 };

/** Whether each way of reading a match in play gives the Wumpus away. */
async function leaks(reader, match, query = '') {
  const live = reader.events(`${match.path}/events?${query}`);
  const snapshot = await live.next();
  live.close();
  const past = await readEvents(reader, match, `?from=0&to=${snapshot.data.tick}&${query}`);
  const found = [[snapshot], past].map((events) => events.some(({ data }) => data.wumpus || data.plans?.wumpus || data.seat === 'wumpus'));
  found.push((await expect(200, reader.get(`${match.path}?${query}`))).digest !== null);
  if (reader !== nobody) {
    found.push((await expect(200, reader.get(`/v1/matches?${query}`))).matches.find(({ id }) => id === match.id).digest !== null);
    found.push((await reader.get(`${match.path}/replay?${query}`)).status !== 403);
  }
  if (reader !== nobody && reader !== assistant) found.push((await reader.post(`${match.path}/forks?${query}`, { tick: 0, paused: true })).status !== 403);
  return found;
}

const assertVeiled = async (...parts) => assert.ok(!(await leaks(...parts)).includes(true), `${parts[0].name}: ${await leaks(...parts)}`);
const assertUnveiled = async (...parts) => assert.ok(!(await leaks(...parts)).includes(false), `${parts[0].name}: ${await leaks(...parts)}`);

test('in an attempt the Wumpus is hidden from the player and from onlookers, until the end', async () => {
  const assignment = await assign(instructor, { ...FIRE, rules: { ...YARD.rules, duration: 60 }, worlds: [(await expect(201, instructor.post('/v1/worlds', YARD.world))).id], turn_seconds: 600 });
  const match = await expect(201, attempt(ada, assignment, 'graded-1', {}));
  match.path = `/v1/matches/${match.id}`;
  const seat = seatOf(daemon, match, 'truck', ada.token);
  assert.equal((await seat.play({ wake_tick: 40 })).wumpus, undefined);
  await expect(200, instructor.patch(match.path, { public: true }));
  for (const reader of [ada, ben, nobody]) await assertVeiled(reader, match);
  for (const reader of [instructor, assistant]) await assertUnveiled(reader, match);
  await assertVeiled(instructor, match, 'veiled=true');
  await assertVeiled(ada, match, 'veiled=false');

  for (const change of [{ paused: true }, { speed: 0.01 }]) await expect(403, ada.patch(match.path, change));
  await expect(403, ada.delete(match.path));
  while ((await seat.play({})).status === 'your_turn');
  await assertUnveiled(ada, match);
});

test('two students play each other, each in their own seat alone', async () => {
  const agents = { truck: remote({ untimed: true, student: ada.id }), wumpus: remote({ untimed: true, student: ben.id }) };
  const match = await create(ada, { ...YARD, speed: 'max', agents });
  assert.equal(match.seats.wumpus.token, undefined);
  await expect(403, seatOf(daemon, match, 'wumpus', ada.token).look());
  await expect(403, seatOf(daemon, match, 'truck', ben.token).look());
  const [truck, wumpus] = [seatOf(daemon, match, 'truck', ada.token), seatOf(daemon, match, 'wumpus', ben.token)];
  const answer = async (seat, order) => expect(200, seat.send({ turn: (await seat.turn()).turn, ...order }));
  await Promise.all([answer(wumpus, { steps: [[10, 0]] }), answer(truck, { segments: [{ length: 7 }], wake_tick: 3 })]);
  await truck.turn();
  await assertVeiled(ada, match);
  const [{ data }] = await readEvents(ben, match, '?from=3&to=3');
  assert.deepEqual([data.wumpus.cell, Object.keys(data.plans)], [[11, 0], ['wumpus']]);
  await expect(403, ben.get(`${match.path}/replay`));
  await expect(403, cleo.get(match.path));
  assertProblem(await ada.post('/v1/matches', { game: 'wildfire', agents: { truck: remote({ student: assistant.id }) } }), 422, /no student/, '/agents/truck/student');
});

test('a duel needs two students who can both sign in', async () => {
  const [revoked] = await enrol('Name\nRevoked\n');
  await expect(204, instructor.delete(`/v1/students/${revoked.id}/token`));
  const duel = (wumpus, truck) => instructor.post('/v1/matches', { game: 'wildfire', agents: { wumpus: remote({ student: wumpus.id }), truck: remote({ student: truck.id }) } });
  assertProblem(await duel(ada, ada), 422, /Ada cannot play both seats/, '/agents/truck/student');
  assertProblem(await duel(revoked, ada), 422, /Revoked is revoked/, '/agents/wumpus/student');
});

test('a match names its students, but not to a stranger', async () => {
  const seat = (student) => remote({ join_seconds: 0.01, turn_seconds: 0.01, student: student.id });
  const match = await create(instructor, { ...YARD, speed: 'max', agents: { wumpus: seat(ada), truck: seat(ben) } });
  await expect(200, instructor.patch(match.path, { public: true }));
  const names = { [ada.id]: 'Ada', [ben.id]: 'Ben' };
  assert.deepEqual((await finish(cleo, match)).names, names);
  const snapshotFor = async (reader) => (await readEvents(reader, match, '?from=0&to=0'))[0].data;
  assert.deepEqual([(await snapshotFor(ada)).names, (await snapshotFor(nobody)).names, (await nobody.get(match.path)).body.names], [names, undefined, undefined]);
  await restart(daemon, 'stop', { args: ARGS });
  assert.deepEqual((await expect(200, cleo.get('/v1/matches'))).matches.find(({ id }) => id === match.id).names, names);
});

test("a student's own practice hides nothing from them", async () => {
  await assertUnveiled(cleo, await create(cleo, { ...YARD, paused: true, agents: { truck: remote() } }));
});

test('an attempt at Wildfire is scored when it ends, against the reference agent on the same problem', async () => {
  // The truck is too slow to put anything out, so one fire scores on whatever field is drawn.
  const rules = { ...FIRE.rules, density: 0.3, duration: 60, wumpus_action_time: 0.5, douse_time: 61 };
  const assignment = await assign(instructor, { ...FIRE, seat: 'wumpus', turn_seconds: 600, rules });
  const { problem, reference } = await problemOf(ben, assignment, 'graded-1');
  const ours = await finish(ben, await create(ben, { ...problem, agents: {}, speed: 'max' }));
  assert.equal(ours.scores.wumpus, reference.points);

  assertProblem(await attempt(ben, assignment, 'graded-1', { speed: 0.01 }), 422, /at least 1/, '/speed');
  const match = await expect(201, attempt(ben, assignment, 'graded-1', {}));
  const read = () => expect(200, ben.get(`/v1/attempts/${match.attempt.id}`));
  assert.equal((await read()).score, null);
  // It lights the reference's first fire, and no more.
  const { steps, target } = (await expect(200, ben.get(`${ours.path}/replay`))).orders.find(({ seat }) => seat === 'wumpus');
  const seat = seatOf(daemon, match, 'wumpus');
  let turn = await seat.play({ steps, target });
  while (turn.status === 'your_turn') turn = await seat.play({ wake_tick: 600 });
  await eventually(async () => (await read()).score !== null);
  const { score, points, reference_points } = await read();
  assert.ok(points > 0 && points === turn.scores.wumpus);
  assertNear(score, 100 * Math.min(1, points / reference_points), 0.006);
  assert.equal((await expect(200, ben.get(`${assignment.path}/problems`))).grade, score);

  const more = await Promise.all([1, 2, 3].map(() => attempt(ben, assignment, 'graded-1', {})));
  assert.deepEqual(more.map(({ status }) => status).sort(), [201, 409, 409]);
});

const { limits } = await expect(200, instructor.get('/v1/usage'));
const useOf = (person) => usageOf(instructor, person);
const newStudent = async (name) => (await enrol(`Name\n${name}\n`))[0];

function assertPastShare(answer, detail) {
  assertProblem(answer, 429, detail);
  assert.ok(Number(answer.headers.get('retry-after')) >= 1);
}

test("past the share of requests comes a 429, while another's request and a match go through", async () => {
  const student = await newStudent('Flood');
  const leaving = new AbortController();
  const flood = Array.from({ length: limits.requests }, () => student.post('/v1/plans', ENDLESS, { signal: leaving.signal }).catch(() => {}));
  await eventually(async () => (await useOf(student)).requests === limits.requests);
  assertPastShare(await student.post('/v1/plans', ENDLESS), /32 requests/);
  await finish(cleo, await create(cleo, { ...YARD, speed: 'max' }));
  const { requests, refusals } = await useOf(student);
  assert.deepEqual([requests, refusals], [limits.requests, 1]);
  leaving.abort();
  await Promise.all(flood);
  await eventually(async () => (await useOf(student)).requests === 0);
});

test('a problem does not wait behind plans, and all who ask for it at once get the same one', async () => {
  // Its deadline has passed, so nothing is drawn in advance.
  const assignment = await assign(instructor, { deadline: '2020-01-01T00:00Z' });
  const releases = [holdWorker(instructor), holdWorker(instructor)];
  await eventually(async () => (await expect(200, instructor.get('/v1/usage'))).running === 2);
  const answers = await Promise.all([ada, ben, cleo, cleo].map((person) => problemOf(person, assignment, 'practice-2')));
  for (const answer of answers) assert.deepEqual(answer, answers[0]);
  assert.equal((await expect(200, instructor.get('/v1/usage'))).running, 2);
  releases.forEach((release) => release());
});

test('past the shares of matches and of streams comes a 429, until one ends', async () => {
  const student = await newStudent('Many');
  const match = await create(student, { ...YARD, paused: true });
  const series = await create(student, { ...YARD, speed: 0.01, rounds: limits.matches - 1 }, '/v1/series');
  assertPastShare(await student.post('/v1/matches', { game: 'wildfire', ...YARD }), /25 matches/);
  await expect(204, student.delete(series.path));
  await create(student, { ...YARD, paused: true });

  const streams = Array.from({ length: limits.streams }, () => student.events(`${match.path}/events`));
  await Promise.all(streams.map((stream) => stream.next()));
  for (const part of ['/events', '?wait=1']) assertPastShare(await student.get(match.path + part), /16 event streams/);
  streams.forEach((stream) => stream.close());
  await eventually(async () => (await useOf(student)).streams === 0);
});

test('past the share of the disk comes a 429, but graded work is still taken', async () => {
  const student = await newStudent('Hoard');
  const assignment = await assign(instructor, { ...FIRE, seat: 'wumpus' });
  const { id } = await expect(201, student.post('/v1/worlds', OPEN));
  await daemon.stop();
  runSql(daemon.data, `UPDATE holdings SET bytes = ${limits.stored_bytes} WHERE world = '${id}'`);
  await restart(daemon, 'stop', { args: ['--class'] });
  assertPastShare(await student.post('/v1/worlds', YARD.world), /100 MB/);
  assertPastShare(await student.post('/v1/matches', { game: 'wildfire', ...YARD }), /100 MB/);
  assertPastShare(await attempt(student, assignment, 'practice-1', {}), /100 MB/);
  await expect(201, attempt(student, assignment, 'graded-1', {}));
  await expect(204, student.delete(`/v1/worlds/${id}`));
  await expect(201, student.post('/v1/worlds', YARD.world));
});
