// A class of 200 on two workers: all ask at once, and one floods the daemon while another asks.
// Usage: PADDOCK=paddock node class_bench.js
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, startClass } from '../../support/classroom.js';

const STUDENTS = 200;
const ROUNDS = 5;
const FLOODING_REQUESTS = 30;

const roster = ['Name', ...Array.from({ length: STUDENTS }, (_, i) => `Person ${i}`)].join('\n');
const { daemon, instructor, people } = await startClass({ roster, args: ['--workers', '2'] });
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const plan = (person, vehicle, seed) => expect(200, person.post('/v1/plans', { world: { generator: 'valet', seed }, vehicle, options: { max_expansions: 4000 } }));

async function timed(work) {
  const start = performance.now();
  return { result: await work(), ms: performance.now() - start };
}

/** A right answer is the one that the same request gets alone. */
async function askAtOnce() {
  const { result, ms } = await timed(() => Promise.all(people.map((person, seed) => plan(person, 'car', seed))));
  for (const [seed, answer] of result.entries()) assert.deepEqual({ ...answer, stats: 0 }, { ...(await plan(instructor, 'car', seed)), stats: 0 });
  console.log(`| ${STUDENTS} students ask for a plan at once, ms until all have the right one | ${ms.toFixed(0)} | | |`);
}

async function smallQueryMs() {
  const times = [];
  while (times.length < 31) times.push((await timed(() => plan(people[1], 'car', 7))).ms);
  return median(times);
}

async function duringFlood(work) {
  let isOver = false;
  let seed = 0;
  const flood = Array.from({ length: FLOODING_REQUESTS }, async () => {
    while (!isOver) await plan(people[0], 'trailer', seed++);
  });
  const result = await sleep(100).then(work);
  isOver = true;
  await Promise.all(flood);
  return result;
}

console.log('| A class | Paddock | Alone | Ratio |\n|---|--:|--:|--:|');
await askAtOnce();
const pairs = [];
while (pairs.length < ROUNDS) pairs.push([await duringFlood(smallQueryMs), await smallQueryMs()]);
const [flooded, alone] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])).toFixed(1));
const ratio = median(pairs.map(([first, second]) => first / second));
console.log(`| A small query during another's flood of trailer plans, ms | ${flooded} | ${alone} | ${ratio.toFixed(2)} |`);
await daemon.stop();
