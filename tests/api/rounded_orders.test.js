// A seat follows a rounded list of poses with exact arcs. ORDER_SEED makes another run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create, sharedDaemon } from '../support/matches.js';
import { assertNear, plan } from '../support/plans.js';
import { remote, seatOf } from '../support/seats.js';

const daemon = sharedDaemon();
const FIRST = Number(process.env.ORDER_SEED ?? 0);

test("the trailer parks on the planner's poses with three decimals, in 30 lots of 30", async () => {
  const failures = [];
  for (let seed = FIRST; seed < FIRST + 30; seed++) {
    const match = await create(daemon, { game: 'valet', seed, vehicle: 'trailer', rules: {}, speed: 'max', agents: { driver: remote() } });
    const seat = seatOf(daemon, match, 'driver');
    const { body } = await seat.briefing();
    const { pose, turn } = await seat.turn();
    const way = await plan(daemon, { world: body.world, vehicle: body.vehicle, start: pose, goal: body.rules.goal });
    const sent = await seat.send({ turn, path: way.path.map((state) => state.map((number) => Number(number.toFixed(3)))) });
    const end = sent.status < 300 ? await seat.turn() : sent.body;
    if (end.winner === 'driver') assertNear(end.result.metres, way.length, 0.03 * way.length);
    else failures.push(`${seed}: ${end.detail ?? end.pose}`);
  }
  assert.deepEqual(failures, []);
});
