// How soon Hybrid A* refuses, and whether it has a proof. OLDER_PADDOCK names an older binary to compare with.
// Usage: PADDOCK=paddock [OLDER_PADDOCK=paddock] node refusals_bench.js
import { spawnSync } from 'node:child_process';
import { NEEDS_SHARED, readLines, sharedPath } from '../support/plans.js';

const LOTS = 100;
const SETS = { car_kerb: { vehicle: 'car' }, car_tight: { vehicle: 'car', slot: 'tight' }, trailer: { vehicle: 'trailer' } };
const { PADDOCK = 'build/paddock', OLDER_PADDOCK } = process.env;

/** @typedef {{status: string, proved?: boolean, stats: {cpu_ms: number}}} Answer */

/**
 * @param {string} binary
 * @param {object} request
 * @returns {Answer}
 */
function plan(binary, request) {
  const input = JSON.stringify({ ...request, options: { timeout_ms: 120000 } });
  const { stdout, stderr, error } = spawnSync(binary, ['plan', '-'], { input, encoding: 'utf8' });
  if (!stdout) throw error ?? new Error(stderr);
  return JSON.parse(stdout);
}

/** @param {Answer[]} answers */
const slowestMs = (answers) => Math.max(0, ...answers.map((answer) => answer.stats.cpu_ms));

/**
 * The older binary gets only the problems that this one refuses. Those that it solves are lost.
 * @param {string} name
 * @param {object[]} requests
 */
function printRow(name, requests) {
  const refused = requests.map((request) => ({ request, answer: plan(PADDOCK, request) })).filter(({ answer }) => answer.status !== 'solved');
  const ms = slowestMs(refused.map(({ answer }) => answer));
  const cells = [name, `${refused.length} of ${requests.length}`, refused.filter(({ answer }) => answer.proved).length, ms.toFixed(1)];
  if (OLDER_PADDOCK) {
    const older = refused.map(({ request }) => plan(OLDER_PADDOCK, request)).filter((answer) => answer.status !== 'solved');
    cells.push(slowestMs(older).toFixed(0), ms ? (slowestMs(older) / ms).toFixed(0) : '', refused.length - older.length);
  }
  console.log(`| ${cells.join(' | ')} |`);
}

const columns = ['Refused', 'Proved', 'Slowest, ms', ...(OLDER_PADDOCK ? ['Older, ms', 'Times sooner', 'Solved by the older'] : [])];
console.log(`| Set | ${columns.join(' | ')} |\n|---|${'--:|'.repeat(columns.length)}`);
for (const [name, fields] of Object.entries(SETS)) {
  if (!NEEDS_SHARED.skip) printRow(`${name}, samples`, readLines(sharedPath(`problems/${name}.jsonl`)).map((line) => line.request));
  printRow(`${name}, generated`, Array.from({ length: LOTS }, (_, i) => ({ world: { generator: 'valet', seed: i + 1 }, ...fields })));
}
