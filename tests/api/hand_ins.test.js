// Work that is handed in is never lost, never late through the daemon's fault, and never counted twice.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assign, attempt, clientOf, expect, go, problemOf, startClass, STRAIGHT, usageOf } from '../support/classroom.js';
import { eventually } from '../support/daemon.js';
import { assertProblem, create, restart } from '../support/matches.js';
import { holdWorker } from '../support/plans.js';
import { readSql } from '../support/python.js';
import { remote, seatOf, YARD } from '../support/seats.js';

const ARGS = ['--class', '--workers', '1'];
const { daemon, instructor, enrol, people } = await startClass({ args: ARGS });
const [ada, ben] = people;
after(() => daemon.stop());

const upload = async (world) => ({ worlds: [(await expect(201, instructor.post('/v1/worlds', world))).id], problems: 2, practice_problems: 1 });
const straight = await upload(STRAIGHT);
const fire = { ...(await upload(YARD.world)), game: 'wildfire', rules: { ...YARD.rules, duration: 60 }, turn_seconds: 600 };
const keyed = (key) => ({ headers: { 'Idempotency-Key': key } });
const attemptsAt = async (person, { id }) => (await expect(200, person.get(`/v1/attempts?assignment=${id}`))).attempts.reverse();
const statusesAt = async (...parts) => String((await attemptsAt(...parts)).map(({ status }) => status));

// The path circles for 900 km beside 19,000 vertices, which takes the referee many seconds.
const ring = Array.from({ length: 19000 }, (_, i) => [1.95 * Math.cos(i / 3024), 5 + 1.95 * Math.sin(i / 3024)]);
const roundabout = await upload({ ...STRAIGHT, world: { ...STRAIGHT.world, polygons: [ring] } });
const SLOW = { segments: Array(20000).fill({ length: 45, curvature: 0.2 }) };

/** Sends an attempt, and hangs up once the daemon has it. */
async function sendAndLeave(person, assignment, name, body, options = {}) {
  const before = (await attemptsAt(person, assignment)).length;
  const leaving = new AbortController();
  attempt(person, assignment, name, body, { ...options, signal: leaving.signal }).catch(() => {});
  await eventually(async () => (await attemptsAt(person, assignment)).length > before);
  leaving.abort();
}

test('an attempt is marked while a long plan holds the only worker, also if its problem is not yet drawn', async () => {
  const assignment = await assign(instructor, { ...straight, deadline: '2020-01-01T00:00Z' });
  await expect(200, instructor.put(`${assignment.path}/extensions/${ada.id}`, { deadline: '2099-01-01T00:00Z' }));
  const release = holdWorker(ben);
  await eventually(async () => (await usageOf(instructor, ben)).requests === 1);
  const { score, status } = await expect(201, attempt(ada, assignment, 'graded-1', go(20)));
  assert.deepEqual([score, status, (await usageOf(instructor, ben)).requests], [100, 'marked', 1]);
  release();
});

test('attempts that wait survive a hang-up, the deadline and a SIGKILL, and are counted in their order', async () => {
  const [student] = await enrol('Name\nPatient\n');
  const [blocker, assignment] = [await assign(instructor, roundabout), await assign(instructor, { ...straight, attempts: 1 })];
  await sendAndLeave(student, blocker, 'practice-1', SLOW);
  await sendAndLeave(student, assignment, 'graded-1', '{"path": [[0, 0');
  await sendAndLeave(student, assignment, 'graded-1', go(20), keyed('mine'));
  await sendAndLeave(student, assignment, 'graded-1', go(10));
  assert.equal(await statusesAt(student, assignment), 'queued,queued,queued');
  assert.equal((await expect(201, attempt(ada, assignment, 'graded-1', go(20)))).score, 100);

  await expect(200, instructor.patch(assignment.path, { deadline: '2020-01-01T00:00Z' }));
  await expect(204, instructor.delete(blocker.path));
  assert.equal(await statusesAt(student, assignment), 'queued,queued,queued');
  await restart(daemon, 'crash', { args: ARGS });
  await eventually(async () => (await statusesAt(student, assignment)) === 'refused,marked,refused');
  const [unreadable, marked, spare] = await attemptsAt(student, assignment);
  assert.match(unreadable.fault, /Bad JSON at line 1/);
  assert.match(spare.fault, /used all 1 attempts/);
  assert.equal((await expect(201, attempt(student, assignment, 'graded-1', go(20), keyed('mine')))).id, marked.id);
  const { grade, problems } = await expect(200, student.get(`${assignment.path}/problems`));
  assert.deepEqual([grade, problems.find(({ name }) => name === 'graded-1').attempts_used], [50, 1]);
});

