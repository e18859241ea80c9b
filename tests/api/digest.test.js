// Nothing but the request decides how a match goes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, finish, ownDaemon, play, readEvents } from '../support/matches.js';

function outcome({ digest, tick, scores, cells, planning }) {
  return { digest, tick, scores, cells, queries: [planning.wumpus.queries, planning.truck.queries] };
}

async function watched(daemon, speed, query) {
  const match = await create(daemon, { speed });
  return (await readEvents(daemon, match, query)).at(-1).data;
}

async function meddledWith(daemon) {
  const match = await create(daemon, { speed: 'max' });
  for (const speed of [300, 'max', 2000, 1, 'max', 10000]) {
    await daemon.patch(match.path, { paused: true });
    await daemon.patch(match.path, { paused: false, speed });
    await daemon.get(`${match.path}?wait=0.005`);
  }
  return finish(daemon, match);
}

test('a digest is the same at any speed, on 1 or 4 workers, paused or not, watched or not', async (t) => {
  const daemons = await Promise.all(['1', '4'].map((workers) => ownDaemon(t, { args: ['--workers', workers] })));
  const alone = outcome(await play(daemons[0]));
  const together = daemons.flatMap((daemon) => [
    ...['max', 10000, 1000, 200].map((speed) => play(daemon, { speed })),
    watched(daemon, 500, ''),
    watched(daemon, 'max', '?from=0'),
    meddledWith(daemon),
  ]);
  for (const match of await Promise.all(together)) assert.deepEqual(outcome(match), alone);
  assert.notEqual((await play(daemons[1], { seed: 1 })).digest, alone.digest);
});
