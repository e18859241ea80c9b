// The ticks of one match, sent to many viewers by Paddock and by nchan.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuSeconds, megabytes } from './servers.js';

export const VIEWERS = 1000;
const TICKS_A_SECOND = 30;
const TICKS = 90;
const MATCH = { game: 'wildfire', seed: 1, rules: { duration: 600 }, speed: TICKS_A_SECOND / 10 };

async function openViewer(server, path, onTicks) {
  const socket = connect(server.port, '127.0.0.1').setEncoding('latin1');
  socket.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n`);
  const [head] = await once(socket, 'data');
  assert.match(head, /^HTTP\/1.1 200/);
  return socket.on('data', (text) => onTicks(text.split('event: tick\n').length - 1));
}

/** What it costs the server to send the viewers of `path` the ticks that `play` brings about. */
async function measure(server, path, play) {
  const megabytesBefore = megabytes(server);
  const sockets = [];
  let deliveries = 0;
  while (sockets.length < VIEWERS) sockets.push(await openViewer(server, path, (count) => (deliveries += count)));

  const secondsBefore = cpuSeconds(server);
  await play();
  await sleep(300);
  const microseconds = (1e6 * (cpuSeconds(server) - secondsBefore)) / deliveries;
  const kilobytes = (1e3 * (megabytes(server) - megabytesBefore)) / VIEWERS;
  for (const socket of sockets) socket.destroy();
  assert.ok(deliveries > 0.9 * TICKS * VIEWERS, `only ${deliveries} ticks arrived`);
  return { microseconds, kilobytes };
}

/** Also gives the ticks that were sent. */
export async function watchPaddock(daemon) {
  const path = `/v1/matches/${(await daemon.post('/v1/matches', { ...MATCH, paused: true })).body.id}`;
  const cost = await measure(daemon, `${path}/events`, async () => {
    await daemon.patch(path, { paused: false });
    await sleep((1e3 * TICKS) / TICKS_A_SECOND);
    await daemon.patch(path, { paused: true });
  });
  await daemon.patch(path, { paused: false, speed: 'max' });
  const events = await daemon.events(`${path}/events?from=0&to=${TICKS}`).all();
  return { ...cost, ticks: events.filter(({ event }) => event === 'tick').map(({ data }) => JSON.stringify(data)) };
}

export function watchNchan(nginx, ticks) {
  return measure(nginx, '/events', async () => {
    const began = performance.now();
    for (const [index, body] of ticks.entries()) {
      await sleep(Math.max(0, began + (1e3 * index) / TICKS_A_SECOND - performance.now()));
      const answer = await fetch(`${nginx.url}/publish`, { method: 'POST', headers: { 'X-EventSource-Event': 'tick' }, body });
      await answer.text();
    }
  });
}
