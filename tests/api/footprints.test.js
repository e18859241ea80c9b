// Margins and footprints through the API. The geometry is tested against GEOS in test_footprints.c.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { ask, assertNear, check, OPEN, plan } from '../support/plans.js';

const daemon = sharedDaemon();
const box = (x0, y0, x1, y1) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
const BLOCK = { bounds: [0, 0, 50, 26], polygons: [box(23, 0, 27, 12)] };
const FORK = [[-1, -1], [1, -1], [1, -0.8], [-0.5, -0.8], [-0.5, 0.8], [1, 0.8], [1, 1], [-1, 1]];
const ARM = { type: 'arm', base: [5, 5], links: [2, 1.5], width: 0.2 };
const POST = { bounds: [0, 0, 10, 10], polygons: [box(4.5, 8.4, 5.5, 9)] };
const robot = (footprint) => ({ type: 'diff_drive', footprint });
const stay = (vehicle, world = OPEN) => ({ world, vehicle, start: [0, 0, 0], goal: [0, 0, 0] });

test('every planner keeps a margin with every robot that it serves, or refuses it', async () => {
  for (const { name, robots } of (await daemon.get('/v1/planners')).body.planners) {
    if (!robots.some((type) => ['point', 'arm'].includes(type))) {
      const request = { world: BLOCK, planner: name, start: [9, 4], goal: [40, 4], options: { margin: 0.3 } };
      assertProblem(await daemon.post('/v1/plans', request), 422, /Give a "vehicle"/, '/options/margin');
      continue;
    }
    for (const type of robots) {
      const problem = type === 'arm' ? { world: POST, vehicle: ARM, start: [0, 0], goal: [3, 0] } : { world: BLOCK, vehicle: type, start: [10, 4, 0], goal: [42, 4, 0] };
      const answer = await plan(daemon, { ...problem, planner: name, options: { margin: 0.3, max_expansions: name.endsWith('rrt_star') ? 500 : undefined } });
      assert.equal(answer.status, 'solved', `${name} ${type}`);
      const given = type === 'arm' ? { path: answer.path } : { segments: answer.segments };
      assert.ok((await check(daemon, { ...problem, ...given })).least_clearance >= 0.299999, `${name} ${type}`);
      assert.equal((await check(daemon, { ...problem, path: answer.path, options: { margin: 0.3 } })).fault, null, `${name} ${type}`);
    }
  }
});

test('a margin is a true distance, so it is round at a corner', async () => {
  // The two corners are 0.3 m apart in x and 0.4 m in y.
  const request = stay({ type: 'diff_drive', length: 2, width: 2 }, { ...OPEN, polygons: [box(1.3, 1.4, 3, 3)] });
  assert.equal((await plan(daemon, { ...request, options: { margin: 0.5 } })).status, 'solved');
  const { status, reason } = await plan(daemon, { ...request, options: { margin: 0.51 } });
  assert.deepEqual([status, reason.split(';')[0]], ['invalid_start', 'at the start, the body is 0.5 m from polygon 0, and the margin is 0.51 m']);
});

test('an end within the margin is named, with its figures', async () => {
  const reasons = [
    [{ world: BLOCK, vehicle: 'car', start: [10, 4, 0], goal: [47, 4, 0] }, 'invalid_goal', 'at the goal, the body is 0.2 m from the wall, and the margin is 0.3 m'],
    [{ world: BLOCK, vehicle: 'trailer', start: [7.5, 4, 0], goal: [42, 4, 0] }, 'invalid_start', 'at the start, the trailer is 0.25 m from the wall, and the margin is 0.3 m'],
    [{ world: BLOCK, vehicle: 'car', start: [22, 4, 0], goal: [42, 4, 0] }, 'invalid_start', 'at the start, the body overlaps polygon 0'],
    [{ world: POST, vehicle: { ...ARM, links: [2, 1.1] }, start: [0, 0], goal: [Math.PI / 2, 0] }, 'invalid_goal', 'at the goal, link 1 is 0.2 m from polygon 0, and the margin is 0.3 m'],
  ];
  for (const [request, ...expected] of reasons) {
    const { status, reason } = await plan(daemon, { ...request, options: { margin: 0.3 } });
    assert.deepEqual([status, reason.split(';')[0]], expected);
  }
});

