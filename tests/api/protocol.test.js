// Requests that are unusual, but that HTTP allows.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { eventually } from '../support/daemon.js';
import { assertProblem, create, sharedDaemon } from '../support/matches.js';
import { ENDLESS, LOT } from '../support/plans.js';
import { head, open, readAll } from '../support/raw.js';

const daemon = sharedDaemon();
const ask = (line, headers) => readAll(open(daemon, head(line, { Connection: 'close', ...headers })));
const post = (path, body) => head(`POST ${path}`, { 'Content-Length': JSON.stringify(body).length }) + JSON.stringify(body);

test('cookies of up to 15 KB are taken, as one or as many', async () => {
  for (let bytes = 1000; bytes <= 15000; bytes += 1000) {
    for (const size of [bytes, 100]) {
      const Cookie = Array.from({ length: bytes / size }, (_, i) => `c${i}=`.padEnd(size - 2, 'x')).join('; ');
      assert.match(await ask('GET /', { Cookie }), /^HTTP\/1.1 200 /, `${bytes} bytes in cookies of ${size}`);
    }
  }
});

test('a sender who half-closes gets the answer, however long that takes', async () => {
  assert.match(await readAll(open(daemon, post('/v1/plans', { world: LOT, vehicle: 'car' })).end()), /HTTP\/1.1 200 [^]*"solved"/);
  const { path } = await create(daemon, { paused: true });
  const [early, late] = [1, 2].map(() => open(daemon, head(`GET ${path}?wait=1.5`)));
  early.end();
  await sleep(100);
  late.end();
  for (const socket of [early, late]) assert.match(await readAll(socket), /HTTP\/1.1 200 [^]*"paused"/);
});

test('a plan stops if its sender closes, also at once', async () => {
  const cancelled = async () => (await daemon.metrics())['paddock_pool_cancelled_jobs_total{lane="request"}'];
  const before = await cancelled();
  const socket = open(daemon, post('/v1/plans', ENDLESS));
  socket.end(() => socket.destroy());
  await eventually(async () => (await cancelled()) === before + 1);
});

test('a whole URL is a target, and its host is the one that counts', async () => {
  assert.match(await ask('GET http://localhost/healthz', { Host: 'other.example' }), /^HTTP\/1.1 200 [^]*"ok"/);
  assert.match(await ask('GET HTTP://localhost'), /^HTTP\/1.1 200 [^]*text\/html/);
  assert.match(await ask('GET http://other.example/healthz'), /^HTTP\/1.1 403 /);
});

test('If-None-Match: * gets 304', async () => {
  assert.equal((await daemon.get('/', { headers: { 'If-None-Match': '*' } })).status, 304);
});

test('a compressed body gets 415', async () => {
  const answer = await daemon.post('/v1/plans', gzipSync('{}'), { headers: { 'Content-Encoding': 'gzip' } });
  assertProblem(answer, 415, /uncompressed/);
  assert.equal(answer.headers.get('accept-encoding'), 'identity');
});

test('an unknown address is a page for a browser, and a problem for a program', async () => {
  assert.match(await ask('GET /nope', { Accept: 'text/html,*/*;q=0.8' }), /^HTTP\/1.1 404 [^]*<!doctype html>/i);
  assertProblem(await daemon.get('/nope'), 404, /nothing at \/nope/);
});
