// Right paths are moved into random frames and roundings. HINT_CASES and HINT_SEED make a longer or another run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { ask, check, plan } from '../support/plans.js';

const daemon = sharedDaemon();
const CASES = Number(process.env.HINT_CASES ?? 100);
const CASES_PER_PATH = 10;

let state = Number(process.env.HINT_SEED ?? 1);
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const between = (low, high) => low + (high - low) * random();
const chance = (share) => random() < share;
const pick = (...items) => items[Math.floor(random() * items.length)];
const rotated = ([x, y], angle) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
const inMap = ([left, bottom, yaw], point) => rotated(point, yaw).map((number, i) => number + [left, bottom][i]);

// Each scene is a request, the pose of its world's lower-left corner, and its height.
const lot = () => ({ request: { world: { generator: 'valet', seed: Math.floor(between(1, 1000)) } }, origin: [0, 0, 0], height: 36 });

const endsIn = (origin) => ({
  start: [...inMap(origin, [between(9, 11), between(9, 21)]), origin[2] + between(-1, 1)],
  goal: [...inMap(origin, [between(39, 41), between(9, 21)]), origin[2] + between(-3, 3)],
});

function yard() {
  const origin = pick([0, 0, 0], [-25, -15, 0], [100, -7.5, 0]);
  const box = ([x, y]) => [[x, y], [x + 2, y], [x + 2, y + 3], [x, y + 3]].map((corner) => inMap(origin, corner));
  const polygons = [0, 1].map(() => box([between(20, 28), between(2, 25)]));
  return { request: { world: { bounds: [origin[0], origin[1], origin[0] + 50, origin[1] + 30], polygons }, ...endsIn(origin) }, origin, height: 30 };
}

function grid() {
  const [origin, size] = [pick([0, 0, 0], [-10, -10, 0], [3, 4, 0.5]), pick(0.5, 1, 2)];
  const top = between(2, 20);
  const cell = (x, y) => (x >= 24 && x < 26 && y >= top && y < top + 8 ? '#' : '.');
  const rows = Array.from({ length: 30 / size }, (_, row) => Array.from({ length: 50 / size }, (_, column) => cell(column * size, row * size)).join(''));
  return { request: { world: { cell_size: size, rows, origin }, ...endsIn(origin) }, origin, height: 30 };
}

async function solved(makeScene, vehicles) {
  for (;;) {
    const scene = makeScene();
    const request = { ...scene.request, vehicle: pick(...vehicles) };
    const answer = await plan(daemon, { ...request, ...(request.vehicle && { options: { step: pick(0.1, 0.25, 0.5) } }) });
    if (answer.status !== 'solved') continue;
    const { length = 0, rear_overhang = length / 2 } = answer.vehicle ?? {};
    return { ...scene, request, answer, centre: length / 2 - rear_overhang };
  }
}

/** A frame as the API takes it, and the functions that round a length and an angle in it. */
function randomFrame() {
  const pixels = chance(0.5) && pick(10, 12, 15, 18, 20, 22, 24, 25, 30, 35, 45, 50, 60, 100, 800 / 36, 1 / 0.03);
  const scale = pixels ? 1 / pixels : pick(1, 1, 1, 1, 0.001, 0.3048);
  const [down, degrees] = [chance(0.5), chance(0.5)];
  const frame = { y: down ? 'down' : 'up', angles: degrees ? 'degrees' : 'radians', scale, reference: chance(0.3) ? 'centre' : 'rear_axle',
    origin: chance(0.5) ? 'corner' : 'map', order: chance(0.15) ? 'yx' : 'xy', ...(chance(0.3) && { headings: down ? 'anticlockwise' : 'clockwise' }) };
  const decimals = (count) => (number) => Number(number.toFixed(count));
  const both = pick(decimals(2), decimals(2), decimals(3), decimals(4), Math.fround, (number) => Number(number.toPrecision(6)), (number) => number);
  return { frame, length: pixels && chance(0.4) ? Math.round : both, angle: degrees && chance(0.3) ? decimals(1) : both };
}

function written({ answer, origin, height, centre }, { frame, length, angle }) {
  const base = frame.origin === 'corner' ? [0, 0, 0] : origin;
  const [down, ahead] = [frame.y === 'down', frame.reference === 'centre' ? centre : 0];
  return answer.path.map(([x, y, ...headings]) => {
    const [across, up] = rotated([x + ahead * Math.cos(headings[0]) - origin[0], y + ahead * Math.sin(headings[0]) - origin[1]], -origin[2]);
    const position = inMap(base, [across, down ? height - up : up]).map((metres) => length(metres / frame.scale));
    const turned = headings.map((heading) => ((heading - origin[2]) * (down ? -1 : 1) + base[2]) * (frame.headings ? -1 : 1));
    return [...(frame.order === 'yx' ? position.reverse() : position), ...turned.map((radians) => angle(frame.angles === 'degrees' ? (radians * 180) / Math.PI : radians))];
  });
}

