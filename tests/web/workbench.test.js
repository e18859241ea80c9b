import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle, setTimeout as sleep } from 'node:timers/promises';
import { cellPose, gridPlace } from '../../web/draw/geometry.js';
import { Asker } from '../../web/workbench/asker.js';
import { paintStroke } from '../../web/workbench/brush.js';
import { suggestEnds } from '../../web/workbench/ends.js';

function watchedAsker() {
  const [sent, replies] = [[], []];
  const send = (question, signal) => new Promise((resolve, reject) => {
    sent.push({ question, signal, resolve });
    signal.addEventListener('abort', reject);
  });
  return { sent, replies, asker: new Asker(send, (question, { answer }) => replies.push([question, answer])) };
}

test('one request is in flight, and of those that wait only the newest is sent', async () => {
  const { asker, sent, replies } = watchedAsker();
  for (const question of 'abc') asker.ask(question);
  assert.equal(sent.length, 1);
  for (const index of [0, 1]) {
    sent[index].resolve(index);
    await settle();
  }
  assert.deepEqual(replies, [['a', 0], ['c', 1]]);
  assert.equal(asker.busy, false);
});

test('a slow request is given up once it is stale, and not before', async () => {
  const { asker, sent, replies } = watchedAsker();
  asker.ask('a');
  await sleep(300);
  assert.equal(sent[0].signal.aborted, false);
  asker.ask('b');
  await settle();
  asker.ask('c');
  await sleep(300);
  assert.deepEqual(sent.map(({ question, signal }) => [question, signal.aborted]), [['a', true], ['b', true], ['c', false]]);
  asker.cancel();
  await settle();
  assert.deepEqual(replies, []);
});

test('a stroke marks every cell that it crosses, in a turned grid too, and stops at the edge', () => {
  const grid = { cell_size: 2, rows: ['.....', '..?..', '.....'], origin: [1e10, -5, 2] };
  const stroke = (world, from, to, erase) => paintStroke(world, { from: cellPose(grid, from), to: cellPose(grid, to), scale: 20, erase });
  const painted = stroke(grid, [1, 1], [9, 1], false);
  assert.deepEqual(painted.rows, ['.....', '.####', '.....']);
  assert.deepEqual(stroke(painted, [3, -2], [3, 2], true).rows, ['.....', '.##.#', '.....']);
  assert.equal(stroke(grid, [-3, 0], [4, 0], true), grid);
});

test('among polygons the brush adds a square once, and erases what it is inside of', () => {
  const notch = [[0, 0], [9, 0], [9, 9], [5, 2], [0, 9]];
  const world = { bounds: [0, 0, 40, 40], polygons: [notch] };
  const dab = (on, point, erase) => paintStroke(on, { from: point, to: point, scale: 10, erase });
  const painted = dab(world, [20.2, 30.7], false);
  assert.deepEqual(painted.polygons[1], [[20, 30], [21, 30], [21, 31], [20, 31]]);
  assert.equal(dab(painted, [20.9, 30.1], false), painted);
  assert.equal(dab(world, [5, 6], true), world);
  assert.deepEqual(dab(world, [1, 6], true).polygons, []);
});

test('a map without problems gets a start and a goal at the ends of its roomiest part', () => {
  const grid = { cell_size: 0.5, rows: ['###########?', ...Array(5).fill('.#.........?'), '###########?'] };
  const cells = Object.values(suggestEnds(grid, 0.25)).map((pose) => gridPlace(grid, pose).map(Math.floor));
  assert.deepEqual(cells.map(([column]) => column).sort(), [3, 9]);
  assert.ok(cells.every(([, row]) => row >= 2 && row <= 4));
  assert.ok(suggestEnds({ cell_size: 1, rows: ['#'] }, 1).start.every(Number.isFinite));
});
