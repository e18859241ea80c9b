// What keeps strangers out: tokens, cookies, the checks of Host and Origin, and the refusals at the start.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { clientOf, expect, instructorToken, startClass } from '../support/classroom.js';
import { PADDOCK, startDaemon } from '../support/daemon.js';
import { create, restart } from '../support/matches.js';
import { remote, YARD } from '../support/seats.js';

const [{ daemon, instructor, nobody, people }, open] = await Promise.all([startClass({ args: ['--names', 'paddock.example'] }), startDaemon({ args: ['--names', 'paddock.example'] })]);
const [ada, ben, cleo] = people;
after(() => Promise.all([daemon.stop(), open.stop()]));

const serve = (...args) => spawnSync(PADDOCK, ['serve', ...args], { encoding: 'utf8', timeout: 30_000 });

/** fetch() would not send these headers as they are given. */
async function statusOf({ url }, method, headers) {
  const sent = request(`${url}/v1/matches`, { method, headers: { Authorization: `Bearer ${ada.token}`, ...headers }, agent: false });
  const [response] = await once(sent.end(method === 'POST' ? '{}' : undefined), 'response');
  return response.resume().statusCode;
}

for (const [mode, server] of Object.entries({ class: daemon, open })) {
  test(`another site's page cannot use a daemon in ${mode} mode`, async () => {
    const { port, url } = server;
    const ours = [{}, { Origin: url }, { 'Sec-Fetch-Site': 'same-origin' }, { 'Sec-Fetch-Site': 'none' }, { Host: `localhost:${port}` },
      { Host: `[::1]:${port}` }, { Host: 'Paddock.Example', Origin: 'https://paddock.example' }];
    const foreign = [{ Origin: 'http://other.example' }, { Origin: 'null' }, { Origin: `http://127.0.0.1:${port + 1}` }, { Origin: `${url}.other.example` },
      { 'Sec-Fetch-Site': 'cross-site' }, { 'Sec-Fetch-Site': 'same-site' }, { Host: 'other.example', Origin: 'http://other.example' },
      { Host: 'localhost.other.example' }, { Host: '127.0.0.1.other.example' }, { Host: 'paddock.exampl' }];
    const both = async (headers) => [await statusOf(server, 'GET', headers), await statusOf(server, 'POST', headers)];
    for (const headers of ours) assert.deepEqual(await both(headers), [200, 422], JSON.stringify(headers));
    for (const headers of foreign) assert.deepEqual(await both(headers), [403, 403], JSON.stringify(headers));
    assert.deepEqual(await both({ 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Mode': 'navigate' }), [200, 403]);
  });
}

test('without a class, an address beyond loopback is refused before it is bound', () => {
  // The port is taken, so a daemon that went on to bind it would fail with another message.
  for (const mode of ['--no-data', '--replica']) {
    const { status, stdout, stderr } = serve(mode, '--host', '0.0.0.0', '--port', String(open.port));
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, /without a token.*--open/);
  }
});

test('an open daemon says that it runs no class', async () => {
  assert.deepEqual(await expect(200, open.get('/v1/session')), { mode: 'open', person: null });
  assert.match((await expect(404, open.get('/v1/grades'))).detail, /--class/);
});

test('a pasted token becomes a cookie that scripts and other sites cannot use', async () => {
  await expect(401, nobody.post('/v1/session', { token: `${ada.token}0` }));
  const cookie = (await nobody.post('/v1/session', { token: ` ${ada.token}\n` })).headers.get('set-cookie');
  assert.match(cookie, /; HttpOnly; SameSite=Strict/);
  const headers = { Cookie: `theme=dark; ${cookie.split(';')[0]}` };
  assert.equal((await expect(200, nobody.get('/v1/session', { headers }))).person.name, 'Ada');
  assert.equal((await nobody.get('/v1/session/check', { headers })).headers.get('x-paddock-person'), ada.id);
  await expect(403, nobody.get('/v1/matches', { headers: { ...headers, Origin: 'http://other.example' } }));
  assert.match((await nobody.delete('/v1/session', { headers })).headers.get('set-cookie'), /^paddock_token=; Max-Age=0/);
});

const ENDINGS = {
  revoking: [ben, () => expect(204, instructor.delete(`/v1/students/${ben.id}/token`))],
  deleting: [cleo, () => expect(204, instructor.delete(`/v1/students/${cleo.id}`))],
};
for (const [name, [student, end]] of Object.entries(ENDINGS)) {
  test(`${name} shuts out the token, its cookie, its open stream and its seat`, async () => {
    const { path, seats } = await create(student, { ...YARD, paused: true, agents: { truck: remote({ student: student.id }) } });
    const seat = clientOf(daemon, seats.truck);
    await expect(200, seat.get(`${path}/seats/truck`));
    const stream = student.events(`${path}/events`);
    assert.equal((await stream.next()).event, 'snapshot');
    await end();
    await expect(401, student.get('/v1/matches'));
    await expect(401, seat.get(`${path}/seats/truck`));
    for (const token of [student.token, '']) await expect(401, nobody.get('/v1/matches', { headers: { Cookie: `paddock_token=${token}` } }));
    await expect(200, instructor.patch(path, { speed: 3 }));
    assert.deepEqual(await stream.all(), []);
  });
}

test('a reissued token replaces the old one', async () => {
  const issue = async () => clientOf(daemon, await expect(201, instructor.post(`/v1/students/${ben.id}/token`)));
  const [first, second] = [await issue(), await issue()];
  await expect(401, first.get('/v1/matches'));
  assert.equal((await expect(200, second.get('/v1/session'))).person.name, 'Ben');
});

test('no token reaches the log, an error or the database', async () => {
  const { seats } = await create(ada, { ...YARD, paused: true, agents: { truck: remote() } });
  const errors = [await nobody.post('/v1/session', { token: ben.token }), await ben.get('/v1/matches'), await nobody.post('/v1/session', `{"token": ${ada.token}}`)];
  const files = readdirSync(daemon.data).filter((name) => name !== 'instructor.token').map((name) => readFileSync(join(daemon.data, name), 'latin1'));
  const all = [daemon.log(), ...errors.map(({ text }) => text), ...files].join();
  assert.ok(all.includes(ada.alias) && all.includes('instructor.token'));
  for (const { token } of [instructor, seats.truck, ...people]) assert.ok(!all.includes(token));
});

test("the instructor's token is private and lasts until it is reset, and the folder stays a class", async () => {
  const mode = () => statSync(join(daemon.data, 'instructor.token')).mode & 0o777;
  assert.equal(mode(), 0o600);
  await restart(daemon, 'crash', { args: ['--class'] });
  await expect(200, instructor.get('/v1/students'));
  await daemon.stop();
  for (const [args, status, reason] of [[[], 1, /holds a class/], [['--reset-token'], 2, /needs --class/], [['--class', '--no-data'], 2, /needs its data folder/]]) {
    const run = serve('--port', '0', '--data', daemon.data, ...args);
    assert.equal(run.status, status);
    assert.match(run.stderr, reason);
  }
  Object.assign(daemon, await startDaemon({ data: daemon.data, args: ['--class', '--reset-token'] }));
  assert.equal(mode(), 0o600);
  await expect(401, instructor.get('/v1/students'));
  await expect(200, clientOf(daemon, { token: instructorToken(daemon) }).get('/v1/students'));
  await expect(200, ada.get('/v1/matches'));
});
