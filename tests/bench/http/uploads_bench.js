// 300 students upload a planner in Python at once. Meanwhile another asks for plans.
// Usage: PADDOCK=paddock node uploads_bench.js
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { assign, expect, startClass } from '../../support/classroom.js';
import { upload } from '../../support/uploads.js';
import { cpuSeconds, megabytes } from './servers.js';

const STUDENTS = Number(process.env.STUDENTS ?? 300);
const PROBLEMS = { problems: 3, practice_problems: 1 };
const PAUSE_MS = 50;

const PLANNER = `
import collections, json
problem = json.loads(input())
rows = problem["world"]["rows"]
start, goal = tuple(problem["start"]["cell"]), tuple(problem["goal"]["cell"])
parent, frontier = {start: None}, collections.deque([start])
while goal not in parent:
    x, y = cell = frontier.popleft()
    for c, r in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] == "." and (c, r) not in parent:
            parent[c, r] = cell
            frontier.append((c, r))
cells = [goal]
while parent[cells[-1]]:
    cells.append(parent[cells[-1]])
print(json.dumps({"cells": cells[::-1]}))
`;

const roster = ['Name', ...Array.from({ length: STUDENTS + 1 }, (_, i) => `Person ${i}`)].join('\n');
const { daemon, instructor, people: [asker, ...students] } = await startClass({ roster, args: ['--workers', '2'] });
const assignment = await assign(instructor, { game: undefined, kind: 'grid', submit: 'program', moves: { neighbours: 4 }, ...PROBLEMS });
const percentile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * values.length)];

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** With the same pause between queries, whether the machine is busy or not. */
async function queryTimes(goesOn) {
  const times = [];
  while (await goesOn(times)) {
    await sleep(PAUSE_MS);
    times.push(await timed(() => expect(200, asker.post('/v1/plans', { world: { generator: 'valet', seed: 7 }, vehicle: 'car' }))));
  }
  return times;
}

async function isGrading() {
  const { queued, running, trouble } = await expect(200, instructor.get('/v1/grader'));
  assert.equal(trouble, null);
  return queued + running > 0;
}

// Wait until the problems have been drawn in the background.
for (let before = -1; cpuSeconds(daemon) - before > 0.005; await sleep(500)) before = cpuSeconds(daemon);

const alone = await queryTimes((times) => times.length < 100);
const start = performance.now();
const programs = await Promise.all(students.map((student) => expect(201, upload(student, assignment, PLANNER))));
const storedMs = performance.now() - start;
const meanwhile = await queryTimes(isGrading);
const seconds = (performance.now() - start) / 1000;
alone.push(...(await queryTimes((times) => times.length < 100)));

for (const { id } of programs) {
  const { status, score, problems } = await expect(200, instructor.get(`/v1/programs/${id}`));
  assert.deepEqual([status, score], ['graded', 100], JSON.stringify(problems));
}

const runs = STUDENTS * (PROBLEMS.problems + PROBLEMS.practice_problems);
console.log(`| ${STUDENTS} uploads at once | Paddock | Alone | Ratio |\n|---|--:|--:|--:|`);
console.log(`| Until all are stored and acknowledged, ms | ${storedMs.toFixed(0)} | | |`);
console.log(`| Until all ${runs} runs are graded, s | ${seconds.toFixed(1)} | | |`);
console.log(`| The daemon's peak memory, MB | ${megabytes(daemon, 'VmHWM').toFixed(0)} | | |`);
for (const [name, share] of [['median', 0.5], ['90th percentile', 0.9]]) {
  const [busy, idle] = [percentile(meanwhile, share), percentile(alone, share)];
  console.log(`| A plan query meanwhile, ${name}, ms | ${busy.toFixed(1)} | ${idle.toFixed(1)} | ${(busy / idle).toFixed(2)} |`);
}
await daemon.stop();
