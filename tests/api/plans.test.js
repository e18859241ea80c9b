import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { ask, assertNear, check, drive, LOT, OPEN, plan, VEHICLES, withoutTimings } from '../support/plans.js';

const daemon = sharedDaemon();
const CAR = { world: LOT, vehicle: 'car' };
const POST = { bounds: [0, 0, 10, 6], polygons: [[[4, 0], [6, 0], [6, 4], [4, 4]]] };
const same = async (a, b) => assert.deepEqual(withoutTimings(await plan(daemon, a)), withoutTimings(await plan(daemon, b)));

for (const vehicle of VEHICLES) {
  test(`a ${vehicle}'s segments end on the goal, and they and their poses pass the referee`, async () => {
    const request = { world: LOT, vehicle, options: { step: 0.3 } };
    const { status, start, goal, segments, path, length, stats } = await plan(daemon, request);
    assert.equal(status, 'solved');
    const width = vehicle === 'point' ? 2 : 3;
    assertNear(drive(start, segments).slice(0, width), goal.slice(0, width), 1e-6);
    assertNear(length, segments.reduce((sum, segment) => sum + Math.abs(segment.length ?? 0), 0), 1e-9);
    assertNear(path[0], start);
    assert.ok(path.slice(1).every(([x, y], i) => Math.hypot(x - path[i][0], y - path[i][1]) <= 0.30001));
    assert.ok(Object.values(stats.collision_tests).reduce((a, b) => a + b) > 0);
    for (const given of [{ segments }, { path }]) assert.equal((await check(daemon, { ...request, ...given })).fault, null);
  });
}

test('a vehicle is the same however it is written', async () => {
  const dimensions = { type: 'car', length: 5.2, width: 1.8, rear_overhang: 2.4 };
  await same(CAR, { world: LOT, vehicle: { ...dimensions, turning_radius: 2.8 } });
  await same(CAR, { world: LOT, vehicle: { preset: 'car', speed: 5 } });
  const steered = await plan(daemon, { world: LOT, vehicle: { ...dimensions, wheelbase: 2.8, max_steer: Math.PI / 6 } });
  assertNear(steered.vehicle.turning_radius, 2.8 * Math.sqrt(3), 1e-12);
  const rig = { world: LOT, vehicle: { preset: 'trailer', trailer: { hitch_offset: 0.5, hitch_to_axle: 4 } } };
  await same(rig, { world: LOT, vehicle: (await plan(daemon, rig)).vehicle });
});

test('a world is the same generated, written out, as numbers and by its id', async () => {
  const { id, world, problems: [problem] } = await ask(daemon, '/v1/worlds', { ...LOT, slot: 'tight' }, 201);
  const rows = world.rows.map((row) => [...row].map((cell) => Number(cell === '#')));
  assert.deepEqual(problem.goal, [26.8, 1.5, 0]);
  for (const other of [world, { ...world, rows }, id, id]) await same({ ...CAR, slot: 'tight' }, { ...problem, world: other });
});

test('a grid that lies far away and turned gives the same segments', async () => {
  const { world, problems: [{ start, goal }] } = await ask(daemon, '/v1/worlds', LOT, 201);
  const moved = ([x, y, heading]) => [1e6 - y, -2e6 + x, heading + Math.PI / 2];
  const far = await plan(daemon, { ...CAR, world: { ...world, origin: moved([0, 0, 0]) }, start: moved(start), goal: moved(goal) });
  assertNear(far.path.at(-1), moved(goal));
  assertNear(far.length, (await plan(daemon, CAR)).length, 0.5);
});

test('a frame changes the poses and nothing else', async () => {
  const frame = { y: 'down', angles: 'degrees', reference: 'centre', scale: 0.05 };
  const inFrame = ([x, y, h]) => [(x + 0.2 * Math.cos(h)) / 0.05, (36 - y - 0.2 * Math.sin(h)) / 0.05, (-h * 180) / Math.PI];
  const [plain, framed] = [await plan(daemon, CAR), await plan(daemon, { ...CAR, frame })];
  assert.deepEqual(framed.segments, plain.segments);
  plain.path.forEach((pose, i) => assertNear(framed.path[i], inFrame(pose), 1e-3));
  const given = await plan(daemon, { ...CAR, frame, start: inFrame([9, 33, -0.5]), goal: inFrame([12, 30, 1]) });
  assertNear(drive([9, 33, -0.5], given.segments), [12, 30, 1]);
});

