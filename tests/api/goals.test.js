// Goals of any heading, arriving within tolerance, and waypoints, with every planner and robot.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { PADDOCK } from '../support/daemon.js';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { assertNear, check, drive, OPEN, plan, withoutTimings } from '../support/plans.js';

const daemon = sharedDaemon();
const box = (left, low, right, high) => [[left, low], [right, low], [right, high], [left, high]];
const BLOCK = { bounds: [0, 0, 60, 40], polygons: [box(28, 0, 32, 18)] };
const GRID = { cell_size: 1, rows: ['........', '.####...', '....#...', '....#...', '........'] };
const ARM = { type: 'arm', base: [0, 0], links: [2, 1.5, 1], width: 0.1 };
const ARM_WORLD = { bounds: [-6, -6, 6, 6], polygons: [box(2.5, 2, 3.5, 3)] };

const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const reversed = ({ segments }) => sum(segments.map(({ length = 0 }) => Math.max(-length, 0)));
const turned = ({ segments }) => sum(segments.map(({ length = 0, curvature = 0, turn = 0 }) => Math.abs(length * curvature + turn)));

async function solve(request) {
  const answer = await plan(daemon, request);
  assert.equal(answer.status, 'solved', `${answer.reason}: ${JSON.stringify(request)}`);
  for (const form of ['segments', 'path', 'cells'].filter((name) => answer[name])) {
    const verdict = await check(daemon, { ...request, [form]: answer[form] });
    assert.equal(verdict.fault, null, `${form} of ${JSON.stringify(request)}`);
  }
  return answer;
}

/** Looks for the goals among the poses of the path, in order. */
function assertPasses(path, goals, tolerance) {
  let at = 0;
  for (const goal of goals) {
    const reaches = (pose) => goal.every((number, i) => Math.abs(i < 2 ? pose[i] - number : wrap(pose[i] - number)) <= tolerance);
    while (at < path.length && !reaches(path[at])) at++;
    assert.ok(at < path.length, `${goal} is not passed`);
  }
}

test('every planner leads every robot through waypoints of both kinds', async () => {
  const { body: { planners } } = await daemon.get('/v1/planners');
  for (const { name, robots } of planners) {
    for (const robot of robots) {
      const headed = !['cells', 'point'].includes(robot), isExact = name !== 'kinodynamic_rrt';
      const request = robot === 'cells' ? { world: GRID, start: [0.5, 0.5], waypoints: [[7.5, 4.5], [2.5, 2.5], [2.5, 2.5]], goal: [6.5, 0.5] }
        : robot === 'arm' ? { world: ARM_WORLD, vehicle: ARM, start: [0, 0, 0], waypoints: [[1.6, 0, 0], [-1, 1, 0]], goal: [3, 0, 1] }
          : { world: BLOCK, vehicle: robot, start: [12, 8, 1.5], waypoints: [[18, 24], headed ? [38, 28, 0] : [38, 28]], goal: [48, 10] };
      if (name.endsWith('rrt_star')) request.options = { max_expansions: 900 };
      const answer = await solve({ ...request, planner: name });
      if (isExact) assertPasses(answer.path, [...request.waypoints, request.goal], 1e-5);
      if (robot === 'arm') continue;
      assertNear(drive(answer.start, answer.segments).slice(0, 2), request.goal, isExact ? 1e-6 : 0.25);
      assertNear(sum(answer.segments.map(({ length = 0 }) => Math.abs(length))), answer.length, 1e-8);
    }
  }
});

test('a goal of any heading is reached by the shortest curve: an arc, and then a straight line', async () => {
  const radius = 4, vehicle = { preset: 'car', turning_radius: radius, reverse: false };
  for (const [arc, line] of [[0, 10], [0.3, 7], [1.4, 12], [2.5, 9], [-0.9, 15], [-2, 3]]) {
    const start = [1, -2, 0.7];
    const [x, y, heading] = drive(start, [{ length: Math.abs(arc) * radius, curvature: Math.sign(arc) / radius }, { length: line }]);
    const answer = await solve({ world: OPEN, vehicle, start, goal: [x, y] });
    assertNear([answer.length, ...answer.goal], [Math.abs(arc) * radius + line, x, y, heading], 1e-4);
  }
});

