// What the instructor can set and correct: handouts, releases, late work, overrides, regrades, and their log.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assign, attempt, expect, go, problemOf, startClass, STRAIGHT } from '../support/classroom.js';
import { startDaemon } from '../support/daemon.js';
import { assertProblem, restart } from '../support/matches.js';
import { assertNear } from '../support/plans.js';
import { readSql, runSql } from '../support/python.js';
import { remote, seatOf, YARD } from '../support/seats.js';
import { drives, grade as gradeUpload, upload } from '../support/uploads.js';

const { daemon, instructor, people } = await startClass();
const [ada, ben, , assistant] = people;
after(() => daemon.stop());

const world = (await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id;
const straight = (changes) => assign(instructor, { worlds: [world], problems: 1, practice_problems: 1, ...changes });
const handIn = (student, assignment, body = go(20), name = 'graded-1') => expect(201, attempt(student, assignment, name, body));
const standing = (student, { path }) => expect(200, student.get(`${path}/problems`));
const inHours = (hours) => new Date(Date.now() + hours * 3600e3).toISOString().replace(/\.\d+/, '');
const logOf = async ({ id }) => (await expect(200, assistant.get(`/v1/changes?assignment=${id}`))).changes.reverse();

async function regraded({ path }) {
  while ((await expect(200, instructor.get(path))).regrading > 0) await sleep(10);
}

test('a handout comes back as it was written, up to its limit', async () => {
  const handout = '# Für "alle" \\ <script>\r\n'.padEnd(99000, '\n');
  const assignment = await straight({ handout });
  assert.equal((await expect(200, ada.get(assignment.path))).handout, handout);
  assert.equal((await expect(200, instructor.patch(assignment.path, { weight: 2 }))).handout, handout);
  assert.equal((await expect(200, ada.get('/v1/assignments'))).assignments[0].handout, undefined);
  assertProblem(await instructor.patch(assignment.path, { handout: 'x'.repeat(100001) }), 422, /100000/, '/handout');
  for (const text of ['{"a": null}', '']) assert.equal((await expect(200, instructor.patch(assignment.path, { handout: text }))).handout, text);
});

test('before its release, an assignment does not exist for students', async () => {
  const assignment = await straight({ title: 'Secret' });
  const { id, path } = assignment;
  const earlier = await handIn(ada, assignment);
  const routes = [path, `${path}/problems`, `${path}/problems/practice-1`, `${path}/problems/graded-1`, `${path}/leaderboard`, `/v1/attempts/${earlier.id}`];
  const lists = ['/v1/assignments', '/v1/attempts'];
  await expect(200, instructor.patch(path, { release: inHours(1) }));
  for (const route of routes) assert.deepEqual([(await ada.get(route)).status, (await assistant.get(route)).status], [404, 200], route);
  for (const list of lists) assert.deepEqual([(await ada.get(list)).text.includes(id), (await assistant.get(list)).text.includes(id)], [false, true], list);
  await expect(404, attempt(ada, assignment, 'practice-1', go(20)));
  assert.ok(!(await instructor.get('/v1/grades')).text.includes(id));
  for (const release of [inHours(-1), null]) {
    assert.equal((await expect(200, instructor.patch(path, { release }))).release, release);
    for (const route of routes) await expect(200, ada.get(route));
  }
  assert.match((await straight({ release: inHours(2), deadline: inHours(1) })).warnings[0], /release/);
});

test('late work loses a part for each day until the cutoff, and an extension moves both', async () => {
  const assignment = await straight({ deadline: inHours(-25), late_hours: 26, late_penalty: 10 });
  assert.equal(Date.parse(assignment.your_cutoff) - Date.parse(assignment.deadline), 26 * 3600e3);
  const late = await handIn(ada, assignment);
  assert.deepEqual([late.score, Math.floor(late.late_seconds / 3600), (await standing(ada, assignment)).grade], [100, 25, 80]);
  await expect(200, instructor.patch(assignment.path, { late_hours: 24 }));
  assertProblem(await attempt(ben, assignment, 'graded-1', go(20)), 409, /late work was accepted until/);
  for (const [hours, grade] of [[-1, 90], [1, 100]]) {
    await expect(200, instructor.put(`${assignment.path}/extensions/${ada.id}`, { deadline: inHours(hours) }));
    await handIn(ada, assignment);
    assert.equal((await standing(ada, assignment)).grade, grade);
  }
});

test('an override replaces a score until it is lifted, and each step is in the log', async () => {
  const assignment = await straight({ problems: 2 });
  const route = `${assignment.path}/overrides/${ada.id}`;
  await handIn(ada, assignment);
  const steps = [['PUT', '?problem=graded-2', { score: 50.5, reason: 'Near miss' }, 75.25], ['PUT', '', { score: 10, reason: 'Copied' }, 10],
    ['PUT', '', { score: 10, reason: 'Copied' }, 10], ['DELETE', '', undefined, 75.25], ['DELETE', '?problem=graded-2', undefined, 50]];
  for (const [method, query, body, grade] of steps) {
    await expect(204, instructor.request(method, route + query, body));
    const seen = await standing(ada, assignment);
    assert.deepEqual([seen.grade, (query ? seen.problems[2] : seen).override], [grade, body ?? null]);
  }
  assert.deepEqual((await logOf(assignment)).slice(1).map((entry) => [entry.author, entry.name, entry.subject, entry.old?.score, entry.new?.score]),
    [['Instructor', 'Ada', 'graded-2', undefined, 50.5], ['Instructor', 'Ada', null, undefined, 10], ['Instructor', 'Ada', null, 10, undefined], ['Instructor', 'Ada', 'graded-2', 50.5, undefined]]);
  for (const body of [{ score: 5 }, { score: 5, reason: ' ' }]) assertProblem(await instructor.put(route, body), 422, /reason/, '/reason');
  for (const [status, name] of [[404, 'graded-3'], [404, 'graded-0'], [422, 'practice-1']]) await expect(status, instructor.put(`${route}?problem=${name}`, { score: 5, reason: 'x' }));
});

test('an attempt that is given back, even twice, allows one more', async () => {
  const assignment = await straight({ attempts: 1 });
  const { id } = await handIn(ada, assignment);
  await expect(409, attempt(ada, assignment, 'graded-1', go(1)));
  for (const body of [{ reason: 'Power cut' }, undefined]) await expect(204, instructor.put(`/v1/attempts/${id}/given-back`, body));
  assert.equal((await standing(ada, assignment)).problems[1].attempts_left, 1);
  await handIn(ada, assignment, go(1));
  await expect(409, attempt(ada, assignment, 'graded-1', go(1)));
  assert.deepEqual([(await standing(ada, assignment)).grade, (await expect(200, ada.get(`/v1/attempts/${id}`))).given_back], [100, true]);
  assert.deepEqual((await logOf(assignment)).slice(1).map((entry) => [entry.subject, entry.new, entry.reason]), [[id, { given_back: true }, 'Power cut']]);
});

test('the log has only what changed, and outlasts its assignment', async () => {
  const assignment = await straight({ title: 'One' });
  for (let i = 0; i < 2; i++) await expect(200, instructor.patch(assignment.path, { title: 'Two', attempts: 3, weight: 0.5, deadline: '2099-01-01T00:00Z' }));
  await expect(412, instructor.patch(assignment.path, { weight: 9 }, { headers: { 'If-Match': '"1"' } }));
  await expect(204, instructor.delete(assignment.path));
  const log = await logOf(assignment);
  assert.deepEqual(log.map(({ action, title }) => [action, title]), [['create', 'One'], ['change', 'Two'], ['delete', 'Two']]);
  assert.deepEqual([log[1].old, log[1].new], [{ title: 'One', deadline: null, weight: 1 }, { title: 'Two', deadline: '2099-01-01T00:00:00Z', weight: 0.5 }]);
});

for (const scoring of [1, 2]) {
  test(`a regrade gives the marks that the new settings would have given, with scoring ${scoring}`, async () => {
    const changes = { tolerance: { position: 0.5 }, weights: { drivable: 70 } };
    const [assignment, twin] = [await straight({ scoring, attempts: 4 }), await straight({ scoring, attempts: 4, ...changes })];
    const answers = [go(20.31), go(12), go(-15, 35), '0,0,0\n10,0,0\n20.4,0,0\n'];
    const handInAll = async (to) => {
      const marked = [];
      for (const answer of answers) marked.push(await handIn(ada, to, answer));
      return marked;
    };
    const [before, wanted] = [await handInAll(assignment), await handInAll(twin)];
    assert.ok(before[0].score < wanted[0].score);
    assertProblem(await instructor.patch(assignment.path, changes), 422, /regrade/, '/tolerance');
    const { settings } = await expect(202, instructor.post(`${assignment.path}/regrade`, { ...changes, reason: 'Too strict' }));
    assert.deepEqual(settings, twin.settings);
    await regraded(assignment);
    const marksOf = ({ score, rating, credit, valid, fault, read, verdict, check }) => ({ score, rating, credit, valid, fault, read, verdict, check });
    for (const [i, { id }] of before.entries()) assert.deepEqual(marksOf(await expect(200, ada.get(`/v1/attempts/${id}`))), marksOf(wanted[i]));
    assert.equal((await problemOf(ben, assignment, 'graded-1')).problem.tolerance.position, 0.5);
    const { old, new: now, reason } = (await logOf(assignment)).at(-1);
    assert.deepEqual([Object.keys(old), old.tolerance.position, now.tolerance.position, reason], [['tolerance', 'weights'], 0.25, 0.5, 'Too strict']);
  });
}

test('a regrade refuses what would change the problems, or cannot work', async () => {
  const { path } = await straight();
  for (const [body, pointer] of [[{ problems: 3 }, '/problems'], [{ tolerance: { position: 'far' } }, '/tolerance/position'], [{ cpu_seconds: 0 }, '/cpu_seconds'], [[], '']])
    assertProblem(await instructor.post(`${path}/regrade`, body), 422, /./, pointer);
});

test('a regrade goes on after a crash, and attempts that arrive during it get the new settings', async () => {
  const assignment = await straight({ attempts: 100 });
  for (let i = 0; i < 10; i++) await handIn(ada, assignment, go(20.4));
  const arriving = Array.from({ length: 20 }, () => handIn(ben, assignment, go(20.4)));
  await arriving[0];
  await expect(202, instructor.post(`${assignment.path}/regrade`, { tolerance: { position: 0.5 } }));
  await Promise.all(arriving);
  await regraded(assignment);
  const scores = () => readSql(daemon.data, `SELECT score, count(*) FROM attempts WHERE assignment = '${assignment.id}' GROUP BY score`);
  const { score } = await handIn(ben, assignment, go(20.4));
  assert.deepEqual(scores(), [[score, 31]]);

  await daemon.stop();
  runSql(daemon.data, `UPDATE attempts SET score = 1 WHERE assignment = '${assignment.id}'; INSERT INTO stale_attempts SELECT serial FROM attempts WHERE score = 1`);
  await restart(daemon, 'stop', { args: ['--class'] });
  await regraded(assignment);
  assert.deepEqual(scores(), [[score, 31]]);
});

test('a late upload is penalised, given back and regraded, and shares the grade with a report', async () => {
  const assignment = await straight({ submit: 'program', attempts: 1, deadline: inHours(-1), late_hours: 2, late_penalty: 10, report_weight: 20 });
  const { id, score } = await gradeUpload(ada, assignment, drives(20.4));
  await expect(409, upload(ada, assignment, drives(1)));
  await expect(204, instructor.put(`/v1/programs/${id}/given-back`));
  await gradeUpload(ada, assignment, drives(1));
  await expect(200, instructor.put(`${assignment.path}/reports/${ada.id}`, { score: 50 }));
  const { problems: [practice, graded], best_program: best } = await standing(ada, assignment);
  assert.ok(score < 100);
  assert.deepEqual([best, graded.best_score, graded.attempts_used, graded.attempts_left, practice.attempts_used], [id, score, 1, 0, 2]);

  await attempt(ada, assignment, 'practice-1', go(20)); // an answer is no program, so it has no place on the leaderboard
  const { entries } = await expect(200, ben.get(`${assignment.path}/leaderboard`));
  assert.deepEqual([entries[0].mean, entries[0].attempted], [practice.best_score, 1]);

  assert.ok((await expect(202, instructor.post(`${assignment.path}/regrade`, { tolerance: { position: 0.5 }, cpu_seconds: 5 }))).regrading >= 2);
  await regraded(assignment);
  const { score: now } = await expect(200, ada.get(`/v1/programs/${id}`));
  assert.ok(now > score);
  assertNear((await standing(ada, assignment)).grade, 0.8 * 0.9 * now + 0.2 * 50, 0.01);
  assert.deepEqual((await logOf(assignment)).map(({ action }) => action), ['create', 'give_back', 'report', 'regrade']);
});

test('a match is late by its start, can be given back, and keeps its points in a regrade', async () => {
  const assignment = await assign(instructor, { game: 'wildfire', seat: 'wumpus', scoring: 1, rules: { columns: 12, rows: 12, duration: 10, roadmap_nodes: 30 },
    problems: 1, practice_problems: 1, attempts: 1, deadline: inHours(-1), late_hours: 2, turn_seconds: 600 });
  const match = await handIn(ada, assignment, {});
  const seat = seatOf(daemon, { ...match, path: `/v1/matches/${match.id}` }, 'wumpus', ada.token);
  while ((await seat.play({})).status === 'your_turn');
  const route = `/v1/attempts/${match.attempt.id}`;
  await expect(409, attempt(ada, assignment, 'graded-1', {}));
  await expect(204, instructor.put(`${route}/given-back`));
  assert.equal((await expect(202, instructor.post(`${assignment.path}/regrade`, { scoring: 2 }))).regrading, 0);
  assert.equal(Math.floor((await expect(200, ada.get(route))).late_seconds / 3600), 1);
  await handIn(ada, assignment, {});
});

test("a program's graded problems and their worlds are hidden until the student's cutoff", async () => {
  const assignment = await straight({ submit: 'program', deadline: inHours(-2), late_hours: 1 });
  await expect(200, instructor.put(`${assignment.path}/extensions/${ada.id}`, { deadline: inHours(-0.5) }));
  const seenBy = async (person) => [(await person.get(`${assignment.path}/problems/graded-1`)).status, (await person.get(assignment.path)).text.includes(world)];
  assert.deepEqual(await Promise.all([ada, ben, assistant].map(seenBy)), [[403, false], [200, true], [200, true]]);
  await problemOf(ada, assignment, 'practice-1');
  await expect(201, attempt(ada, assignment, 'practice-1', go(20)));
  assertProblem(await attempt(ben, assignment, 'graded-1', go(20)), 409, /takes a program/);
  await expect(200, instructor.patch(assignment.path, { deadline: null }));
  assert.deepEqual(await seenBy(ben), [403, false]);
});

test('withheld planners plan for no student, also after a restart or on a replica', async (t) => {
  const question = { world: { cell_size: 1, rows: ['...'] }, start: { cell: [0, 0] }, goal: { cell: [2, 0] } };
  const match = { game: 'wildfire', ...YARD, rules: { ...YARD.rules, duration: 1 } };
  const [paused, finished] = [await expect(201, ada.post('/v1/matches', { ...match, paused: true })), await expect(201, ada.post('/v1/matches', { ...match, speed: 'max' }))];
  while ((await ada.get(`/v1/matches/${finished.id}`)).body.status !== 'finished') await sleep(10);
  const replayOf = ({ id }) => expect(200, ada.get(`/v1/matches/${id}/replay`));
  const requests = [['POST', '/v1/plans', question], ['POST', '/v1/steer', { turning_radius: 5, start: [0, 0, 0], goal: [9, 0, 0] }],
    ['POST', '/v1/experiments', { ...question, planners: ['bfs'], seeds: 1 }], ['GET', `/v1/matches/${paused.id}/roadmap`], ['POST', '/v1/matches', { game: 'valet', paused: true }],
    ['POST', '/v1/matches', { ...match, agents: { wumpus: remote() } }], ['POST', '/v1/series', { ...match, rounds: 1 }],
    ['POST', `/v1/matches/${finished.id}/forks`, { tick: 0 }], ['POST', '/v1/replays', await replayOf(paused)]];
  const optimalCost = async (person) => (await expect(200, person.post('/v1/checks', { ...question, cells: [[0, 0]] }))).optimal_cost;

  await expect(200, instructor.patch('/v1/class', { withhold_planners: true }));
  await restart(daemon, 'stop', { args: ['--class'] });
  for (const request of requests) {
    assertProblem(await ada.request(...request), 403, /withheld/);
    assert.ok((await instructor.request(...request)).status < 300, request[1]);
  }
  assert.deepEqual([await optimalCost(ada), await optimalCost(assistant), (await ada.get('/v1/session')).body.planners_withheld], [undefined, 2, true]);
  await expect(201, ada.post('/v1/replays', await replayOf(finished)));
  await expect(201, ada.post('/v1/matches', { ...match, agents: { wumpus: remote(), truck: remote() } }));
  assert.equal((await handIn(ada, await straight())).score, 100);
  const replica = await startDaemon({ args: ['--replica'] });
  t.after(() => replica.stop());
  for (const [person, status] of [[ada, 403], [assistant, 200]]) {
    const headers = { 'X-Paddock-Person': (await person.get('/v1/session/check')).headers.get('x-paddock-person') };
    await expect(status, replica.post('/v1/plans', question, { headers }));
  }

  await expect(200, instructor.patch('/v1/class', { withhold_planners: false }));
  for (const request of requests) assert.ok((await ada.request(...request)).status < 300, request[1]);
  assert.deepEqual((await expect(200, assistant.get('/v1/changes?limit=1'))).changes[0].new, { withhold_planners: false });
});