test('the trace is the search in order, and leaves the answer as it was', async () => {
  const request = { world: LOT, vehicle: 'trailer' };
  const { trace, ...traced } = await plan(daemon, { ...request, options: { trace: true } });
  assert.deepEqual(withoutTimings(traced), withoutTimings(await plan(daemon, request)));
  assert.deepEqual([trace.parents.length, trace.from_goal.length], [trace.expanded.length, trace.expanded.length]);
  assert.ok(trace.parents.every((parent, i) => parent < i && (parent < 0 || trace.from_goal[parent] === trace.from_goal[i])));
  assertNear(trace.expanded[0], traced.start);
  await same({ ...request, options: { trace: true } }, { ...request, options: trace.options });
  assert.equal((await plan(daemon, { ...request, options: { trace: true, max_trace: 3 } })).trace.expanded.length, 3);
});

test('the events of a trace join up, and a trace that is cut short says so', async () => {
  for (const preset of ['default', 'textbook']) {
    const request = { world: LOT, vehicle: 'car', frame: { y: 'down' }, options: { preset, trace: true } };
    const { trace: { events, event_count, raw_path }, stats } = await plan(daemon, request);
    assert.equal(events.length, event_count);
    const expansions = events.slice(0, -1);
    assert.ok(expansions.length >= stats.expansions && expansions.every(({ type, node, g, f }, i) => type === 'expand' && node === i && f >= g));
    for (const { parent, state, path, g } of expansions.filter((event) => 'parent' in event)) {
      assertNear([...path[0], ...path.at(-1)], [...events[parent].state.slice(0, 2), ...state.slice(0, 2)], 1e-3);
      assert.ok(g > events[parent].g);
    }
    assertNear(events.at(-1).path.at(-1), raw_path.at(-1).slice(0, 2), 1e-3);
    const { trace } = await plan(daemon, { ...request, options: { ...request.options, max_trace: 5 } });
    assert.deepEqual([trace.events, trace.event_count], [events.slice(0, 5), event_count]);
  }
});

test('the textbook preset is scaled to the vehicle, and takes the options of the fast planner too', async () => {
  const textbook = (vehicle, more) => plan(daemon, { world: LOT, vehicle, options: { preset: 'textbook', trace: true, max_trace: 50, ...more } });
  const { trace, status } = await textbook('car');
  assert.equal(status, 'solved');
  assert.ok(!trace.from_goal.includes(true));
  const { both_ends, refinements, cut_at_contact, obstacle_heuristic, heuristic_weight } = trace.options;
  assert.deepEqual([both_ends, refinements, cut_at_contact, obstacle_heuristic, heuristic_weight], [false, 0, false, true, 1]);
  const half = await textbook({ type: 'car', length: 2.6, width: 0.9, rear_overhang: 1.2, turning_radius: 1.4 }, { max_expansions: 1 });
  for (const name of ['bin_size', 'stride', 'shot_radius']) assertNear(half.trace.options[name], trace.options[name] / 2);
  assert.ok((await textbook('diff_drive', { both_ends: true })).trace.from_goal.slice(2).includes(true));
});

test('the textbook Hybrid A* parks the car in most lots', async () => {
  let solved = 0;
  for (let seed = 1; seed <= 8; seed++) {
    const { status } = await plan(daemon, { world: { generator: 'valet', seed }, vehicle: 'car', options: { preset: 'textbook' } });
    solved += status === 'solved';
  }
  assert.ok(solved >= 7, `${solved} of 8`);
});

test('the textbook Hybrid A* takes the fire truck through the forest', async () => {
  for (let seed = 1; seed <= 6; seed++) {
    const request = { world: { generator: 'wildfire', seed }, vehicle: 'firetruck', start: [12.5, 12.5, 0.8], goal: [241, 242, 0.8] };
    assert.equal((await plan(daemon, { ...request, options: { preset: 'textbook' } })).status, 'solved');
  }
});

test('the roadmap planner shows its roadmap, and its seed decides it', async () => {
  const request = { world: { generator: 'wildfire', seed: 1 }, vehicle: 'firetruck', start: [12.5, 12.5, 0.8], goal: [241, 242, 0.8], planner: 'prm' };
  const [first, second] = await Promise.all([1, 2].map((seed) => plan(daemon, { ...request, options: { seed, trace: true, samples: 900 } })));
  assert.equal(first.trace.roadmap.nodes.length, 900);
  assert.notDeepEqual(first.trace.roadmap.nodes[0], second.trace.roadmap.nodes[0]);
  assert.equal((await check(daemon, { ...request, segments: first.segments })).fault, null);
});

