// From a roster, through Valet assignments and attempts, to the leaderboard and the grade sheet.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assign, attempt, expect, go, problemOf, startClass, STRAIGHT } from '../support/classroom.js';
import { assertProblem, restart } from '../support/matches.js';
import { assertNear, check, plan } from '../support/plans.js';
import { runSql } from '../support/python.js';

const ROSTER = 'Name,Student ID,Role\n"Müller, Zoë",007,\n=1+1,008,\n"Al ""Bo"" Cy",009,\nTom,010,TA\n';
const { daemon, instructor, people } = await startClass({ roster: ROSTER });
const [zoe, formula, al, assistant] = people;
after(() => daemon.stop());

const straight = { worlds: [(await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id] };
const handIn = (...parts) => expect(201, attempt(...parts));

test('a roster that comes again adds nobody, also as a file from another program', async () => {
  const form = new FormData();
  form.append('file', new Blob(['\ufeffRobotics;;\r\n\r\nstudent id;NAME;Role\r\n7;Müller, Zoë;\r\n;;\r\n8;=1+1;\r\n']), 'roster.csv');
  for (const body of [form, ROSTER]) {
    const { added, students } = await expect(201, instructor.post('/v1/students', body));
    assert.deepEqual([added, students[0].id, students[1].id, students[0].token], [0, zoe.id, formula.id, null]);
  }
  assertProblem(await instructor.post('/v1/students', 'Name,ID\nNew,1\nOther,1\n'), 422, /Lines 2 and 3/, '');
  assert.equal((await expect(200, assistant.get('/v1/students'))).students.length, 4);
});

test('graded problems differ by student, can be solved, and are drawn the same again', async () => {
  const assignment = await assign(instructor, { problems: 2, vehicles: ['car', 'diff_drive'] });
  const drawAll = () => Promise.all([zoe, al].flatMap((student) => ['graded-1', 'graded-2', 'practice-1'].map((name) => problemOf(student, assignment, name))));
  const drawn = await drawAll();
  assert.deepEqual(drawn[2], drawn[5]);
  assert.equal(new Set(drawn.map(({ problem }) => JSON.stringify(problem.world))).size, 5);
  assert.deepEqual(drawn.slice(0, 2).map(({ problem }) => problem.vehicle.type), ['car', 'diff_drive']);
  for (const { problem, reference } of drawn) {
    const { segments, length } = await plan(zoe, problem);
    assert.equal((await check(zoe, { ...problem, segments })).valid, true);
    assert.deepEqual([reference.length, reference.segments], [length, undefined]);
  }
  assert.deepEqual(await problemOf(assistant, assignment, `graded-1?student=${al.id}`), drawn[3]);
  assert.deepEqual(await problemOf(zoe, assignment, `graded-1?student=${al.id}`), drawn[0]);
  for (const name of ['graded-3', 'graded-0', 'other']) await expect(404, zoe.get(`${assignment.path}/problems/${name}`));

  await daemon.stop();
  runSql(daemon.data, 'DELETE FROM problems WHERE number = 2');
  await restart(daemon, 'stop', { args: ['--class'] });
  assert.deepEqual(await drawAll(), drawn);
});

test('on an uploaded world without problems the ends are drawn, and the world outlasts its upload', async () => {
  const world = { bounds: [0, 0, 60, 40], polygons: [[[25, 15], [35, 15], [35, 25], [25, 25]]] };
  const { id } = await expect(201, instructor.post('/v1/worlds', world));
  const assignment = await assign(instructor, { worlds: [id] });
  await expect(204, instructor.delete(`/v1/worlds/${id}`));
  const [first, second] = await Promise.all([zoe, al].map(async (student) => (await problemOf(student, assignment, 'graded-1')).problem));
  assert.deepEqual(first.world.bounds, world.bounds);
  assert.notDeepEqual(first.start, second.start);
  assert.equal((await handIn(zoe, assignment, 'graded-1', { segments: (await plan(zoe, first)).segments })).score, 100);
});

test('an assignment that cannot work is refused with the field at fault', async () => {
  const cell = (await expect(201, instructor.post('/v1/worlds', { bounds: [0, 0, 2, 2] }))).id;
  const cases = [[{ worlds: ['0123'] }, /no world/, '/worlds/0'], [{ deadline: '2030-01-01T12:00' }, /zone/, '/deadline'], [{ deadline: '2030-04-31T12:00Z' }, /date/, '/deadline'],
    [{ vehicles: ['car', 'boat'] }, /boat/, '/vehicles/1'], [{ seat: 'truck' }, /seat/, '/seat'], [{ worlds: [cell] }, /No problem that can be solved/, '']];
  for (const [change, detail, pointer] of cases) assertProblem(await instructor.post('/v1/assignments', { title: 'x', game: 'valet', ...change }), 422, detail, pointer);
});

test('with the first scoring, a score follows its formula, and only our own path is marked as ours', async () => {
  const weights = { collision_free: 1, drivable: 2, position: 4, heading: 8, length: 5 };
  const assignment = await assign(instructor, { ...straight, weights, attempts: 20, scoring: 1 });
  const swerve = (curvature, angle) => {
    const arcs = [1, -1, -1, 1].map((side) => ({ length: angle / curvature, curvature: side * curvature }));
    return { segments: [...arcs, { length: 20 - (4 * Math.sin(angle)) / curvature }] };
  };
  // It ends at the goal, but heading north.
  const sideways = { segments: [{ length: 10 }, { length: 5 * Math.PI, curvature: 0.1 }, { length: -10 }] };
  // Each has its progress, the weights that it earns, and whether it is ours.
  const cases = [
    [go(20), 1, 20, true],
    [{ path: Array.from({ length: 41 }, (_, i) => [i / 2, 0, 0]) }, 1, 20, true],
    [{ path: [[0, 0, 0], [20, 0, 0]] }, 1, 20, false],
    [swerve(0.1, 0.3), 1, 15 + (5 * 20) / (32 - 40 * Math.sin(0.3)), false],
    [go(25, -5), 1, 15 + (5 * 20) / 30, false],
    [go(-9.8, 29.8), 1, 2 + 4 + 8, false],
    [go(-20, 40), 0, 0, false],
    [swerve(2, 0.8), 1, 1 + 4 + 8, false],
    [sideways, 1, 1 + 2 + 4, false],
    [go(5), 5 / 20, 1 + 2, false],
    [go(-5), 0, 0, false],
    [{ path: [[19, 0, 0], [20, 0, 0]] }, 0, 0, false],
  ];
  for (const [path, progress, earned, isOurs] of cases) {
    const marked = await handIn(zoe, assignment, 'graded-1', path);
    assertNear(marked.score, (100 * progress * earned) / 20, 0.006);
    assert.equal(marked.fault === null, earned > 15);
    assert.deepEqual(await check(zoe, marked.check), marked.verdict);
    assert.equal(marked.matches_our_path, undefined);
    assert.equal((await expect(200, assistant.get(`/v1/attempts/${marked.id}`))).matches_our_path, isOurs, JSON.stringify(path));
  }
  assertProblem(await attempt(zoe, assignment, 'graded-1', { ...go(1), goal: [1, 0, 0] }), 422, /goal/, '/goal');
});

test('with the first scoring, a leap to the goal counts only as far as the obstacle that it goes through, however thin', async () => {
  for (const thickness of [0.02, 3]) {
    const wall = [[10, -5], [10 + thickness, -5], [10 + thickness, 5], [10, 5]];
    const { id } = await expect(201, instructor.post('/v1/worlds', { ...STRAIGHT, world: { ...STRAIGHT.world, polygons: [wall] } }));
    const assignment = await assign(instructor, { worlds: [id], scoring: 1 });
    for (const path of [go(20), { path: [[0, 0, 0], [20, 0, 0]] }]) {
      // The car's nose is 2.8 m ahead of its pose. It earns all but the weights of collision and length.
      assertNear((await handIn(zoe, assignment, 'graded-1', path)).score, (50 * (10 - 2.8)) / 20, 0.1);
    }
  }
});

test('attempts run out, also when they are sent at once, and a refusal costs none', async () => {
  const assignment = await assign(instructor, { ...straight, attempts: 3 });
  await expect(422, attempt(al, assignment, 'graded-1', { segments: 'far' }));
  const answers = await Promise.all(Array.from({ length: 10 }, () => attempt(al, assignment, 'graded-1', go(5))));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [...Array(3).fill(201), ...Array(7).fill(409)]);
  await handIn(al, assignment, 'graded-2', go(5));
  await expect(200, instructor.patch(assignment.path, { attempts: 4 }));
  await handIn(al, assignment, 'graded-1', go(20));

  for (const length of [20, 1, 2, 3, 4, 5, 6, 7]) await handIn(al, assignment, 'practice-1', go(length));
  const { problems } = await expect(200, al.get(`${assignment.path}/problems`));
  const standing = (name) => ['attempts_used', 'attempts_left', 'best_score'].map((key) => problems.find((problem) => problem.name === name)[key]);
  assert.deepEqual([standing('graded-1'), standing('practice-1')], [[4, 0, 100], [8, null, 100]]);
});

