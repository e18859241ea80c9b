// Plans and checks for a planar arm, against the sampled geometry of tests/support/arm.js.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { armClearance, armPathClearance, armPathLength, assertArmPathIsSound } from '../support/arm.js';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { NEEDS_SHARED, assertNear, check, plan, readLines, sharedPath } from '../support/plans.js';

const daemon = sharedDaemon();
const EMPTY = { bounds: [0, 0, 10, 10], polygons: [] };
const armOf = (links, more) => ({ type: 'arm', base: [5, 5], links, width: 0.1, ...more });

function seededRandom(seed) {
  let state = seed;
  return (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
}

/** An arm of 4.5 m among small triangles that leave its base free. */
function randomScene(random, joints) {
  const polygons = Array.from({ length: 5 }, () => {
    const [distance, angle] = [random(2, 4.8), random(-Math.PI, Math.PI)];
    return [0, 2, 4].map((corner) => [5 + distance * Math.cos(angle) + random(0.1, 0.4) * Math.cos(corner), 5 + distance * Math.sin(angle) + random(0.1, 0.4) * Math.sin(corner)]);
  });
  return { world: { ...EMPTY, polygons }, vehicle: armOf(Array(joints).fill(4.5 / joints), { width: random(0.02, 0.15) }) };
}

function freeState(random, scene, bend) {
  for (;;) {
    const state = scene.vehicle.links.map((_, i) => (i ? random(-bend, bend) : random(-Math.PI, Math.PI)));
    if (armClearance(scene, state) > 0.01) return state;
  }
}

test('the referee agrees with small steps on random motions', async () => {
  const random = seededRandom(1), verdicts = { true: 0, false: 0 }, step = 0.01;
  for (let i = 0; i < 160; i++) {
    const scene = randomScene(random, [1, 2, 3, 4, 7, 7, 12, 20][i % 8]);
    const from = freeState(random, scene, 2.2), size = 1.5 / Math.sqrt(from.length);
    const path = [from, from.map((angle) => angle + random(-size, size))];
    const sampled = armPathClearance(scene, path, step), verdict = await check(daemon, { ...scene, path });
    verdicts[verdict.valid]++;
    if (verdict.valid) assert.ok(sampled > -2e-6 && Math.abs(verdict.least_clearance - sampled) < 0.02, `motion ${i}`);
    else assert.ok(sampled < step && Math.abs(armClearance(scene, verdict.fault.pose)) < 1e-4, `motion ${i}`);
  }
  assert.ok(verdicts.true > 30 && verdicts.false > 30, JSON.stringify(verdicts));
});

test('no obstacle is too thin to be found', async () => {
  const vehicle = armOf([4], { width: 0.001 }), path = [[-1], [1.3]];
  const needleFrom = (x) => ({ ...EMPTY, polygons: [[[x, 5], [9.9, 4.99999], [9.9, 5.00001]]] });
  assert.equal((await check(daemon, { world: needleFrom(9.0006), vehicle, path })).fault, null);
  const { fault } = await check(daemon, { world: needleFrom(9.0004), vehicle, path });
  assert.deepEqual([fault.kind, fault.link, fault.obstacle], ['collision', 0, { kind: 'polygon', polygon: 0 }]);
  assertNear(fault.pose, [0], 1e-3);
});

test('links that are not neighbours may not overlap', async () => {
  const { fault } = await check(daemon, { world: EMPTY, vehicle: armOf([2, 0.5, 2]), path: [[0, 0, 0], [0, 2, 2]] });
  assert.deepEqual([fault.kind, fault.link, fault.obstacle], ['collision', 2, { kind: 'link', link: 0 }]);
  assert.equal((await check(daemon, { world: EMPTY, vehicle: armOf([2, 2]), path: [[0, 0], [0, 3.14]] })).fault, null);
});

test('a joint goes the short way round, unless it has limits', async () => {
  const request = { world: EMPTY, vehicle: armOf([2]), start: [3], goal: [-3] }, limited = { ...request, vehicle: armOf([2], { limits: [[-3.1, 3.1]] }) };
  assertNear((await plan(daemon, request)).length, 2 * Math.PI - 6);
  assertNear((await plan(daemon, limited)).length, 6);
  const { fault } = await check(daemon, { ...limited, path: [[3], [3.2], [-3]] });
  assert.deepEqual([fault.kind, fault.joint, fault.step], ['joint_limit', 0, 1]);
  assertNear(fault.size, 0.1);
  const { status, reason } = await plan(daemon, { ...limited, goal: [3.12] });
  assert.deepEqual([status, /joint 0/.test(reason)], ['invalid_goal', true]);
});

test('plans for up to 20 links are sound, with and without limits', async () => {
  const random = seededRandom(2);
  for (const [i, joints] of [3, 4, 7, 7, 12, 20].entries()) {
    const scene = randomScene(random, joints);
    if (i % 2) scene.vehicle.limits = scene.vehicle.links.map((_, joint) => (joint ? [-2.5, 2.5] : null));
    const request = { ...scene, start: freeState(random, scene, 1), goal: freeState(random, scene, 1) };
    const { planner, status, path, length } = await plan(daemon, request);
    assert.deepEqual([planner, status], ['rrt_connect', 'solved']);
    assertArmPathIsSound(request, path);
    assertNear(length, armPathLength(request.vehicle, path));
    assert.equal((await check(daemon, { ...request, path })).fault, null);
  }
});

test('an arm plans round the cells of a grid, in degrees too', async () => {
  const rows = Array.from({ length: 10 }, (_, row) => (row === 1 || row === 8 ? '....##....' : '..........'));
  const request = { world: { cell_size: 1, rows }, vehicle: armOf([2, 2]), start: [0, 0], goal: [170, 0], frame: { angles: 'degrees' } };
  const path = (await plan(daemon, request)).path.map((state) => state.map((degrees) => (degrees * Math.PI) / 180));
  const polygons = [1, 8].map((y) => [[4, y], [6, y], [6, y + 1], [4, y + 1]]);
  assertArmPathIsSound({ ...request, world: { ...EMPTY, polygons }, goal: [(170 * Math.PI) / 180, 0] }, path);
});

test('the sample problems are solved', NEEDS_SHARED, async () => {
  for (const [line, { request }] of readLines(sharedPath('problems/arm.jsonl')).entries()) {
    const { status, path } = await plan(daemon, request);
    assert.equal(status, 'solved', `line ${line + 1}`);
    if (line % 5 === 0) assertArmPathIsSound(request, path);
  }
});

test('a path file has a column for each joint', async () => {
  const request = { world: EMPTY, vehicle: armOf([1, 1, 1, 1, 0.5]) }, path = [[0, 0.5, 0, 0, 0], [-2, 0.1, 0, 1, 0]];
  for (const path_text of ['\uFEFFq1;q2;q3;q4;q5\r\n0;0.5;0;0;0\r\n\r\n-2;1e-1;0;1;0\r\n', '[[ 0.   0.5 0. 0. 0.]\n [-2.  0.1 0.\n  1. 0.]]',
    '[(0, np.float64(0.5), 0, 0, 0), (-2, 0.1, 0, 1, 0)]', JSON.stringify({ start: path[0], path, length: 2 }, null, 1)]) {
    const { read, trace } = await check(daemon, { ...request, path_text, options: { trace: true } });
    assert.deepEqual([trace.path, read.poses, read.columns.length], [path, 2, 5], path_text);
    assert.deepEqual((await daemon.post('/v1/paths?joints=5', path_text)).body.path, path);
  }
  assertProblem(await daemon.post('/v1/checks', { ...request, path_text: '0 1 2\n0 1 2' }), 422, /2 × 3 numbers, but the arm has 5 joints/, '/path_text');
  assertProblem(await daemon.post('/v1/checks', { ...request, path_text: '0 0 0 0 0\n0 nan 0 0 0' }), 422, /line 2/, '/path_text');
});

test('a bad request says what would be right', async () => {
  const request = { world: EMPTY, vehicle: armOf([2, 1]), start: [0, 0], goal: [1, 1] };
  for (const [change, words, pointer] of [
    [{ start: [0, 0, 0] }, /list of 2 joint angles.*not of 3/, '/start'],
    [{ vehicle: armOf(Array(21).fill(0.1)) }, /1 to 20/, '/vehicle/links'],
    [{ vehicle: armOf([2, 0]) }, /link 1/, '/vehicle/links/1'],
    [{ vehicle: armOf([2, 1], { limits: [[0, 1]] }) }, /as many items/, '/vehicle/limits'],
    [{ vehicle: armOf([2, 1], { limits: [null, [1, 0]] }) }, /low at most high/, '/vehicle/limits/1'],
    [{ planner: 'hybrid_astar' }, /rrt_connect/, '/planner'],
    [{ vehicle: 'arm' }, /the whole arm, such as/, '/vehicle'],
    [{ vehicle: { preset: 'arm' } }, /the whole arm, such as/, '/vehicle'],
    [{ vehicle: 7 }, /"vehicle" must be .*not 7/, '/vehicle'],
    [{ vehicle: [] }, /"vehicle" must be .*not this array/, '/vehicle'],
    [{ vehicle: null, planner: 'visibility_graph' }, /such as "point"/, '/vehicle'],
    [{ options: { lazy: true } }, /"lazy" for "rrt_connect".*that has it: prm\.$/, '/options/lazy'],
  ]) assertProblem(await daemon.post('/v1/plans', { ...request, ...change }), 422, words, pointer);
  assertProblem(await daemon.post('/v1/checks', { ...request, path: [[0, 0], [1]] }), 422, /list of 2 joint angles/, '/path/1');
});
