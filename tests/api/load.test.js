// Many clients at once, and clients who give up.
import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { test } from 'node:test';
import { eventually } from '../support/daemon.js';
import { create, ownDaemon } from '../support/matches.js';
import { ask, check, plan, VEHICLES, withoutTimings } from '../support/plans.js';

const RUNNING = 'paddock_pool_running_jobs{lane="request"}';
const QUEUED = 'paddock_pool_queued_jobs{lane="request"}';

// Minutes of work: the search is blind to the wall that it cannot pass.
const ENDLESS = JSON.stringify({
  world: { bounds: [0, 0, 900, 900], polygons: [[[800, 0], [801, 0], [801, 900], [800, 900]]] },
  vehicle: 'trailer',
  start: [400, 400, 0],
  goal: [850, 400, 0],
  options: { preset: 'textbook', obstacle_heuristic: false, max_expansions: 2e6, steering_angles: 15, timeout_ms: 120000 },
});

function askAndWait({ port }) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  socket.write(`POST /v1/plans HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${ENDLESS.length}\r\n\r\n${ENDLESS}`);
  return socket;
}

test('64 clients at once get the answers that they get alone', async (t) => {
  const [alone, busy] = await Promise.all(['1', '4'].map((workers) => ownDaemon(t, { args: ['--workers', workers] })));
  const lot = { generator: 'valet', seed: 7, vehicle: 'trailer' };
  const [{ id }] = await Promise.all([alone, busy].map((daemon) => ask(daemon, '/v1/worlds', lot, 201)));
  const kinds = [...VEHICLES.map((vehicle) => ({ vehicle })), { vehicle: 'car', planner: 'prm' }, { planner: 'grid_astar' }, { planner: 'jps' }];
  const requests = Array.from({ length: 64 }, (_, seed) => ({
    ...kinds[seed % kinds.length],
    world: seed % 2 ? id : { generator: 'valet', seed },
    options: { seed, max_expansions: 1500 },
  }));
  const planAndCheck = async (daemon, request) => {
    const answer = withoutTimings(await plan(daemon, request));
    return [answer, answer.path && (await check(daemon, { ...request, path: answer.path }))];
  };
  await create(busy, { speed: 'max' });
  const together = await Promise.all(requests.map((request) => planAndCheck(busy, request)));
  for (const [i, request] of requests.entries()) assert.deepEqual(together[i], await planAndCheck(alone, request));
  assert.ok(together.filter(([, verdict]) => verdict?.valid).length > 40);
});

test('a full queue answers 503, matches tick on, and hanging up stops the work', async (t) => {
  const daemon = await ownDaemon(t, { args: ['--workers', '1', '--queue', '3'] });
  const match = await create(daemon, { speed: 100, paused: true });
  const sockets = [askAndWait(daemon)];
  await eventually(async () => (await daemon.metrics())[RUNNING] === 1);
  sockets.push(askAndWait(daemon), askAndWait(daemon), askAndWait(daemon));
  await eventually(async () => (await daemon.metrics())[QUEUED] === 3);

  const refused = await daemon.post('/v1/plans', ENDLESS);
  assert.deepEqual([refused.status, refused.headers.get('retry-after')], [503, '1']);
  await daemon.patch(match.path, { paused: false });
  await eventually(async () => (await daemon.get(match.path)).body.planning.truck.queries > 1);

  for (const socket of sockets) socket.destroy();
  await eventually(async () => (await daemon.metrics())['paddock_pool_cancelled_jobs_total{lane="request"}'] === 4);
  assert.equal((await daemon.metrics())[RUNNING], 0);
});

test('the daemon stops cleanly in the middle of plans', async (t) => {
  const daemon = await ownDaemon(t, { args: ['--workers', '1'] });
  const sockets = [askAndWait(daemon), askAndWait(daemon)];
  await eventually(async () => (await daemon.metrics())[QUEUED] === 1);
  await daemon.stop();
  for (const socket of sockets) socket.destroy();
});
