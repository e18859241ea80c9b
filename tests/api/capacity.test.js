import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, create, ownDaemon, play, SHORT } from '../support/matches.js';

const SERIES = '/v1/series';

test('1,000 matches can be in play, beside any number that are over', async (t) => {
  const daemon = await ownDaemon(t);
  const finished = await play(daemon, { rules: { duration: 0.1, roadmap_nodes: 10 } });
  // A series counts for all its rounds from the start.
  for (const rounds of [200, 200, 200, 200, 199]) await create(daemon, { rounds, speed: 0.01 }, SERIES);
  assertProblem(await daemon.post(SERIES, { ...SHORT, rounds: 2 }), 503, /at most 1000 matches/);
  const paused = await create(daemon, { paused: true });

  const refused = await daemon.post('/v1/matches', SHORT);
  assertProblem(refused, 503, /Delete one/);
  assert.ok(refused.headers.has('retry-after'));
  assert.equal((await daemon.get(finished.path)).body.digest, finished.digest);
  await daemon.delete(paused.path);
  await create(daemon);
});