/** How far rounding moves a pose, in metres. */
function roundingDistance(scene, pose, writing) {
  const [[x, y]] = written({ ...scene, answer: { path: [pose] } }, writing);
  const [[exactX, exactY]] = written({ ...scene, answer: { path: [pose] } }, { ...writing, length: (number) => number });
  return Math.hypot(x - exactX, y - exactY) * writing.frame.scale;
}

function writtenAsCells({ answer }, rowCount) {
  const [fromBottom, rowFirst] = [chance(0.5), chance(0.5)];
  return answer.cells.map(([column, row]) => [column, fromBottom ? rowCount - 1 - row : row]).map((cell) => (rowFirst ? cell.reverse() : cell));
}

/** The verdict after the fix, if there is one. The fix must do what its hint says. */
async function afterFix(request, verdict) {
  if (!verdict.fix) return verdict;
  const fixed = await check(daemon, { ...request, ...verdict.fix });
  assert.equal(fixed.valid, /it passes/.test(verdict.hint), verdict.hint);
  if (!fixed.valid) assert.match(verdict.hint, new RegExp(`first fault is a ${fixed.fault.kind}\\.`));
  assert.equal(fixed.fix, undefined, `${verdict.hint} Then: ${fixed.hint}`);
  if (request.path_frame) assert.deepEqual(Object.keys(verdict.fix), ['path_frame']);
  return fixed;
}

test('a right path in any frame and rounding passes, at once or after the one fix', async (t) => {
  const failures = [];
  let fixes = 0;
  for (let done = 0; done < CASES; done += CASES_PER_PATH) {
    const scene = await solved(pick(lot, yard, grid), ['car', 'car', 'trailer', 'diff_drive', 'point', undefined]);
    const stored = scene.request.world.generator ? scene.request.world : (await ask(daemon, '/v1/worlds', scene.request.world, 201)).id;
    for (let i = 0; i < CASES_PER_PATH; i++) {
      const writing = randomFrame();
      const asCells = scene.answer.cells && chance(0.6);
      const path = asCells ? writtenAsCells(scene, Math.ceil(scene.height / scene.answer.cell_size)) : written(scene, writing);
      const request = { ...scene.request, world: stored, path, ...(chance(0.5) && { path_frame: {} }) };
      const verdict = await check(daemon, request);
      const fixed = await afterFix(request, verdict);
      fixes += Boolean(verdict.fix);
      if (fixed.valid) continue;
      const told = asCells ? 'cells' : `${(await check(daemon, { ...request, path_frame: writing.frame })).fault?.kind ?? 'valid'} in ${JSON.stringify(writing.frame)}`;
      failures.push(`${request.vehicle} ${path[1]}: ${fixed.fault.kind} with ${JSON.stringify(verdict.fix)}; ${told}`);
    }
  }
  t.diagnostic(`${CASES - failures.length} of ${CASES} pass, with ${fixes} fixes\n${failures.join('\n')}`);
  assert.ok(failures.length <= CASES / 100, failures.join('\n'));
  assert.ok(fixes > CASES / 2);
});

test('a path that runs 5 cm into an obstacle never passes, in any frame and rounding', async () => {
  for (let done = 0; done < CASES / 2; done += CASES_PER_PATH) {
    const scene = await solved(yard, ['car', 'trailer', 'diff_drive', 'point']);
    const { path: poses, vehicle } = scene.answer;
    for (let i = 0; i < CASES_PER_PATH; i++) {
      // A post that reaches 5 cm into the side of the body, at one of the poses.
      // Rounding moves that pose by up to 7 cm, so the post reaches that much further.
      const [side, pose, writing] = [pick(-1, 1), pick(...poses), randomFrame()];
      const inner = (vehicle.radius ?? vehicle.width / 2) - 0.05 - roundingDistance(scene, pose, writing);
      const post = [[-0.1, inner], [0.1, inner], [0.1, inner + 0.2], [-0.1, inner + 0.2]].map(([x, y]) => inMap(pose, [scene.centre + x, side * y]));
      const request = { ...scene.request, world: { ...scene.request.world, polygons: [post] }, path: written(scene, writing) };
      const told = await check(daemon, { ...request, path_frame: writing.frame });
      assert.equal(told.valid, false, `${scene.request.vehicle} ${request.path[1]} in ${JSON.stringify(writing.frame)}`);
      const verdict = await check(daemon, request);
      assert.equal(verdict.valid, false);
      await afterFix(request, verdict);
    }
  }
});