test('the heading suits the way round the obstacles, and a slot that has room for only two', async () => {
  // The corridor opens away from the start, so the straight line suggests the wrong heading.
  const world = { bounds: [0, 0, 80, 40], polygons: [box(20, 16, 55, 18), box(20, 21, 55, 23), box(19, 16, 20, 23)] };
  for (const vehicle of ['car', { preset: 'car', reverse: false }]) {
    for (const planner of ['hybrid_astar', 'rrt_connect']) {
      const answer = await solve({ world, vehicle, planner, start: [5, 8, 0], goal: [28, 19.5] });
      if (planner === 'hybrid_astar') assert.ok(reversed(answer) < 8, `it reverses ${reversed(answer)} m`);
    }
  }
});

test('with the centre as reference, it is the centre that reaches a point of any heading', async () => {
  const request = { world: OPEN, vehicle: 'car', frame: { reference: 'centre', angles: 'degrees' }, start: [0, 0, 90], waypoints: [[10, 12]], goal: [20, -5] };
  const { path } = await solve({ ...request, tolerance: { position: 0.001 } });
  assertPasses(path, [[10, 12], [20, -5]], 1e-5);
});

test('a waypoint of any heading costs no needless turn', async () => {
  const line = { world: OPEN, start: [-20, -10, Math.atan2(1, 2)], waypoints: [[-8, -4], [2, 1], [12, 6]], goal: [20, 10] };
  for (const vehicle of ['point', 'diff_drive', 'car', 'trailer']) {
    const answer = await solve({ ...line, vehicle });
    assertNear([answer.length, turned(answer)], [Math.hypot(40, 20), 0], 1e-5);
  }
  const corners = { world: OPEN, start: [0, 0, Math.PI], waypoints: [[-10, 0], [-10, -10]], goal: [-20, -10] };
  assertNear(turned(await solve({ ...corners, vehicle: 'point', planner: 'visibility_graph' })), Math.PI);
  assert.ok(turned(await solve({ ...corners, vehicle: 'diff_drive' })) < Math.PI + 0.05);
});

test('a turn to a waypoint\'s heading is kept, although the next turn undoes it', async () => {
  const answer = await solve({ world: OPEN, vehicle: 'diff_drive', start: [0, 0, 0], waypoints: [[0, 0, 2]], goal: [0, 0, 0] });
  assertNear(turned(answer), 4);
});

test('within tolerance, the path stops at the edge of the goal, even if its middle is blocked', async () => {
  const options = { arrive: 'within_tolerance' }, tolerance = { position: 1 };
  for (const [vehicle, planner] of [['car', 'hybrid_astar'], ['trailer', 'hybrid_astar'], ['diff_drive', 'rrt_connect'], ['car', 'prm'], ['point', 'visibility_graph']]) {
    assertNear((await solve({ world: OPEN, vehicle, planner, start: [0, 0, 0], goal: [10, 0, 0], tolerance, options })).length, 9, 1e-3);
    assert.equal((await solve({ world: OPEN, vehicle, planner, start: [0, 0, 0], goal: [0, 0.5, 0.1], tolerance: { position: 1, trailer_heading: 0.2 }, options })).length, 0);
  }
  const blocked = { world: BLOCK, vehicle: { type: 'car', length: 4, width: 2, rear_overhang: 1, turning_radius: 5 }, start: [10, 8, 0], goal: [25.9, 8, 0], tolerance };
  assert.equal((await plan(daemon, blocked)).status, 'invalid_goal');
  assertNear((await solve({ ...blocked, options })).length, 14.9, 0.01);
  const deep = await plan(daemon, { ...blocked, goal: [29, 8, 0], options });
  assert.match(`${deep.status}: ${deep.reason}`, /^invalid_goal: .*polygon 0.*within the tolerance/);

  const arm = { world: ARM_WORLD, vehicle: ARM, start: [-1, 0, 0], goal: [0.55, 0, 0], tolerance: { heading: 0.2 } };
  assert.equal((await plan(daemon, arm)).status, 'invalid_goal');
  assert.ok((await solve({ ...arm, options })).length < 1.45);
});

