// The workbench's request queue, brush, and choice of start and goal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle, setTimeout as sleep } from 'node:timers/promises';
import { cellPose, toGridCoordinates } from '../../web/draw/geometry.js';
import { paintStroke } from '../../web/workbench/brush.js';
import { suggestEndpoints } from '../../web/workbench/endpoints.js';
import { RequestQueue } from '../../web/workbench/request_queue.js';

function queueWithLog() {
  const [sent, outcomes] = [[], []];
  const send = (query, signal) => new Promise((resolve, reject) => {
    sent.push({ query, signal, resolve });
    signal.addEventListener('abort', reject);
  });
  return { sent, outcomes, queue: new RequestQueue(send, (query, { answer }) => outcomes.push([query, answer])) };
}

test('one request is in flight, and of those that wait only the newest is sent', async () => {
  const { queue, sent, outcomes } = queueWithLog();
  for (const query of 'abc') queue.submit(query);
  assert.equal(sent.length, 1);
  for (const index of [0, 1]) {
    sent[index].resolve(index);
    await settle();
  }
  assert.deepEqual(outcomes, [['a', 0], ['c', 1]]);
  assert.equal(queue.busy, false);
});

test('a slow request is aborted once it is outdated, and not before', async () => {
  const { queue, sent, outcomes } = queueWithLog();
  queue.submit('a');
  await sleep(300);
  assert.equal(sent[0].signal.aborted, false);
  queue.submit('b');
  await settle();
  queue.submit('c');
  await sleep(300);
  assert.deepEqual(sent.map(({ query, signal }) => [query, signal.aborted]), [['a', true], ['b', true], ['c', false]]);
  queue.cancel();
  await settle();
  assert.deepEqual(outcomes, []);
});

test('a stroke marks every cell that it crosses, in a turned grid too, and stops at the edge', () => {
  const grid = { cell_size: 2, rows: ['.....', '..?..', '.....'], origin: [1e10, -5, 2] };
  const stroke = (world, from, to, erase) => paintStroke(world, { from: cellPose(grid, from), to: cellPose(grid, to), scale: 20, erase });
  const painted = stroke(grid, [1, 1], [9, 1], false);
  assert.deepEqual(painted.rows, ['.....', '.####', '.....']);
  assert.deepEqual(stroke(painted, [3, -2], [3, 2], true).rows, ['.....', '.##.#', '.....']);
  assert.equal(stroke(grid, [-3, 0], [4, 0], true), grid);
});

test('painted costs lie under the stroke, and erasing them all leaves a grid without costs', () => {
  const grid = { cell_size: 1, rows: ['....', '.#..'] };
  const stroke = (world, from, to, tool) => paintStroke(world, { from: cellPose(grid, from), to: cellPose(grid, to), scale: 20, ...tool });
  const painted = stroke(grid, [2, 0], [7, 0], { cost: 5 });
  assert.deepEqual(painted, { ...grid, costs: [[1, 1, 5, 5], [1, 1, 1, 1]] });
  assert.equal(stroke(painted, [2, 0], [3, 0], { cost: 5 }), painted);
  assert.deepEqual(stroke(painted, [2, 0], [3, 0], { erase: true }), grid);
});

test('among polygons the brush adds a square once, and erases what it is inside of', () => {
  const notch = [[0, 0], [9, 0], [9, 9], [5, 2], [0, 9]];
  const world = { bounds: [0, 0, 40, 40], polygons: [notch] };
  const paintAt = (on, point, erase) => paintStroke(on, { from: point, to: point, scale: 10, erase });
  const painted = paintAt(world, [20.2, 30.7], false);
  assert.deepEqual(painted.polygons[1], [[20, 30], [21, 30], [21, 31], [20, 31]]);
  assert.equal(paintAt(painted, [20.9, 30.1], false), painted);
  assert.equal(paintAt(world, [5, 6], true), world);
  assert.deepEqual(paintAt(world, [1, 6], true).polygons, []);
});

test('a map without problems gets a start and a goal at the ends of its most open part', () => {
  const grid = { cell_size: 0.5, rows: ['###########?', ...Array(5).fill('.#.........?'), '###########?'] };
  const cells = Object.values(suggestEndpoints(grid, 0.25)).map((pose) => toGridCoordinates(grid, pose).map(Math.floor));
  assert.deepEqual(cells.map(([column]) => column).sort(), [3, 9]);
  assert.ok(cells.every(([, row]) => row >= 2 && row <= 4));
  assert.ok(suggestEndpoints({ cell_size: 1, rows: ['#'] }, 1).start.every(Number.isFinite));
});

test('a suggested start and goal lie inside a large map, whatever its size', () => {
  for (const [width, height] of [[1281, 672], [1000, 1001], [3000, 5]]) {
    const { start, goal } = suggestEndpoints({ cell_size: 1, origin: [0, 0, 0], rows: Array(height).fill('.'.repeat(width)) }, 1);
    for (const [x, y] of [start, goal]) assert.ok(x > 1 && x < width - 1 && y > 1 && y < height - 1, `${x}, ${y} in ${width} × ${height}`);
  }
});
