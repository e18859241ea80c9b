// What a minute of a busy student costs a daemon that has one worker. docs/server.md describes the student.
// Usage: PADDOCK=paddock STUDENTS=100 node students_bench.js
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDaemon } from '../../support/daemon.js';
import { cpuSeconds, megabytes } from './servers.js';

const STUDENTS = Number(process.env.STUDENTS ?? 100);
const MINUTE_MS = 60_000;
const ARRIVALS_MS = 20_000;
const ROUNDS = 6;
const PROBLEMS = 50;

const daemon = await startDaemon({ args: ['--class', '--workers', '1'] });
const waits = [];

async function send(token, method, path, body) {
  const options = { method, headers: { Authorization: `Bearer ${token}` }, body: typeof body === 'string' ? body : JSON.stringify(body) };
  const answer = await fetch(daemon.url + path, options);
  if (!answer.ok) assert.fail(`${method} ${path} answered ${await answer.text()}`);
  return answer;
}

const ask = async (...parts) => (await send(...parts)).json();

async function watchMatch(token, seed) {
  const { id } = await ask(token, 'POST', '/v1/matches', { game: 'wildfire', seed, speed: 60 });
  await (await send(token, 'GET', `/v1/matches/${id}/events`)).body.pipeTo(new WritableStream());
}

async function practise(token, problemPath) {
  const { problem } = await ask(token, 'GET', problemPath);
  const asked = performance.now();
  const { path } = await ask(token, 'POST', '/v1/plans', problem);
  waits.push(performance.now() - asked);
  await ask(token, 'POST', `${problemPath}/attempts`, { path });
  await ask(token, 'GET', '/v1/matches');
}

async function study({ token }, index, problemPaths) {
  await sleep((index / STUDENTS) * ARRIVALS_MS);
  const rounds = Array.from({ length: ROUNDS }, async (_, round) => {
    await sleep((round / ROUNDS) * MINUTE_MS);
    await practise(token, problemPaths[(index + round) % PROBLEMS]);
  });
  await Promise.all([watchMatch(token, index), ...rounds]);
}

const instructor = readFileSync(join(daemon.data, 'instructor.token'), 'utf8').trim();
const roster = ['name', ...Array.from({ length: STUDENTS }, (_, index) => `Student ${index}`)].join('\n');
const { students } = await ask(instructor, 'POST', '/v1/students', roster);
const parking = { title: 'Parking', game: 'valet', vehicles: ['car', 'trailer'], problems: 0, practice_problems: PROBLEMS };
const assignment = await ask(instructor, 'POST', '/v1/assignments', parking);
const problemPaths = Array.from({ length: PROBLEMS }, (_, index) => `/v1/assignments/${assignment.id}/problems/practice-${index + 1}`);
// A problem is drawn when it is first asked for, which is no cost of each student's.
for (const path of problemPaths) await ask(students[0].token, 'GET', path);

/** In all, and the workers' on requests and on matches. */
async function secondsSpent() {
  const metrics = await (await send(instructor, 'GET', '/metrics')).text();
  const lanes = ['request', 'match'].map((lane) => parseFloat(metrics.split(`paddock_pool_cpu_seconds_total{lane="${lane}"}`)[1]));
  return [cpuSeconds(daemon), ...lanes];
}

const before = await secondsSpent();
await Promise.all(students.map((student, index) => study(student, index, problemPaths)));
const [all, requests, matches] = (await secondsSpent()).map((seconds, index) => (1000 * (seconds - before[index])) / STUDENTS);
const wait = (share) => waits.sort((a, b) => a - b)[Math.floor(share * waits.length)];
console.log(`| With ${STUDENTS} students at once | |\n|---|--:|`);
for (const [what, value, unit] of [
  ["CPU for a student's minute", all, ' ms'],
  ['Of that, in plans and marking', requests, ' ms'],
  ["Of that, in the agents' planning", matches, ' ms'],
  ['Students who would fill one core', MINUTE_MS / all, ''],
  ['Median wait for a plan', wait(0.5), ' ms'],
  ['99th percentile', wait(0.99), ' ms'],
  ['Peak memory', megabytes(daemon, 'VmHWM'), ' MB'],
]) console.log(`| ${what} | ${value.toFixed(0)}${unit} |`);
await daemon.stop();
