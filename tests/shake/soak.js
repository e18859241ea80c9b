// Keeps a class daemon busy for $SOAK_MINUTES, and then checks that it has let go of everything.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { eventually, startDaemon } from '../support/daemon.js';
import { enrolCrowd, throng, visitor } from './crowd.js';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 20);
const PAUSE_MS = Number(process.env.SOAK_PAUSE_MS ?? 500);
const STUDENTS = 20;

const daemon = await startDaemon({ args: ['--class'] });
const descriptors = () => readdirSync(`/proc/${daemon.pid}/fd`).length;
const atRest = descriptors();
const statuses = {};
const [instructor, ...tokens] = await enrolCrowd(daemon, STUDENTS);
// A match that a student has just listed may be one that they then delete.
const visitors = tokens.map((token) => visitor(daemon, token, statuses, [404, 429]));
const { call } = visitor(daemon, instructor, {}, []);
const metric = async (name) => Number(new RegExp(`^${name} (.*)$`, 'm').exec(await call('GET', '/metrics'))[1]);

console.log('minute  visits  resident MB  of which cache and worlds  descriptors');
for (let minute = 1; minute <= MINUTES; minute++) {
  const visits = await throng(visitors, 60, PAUSE_MS);
  const kept = (await metric('paddock_cache_bytes')) + (await metric('paddock_world_bytes'));
  const megabytes = [await metric('process_resident_memory_bytes'), kept].map((bytes) => (bytes / 1e6).toFixed(1));
  console.log([minute, visits, ...megabytes, descriptors()].map((figure, i) => String(figure).padStart([6, 8, 13, 27, 13][i])).join(''));
}
console.log('answers by status:', statuses, 'CPU seconds:', await metric('process_cpu_seconds_total'));

await eventually(async () => (await metric('paddock_match_bytes')) === 0);
await eventually(async () => (await call('GET', '/v1/usage')).people.every(({ requests, streams }) => requests + streams === 0));
await eventually(() => descriptors() <= atRest + 2 * STUDENTS);
assert.equal(await metric('paddock_store_failures_total'), 0);
await daemon.stop();