test('a trailer carries its hitch angle from leg to leg', async () => {
  for (const waypoints of [[[10, 10], [-5, 18], [-15, 0]], [[12, 8, 1.5], [0, 20, 3, 2.7]], [[-12, 0, 0], [-12, 10]]]) {
    const { path } = await solve({ world: OPEN, vehicle: 'trailer', start: [0, 0, 0], waypoints, goal: [5, -15, 0] });
    assertPasses(path, waypoints.map((pose) => pose.slice(0, 3)), 1e-5);
  }
});

test('a failure names its waypoint', async () => {
  const world = { bounds: [0, 0, 60, 40], polygons: [box(28, 0, 32, 18), box(45, 0, 46, 40)] };
  const request = { world, vehicle: 'car', start: [8, 8, 0], goal: [10, 30, 0] };
  for (const [waypoint, status, proved] of [[[30, 8, 0], 'invalid_goal'], [[30, 8], 'invalid_goal'], [[52, 20, 0], 'no_path', true], [[52, 20], 'no_path', true]]) {
    const answer = await plan(daemon, { ...request, waypoints: [[18, 20, 0], waypoint] });
    assert.deepEqual([answer.status, answer.waypoint], [status, 1]);
    assert.match(answer.reason, /waypoint 1\b/);
    if (proved !== undefined) assert.equal(answer.proved, proved);
  }
  const last = await plan(daemon, { ...request, waypoints: [[18, 20]], goal: [52, 20, 0] });
  assert.deepEqual([last.status, last.waypoint], ['no_path', undefined]);
});

test('the legs share one budget, and a planner that improves its path gets to the end first', async () => {
  const route = { world: GRID, start: [0.5, 0.5], waypoints: [[7.5, 4.5], [2.5, 2.5]], goal: [6.5, 0.5] };
  const { stats, cost } = await solve(route);
  const stops = [route.start, ...route.waypoints, route.goal];
  const legs = await Promise.all(stops.slice(1).map((goal, i) => plan(daemon, { world: GRID, start: stops[i], goal })));
  assertNear([stats.expansions, cost], [sum(legs.map((leg) => leg.stats.expansions)), sum(legs.map((leg) => leg.cost))]);
  await solve({ ...route, options: { max_expansions: stats.expansions } });
  assert.equal((await plan(daemon, { ...route, options: { max_expansions: stats.expansions - 1 } })).limit, 'expansions');

  const request = { world: BLOCK, vehicle: 'point', planner: 'rrt_star', start: [10, 8], waypoints: [[50, 8], [10, 4]], goal: [50, 4], options: { max_expansions: 1500, trace: true } };
  const answer = await solve(request);
  assert.ok(answer.stats.expansions <= 1500);
  assertNear(answer.progress.at(-1).cost, answer.trace.raw_length);
  assert.ok(answer.progress[0].cost > answer.progress.at(-1).cost);
  assert.deepEqual(withoutTimings(await plan(daemon, request)), withoutTimings(answer));
});

