import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, create, ownDaemon, play, SHORT } from '../support/matches.js';

const SERIES = '/v1/series';

test('at 500 matches the oldest finished ones make room, and those in play never do', async (t) => {
  const daemon = await ownDaemon(t);
  const exists = async ({ path }) => (await daemon.get(path)).status === 200;
  const instant = { rules: { duration: 0.1, roadmap_nodes: 10 } };
  const oldest = await play(daemon, instant);
  const series = await play(daemon, { ...instant, rounds: 2 }, SERIES);
  const newest = await play(daemon, instant);
  // A series counts for all its rounds from the start.
  for (const rounds of [200, 200, 96]) await create(daemon, { rounds, speed: 0.01 }, SERIES);
  const standing = async () => Promise.all([oldest, series, newest].map(exists));

  assertProblem(await daemon.post(SERIES, { ...SHORT, rounds: 5 }), 503, /at most 500 matches/);
  assert.deepEqual(await standing(), [true, true, true]);
  const paused = await create(daemon, { paused: true });
  assert.deepEqual(await standing(), [false, true, true]);
  await create(daemon, { paused: true });
  assert.deepEqual(await standing(), [false, false, true]);
  await create(daemon, { paused: true });
  await create(daemon, { paused: true });
  assert.equal((await daemon.metrics()).paddock_matches_evicted_total, 4);

  const refused = await daemon.post('/v1/matches', SHORT);
  assertProblem(refused, 503, /Delete one/);
  assert.ok(refused.headers.has('retry-after'));
  await daemon.delete(paused.path);
  await create(daemon);
});
