// Steps that the tests of plans, checks and worlds share.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const LOT = { generator: 'valet', seed: 7 };
export const OPEN = { bounds: [-30, -30, 30, 30], polygons: [] };
const PEN = [[[80, -20], [81, -20], [81, 20], [80, 20]], [[120, -20], [121, -20], [121, 20], [120, 20]], [[80, 20], [121, 20], [121, 21], [80, 21]], [[80, -21], [121, -21], [121, -20], [80, -20]]];
/** A plan request that keeps a worker busy for many seconds. */
export const ENDLESS = { world: { bounds: [-500, -500, 500, 500], polygons: PEN }, vehicle: 'trailer', start: [0, 0, 0], goal: [100, 0, 0],
  options: { max_expansions: 2e6, obstacle_heuristic: false, both_ends: false } };

/** Posts a plan that keeps a worker until the function that is returned is called. */
export function holdWorker(client) {
  const leaving = new AbortController();
  client.post('/v1/plans', ENDLESS, { signal: leaving.signal }).catch(() => {});
  return () => leaving.abort();
}

export const VEHICLES = ['point', 'diff_drive', 'car', 'trailer'];

export const sharedPath = (name) => fileURLToPath(new URL(`../../../shared/${name}`, import.meta.url));

/** Options for a test that reads ../shared. */
export const NEEDS_SHARED = { skip: !existsSync(sharedPath('')) && 'needs ../shared' };

export const readLines = (path) => readFileSync(path, 'utf8').trim().split('\n').map((line) => JSON.parse(line));

export async function ask(daemon, route, request, expected = 200) {
  const { status, body, text } = await daemon.post(route, request);
  assert.equal(status, expected, text.slice(0, 500));
  return body;
}

export const plan = (daemon, request) => ask(daemon, '/v1/plans', request);
export const check = (daemon, request) => ask(daemon, '/v1/checks', request);

export function withoutTimings(answer) {
  return { ...answer, stats: { ...answer.stats, cpu_ms: 0 } };
}

export function assertNear(actual, expected, tolerance = 1e-5) {
  const [ours, theirs] = [actual, expected].map((value) => [value].flat());
  const fits = ours.length === theirs.length && ours.every((number, i) => Math.abs(number - theirs[i]) <= tolerance);
  assert.ok(fits, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Where segments lead, by the formula with a centre and a radius. */
export function drive([x, y, heading], segments) {
  for (const { length = 0, curvature = 0, turn = 0 } of segments) {
    const next = heading + length * curvature + turn;
    x += curvature ? (Math.sin(next) - Math.sin(heading)) / curvature : length * Math.cos(heading);
    y += curvature ? (Math.cos(heading) - Math.cos(next)) / curvature : length * Math.sin(heading);
    heading = next;
  }
  return [x, y, Math.atan2(Math.sin(heading), Math.cos(heading))];
}
