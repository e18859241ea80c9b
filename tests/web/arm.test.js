// The workbench's arm: its kinematics, its configuration space, its fields and its paths.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cellPose, distance } from '../../web/draw/geometry.js';
import { ArmTrajectory, reachFor, tipOf, turnTowards } from '../../web/workbench/arm.js';
import { configurationSpace } from '../../web/workbench/arm_collisions.js';
import { fromFragment, toFragment } from '../../web/workbench/link.js';

const ARM = { type: 'arm', base: [5, 5], links: [2, 2], width: 0.2 };

test('a dragged link points at the pointer, within its limits, and a dragged tip reaches it', () => {
  assert.deepEqual(turnTowards(ARM, [0, 0], 1, [7, 9]), [0, 1.5708]);
  assert.deepEqual(turnTowards({ ...ARM, limits: [null, [-1, 1]] }, [0, 0], 1, [7, 9]), [0, 1]);
  for (const target of [[7, 5], [3, 7], [5, 2]]) assert.ok(distance(tipOf(ARM, reachFor(ARM, [0, 0], target)), target) < 0.02, String(target));
});

test('only a joint without limits goes the short way round', () => {
  const middle = (arm) => {
    const trajectory = new ArmTrajectory([[3, 0], [-3, 0]], arm);
    return trajectory.poseAt(trajectory.seconds / 2)[0];
  };
  assert.ok(Math.abs(middle(ARM) - Math.PI) < 1e-9);
  assert.ok(Math.abs(middle({ ...ARM, limits: [[-3, 3], [-3, 3]] })) < 1e-9);
});

test('configuration space is blocked where points along the links come near a box, as a polygon or as cells', () => {
  const gapToBox = ([x, y]) => Math.hypot(Math.max(6 - x, 0, x - 8), Math.max(6 - y, 0, y - 7));
  const gapAt = ([first, second]) => Math.min(...Array.from({ length: 101 }, (_, step) => (
    [[step / 50, 0], [2, step / 50]].map((links) => gapToBox(tipOf({ ...ARM, links }, [first, second]))))).flat());
  const rows = Array.from({ length: 10 }, (_, row) => (row === 3 ? '......##..' : '..........'));
  for (const world of [{ bounds: [0, 0, 10, 10], polygons: [[[6, 6], [8, 6], [8, 7], [6, 7]]] }, { cell_size: 1, rows }]) {
    const space = configurationSpace(world, { ...ARM, limits: [null, [-3, 2]] });
    const seen = new Set();
    for (let index = 0; index < 360 * 360; index += 251) {
      const [column, row] = [index % 360, Math.floor(index / 360)];
      const angles = cellPose(space, [column, row]);
      const gap = gapAt(angles);
      if (Math.abs(gap - 0.1) > 0.005) assert.equal(space.rows[row][column], angles[1] < -3 || angles[1] > 2 ? '?' : gap < 0.1 ? '#' : '.', String(angles));
      seen.add(space.rows[row][column]);
    }
    assert.equal(seen.size, 3);
  }
});

test('a link holds one angle for each joint', async () => {
  const setup = { world: { bounds: [0, 0, 10, 10] }, vehicle: ARM, start: [0, 1], goal: [1, 0], sources: [{ planner: 'any' }], layers: [] };
  assert.deepEqual(await fromFragment(await toFragment(setup)), setup);
  for (const change of [{ goal: [1, 0, 0] }, { vehicle: { type: 'arm' } }]) await assert.rejects(fromFragment(await toFragment({ ...setup, ...change })), /damaged/);
});