test('a late attempt is told the deadline', async () => {
  const assignment = await assign(instructor, { ...straight, deadline: '2020-01-01T00:00Z' });
  assert.match(assignment.warnings[0], /passed already/);
  assert.equal((await expect(409, attempt(ada, assignment, 'graded-1', go(20)))).deadline, '2020-01-01T00:00:00Z');
  assert.equal((await expect(200, instructor.patch(assignment.path, { deadline: '2099-01-01T00:00Z' }))).warnings, undefined);
});

test('the same key makes one attempt, and is refused for another request', async () => {
  const assignment = await assign(instructor, straight);
  await expect(422, attempt(ada, assignment, 'graded-1', { segments: 'far' }, keyed('k')));
  const answers = await Promise.all([1, 2, 3, 4].map(() => expect(201, attempt(ada, assignment, 'graded-1', go(20), keyed('k')))));
  for (const answer of answers) assert.deepEqual(answer, answers[0]);
  assert.equal(await statusesAt(ada, assignment), 'marked');
  assertProblem(await attempt(ada, assignment, 'graded-1', go(5), keyed('k')), 422, /another request/);
  assertProblem(await attempt(ada, assignment, 'graded-2', go(20), keyed('k')), 422, /another request/);
  assert.equal((await expect(201, attempt(ben, assignment, 'graded-1', go(20), keyed('k')))).student, ben.id);
  assertProblem(await attempt(ada, assignment, 'graded-1', go(20), keyed('k'.repeat(256))), 400, /255 bytes/);
});

test('the same key starts one match, and its seat opens before and after a crash', async () => {
  const assignment = await assign(instructor, fire);
  const play = () => expect(201, attempt(ada, assignment, 'graded-1', {}, keyed('play')));
  const [first, second] = await Promise.all([play(), play()]);
  assert.deepEqual([second.id, second.seats], [first.id, first.seats]);
  await restart(daemon, 'crash', { args: ARGS });
  await expect(200, seatOf(daemon, first, 'truck').look());
  const third = await play();
  await expect(200, seatOf(daemon, third, 'truck').look());
  assert.deepEqual([third.id, await statusesAt(ada, assignment)], [first.id, 'playing']);
});

test('the same key creates one match, series, fork, import or assignment', async () => {
  const original = await create(instructor, { ...YARD, paused: true });
  const requests = [
    ['/v1/matches', { game: 'wildfire', ...YARD, paused: true }],
    ['/v1/series', { game: 'wildfire', ...YARD, rounds: 1, speed: 1 }],
    [`${original.path}/forks`, { tick: 0, paused: true }],
    ['/v1/replays', await expect(200, instructor.get(`${original.path}/replay`))],
    ['/v1/assignments', { title: 'Once', game: 'valet', ...straight }],
  ];
  const count = async () => Promise.all(['matches', 'series', 'assignments'].map(async (kind) => (await instructor.get(`/v1/${kind}?limit=100`)).body[kind].length));
  const before = await count();
  for (const [path, body] of requests) {
    const answers = await Promise.all([1, 2, 3].map(() => instructor.post(path, body, keyed(path))));
    assert.deepEqual(answers.map(({ status, headers }) => [status, headers.get('location')]), Array(3).fill([201, answers[0].headers.get('location')]), path);
  }
  assert.deepEqual(await count(), [before[0] + 4, before[1] + 1, before[2] + 1]);
});

test('the match of a graded attempt stays until its assignment goes', async () => {
  const assignment = await assign(instructor, fire);
  const { id, attempt: link } = await expect(201, attempt(ben, assignment, 'graded-1', {}));
  assertProblem(await instructor.delete(`/v1/matches/${id}`), 409, /graded attempt/);
  const { reference } = await problemOf(ben, assignment, 'graded-1');
  assert.equal((await expect(200, ben.get(`/v1/attempts/${link.id}`))).reference_points, reference.points);
  await expect(204, instructor.delete(assignment.path));
  await expect(204, instructor.delete(`/v1/matches/${id}`));
});

