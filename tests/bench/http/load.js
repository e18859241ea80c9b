// Requests from wrk, as fast as they are answered.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { temporaryFolder } from '../../support/daemon.js';
import { ask, plan } from '../../support/plans.js';
import { cpuSeconds } from './servers.js';

const SCRIPT = fileURLToPath(new URL('load.lua', import.meta.url));

export const WRK = '/usr/bin/wrk';
export const PROBLEMS = 100;

export async function lastLineOf(program, args, env) {
  const { stdout } = await promisify(execFile)(program, args.map(String), { env: { ...process.env, ...env } });
  return stdout.trim().split('\n').at(-1);
}

export async function load(server, path, { clients, seconds, bodies, pauseMs }) {
  const args = ['-t', 1, '-c', clients, '-d', seconds, '--timeout', 60, '-s', SCRIPT, server.url + path];
  const before = cpuSeconds(server);
  const result = JSON.parse(await lastLineOf(WRK, args, { BODIES: bodies, PAUSE_MS: pauseMs }));
  assert.equal(result.errors, 0, `${path} failed under load`);
  const perCpuSecond = result.answers / (cpuSeconds(server) - before);
  return { perSecond: result.answers / result.seconds, perCpuSecond, p99Ms: result.p99Ms };
}

/** A file of plans_bench's problems that are solved. Each request spells out its world, so no cache can help. */
export async function writePlanRequests(daemon, vehicle, limits) {
  const lines = [];
  for (let seed = 1; seed <= PROBLEMS; seed++) {
    const lot = { generator: 'valet', seed, vehicle };
    const { status, start, goal } = await plan(daemon, { world: lot, vehicle, options: { seed, ...limits } });
    const { world } = await ask(daemon, '/v1/worlds?keep=false', lot);
    if (status === 'solved') lines.push(JSON.stringify({ world, vehicle, start, goal, options: { seed } }));
  }
  const file = join(temporaryFolder(), 'bodies');
  writeFileSync(file, lines.join('\n'));
  return file;
}
