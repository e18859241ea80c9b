import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera } from '../../web/draw/camera.js';
import { blendPoses, cellPose, gridBounds } from '../../web/draw/geometry.js';
import { pointsBeyond } from '../../web/draw/polyline.js';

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

test('headings blend the short way round', () => {
  assertNear(blendPoses([0, 0, 3], [20, 4, -3], 0.5), [10, 2, Math.PI]);
});

test('a path that doubles back is trimmed by distance driven', () => {
  const path = [[0, 0], [4, 0], [1, 0], [1, 5]];
  assert.deepEqual(pointsBeyond(path, 5), [[1, 0], [1, 5]]);
  assert.deepEqual(pointsBeyond(path, 12), []);
});