test('a deadline stops graded work, and an extension only ever gives its student longer', async () => {
  const assignment = await assign(instructor, { ...straight, attempts: 9, deadline: '2020-06-01T01:30+02:00' });
  const extension = `${assignment.path}/extensions/${zoe.id}`;
  assertProblem(await attempt(zoe, assignment, 'graded-1', go(20)), 409, /passed at 2020-05-31T23:30:00Z/);
  await handIn(zoe, assignment, 'practice-1', go(20));
  await expect(200, instructor.put(extension, { deadline: '2099-01-01T00:00Z' }));
  await handIn(zoe, assignment, 'graded-1', go(20));
  await expect(409, attempt(al, assignment, 'graded-1', go(20)));
  const { your_deadline, extensions } = await expect(200, zoe.get(assignment.path));
  assert.deepEqual([your_deadline, extensions], ['2099-01-01T00:00:00Z', []]);
  await expect(200, instructor.delete(extension));
  await expect(409, attempt(zoe, assignment, 'graded-1', go(20)));

  await expect(200, instructor.put(extension, { deadline: '2021-01-01T00:00Z' }));
  for (const deadline of ['2099-01-01T00:00Z', null]) {
    await expect(200, instructor.patch(assignment.path, { deadline }));
    await handIn(zoe, assignment, 'graded-1', go(20));
  }
});