test('the search of the roadmap obeys its costs and its budget', async () => {
  const request = { world: OPEN, vehicle: 'car', start: [4, 0, 0], goal: [4, 3, 0], planner: 'prm' };
  const search = (options) => plan(daemon, { ...request, options: { shortcuts: 0, samples: 100, neighbours: 50, max_edge_length: 40, ...options } });
  const settings = [[0, 0], [1000, 0], [0, 1000]].map(([reverse_cost, direction_change_cost]) => ({ reverse_cost, direction_change_cost }));
  const costOf = ({ segments, length, direction_changes }, { reverse_cost, direction_change_cost }) =>
    length + direction_changes * direction_change_cost + reverse_cost * segments.reduce((sum, segment) => sum + Math.max(-segment.length, 0), 0);
  const savings = [0, 0, 0];
  for (let seed = 0; seed < 8; seed++) {
    const plans = await Promise.all(settings.map((costs) => search({ seed, ...costs })));
    settings.forEach((costs, own) => {
      const prices = plans.map((found) => costOf(found, costs));
      assert.ok(prices[own] <= Math.min(...prices) + 0.01, `seed ${seed}: ${prices}`);
      savings[own] += prices[0] - prices[own];
    });
  }
  assert.ok(savings[1] > 1000 && savings[2] > 1000, String(savings));
  const { status, limit, stats } = await search({ direction_change_cost: 1000, max_expansions: 3 });
  assert.deepEqual([status, limit, stats.expansions], ['solved', 'expansions', 3], 'the direct curve is a path in hand');
});

test('every preset has room at the start and the goal of a lot', async () => {
  for (const vehicle of [...VEHICLES, 'firetruck']) {
    for (const [seed, slot] of [[1, 'kerb'], [2, 'tight'], [29, 'kerb']]) {
      const { status } = await plan(daemon, { world: { generator: 'valet', seed }, vehicle, slot, options: { max_expansions: 1 } });
      assert.doesNotMatch(status, /invalid/, `${vehicle} in lot ${seed}`);
    }
  }
});

test('an end in open ground is never called boxed in', async () => {
  const forest = { vehicle: 'firetruck', start: [12.5, 12.5, 0.8], goal: [241, 242, 0.8] };
  const settings = [{ preset: 'textbook' }, { bin_size: 500, refinements: 0 }, { bin_size: 20, max_expansions: 30 }];
  for (let seed = 1; seed <= 6; seed++) {
    for (const options of settings) assert.doesNotMatch((await plan(daemon, { ...forest, world: { generator: 'wildfire', seed }, options })).reason ?? '', /start .*boxed/);
  }
  const { reason } = await plan(daemon, { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [0, 5, 0], options: { preset: 'textbook', bin_size: 500, shot_radius: 1 } });
  assert.match(reason, /ran out of new states .* smaller bins/);
});

for (const planner of ['grid_astar', 'jps']) {
  test(`${planner} goes from cell to cell, on a grid and among polygons`, async () => {
    const request = { world: { cell_size: 2, rows: ['.#.', '.#.', '...'], origin: [10, 20, 0] }, start: { cell: [0, 0] }, goal: [15.9, 24.1], planner };
    const { length, cells, path, start, segments, trace } = await plan(daemon, { ...request, options: { trace: true } });
    assert.deepEqual([length, cells], [12, [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]]);
    assertNear(drive(start, segments), path.at(-1));
    assert.deepEqual(trace.expanded[0], [11, 25]);
    const among = await plan(daemon, { world: POST, start: [1.5, 0.5], goal: [8.5, 0.5], planner, options: { cell_size: 1 } });
    assertNear(among.length, 7 + 4 * Math.SQRT2);
  });
}

test('a failed plan says why', async () => {
  const boxed = { cell_size: 1, rows: ['#'.repeat(9) + '.'.repeat(21), ...Array(2).fill('#......##' + '.'.repeat(21)), '#####..##' + '.'.repeat(21), ...Array(8).fill('.'.repeat(30))] };
  const grid = { world: { cell_size: 1, rows: ['.#?.'] }, start: { cell: [0, 0] } };
  const rows = [
    [{ ...CAR, start: [1, 1, 0] }, 'invalid_start', /at the start, the body overlaps the wall/],
    [{ world: OPEN, vehicle: 'trailer', start: [0, 0, 0], goal: [9, 0, 0, 2] }, 'invalid_goal', /jackknifed/],
    [{ world: boxed, vehicle: 'car', start: [3.8, 10, 0], goal: [20, 4, 0] }, 'no_path', /the start is boxed in: \d+ states? (is|are) reachable/],
    [{ world: LOT, vehicle: 'trailer', options: { max_expansions: 2 } }, 'budget_exhausted', /in 2 expansions/, 'expansions'],
    [{ ...CAR, slot: 'tight', options: { preset: 'textbook', bin_size: 0.05, timeout_ms: 1 } }, 'budget_exhausted', /within 1 ms/, 'time'],
    [{ ...grid, goal: { cell: [2, 0] } }, 'invalid_goal', /cell \[2, 0\], which is unknown/],
    [{ ...grid, goal: { cell: [9, 0] } }, 'invalid_goal', /outside the grid of 4 by 1/],
    [{ ...grid, goal: { cell: [3, 0] } }, 'no_path', /walled off/],
  ];
  for (const [request, status, reason, limit] of rows) {
    const answer = await plan(daemon, request);
    assert.deepEqual([answer.status, answer.limit, answer.segments], [status, limit, undefined], answer.reason);
    assert.match(answer.reason, reason);
  }
});