test('a check gives the size of a broken margin', async () => {
  const car = { world: BLOCK, vehicle: 'car', start: [10, 13, 0], options: { margin: 0.3 } };
  const poses = Array.from({ length: 61 }, (_, i) => [10 + i / 2, 13, 0]);
  const arm = { world: POST, vehicle: { ...ARM, links: [2, 1.2] }, path: [[0, 0], [3, 0]], options: { margin: 0.3 } };
  for (const request of [{ ...car, segments: [{ length: 30 }] }, { ...car, path: poses }, arm]) {
    const { fault, criteria, least_clearance } = await check(daemon, request);
    assert.deepEqual([fault.kind, fault.obstacle, fault.limit], ['margin', { kind: 'polygon', polygon: 0 }, 0.3]);
    assertNear([fault.size, least_clearance, criteria.margin.worst, criteria.collision.worst], [0.1, 0.1, 0.2, 0]);
    assert.match(fault.detail, /nearer to polygon 0 than the margin of 0.3 m. The path's least clearance is 0.1 m/);
    assert.equal((await check(daemon, { ...request, options: { margin: 0.1 } })).fault, null);
  }
  const { fault } = await check(daemon, { ...car, segments: [{ length: 30 }] });
  assertNear(fault.distance, 23 - 12.8 - Math.sqrt(0.3 ** 2 - 0.1 ** 2));
  assert.match((await check(daemon, { ...car, start: [10, 4, 0], segments: [{ length: 30 }] })).fault.detail, /Later the path collides/);
});

test('the links of an arm may come nearer to each other than the margin', async () => {
  const request = { world: POST, vehicle: { ...ARM, links: [1, 0.3, 1] }, start: [0, 1.5, 1.5], goal: [1, 1.5, 1.6], options: { margin: 0.5 } };
  const { path } = await plan(daemon, request);
  const { fault, least_clearance } = await check(daemon, { ...request, path });
  assert.ok(fault === null && least_clearance < 0.1);
});

test('a fork drives up round a post, whichever way round it is written', async () => {
  const world = { ...OPEN, polygons: [box(4.9, -0.3, 5.5, 0.3)] };
  for (const footprint of [FORK, FORK.toReversed(), [...FORK, FORK[0]]]) {
    const request = { world, vehicle: robot(footprint), start: [0, 0, 0], goal: [5.2, 0, 0] };
    assertNear((await plan(daemon, request)).length, 5.2);
    const { fault } = await check(daemon, { ...request, segments: [{ length: 5.5 }] });
    assertNear([fault.distance, fault.size], [5.4, 0.1], 1e-3);
  }
});

test('a footprint passes a door that its pose does not', async () => {
  const world = { bounds: [0, 0, 20, 12], polygons: [box(10, 0, 10.5, 7), box(10, 8.4, 10.5, 12)] };
  const { status, length } = await plan(daemon, { world, vehicle: robot(box(-0.5, 2, 0.5, 3)), start: [3, 5.2, 0], goal: [17, 5.2, 1] });
  assert.equal(status, 'solved');
  assertNear(length, 14, 0.1);
});

test('a pose may lie beyond the wall while its footprint is inside', async () => {
  const request = { world: { bounds: [0, 0, 30, 4], polygons: [box(14, 0, 15, 2)] }, vehicle: { preset: 'car', footprint: box(-0.5, 5, 0.5, 5.6) }, start: [3, -4, 0], goal: [27, -4, 0] };
  for (const planner of ['hybrid_astar', 'rrt_connect', 'prm']) assert.equal((await plan(daemon, { ...request, planner })).status, 'solved', planner);
});

test('an answer and a stored world echo the shape', async () => {
  const shapes = [{ radius: 0.2 }, { radius: 0.5, rear_overhang: 0.1 }, { length: 1.2, width: 0.8, rear_overhang: 1 }, { footprint: FORK }];
  const ids = new Set();
  for (const preset of ['diff_drive', 'car', 'trailer']) {
    for (const shape of shapes) {
      const { vehicle } = await plan(daemon, stay({ preset, ...shape }));
      const { radius, length, width, rear_overhang, footprint } = vehicle;
      assert.deepEqual(JSON.parse(JSON.stringify({ radius, length, width, rear_overhang, footprint })), shape);
      assert.deepEqual((await plan(daemon, stay(vehicle))).vehicle, vehicle);
      const { id } = await ask(daemon, '/v1/worlds', { world: OPEN, problems: [{ vehicle, start: [0, 0, 0], goal: [1, 0, 0] }] }, 201);
      assert.deepEqual((await daemon.get(`/v1/worlds/${id}`)).body.problems[0].vehicle, vehicle);
      ids.add(id);
    }
  }
  assert.equal(ids.size, 12);
});

test('a bad footprint is refused with its cause', async () => {
  const circle = (count) => Array.from({ length: count }, (_, i) => [Math.cos((2 * Math.PI * i) / count), Math.sin((2 * Math.PI * i) / count)]);
  assert.equal((await plan(daemon, stay(robot([...circle(64), [1, 0]])))).status, 'solved');
  const refusals = [
    [robot(circle(65)), /at most 64 vertices, not 65/],
    [robot(circle(5000)), /at most 64 vertices, not 5000/],
    [robot([]), /at least 3 different vertices, not 0/],
    [robot([[0, 0], [1, 0], [1, 0], [0, 0]]), /at least 3 different vertices, not 2/],
    [robot([[0, 0], [1, 1], [2, 2]]), /no area/],
    [robot([[0, 0], [1, 0], [0.5, 0.0005]]), /no area/],
    [robot([[0, 0], [1, 1], [1, 0], [0, 1]]), /the side from \[0, 0\] to \[1, 1\] meets the one from \[1, 0\] to \[0, 1\]/],
    [robot([[0, 0], [2, 0], [1, 0], [1, 1]]), /crosses or touches itself/],
    [robot([[0, 0], [2, 0], [2, 2], [1, 0], [0, 2]]), /crosses or touches itself/],
    [robot([[0, 0], [1, 0], [1, 0.00001], [0, 1]]), /shorter than 0.1 mm/],
    [robot('[[0, 0], [1, 0], [0, 1]]'), /Leave out the quotes/],
    [robot([[0, 0], [1, 0], [1]]), /Each vertex/, '/footprint/2'],
    [robot([[0, 0], [1e308, 0], [0, 1]]), /from -1000 to 1000/, '/footprint/1'],
    [{ preset: 'point', footprint: FORK }, /use the type "diff_drive"/],
    [{ ...robot(FORK), width: 1 }, /Leave out either that or "width"/, '/width'],
    [{ preset: 'car', length: 4, radius: 5 }, /"turning_radius"/, '/radius'],
    [{ type: 'diff_drive', radius: 0.2, rear_overhang: 0.5 }, /at most the length, 0.4/, '/rear_overhang'],
  ];
  for (const [vehicle, detail, pointer = '/footprint'] of refusals) assertProblem(await daemon.post('/v1/plans', stay(vehicle)), 422, detail, `/vehicle${pointer}`);
});