test("the leaderboard's intervals agree with a table of Student's t", async () => {
  for (const [count, t] of [[2, 12.706], [5, 2.776], [6, 2.571], [10, 2.262], [30, 2.045]]) {
    const assignment = await assign(instructor, { ...straight, problems: 0, practice_problems: count });
    const ratings = Array(count).fill(0);
    for (let i = 0; i < Math.min(count, 6); i++) ratings[i] = (await handIn(zoe, assignment, `practice-${i + 1}`, go(22 + i, -2 - i))).rating;
    const mean = ratings.reduce((sum, rating) => sum + rating) / count;
    const error = Math.sqrt(ratings.reduce((sum, rating) => sum + (rating - mean) ** 2, 0) / (count - 1) / count);
    const [entry] = (await expect(200, zoe.get(`${assignment.path}/leaderboard`))).entries;
    assertNear([entry.mean, entry.low, entry.high], [mean, mean - t * error, mean + t * error], 0.03);
  }
});

test('the leaderboard ranks students alone, and under aliases shows them no name or id', async () => {
  const assignment = await assign(instructor, { ...straight, problems: 0, practice_problems: 1, aliases: true });
  for (const [person, length] of [[al, 5], [zoe, 20], [formula, 20], [instructor, 20]]) await handIn(person, assignment, 'practice-1', go(length));
  const board = async (reader, query = '') => (await expect(200, reader.get(`${assignment.path}/leaderboard${query}`))).entries;
  const seen = await board(al);
  assert.deepEqual(seen.map(({ rank, you, low }) => [rank, you, low]), [[1, false, null], [1, false, null], [3, true, null]]);
  for (const entries of [seen, await board(instructor, '?veiled=true')]) {
    assert.deepEqual(entries.map(({ name, student }) => [name, student]).sort(), [al, zoe, formula].map(({ alias }) => [alias, null]).sort());
  }
  assert.equal((await board(assistant))[2].name, al.name);
});

test("the grade sheet keeps the roster's ids, and its text stays text", async () => {
  for (const { id } of (await expect(200, instructor.get('/v1/assignments'))).assignments) await expect(204, instructor.delete(`/v1/assignments/${id}`));
  const assignment = await assign(instructor, { ...straight, problems: 2, title: '@home', scoring: 1 });
  for (const [student, name, length] of [[zoe, 'graded-1', 20], [zoe, 'graded-1', 5], [zoe, 'graded-2', 5], [al, 'practice-1', 20]]) await handIn(student, assignment, name, go(length));
  const sheet = async (query) => Buffer.from(await (await fetch(`${daemon.url}/v1/grades.csv${query}`, { headers: { Authorization: `Bearer ${assistant.token}` } })).arrayBuffer()).toString();
  assert.equal(await sheet(''), `\ufeff"Name","Student ID","'@home","Problems with our path"\r\n"Müller, Zoë","007",56.25,1\r\n"'=1+1","008",0,0\r\n"Al ""Bo"" Cy","009",0,0\r\n`);
  assert.equal((await sheet(`?assignment=${assignment.id}&separator=semicolon`)).split('\r\n')[1], '"Müller, Zoë";"007";100;12,5;56,25;1');
  assert.deepEqual((await expect(200, instructor.get('/v1/grades'))).students.map(({ grades }) => grades), [[56.25], [0], [0]]);
});
