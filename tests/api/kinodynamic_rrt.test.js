// The kinodynamic RRT ends within the tolerance that the request gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { check, drive, LOT, OPEN, plan, VEHICLES } from '../support/plans.js';

const daemon = sharedDaemon();
const kinodynamic = (request, options) => plan(daemon, { ...request, planner: 'kinodynamic_rrt', options });

test('it parks each vehicle, with and without smoothing', async () => {
  for (const vehicle of VEHICLES) {
    for (const shortcuts of [0, -1]) {
      const request = { world: LOT, vehicle };
      const { status, reason, segments } = await kinodynamic(request, { shortcuts });
      assert.equal(status, 'solved', `${vehicle}: ${reason}`);
      assert.equal((await check(daemon, { ...request, segments })).fault, null, vehicle);
    }
  }
});

test('it ends within a loose or a tight tolerance, and its path shows where', async () => {
  const request = { world: OPEN, vehicle: 'car', start: [-10, 0, 0], goal: [10, 5, 2] };
  for (const tolerance of [{ position: 3, heading: 1 }, { position: 0.05, heading: 0.02 }]) {
    const misses = [];
    for (let seed = 0; seed < 5; seed++) {
      const { segments, path } = await kinodynamic({ ...request, tolerance }, { seed });
      const [x, y, heading] = drive(request.start, segments);
      misses.push(Math.hypot(x - 10, y - 5));
      assert.ok(Math.abs(heading - 2) <= tolerance.heading + 1e-6);
      assert.ok(Math.hypot(path.at(-1)[0] - x, path.at(-1)[1] - y) < 1e-3);
    }
    assert.ok(Math.max(...misses) <= tolerance.position + 1e-6 && Math.max(...misses) > tolerance.position / 4, String(misses));
  }
});

test('a start within the tolerance needs no motion, and a tolerance of zero is named as the cause', async () => {
  const request = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [0, 0.1, 0] };
  assert.deepEqual((await kinodynamic(request)).segments, []);
  const { status, reason } = await kinodynamic({ ...request, tolerance: { position: 0 } }, { max_expansions: 1000 });
  assert.equal(status, 'budget_exhausted');
  assert.match(reason, /larger "tolerance"/);
});
