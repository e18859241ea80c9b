// What readers and signals can and cannot do to the daemon.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, startDaemon } from '../support/daemon.js';

async function daemonFor(t) {
  const daemon = await startDaemon({ args: ['--workers', '2'] });
  t.after(() => daemon.stop());
  return daemon;
}

async function startMatch(daemon, speed) {
  const { body } = await daemon.post('/v1/matches', { game: 'wildfire', seed: 1, speed });
  return `/v1/matches/${body.id}`;
}

/** A client that sends its request and never reads. */
async function askAndStall(daemon, path) {
  const socket = connect(daemon.port, '127.0.0.1').pause();
  socket.on('error', () => {});
  await once(socket, 'connect');
  socket.write(`GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${daemon.port}\r\n\r\n`);
  return socket;
}

const gaugeReaches = (daemon, name, value) => eventually(async () => (await daemon.metrics())[name] === value);
const countDescriptors = (daemon) => readdirSync(`/proc/${daemon.pid}/fd`).length;

/** How often the loop's thread has left the processor, and its CPU time. */
function loopActivity({ pid }) {
  const read = (name) => readFileSync(`/proc/${pid}/task/${pid}/${name}`, 'utf8');
  return `${read('status').match(/ctxt_switches:\s*\d+/g)} ${read('stat').split(' ').slice(13, 15)}`;
}

test('stalled readers hold up neither the match nor another reader', async (t) => {
  const daemon = await daemonFor(t);
  const match = await startMatch(daemon, 1);
  const stalled = [await askAndStall(daemon, `${match}/events`), await askAndStall(daemon, `${match}/events?from=0`)];
  t.after(() => stalled.forEach((socket) => socket.destroy()));
  await gaugeReaches(daemon, 'paddock_http_streams', 2);

  await daemon.patch(match, { speed: 'max' });
  const events = await daemon.events(`${match}/events?from=0`).all();
  assert.equal(events.at(-1).data.status, 'finished');
  assert.equal(events.filter(({ event }) => event === 'tick').length, events.at(-1).data.tick);
  assert.ok((await daemon.metrics()).paddock_http_streams >= 1, 'the stalled replay is still open');
});

test('clients that vanish leave no stream, wait or descriptor behind', async (t) => {
  const daemon = await daemonFor(t);
  const match = await startMatch(daemon, 1);
  await daemon.patch(match, { paused: true });
  const before = countDescriptors(daemon);

  const paths = Array(20).fill([`${match}/events`, `${match}/events?from=0`, `${match}?wait=60`]).flat();
  const clients = await Promise.all(paths.map((path) => askAndStall(daemon, path)));
  await gaugeReaches(daemon, 'paddock_http_streams', 40);
  await gaugeReaches(daemon, 'paddock_http_waiting_requests', 20);
  clients.forEach((socket, i) => (i % 2 ? socket.destroy() : socket.resetAndDestroy()));

  await gaugeReaches(daemon, 'paddock_http_streams', 0);
  await gaugeReaches(daemon, 'paddock_http_waiting_requests', 0);
  await eventually(async () => countDescriptors(daemon) <= before);
});

test('with a finished match, a paused one, a reader and a waiter, the loop sleeps', async (t) => {
  const daemon = await daemonFor(t);
  assert.equal((await daemon.get(`${await startMatch(daemon, 'max')}?wait=60`)).body.status, 'finished');
  const paused = await startMatch(daemon, 1);
  await daemon.patch(paused, { paused: true });
  const clients = [await askAndStall(daemon, `${paused}/events`), await askAndStall(daemon, `${paused}?wait=60`)];
  t.after(() => clients.forEach((socket) => socket.destroy()));

  await eventually(async () => {
    const before = loopActivity(daemon);
    await sleep(1100);
    return loopActivity(daemon) === before;
  });
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} ends streams, answers waits and cancels jobs`, async (t) => {
    const daemon = await daemonFor(t);
    const match = await startMatch(daemon, 1);
    await daemon.patch(match, { paused: true });
    const stream = daemon.events(`${match}/events`);
    assert.equal((await stream.next()).event, 'snapshot');
    const waiting = daemon.get(`${match}?wait=60`);
    await gaugeReaches(daemon, 'paddock_http_waiting_requests', 1);

    const busy = await Promise.all(Array.from({ length: 8 }, () => startMatch(daemon, 'max')));
    const stalled = await askAndStall(daemon, `${busy[0]}/events?from=0`);
    t.after(() => stalled.destroy());
    await daemon.stop(signal);

    assert.equal((await waiting).body.status, 'paused');
    await assert.doesNotReject(stream.all());
  });
}
