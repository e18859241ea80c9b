// The daemon's own limits are lowered while it runs, with prlimit. It may refuse, but must live, and recover.
import assert from 'node:assert/strict';

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/daemon.js';
import { ownDaemon, play } from '../support/matches.js';
import { cap, capMemory } from './caps.js';
import { enrolCrowd, Refusal, throng, visitor } from './crowd.js';

const cpuTicks = (daemon) => readFileSync(`/proc/${daemon.pid}/stat`, 'utf8').split(' ').slice(13, 15).reduce((a, b) => Number(a) + Number(b));

test('out of descriptors, it neither spins nor stops, and serves again once some are free', async (t) => {
  const daemon = await ownDaemon(t);
  cap(daemon, 'nofile', 40);
  const sockets = Array.from({ length: 80 }, () => connect(daemon.port, '127.0.0.1').on('error', () => {}));
  await Promise.all(sockets.map((socket) => once(socket, 'connect')));
  const before = cpuTicks(daemon);
  await sleep(2000);
  assert.ok(cpuTicks(daemon) - before < 20, 'it spins');
  for (const socket of sockets) socket.destroy();
  await play(daemon);
});

for (const [what, resource, bounds, lower] of [
  ['memory', 'data', [0, 1e6, 4e6, 16e6], capMemory],
  ['disk', 'fsize', [1, 3e5, 1e6, 4e6], (daemon, bytes) => cap(daemon, 'fsize', bytes)],
]) {
  test(`out of ${what} under load, it refuses what it cannot do, and recovers`, async (t) => {
    const daemon = await ownDaemon(t, { args: ['--class'] });
    const statuses = {};
    const [instructor, ...tokens] = await enrolCrowd(daemon, 20);
    const visitors = tokens.map((token) => visitor(daemon, token, statuses, [404, 429, 503, 507]));
    for (const bound of bounds) {
      lower(daemon, bound);
      // With no memory for an answer the connection is closed, and while the disk is full no match can end.
      const isExcused = (error) => error instanceof Refusal || error.message === 'fetch failed' || error.message === 'terminated';
      const visits = throng(visitors, 4, 5, isExcused);
      await sleep(4000);
      cap(daemon, resource, 'unlimited');
      await visits;
    }
    t.diagnostic(JSON.stringify(statuses));
    assert.ok(statuses[503] || statuses[507], 'it never ran out');
    const { call } = visitor(daemon, instructor, {}, []);
    const { id } = await call('POST', '/v1/matches', { game: 'valet', speed: 'max' });
    await eventually(async () => (await call('GET', `/v1/matches/${id}`)).winner === 'driver');
  });
}