test('a bad request names its field', async () => {
  const car = { type: 'car', length: 4, width: 2, rear_overhang: 1 };
  const rows = [
    [{ world: undefined }, '/world', /missing/],
    [{ world: 'nothing' }, '/world', /no world "nothing"/],
    [{ world: 5 }, '/world', /must be a stored world's id/],
    [{ world: { generator: 'vallet' } }, '/world/generator', /Did you mean "valet"/],
    [{ world: { cell_size: 1, rows: ['..', '.'] } }, '/world/rows/1', /has 1 cells, and row 0 has 2/],
    [{ world: { cell_size: 1, rows: ['..', '.x'] } }, '/world/rows/1', /Row 1, column 1/],
    [{ world: { cell_size: 1, rows: [[0, 0.5]] } }, '/world/rows/0', /0 for free/],
    [{ world: { cell_size: 1000, rows: ['.'.repeat(1001)] } }, '/world/rows', /at most 1e\+06 m/],
    [{ world: { bounds: [0, 0, -1, 1] } }, '/world/bounds', /-1 by 1/],
    [{ world: { ...OPEN, polygons: [[[0, 0], [1, 1]]] } }, '/world/polygons/0', /at least three/],
    [{ world: { ...OPEN, polygons: [[[0, 0], [1, 1], [1e12, 0]]] } }, '/world/polygons/0/2', /within/],
    [{ world: OPEN }, '/start', /missing/],
    [{ world: OPEN, start: { cell: [0, 0] } }, '/start', /no cells/],
    [{ start: [1, 2] }, '/start', /\[x, y, heading\]/],
    [{ goal: [1e300, 2, 0] }, '/goal', /within/],
    [{ vehicle: car }, '/vehicle/turning_radius', /missing/],
    [{ vehicle: { ...car, wheelbase: 2 } }, '/vehicle/max_steer', /both/],
    [{ vehicle: { ...car, wheelbase: 2, max_steer: 30 } }, '/vehicle/max_steer', /radians/],
    [{ vehicle: { preset: 'car', length: 1 } }, '/vehicle/rear_overhang', /at most the length/],
    [{ vehicle: { preset: 'car', type: 'point' } }, '/vehicle/type', /of the type "car"/],
    [{ vehicle: { preset: 'trailer', trailer: { width: -1 } } }, '/vehicle/trailer/width', /from 0.001/],
    [{ vehicle: { preset: 'point', reverse: false } }, '/vehicle/reverse', /no field "reverse"/],
    [{ planner: 'prn' }, '/planner', /Did you mean "prm"/],
    [{ planner: 'jps' }, '/vehicle', /takes no vehicle/],
    [{ planner: 'prm', vehicle: null }, '/vehicle', /needs a "vehicle"/],
    [{ planner: 'prm', vehicle: 'trailer' }, '/planner', /trailer/],
    [{ options: { samples: 5 } }, '/options/samples', /no field "samples"/],
    [{ options: { steering_angles: 4 } }, '/options/steering_angles', /odd/],
    [{ world: OPEN, vehicle: null, options: { cell_size: 0.001 } }, '/options/cell_size', /60000 by 60000/],
    [{ frame: { y: 'left' } }, '/frame/y', /"up" or "down"/],
  ];
  for (const [changes, pointer, detail] of rows) assertProblem(await daemon.post('/v1/plans', { ...CAR, ...changes }), 422, detail, pointer);
  assertProblem(await daemon.post('/v1/plans', '{"world": '), 400, /line 1/);
  assertProblem(await daemon.post('/v1/plans', `[${'0,'.repeat(5e6)}0]`), 422, /up to 5000000 values/, '');
});

test('steering gives the shortest curve, also far from the origin', async () => {
  const { length, segments, path } = await ask(daemon, '/v1/steer', { turning_radius: 5, start: [1e7, 0, 0], goal: [1e7 + 15, 5, 2.5 * Math.PI] });
  assertNear(length, 10 + 2.5 * Math.PI);
  assertNear(drive([1e7, 0, 0], segments), path.at(-1));
  assertProblem(await daemon.post('/v1/steer', { turning_radius: 0, start: [0, 0, 0], goal: [1, 0, 0] }), 422, /from 0.001/, '/turning_radius');
});
