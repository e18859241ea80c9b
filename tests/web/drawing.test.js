// The camera and the geometry of drawing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera } from '../../web/draw/camera.js';
import { cellPose, gridBounds, interpolatePoses, remainingPoints } from '../../web/draw/geometry.js';
import { arcTo, Trajectory } from '../../web/draw/trajectory.js';
import { trailerPose } from '../../web/draw/vehicle.js';

function assertNear(actual, expected, tolerance = 1e-9) {
  assert.ok(expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance), `${actual} is not ${expected}`);
}

function cameraOn(bounds) {
  const camera = Object.assign(new Camera(), { width: 812, height: 512 });
  camera.fit(bounds);
  return camera;
}

test('a fitted world is centred with y up, however far from the origin', () => {
  for (const at of [0, 1e10]) {
    const camera = cameraOn([at, at, at + 250, at + 250]);
    assertNear(camera.toScreen([at, at]), [156, 506]);
    assertNear(camera.toWorld([656, 6]), [at + 250, at + 250]);
  }
});

test('zooming holds the point under the pointer, and panning cannot lose the world', () => {
  const camera = cameraOn([0, 0, 250, 250]);
  const anchor = camera.toWorld([200, 100]);
  camera.zoomBy(3, [200, 100]);
  assert.equal(camera.scale, 6);
  assertNear(camera.toScreen(anchor), [200, 100]);
  camera.pan(1e6, 1e6);
  assertNear(camera.centre, [0, 250]);
});

test('row 0 is the top row, in a grid with an origin and a yaw too', () => {
  const grid = { cell_size: 2, rows: ['...', '...'] };
  assertNear(cellPose(grid, [2, 0]), [5, 3, 0]);
  const turned = { ...grid, origin: [10, 20, Math.PI / 2] };
  assertNear(cellPose(turned, [2, 0]), [7, 25, Math.PI / 2]);
  assertNear(gridBounds(turned), [6, 20, 10, 26]);
});

test('headings are interpolated in the shorter direction', () => {
  assertNear(interpolatePoses([0, 0, 3], [20, 4, -3], 0.5), [10, 2, Math.PI]);
});

test('a path that doubles back is trimmed by distance driven', () => {
  const path = [[0, 0], [4, 0], [1, 0], [1, 5]];
  assert.deepEqual(remainingPoints(path, 5), [[1, 0], [1, 5]]);
  assert.deepEqual(remainingPoints(path, 12), []);
});

test('a coarse arc is filled in along its circle, forward and in reverse', () => {
  const [from, to] = [[5, 0, Math.PI / 2], [0, 5, Math.PI]];
  for (const poses of [arcTo(from, to), arcTo(to, from)]) {
    assert.ok(poses.length > 10);
    for (const [x, y, heading] of poses) assertNear([x, y], [5 * Math.sin(heading), -5 * Math.cos(heading)]);
  }
});

test('a trajectory takes its time to turn in place, and knows where it reverses', () => {
  const trajectory = new Trajectory([[0, 0, 0], [4, 0, 0], [4, 0, Math.PI / 2], [4, -2, Math.PI / 2]], { type: 'diff_drive', speed: 2, turn_rate: Math.PI / 2 });
  assert.equal(trajectory.seconds, 4);
  assertNear(trajectory.poseAt(2.5), [4, 0, Math.PI / 4]);
  assertNear(trajectory.poseAt(99), [4, -2, Math.PI / 2]);
  assert.deepEqual(trajectory.partsByGearUntil(3.5).map(({ reverse, poses }) => [reverse, poses.at(-1)[1]]), [[false, 0], [true, -1]]);
});

test('a trailer hangs from its hitch', () => {
  assertNear(trailerPose({ hitch_to_axle: 5, hitch_offset: 1 }, [10, 20, 0, Math.PI / 2]), [9, 15, Math.PI / 2]);
});
