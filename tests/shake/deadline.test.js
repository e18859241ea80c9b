// A class of 300 hands in during the last 10 seconds, on two workers and beside one student's flood.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assign, attempt, expect, problemOf, startClass } from '../support/classroom.js';
import { eventually } from '../support/daemon.js';
import { ENDLESS } from '../support/plans.js';
import { readSql } from '../support/python.js';

const STUDENTS = 300;
const WINDOW_MS = 10_000;
const LAST_MS = 250; // the last student's margin, for this test's own timers
const roster = ['Name', ...Array.from({ length: STUDENTS + 1 }, (_, i) => `Person ${i}`)].join('\n');
const percentile = (values, share) => [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(0);

async function timed(answering, times) {
  const began = performance.now();
  const answer = await answering;
  times.push(performance.now() - began);
  return answer;
}

/** Long plans and long practice attempts, past the student's share, until `signal` aborts. */
function flood(student, assignment, signal) {
  const junk = { segments: Array(20000).fill({ length: 45, curvature: 0.2 }) };
  const sends = [() => student.post('/v1/plans', ENDLESS, { signal }), () => attempt(student, assignment, 'practice-1', junk, { signal })];
  return Promise.all(Array.from({ length: 80 }, async (_, i) => {
    while (!signal.aborted) await sends[i % 2]().then(() => sleep(500), () => {});
  }));
}

test('no attempt is lost or late, and each gets its full score', async (t) => {
  const { daemon, instructor, people } = await startClass({ roster, args: ['--workers', '2'] });
  t.after(() => daemon.stop());
  const [flooder, ...students] = people;
  const assignment = await assign(instructor, { problems: 1, practice_problems: 1, attempts: 1 });
  const paths = [];
  for (const student of students) paths.push((await expect(200, student.post('/v1/plans', (await problemOf(student, assignment, 'graded-1')).problem))).segments);

  const leaving = new AbortController();
  const flooding = flood(flooder, assignment, leaving.signal);
  const deadline = 1000 * Math.ceil((Date.now() + WINDOW_MS + 2000) / 1000);
  await expect(200, instructor.patch(assignment.path, { deadline: new Date(deadline).toISOString() }));
  const waits = [];
  const answers = await Promise.all(students.map(async (student, i) => {
    // Most hand in near the end.
    await sleep(deadline - LAST_MS - (WINDOW_MS - LAST_MS) * (i / STUDENTS) ** 2 - Date.now());
    return timed(attempt(student, assignment, 'graded-1', { segments: paths[i] }), waits);
  }));
  leaving.abort();
  await flooding;
  t.diagnostic(`from sending to the score: median ${percentile(waits, 0.5)} ms, slowest ${percentile(waits, 1)} ms`);
  assert.deepEqual(answers.map(({ status, body }) => [status, body.score]), Array(STUDENTS).fill([201, 100]));
  assert.equal((await expect(200, instructor.get('/v1/grades'))).students.filter(({ grades }) => grades[0] === 100).length, STUDENTS);
});

test('200 students who fetch their first trailer problem together find it drawn', async (t) => {
  const { daemon, instructor, people } = await startClass({ roster: roster.split('\n').slice(0, 201).join('\n'), args: ['--workers', '2'] });
  t.after(() => daemon.stop());
  // The newest scoring also runs the textbook planner, which would take minutes here.
  const assignment = await assign(instructor, { vehicles: ['trailer'], scoring: 1 });
  const began = performance.now();
  await eventually(() => sleep(500).then(() => readSql(daemon.data, 'SELECT count(*) FROM problems WHERE is_graded AND number = 1')[0][0] === 200));
  const drawingMs = performance.now() - began;
  const waits = [];
  await Promise.all(people.map((student) => timed(problemOf(student, assignment, 'graded-1'), waits)));
  t.diagnostic(`drawn in the background in ${(drawingMs / 1000).toFixed(1)} s; then the slowest fetch takes ${percentile(waits, 1)} ms`);
  const { people: usage } = await expect(200, instructor.get('/v1/usage'));
  assert.equal(usage.filter(({ id, cpu_seconds }) => id && cpu_seconds > 0).length, 0);
});
