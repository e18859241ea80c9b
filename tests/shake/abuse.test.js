// One or two students try to take all the memory. The daemon must stay small, and go on serving the others.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { megabytes } from '../bench/http/servers.js';
import { assign, attempt, bearer, expect, startClass, usageOf } from '../support/classroom.js';
import { eventually } from '../support/daemon.js';
import { play } from '../support/matches.js';
import { holdWorker, OPEN } from '../support/plans.js';
import { head, open, statusOnly } from '../support/raw.js';
import { YARD } from '../support/seats.js';

const MOST_MEGABYTES = 400;
const SHORT_PLAN = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [9, 0, 0] };
const times = (count, make) => Array.from({ length: count }, make);
const post = (path, { token }, body) => head(`POST ${path}`, { ...bearer(token), 'Content-Length': body.length }) + body;

function abuse(name, run) {
  test(`${name}: under ${MOST_MEGABYTES} MB`, async (t) => {
    const room = await startClass({ args: ['--workers', '2'] });
    const sockets = [];
    t.after(() => (sockets.forEach((socket) => socket.destroy()), room.daemon.stop()));
    /** Sends the bytes on a new connection, and reads no more than the status. */
    const send = (bytes) => statusOnly(sockets[sockets.push(open(room.daemon, bytes)) - 1]);
    await run(room, room.people, send);
    await expect(200, room.people[2].post('/v1/plans', SHORT_PLAN));
    const peak = megabytes(room.daemon, 'VmHWM');
    t.diagnostic(`peak ${peak.toFixed(0)} MB`);
    assert.ok(peak < MOST_MEGABYTES, `${peak} MB`);
  });
}

abuse('60 unread copies of a 6000 × 6000 grid', async (_, [ada], send) => {
  const { id } = await expect(201, ada.post('/v1/worlds?rows=false', { cell_size: 1, rows: Array(6000).fill('.'.repeat(6000)) }));
  const statuses = await Promise.all(times(60, () => send(head(`GET /v1/worlds/${id}`, bearer(ada.token)))));
  assert.deepEqual(statuses.sort(), [200, ...Array(59).fill(429)]);
});

abuse('150 unread plans with a pose every centimetre', async (_, [ada], send) => {
  const request = post('/v1/plans', ada, JSON.stringify({ world: { bounds: [0, 0, 1100, 1100] }, vehicle: 'car', start: [50, 50, 0], goal: [950, 950, 1], options: { step: 0.01, trace: true } }));
  const statuses = [];
  while (statuses.length < 150) statuses.push(await send(request));
  assert.equal(statuses.at(-1), 429);
});

abuse('two students with 25 paused matches on the largest field', async ({ instructor }, [ada, ben, cleo]) => {
  const old = await play(cleo, YARD);
  const large = { game: 'wildfire', paused: true, world: { generator: 'wildfire', seed: 1, columns: 512, rows: 512, density: 0.5 } };
  await Promise.all([ada, ben].map(async (student) => {
    const statuses = [];
    while (statuses.length < 25) statuses.push((await student.post('/v1/matches', large)).status);
    assert.deepEqual([statuses[0], statuses.at(-1)], [201, 429]);
  }));
  await expect(201, attempt(cleo, await assign(instructor, { game: 'wildfire', problems: 1, practice_problems: 1 }), 'graded-1', {}));
  await expect(201, instructor.post('/v1/matches', large));
  await expect(200, cleo.get(`${old.path}/replay`));
});

abuse('29 plans of 9 MB behind a slow one', async ({ instructor }, [ada, ben], send) => {
  const body = JSON.stringify(SHORT_PLAN).padEnd(9e6);
  const release = holdWorker(ada);
  await eventually(async () => (await usageOf(instructor, ada)).requests === 1);
  const waiting = times(29, () => send(post('/v1/plans', ada, body)));
  await eventually(async () => (await usageOf(instructor, ada)).refusals === 22);
  await expect(200, ben.post('/v1/plans', body));
  release();
  await Promise.all(waiting);
});

abuse('71 series on a world of 1 MB', async ({ instructor }, [ada]) => {
  const world = { cell_size: 1, rows: Array(1000).fill('.'.repeat(1000)) };
  const { id } = await expect(201, ada.post('/v1/worlds?rows=false', world));
  const request = { game: 'valet', world: id, vehicle: 'point', start: [5, 5, 0], goal: [6, 5, 0], rounds: 1 };
  let answer;
  for (let i = 0; i < 71 && (answer = await ada.post('/v1/series', request)).status === 201; i++) await ada.get(`/v1/series/${answer.body.id}?wait=60`);
  assert.match(answer.body.detail, /100 MB/);
  assert.ok((await usageOf(instructor, ada)).stored_bytes > 95e6);
});

abuse('bodies of empty objects, up to the limit and past it', async (_, [ada]) => {
  for (const count of [2.4e6, 1.1e6, 1.1e6, 1.1e6, 5e5]) await expect(422, ada.post('/v1/checks', `{"path": [${'{},'.repeat(count)}{}]}`));
});