test('a check wants each waypoint, in order, anywhere along the motion', async () => {
  const request = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [20, 0] };
  for (const way of [{ segments: [{ length: 20 }] }, { path: [[0, 0, 0], [20, 0, 0]] }]) {
    const fault = async (waypoints) => (await check(daemon, { ...request, ...way, waypoints })).fault;
    assert.equal(await fault([[0, 0], [5, 0.24], [12, 0, 0.2], [20.2, 0]]), null);
    for (const [waypoints, index, size, distance] of [[[[5, 0.26]], 0, 0.26, 5], [[[12, 0], [5, 0]], 1, 6.75, 11.75], [[[1, 0], [7, 0, 0.5]], 1, 0.5, 7]]) {
      const found = await fault(waypoints);
      assert.deepEqual([found.kind, found.waypoint], ['waypoint_missed', index]);
      assertNear([found.size, found.distance], [size, distance]);
      assert.match(found.detail, new RegExp(`waypoint ${index}`));
    }
  }
  assert.equal((await check(daemon, { ...request, goal: [20, 1], segments: [{ length: 20 }] })).fault.kind, 'goal_missed');

  const cells = await check(daemon, { world: GRID, cells: [[0, 0], [1, 0], [2, 0]], waypoints: [{ cell: [1, 0] }, { cell: [0, 1] }] });
  assert.deepEqual([cells.fault.kind, cells.fault.waypoint, cells.optimal_cost], ['waypoint_missed', 1, 6]);
  const arm = { world: ARM_WORLD, vehicle: ARM, path: [[3, 0, 0], [-3, 0, 1]] };
  assert.equal((await check(daemon, { ...arm, waypoints: [[Math.PI, 0, 0.5]] })).fault, null);
  assert.equal((await check(daemon, { ...arm, waypoints: [[Math.PI, 0, 0.6]] })).fault.kind, 'waypoint_missed');
});

test('a grid plan through the corners of cells passes its own check', async () => {
  await solve({ world: GRID, start: [0, 0], waypoints: [[7, 4]], goal: [6, 0] });
});

test('the waypoints of a request are not taken for a path file', async () => {
  const request = { vehicle: 'car', start: [0, 0, 0], waypoints: [[5, 3]], goal: [20, 0] };
  assert.equal((await daemon.post('/v1/paths', { ...request, world: OPEN })).status, 422);
  const { stdout } = spawnSync(PADDOCK, ['check', JSON.stringify(request), JSON.stringify({ world: OPEN, segments: [{ length: 20 }] })], { encoding: 'utf8' });
  assert.equal(JSON.parse(stdout).fault.kind, 'waypoint_missed');
});

test('what cannot be obeyed is refused with what would be right', async () => {
  const car = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [9, 0] }, cells = { world: GRID, start: [0.5, 0.5], goal: [6.5, 0.5] };
  const refuses = async (request, words, pointer) => assertProblem(await daemon.post('/v1/plans', request), 422, words, pointer);
  await refuses({ ...car, waypoints: Array(101).fill([3, 0]) }, /100/, '/waypoints');
  await refuses({ ...car, waypoints: [3, 0] }, /list of its own/, '/waypoints/0');
  await refuses({ ...car, waypoints: [[3, 0], [1]] }, /x, y/, '/waypoints/1');
  await refuses({ ...car, waypoints: [{ cell: [1, 1] }] }, /no cells/, '/waypoints/0');
  await refuses({ ...car, start: [0, 0] }, /heading/, '/start');
  await refuses({ ...car, options: { arrive: 'nearly' } }, /within_tolerance/, '/options/arrive');
  await refuses({ ...cells, options: { arrive: 'within_tolerance' } }, /"vehicle"/, '/options/arrive');
  await refuses({ ...cells, planner: 'dstar_lite', waypoints: [[7.5, 4.5]], options: { sight: 2 } }, /"sight"/, '/waypoints');
  await refuses({ world: ARM_WORLD, vehicle: ARM, start: [0, 0, 0], goal: [1, 0, 0], waypoints: [[1, 1]] }, /3 joint angles/, '/waypoints/0');
  await solve({ ...car, waypoints: Array.from({ length: 100 }, (_, i) => [12 * Math.sin(i / 4), 12 - 12 * Math.cos(i / 4)]) });
});