test('a change from an old revision is refused, and changes nothing', async () => {
  const { path, revision } = await assign(instructor, { ...straight, deadline: '2098-01-01T00:00Z' });
  const stale = { headers: { 'If-Match': `"${revision}"` } };
  const newer = await expect(200, instructor.patch(path, { deadline: '2099-01-01T00:00Z' }, stale));
  await expect(412, instructor.patch(path, { deadline: '2098-01-01T00:00Z', attempts: 9 }, stale));
  await expect(412, instructor.put(`${path}/extensions/${ada.id}`, { deadline: '2100-01-01T00:00Z' }, stale));
  await expect(412, instructor.delete(`${path}/extensions/${ada.id}`, stale));
  assert.deepEqual(await expect(200, instructor.get(path)), newer);
});

test('an extension must be later than a deadline, and says when it no longer is', async () => {
  const { path } = await assign(instructor, straight);
  const extend = (deadline) => instructor.put(`${path}/extensions/${ada.id}`, { deadline });
  const inForceAfter = async (deadline) => (await expect(200, instructor.patch(path, { deadline }))).extensions[0]?.in_force;
  assertProblem(await extend('2099-01-01T00:00Z'), 422, /no deadline/, '/deadline');
  await inForceAfter('2098-01-01T00:00Z');
  assertProblem(await extend('2097-01-01T00:00Z'), 422, /later than the deadline/, '/deadline');
  await expect(200, extend('2099-01-01T00:00Z'));
  assert.deepEqual([await inForceAfter('2098-06-01T00:00Z'), await inForceAfter('2100-01-01T00:00Z'), await inForceAfter(null)], [true, false, false]);
});

test('every problem is drawn before anyone asks, also for a student who joins later', async () => {
  const { id } = await assign(instructor, straight);
  const drawn = () => readSql(daemon.data, `SELECT count(*) FROM problems WHERE assignment = '${id}'`)[0][0];
  const students = (await expect(200, instructor.get('/v1/students'))).students.filter(({ role }) => role === 'student').length;
  await eventually(() => drawn() === 1 + 2 * students);
  await enrol('Name\nLate Joiner\n');
  await eventually(() => drawn() === 3 + 2 * students);
});

test('a vehicle that rarely fits the map is refused when the assignment is set', async () => {
  const tight = await upload({ bounds: [0, 0, 6.1, 2] });
  assert.match((await expect(422, instructor.post('/v1/assignments', { title: 'Tight', game: 'valet', ...tight }))).detail, /smaller vehicle/);
});

test('seat tokens end with the token of the student who got them, and never come back', async () => {
  const assignment = await assign(instructor, fire);
  const changes = [
    (id) => instructor.post(`/v1/students/${id}/token`),
    (id) => instructor.delete(`/v1/students/${id}/token`).then(() => instructor.post(`/v1/students/${id}/token`)),
    async (id) => ({ body: (await expect(201, instructor.post('/v1/tokens'))).tokens.find((issued) => issued.id === id) }),
  ];
  const matches = [];
  for (const [i, change] of changes.entries()) {
    const [student] = await enrol(`Name\nSeated ${i}\n`);
    const graded = await expect(201, attempt(student, assignment, 'graded-1', {}));
    matches.push(graded, await create(student, { ...YARD, agents: { truck: remote() } }));
    const { token } = (await change(student.id)).body;
    for (const match of matches) await expect(401, seatOf(daemon, match, 'truck').look());
    await expect(200, seatOf(daemon, graded, 'truck', token).look());
    await expect(401, student.get('/v1/assignments'));
  }
  await restart(daemon, 'crash', { args: ARGS });
  for (const match of matches) await expect(401, seatOf(daemon, match, 'truck').look());
});

test('reissuing all tokens leaves a revoked one revoked', async () => {
  await expect(204, instructor.delete(`/v1/students/${ben.id}/token`));
  const { tokens } = await expect(201, instructor.post('/v1/tokens'));
  const { students } = await expect(200, instructor.get('/v1/students'));
  assert.deepEqual(tokens.map(({ id }) => id).sort(), students.map(({ id }) => id).filter((id) => id !== ben.id).sort());
  for (const issued of tokens) assert.equal((await expect(200, clientOf(daemon, issued).get('/v1/session'))).person.id, issued.id);
});
