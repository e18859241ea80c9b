import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { contract } from '../support/contract.js';
import { startDaemon } from '../support/daemon.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const daemon = await startDaemon();
after(() => daemon.stop());

test('every file of the viewer, and the contract, is served byte for byte with its type', async () => {
  // The Python package is served as one file and as a wheel.
  const names = readdirSync(join(ROOT, 'web'), { recursive: true }).filter((name) => !name.startsWith('paddock/'));
  const files = [...names.map((name) => [name, join(ROOT, 'web', name)]), ['openapi.yaml', join(ROOT, 'openapi.yaml')]];
  for (const [name, file] of files.filter(([, file]) => statSync(file).isFile())) {
    const response = await fetch(`${daemon.url}/${name}`);
    assert.ok(readFileSync(file).equals(Buffer.from(await response.arrayBuffer())), name);
    assert.notEqual(response.headers.get('content-type'), 'application/octet-stream', name);
  }
});

test('pages go by their names, under a policy that allows only our own code', async () => {
  for (const [path, file] of [['/', 'index'], ['/match?id=x', 'match'], ['/series?id=x', 'series']]) {
    const { text, headers } = await daemon.get(path);
    assert.equal(text, readFileSync(join(ROOT, 'web', `${file}.html`), 'utf8'));
    assert.match(headers.get('content-security-policy'), /^default-src 'self';/);
    assert.doesNotMatch(headers.get('content-security-policy'), /unsafe/);
  }
});

test('a file that the client has is not sent again', async () => {
  const headers = { 'If-None-Match': (await daemon.get('/')).headers.get('etag') };
  assert.equal((await daemon.get('/', { headers })).status, 304);
  assert.equal((await daemon.get('/match', { headers })).status, 200);
});

test('each path takes exactly the methods that the contract lists', async () => {
  const { version } = (await daemon.get('/healthz')).body;
  for (const [template, item] of Object.entries(contract.paths)) {
    const path = template.replace('{version}', version).replace(/\{\w+\}/g, item.parameters?.[0].schema?.enum?.[0] ?? 'x');
    const { status, headers } = await daemon.request('OPTIONS', path);
    const listed = ['DELETE', 'GET', 'PATCH', 'POST', 'PUT'].filter((method) => method.toLowerCase() in item);
    assert.equal(status, 405, template);
    assert.deepEqual(headers.get('allow').split(', ').filter((method) => method !== 'HEAD').sort(), listed, template);
  }
});

test('an unknown path is a problem that names it', async () => {
  const { status, body } = await daemon.get('/v1/matchez');
  assert.equal(status, 404);
  assert.match(body.detail, /\/v1\/matchez/);
});

test('HEAD gives the headers of GET', async () => {
  const [head, get] = await Promise.all([daemon.request('HEAD', '/healthz'), daemon.get('/healthz')]);
  assert.equal(head.status, 200);
  assert.equal(Number(head.headers.get('content-length')), get.text.length);
});

test('a client that sends far too much gets its 413 rather than a broken pipe', async () => {
  const { status, body } = await daemon.post('/v1/matches', Buffer.alloc(48 << 20, ' '));
  assert.equal(status, 413);
  assert.match(body.detail, /at most \d+ bytes/);
});
