// The configuration in docker/nginx, with the real nginx and real daemons.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:http2';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { eventually, startDaemon } from '../support/daemon.js';
import { openEvents } from '../support/events.js';
import { startNginx } from '../support/nginx.js';

const PLAN = { world: { generator: 'valet', seed: 7 }, vehicle: 'car' };
let main, replicas, nginx, instructor, student;

const bearer = (token) => ({ Authorization: `Bearer ${token}` });
const startReplica = (host, port) => startDaemon({ port, args: ['--replica', '--host', host, '--workers', '1'] });

async function ask(path, body, { proxy = nginx, headers = instructor, method = 'POST' } = {}) {
  const answer = await fetch(proxy.url + path, { method, headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
  if (!answer.ok) assert.equal(answer.headers.get('content-type'), 'application/problem+json');
  return { status: answer.status, headers: answer.headers, body: await answer.json() };
}

/** Whether the kernel lists a connection to the daemon that is established (01) and has bytes to be read. */
function hasUnreadRequest({ url, port }) {
  const hex = (number, digits) => Number(number).toString(16).padStart(digits, '0');
  const address = new URL(url).hostname.split('.').reverse().map((byte) => hex(byte, 2)).join('');
  return new RegExp(`: ${address}:${hex(port, 4)} \\S+ 01 \\w+:0*[1-9a-f]`, 'i').test(readFileSync('/proc/net/tcp', 'utf8'));
}

async function withProxy(t, options) {
  const proxy = await startNginx({ main, ...options });
  t.after(proxy.stop);
  return proxy;
}

before(async () => {
  let first;
  [main, first] = await Promise.all([startDaemon({ args: ['--class'] }), startReplica('127.0.0.2', 0)]);
  replicas = [first, await startReplica('127.0.0.3', first.port)];
  nginx = await startNginx({ main, replicas });
  instructor = bearer(readFileSync(join(main.data, 'instructor.token'), 'utf8').trim());
  [student] = (await ask('/v1/students', 'name\nA student\n')).body.students;
});

after(() => Promise.all([nginx, main, ...replicas].map((part) => part.stop())));

test('events arrive while the match goes on, and its links lead through the proxy', async () => {
  const { body: match } = await ask('/v1/matches', { game: 'wildfire', seed: 1, paused: true });
  assert.ok(match.watch_url.startsWith(`${nginx.url}/`), match.watch_url);
  const events = openEvents(`${nginx.url}/v1/matches/${match.id}/events`, instructor);
  assert.equal((await events.next()).event, 'snapshot');
  await ask(`/v1/matches/${match.id}`, { paused: false, speed: 1 }, { method: 'PATCH' });
  while ((await events.next()).event !== 'tick');
  events.close();
  const { body: paused } = await ask(`/v1/matches/${match.id}`, { paused: true }, { method: 'PATCH' });
  assert.equal(paused.status, 'paused');
});

test('a plan on a stored world goes on to the main daemon, with a body of any size', async () => {
  const world = { cell_size: 1, rows: ['....', '.##.'] };
  const { body: stored } = await ask('/v1/worlds', world);
  const ends = { start: { cell: [0, 1] }, goal: { cell: [3, 1] } };
  for (const request of [{ world, ...ends }, { world: stored.id, ...ends }]) {
    for (const padding of ['', ' '.repeat(1 << 20)]) {
      const { status, body } = await ask('/v1/plans', JSON.stringify(request) + padding);
      assert.deepEqual([status, body.length], [200, 5]);
    }
  }
});

test('refusals are problem+json', async () => {
  assert.equal((await ask('/v1/plans', PLAN, { headers: { 'X-Paddock-Person': student.id } })).status, 401);
  assert.equal((await ask('/v1/plans', PLAN, { headers: { ...instructor, Origin: 'http://other.test' } })).status, 403);
  assert.equal((await ask('/v1/plans', PLAN, { headers: { ...instructor, Origin: nginx.url } })).status, 200);
  assert.equal((await ask('/v1/plans', { ...PLAN, vehicle: 'bus' })).body.pointer, '/vehicle');
  assert.equal((await ask('/v1/plans', ' '.repeat(33 << 20))).status, 413);
});

test('a replica hears who is asking from the main daemon, and never from the client', async (t) => {
  const echo = createServer((request, answer) => answer.end(JSON.stringify(request.headers))).listen(0, '127.0.0.1');
  await once(echo, 'listening');
  const proxy = await withProxy(t, { replicas: [{ url: 'http://127.0.0.1', port: echo.address().port }] });
  t.after(() => echo.close());
  const heard = async (headers) =>
    (await ask('/v1/steer', {}, { proxy, headers: { ...headers, 'X-Paddock-Person': 'another' } })).body['x-paddock-person'];
  assert.equal(await heard(bearer(student.token)), student.id);
  assert.notEqual(await heard(instructor), 'another');
});

test('without replicas the main daemon plans, and without that the answer is 503', async (t) => {
  const alone = await startDaemon();
  const proxy = await withProxy(t, { main: alone });
  assert.equal((await ask('/v1/plans', PLAN, { proxy })).body.status, 'solved');
  await alone.stop();
  for (const path of ['/v1/plans', '/v1/matches']) assert.equal((await ask(path, PLAN, { proxy })).status, 503);
});

test('killing a replica under load fails no request', async (t) => {
  const victim = await startReplica('127.0.0.4', replicas[0].port);
  const proxy = await withProxy(t, { replicas: [replicas[0], victim] });
  const { body: expected } = await ask('/v1/plans', PLAN);
  let answered = 0;
  let enough = Infinity;
  const load = Promise.all(Array.from({ length: 8 }, async () => {
    for (; answered < enough; answered++) assert.deepEqual((await ask('/v1/plans', PLAN, { proxy })).body.segments, expected.segments);
  }));
  const served = () => proxy.accesses().split(`127.0.0.4:${victim.port}\n`).length - 1;
  await Promise.race([load, eventually(() => served() >= 10)]);

  // Frozen first, so that it is sure to die with requests in its hands.
  process.kill(victim.pid, 'SIGSTOP');
  await Promise.race([load, eventually(() => hasUnreadRequest(victim))]);
  process.kill(victim.pid, 'SIGKILL');
  enough = answered + 50;
  await load;
  assert.match(proxy.errors(), /while reading response header from upstream/);
  assert.match(proxy.accesses(), /200 \S+ 127\.0\.0\.4:\d+, 127\.0\.0\.2:\d+\n/);
});

test('with TLS, plain HTTP is sent on and the cookie is secure', async (t) => {
  const proxy = await withProxy(t, { tls: true });
  const moved = await fetch(`${proxy.url}/match?id=1`, { redirect: 'manual' });
  assert.equal(moved.headers.get('location'), 'https://127.0.0.1/match?id=1');

  const session = connect(`https://127.0.0.1:${proxy.tlsPort}`, { ca: proxy.certificate, servername: 'localhost' });
  t.after(() => session.destroy());
  const authority = `localhost:${proxy.tlsPort}`;
  const request = session.request({ ':method': 'POST', ':path': '/v1/session', ':authority': authority, origin: `https://${authority}` });
  const [headers] = await once(request.end(JSON.stringify({ token: student.token })), 'response');
  session.destroy();
  assert.match(String(headers['set-cookie']), /; Secure/);
});
