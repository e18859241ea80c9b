// A vehicle that cannot reverse, in steering, checks and matches. conformance.test.js has its plans.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertProblem, create, play, sharedDaemon } from '../support/matches.js';
import { ask, assertNear, check, drive, NEEDS_SHARED, OPEN, plan, sharedPath } from '../support/plans.js';
import { remote, seatOf } from '../support/seats.js';

const daemon = sharedDaemon();
const CAR = { preset: 'car', reverse: false };
const rounded = (path) => path.map((pose) => pose.map((number) => Number(number.toFixed(3))));

async function assertSteers(start, goal, turning_radius, shortest) {
  const { length, segments } = await ask(daemon, '/v1/steer', { turning_radius, start, goal, reverse: false, step: 100 });
  assertNear(length, shortest, 1e-8);
  assert.ok(segments.every((segment) => segment.length > 0));
  const [x, y, heading] = drive(start, segments);
  assertNear([x, y, Math.cos(heading - goal[2])], [goal[0], goal[1], 1], 1e-8);
}

test('a goal on the line ahead or on a turning circle costs no extra lap', async () => {
  for (const heading of [0, 0.7, -3]) {
    const start = [3, -4, heading];
    await assertSteers(start, start, 2, 0);
    for (const segments of [[[5, 0]], [[1, 0.5]], [[6, -0.5]], [[1, 0.5], [1, -0.5]], [[1, -0.5], [4, 0]], [[4, 0], [2, 0.5]]]) {
      const goal = drive(start, segments.map(([length, curvature]) => ({ length, curvature })));
      await assertSteers(start, goal, 2, segments.reduce((sum, [length]) => sum + length, 0));
    }
  }
  await assertSteers([0, 0, 0], [-1, 0, 0], 2, 1 + 4 * Math.PI);
});

test('Dubins lengths agree with those of OMPL', NEEDS_SHARED, async () => {
  for (const line of readFileSync(sharedPath('problems/dubins.csv'), 'utf8').trim().split('\n').slice(1)) {
    const numbers = line.split(',').map(Number);
    await assertSteers(numbers.slice(0, 3), numbers.slice(3, 6), numbers[6], numbers[7]);
  }
});

test('the referee names a path that reverses, however small its steps', async () => {
  const request = { world: OPEN, vehicle: CAR, start: [0, 0, 0] };
  const { fault, criteria } = await check(daemon, { ...request, segments: [{ length: 3 }, { length: -2 }] });
  assert.deepEqual([fault.kind, fault.step, fault.distance, criteria.reverse.worst], ['reverse', 1, 3, 2]);
  for (const step of [0.001, 0.5]) {
    const path = Array.from({ length: 20 }, (_, i) => [-i * step, 0, 0]);
    assert.equal((await check(daemon, { ...request, path })).fault.kind, 'reverse');
    assert.equal((await check(daemon, { ...request, vehicle: 'car', path })).fault, null);
  }
  const parking = { world: OPEN, start: [0, 0, 0], goal: [0, 1, 0] };
  const { path } = await plan(daemon, { ...parking, vehicle: 'car' });
  assert.equal((await check(daemon, { ...parking, vehicle: CAR, path })).fault.kind, 'reverse');
});

test('a forward path passes as rounded poses', async () => {
  for (const preset of ['car', 'diff_drive', 'trailer']) {
    for (const step of [0.05, 0.5, 2]) {
      const request = { world: OPEN, vehicle: { preset, reverse: false }, start: [0, 0, 0.3], goal: [-6, 2, 1], tolerance: { trailer_heading: 0.1 } };
      const { path } = await plan(daemon, { ...request, options: { step } });
      assert.equal((await check(daemon, { ...request, tolerance: { trailer_heading: 0.11 }, path: rounded(path) })).fault, null, `${preset} ${step}`);
    }
  }
});

test('in a match, the built-in drivers and a list of poses park it, and an order in reverse is refused', async () => {
  const valet = { game: 'valet', seed: 7, vehicle: CAR, rules: {}, speed: 'max' };
  for (const driver of ['classic', 'textbook']) assert.equal((await play(daemon, { ...valet, agents: { driver: { agent: driver } } })).winner, 'driver');
  for (let seed = 1; seed <= 8; seed++) {
    const seat = seatOf(daemon, await create(daemon, { ...valet, seed, agents: { driver: remote() } }), 'driver');
    const { body: { world, vehicle, rules } } = await seat.briefing();
    const { turn, pose } = await seat.turn();
    assertProblem(await seat.send({ turn, segments: [{ length: -0.1 }] }), 422, /cannot reverse/, '/segments');
    const { path } = await plan(daemon, { world, vehicle, start: pose, goal: rules.goal });
    assert.equal((await seat.play({ path: rounded(path) })).winner, 'driver', `seed ${seed}`);
  }
});
