import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { assertNear, check, LOT, OPEN, plan } from '../support/plans.js';

const daemon = sharedDaemon();
const CAR = { world: LOT, vehicle: 'car' };
const rounded = (path) => path.map((pose) => pose.map((number) => Number(number.toFixed(3))));
const mirrored = ([x, y, heading]) => [x, 36 - y, -heading];
const inDegrees = ([x, y, heading]) => [x, y, (heading * 180) / Math.PI];
const inPixels = ([x, y, heading]) => [x * 20, y * 20, heading];

test('a collision is told with its place, body and obstacle, and the other criteria still hold', async () => {
  const world = { ...OPEN, polygons: [[[-9, 9], [-8, 9], [-8, 8]], [[10, 0.8], [11, 0.8], [11, 2], [10, 2]]] };
  const segments = [{ length: -1, curvature: 0 }, { length: 21 }];
  const { valid, fault, criteria, length, direction_changes, least_clearance, hint } = await check(daemon, { world, vehicle: 'car', start: [0, 0, 0], goal: [20, 0.1, 0], segments });
  assert.deepEqual([valid, fault.kind, fault.step, fault.body, fault.obstacle], [false, 'collision', 1, 'body', { kind: 'polygon', polygon: 1 }]);
  assertNear([...fault.pose, fault.distance], [7.2, 0, 0, 9.2]);
  assert.equal(fault.detail, 'After 9.20 m, in segment 1, the body goes 10 cm into polygon 1.');
  assertNear([criteria.collision.worst, criteria.goal_missed.worst, criteria.goal_missed.limit, criteria.curvature.limit], [0.1, 0.1, 0.25, 1 / 2.8]);
  assert.deepEqual([length, direction_changes, least_clearance, criteria.jackknife.limit], [22, 1, 0, null]);
  assert.equal(hint, undefined);
});

test('a free path has its least clearance, and may end anywhere without a goal', async () => {
  const { valid, least_clearance } = await check(daemon, { world: OPEN, vehicle: 'car', path: [[0, 27, 0], [0, 27, 0], [5, 27, 0]] });
  assert.deepEqual([valid, least_clearance], [true, 2.1]);
});

test('the tolerance decides arrival', async () => {
  const request = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [5, 0, 0.3], segments: [{ length: 5 }] };
  assert.match((await check(daemon, request)).fault.detail, /ends with its heading 17.19° off the goal's, and 15° is allowed/);
  assert.equal((await check(daemon, { ...request, tolerance: { heading: 0.31 } })).valid, true);
});

test('an exact path arrives within a tolerance of 0, and one that is a millimetre short does not', async () => {
  const problem = { world: OPEN, vehicle: 'car', start: [3, 4, 0], goal: [24, 1.4, 1], tolerance: { position: 0, heading: 0 } };
  const { segments } = await plan(daemon, problem);
  assert.equal((await check(daemon, { ...problem, segments })).valid, true);
  assert.equal((await check(daemon, { ...problem, segments: [...segments, { length: -0.001 }] })).fault.kind, 'goal_missed');
});

test('a path of cells may not cut a corner', async () => {
  const world = { cell_size: 1, rows: ['.#', '..'] };
  const judge = async (...cells) => (await check(daemon, { world, path: cells.map((cell) => ({ cell })) })).fault?.obstacle;
  assert.equal(await judge([0, 0], [0, 1], [1, 1]), undefined);
  assert.deepEqual(await judge([0, 0], [1, 1]), { kind: 'cell', cell: [1, 0] });
});

test('a path in another frame gets a hint, whose fix makes it pass', async () => {
  const { path, start, goal } = await plan(daemon, CAR);
  const centred = ([x, y, h]) => [x + 0.2 * Math.cos(h), y + 0.2 * Math.sin(h), h];
  const rows = [[[mirrored], /y pointing down/], [[inDegrees], /in degrees/], [[centred], /centre/], [[mirrored, inDegrees, inPixels], /down, in degrees and at 0.05 m/]];
  for (const [changes, hint] of rows) {
    const change = (pose) => changes.reduce((changed, next) => next(changed), pose);
    const endings = [{}, { start, goal }, ...(changes.includes(inPixels) ? [] : [{ start: change(start), goal: change(goal) }])];
    for (const ends of endings) {
      const request = { ...CAR, ...ends, path: rounded(path.map(change)) };
      const verdict = await check(daemon, request);
      assert.equal(verdict.valid, false);
      assert.match(verdict.hint, hint);
      assert.equal((await check(daemon, { ...request, ...verdict.fix })).fault, null);
    }
  }
});

test('mirrored segments get a hint, and a path that is simply wrong gets none', async () => {
  const { segments, path } = await plan(daemon, CAR);
  const flipped = segments.map(({ length, curvature }) => ({ length, curvature: -curvature }));
  const { hint, fix } = await check(daemon, { ...CAR, segments: flipped });
  assert.match(hint, /segments mirrored/);
  assert.equal((await check(daemon, { ...CAR, ...fix })).valid, true);
  const { fault, hint: none } = await check(daemon, { ...CAR, path: path.slice(0, -20) });
  assert.deepEqual([fault.kind, none], ['goal_missed', undefined]);
});

test('the trace gives the path in the frame of the request', async () => {
  const { path } = await plan(daemon, CAR);
  const { trace } = await check(daemon, { ...CAR, path: path.map(mirrored), path_frame: { y: 'down' }, options: { trace: true } });
  assertNear(trace.path.flat(), path.flat());
});

test('a bad check names its field', async () => {
  const rows = [
    [{}, '/path', /either/],
    [{ path: [[1, 1, 0]], segments: [] }, '/path', /not as both/],
    [{ path: [] }, '/path', /1 to 200000 poses/],
    [{ path: [[1, 1, 0], [2, 2]] }, '/path/1', /heading/],
    [{ path: [[1, 1, 0], [2e6, 2, 0]] }, '/path', /1000000 metres/],
    [{ vehicle: 'trailer', path: [[1, 1, 0], [2, 2, 0, 0]] }, '/path/1', /every pose/],
    [{ segments: [{ length: 1, turn: 1 }] }, '/segments/0', /either an arc/],
    [{ segments: [{}] }, '/segments/0', /either an arc/],
    [{ segments: [{ length: 1 }, { lenght: 1 }] }, '/segments/1/lenght', /Did you mean "length"/],
    [{ segments: [{ length: 1, curvature: 1e9 }] }, '/segments', /radians in all/],
  ];
  for (const [changes, pointer, detail] of rows) assertProblem(await daemon.post('/v1/checks', { ...CAR, ...changes }), 422, detail, pointer);
});

test('a path that meets its start and goal and merely collides gets no fix', async () => {
  const problem = { vehicle: 'car', start: [0, 5, 0], goal: [20, 5, 0] };
  const { path, segments } = await plan(daemon, { ...problem, world: OPEN });
  for (const x of [0, 10, 20]) {
    const world = { ...OPEN, polygons: [[[x, 4], [x + 1, 4], [x + 1, 6], [x, 6]]] };
    for (const own of [{ path }, { segments }, { path, path_frame: {} }]) {
      const { fault, hint, fix } = await check(daemon, { ...problem, world, ...own });
      assert.deepEqual([fault.kind, hint, fix], ['collision', undefined, undefined]);
    }
  }
});

test('the scale in a fix is exact, and a scale may be a fraction', async () => {
  const { path } = await plan(daemon, CAR);
  const onScreen = (pixels) => path.map(mirrored).map(inDegrees).map(([x, y, heading]) => [x * pixels, y * pixels, heading]);
  for (const pixels of [12, 15, 18, 22, 24, 30, 35, 45, 60]) {
    const request = { ...CAR, path: onScreen(pixels), path_frame: {} };
    const { hint, fix } = await check(daemon, request);
    assert.match(hint, new RegExp(`at 1/${pixels} m per unit, it passes`));
    assert.equal(fix.path_frame.scale, 1 / pixels);
    assert.equal((await check(daemon, { ...request, path_frame: { y: 'down', angles: 'degrees', scale: `1/${pixels}` } })).valid, true);
  }
  for (const scale of ['1/0', '0/0', '1/', '/30', '', '1/30 m', '-1/30', true])
    assertProblem(await daemon.post('/v1/checks', { ...CAR, path, path_frame: { scale } }), 422, /or a fraction/, '/path_frame/scale');
});

test('a plan is written in a frame of cells, row first, with anticlockwise headings', async () => {
  const frame = { units: 'cells', y: 'down', order: 'yx', headings: 'anticlockwise', angles: 'degrees' };
  const { path, cells } = await plan(daemon, { world: { cell_size: 2, rows: ['#.', '#.', '#.'] }, frame, start: [2, 1], goal: [0, 1] });
  assert.deepEqual([cells, path.at(-1)], [[[1, 2], [1, 1], [1, 0]], [0, 1, 90]]);
});

test("grid A*'s own answer on a lot is valid in each of its forms", async () => {
  const yard = { ...OPEN, polygons: [[[0, -9], [2, -9], [2, 9], [0, 9]]] };
  for (const problem of [{ world: LOT }, { world: yard, start: [-10.1, 0.3], goal: [12.2, 1.1], options: { cell_size: 0.7 } }]) {
    const { cells, path, segments } = await plan(daemon, problem);
    const forms = [{ path }, { path: path.map(([x, y]) => [x, y]) }, { path: cells }, { path: cells.map((cell) => ({ cell })) }, { segments }];
    for (const form of forms) assert.equal((await check(daemon, { ...problem, ...form })).fault, null);
    assert.match((await check(daemon, { ...problem, path: cells })).notes[0], /read as cells \[column, row\]/);
    assert.equal((await check(daemon, { ...problem, path: path.slice(0, -2) })).fault.kind, 'goal_missed');
  }
});

test('cells with the row first get a fix, even where both orders have the same ends', async () => {
  const problem = { world: { cell_size: 1, rows: ['...', '##.', '##.'] }, start: { cell: [0, 0] }, goal: { cell: [2, 2] } };
  const request = { ...problem, path: [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]] };
  const { hint, fix } = await check(daemon, request);
  assert.match(hint, /as cells \[row, column\] of 1 m, with row 0 at the top, it passes/);
  assert.equal((await check(daemon, { ...request, ...fix })).valid, true);
});

test('x and y alone are enough for a wheeled robot, and the answer says so', async () => {
  for (const vehicle of ['car', 'diff_drive', 'trailer']) {
    const problem = { world: OPEN, vehicle, start: [-10, -5, 0], goal: [15, 10, 1] };
    const { path } = await plan(daemon, problem);
    const { fault, notes } = await check(daemon, { ...problem, path: path.map(([x, y]) => [x, y]) });
    assert.deepEqual([fault, notes.length], [null, 1]);
    assert.match(notes[0], /headings were inferred/);
    const request = { ...problem, path: path.map(([x, y]) => [(x + 30) * 30, (30 - y) * 30]) };
    assert.equal((await check(daemon, { ...request, ...(await check(daemon, request)).fix })).fault, null);
  }
  assertProblem(await daemon.post('/v1/checks', { ...CAR, path: [[1, 1], [2, 1, 0]] }), 422, /every pose, or in none/, '/path/1');
});

test('a size never reads the same as the limit that it breaks', async () => {
  const problem = { world: OPEN, vehicle: 'car', start: [0, 0, 0] };
  const rows = [
    [{ goal: [10.2501, 0, 0], segments: [{ length: 10 }] }, /ends 0\.2501 m from the goal, and 0\.25 m is allowed/, [0.2501, 0.25, 'metres']],
    [{ world: { ...OPEN, bounds: [-9, -9, 2000, 9] }, goal: [1011.7997, 0, 0], segments: [{ length: 1 }] }, /ends 1011 m from the goal/, [1010.7997, 0.25, 'metres']],
    [{ goal: [10, 0, 0.2619], segments: [{ length: 10 }] }, /15\.01° off the goal's, and 15° is allowed/, [0.2619, Math.PI / 12, 'radians']],
    [{ segments: [{ length: 3, curvature: 1 / 2.799 }] }, /radius is 2\.8 m: its tightest turn has 2\.799 m/, [2.799, 2.8, 'metres']],
  ];
  for (const [changes, detail, [size, limit, unit]] of rows) {
    const { fault } = await check(daemon, { ...problem, ...changes });
    assert.match(fault.detail, detail);
    assertNear([fault.size, fault.limit], [size, limit]);
    assert.equal(fault.unit, unit);
  }
  const path = Array.from({ length: 20 }, (_, i) => [2 * Math.sin(i / 10), 2 - 2 * Math.cos(i / 10), i / 10]);
  assert.match((await check(daemon, { ...problem, path })).fault.detail, /radius is 2\.8 m: its tightest turn has 2\.0\d m/);
});

test('an unknown cell is not called an obstacle', async () => {
  for (const [cell, unknown, words] of [['?', true, /into unknown cell \[2, 0\]/], ['#', undefined, /into .*cell \[2, 0\]/]]) {
    const { fault } = await check(daemon, { world: { cell_size: 1, rows: [`..${cell}..`] }, path: [[0.5, 0.5], [4.5, 0.5]] });
    assert.deepEqual([fault.obstacle.cell, fault.obstacle.unknown], [[2, 0], unknown]);
    assert.match(fault.detail, words);
    if (unknown) assert.doesNotMatch(fault.detail, /obstacle/);
  }
});

test('two decimals are enough, and one is said to be too coarse', async () => {
  const problem = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [3, 12, 3] };
  const { path } = await plan(daemon, problem);
  const withDecimals = (count) => check(daemon, { ...problem, path: path.map((pose) => pose.map((number) => Number(number.toFixed(count)))) });
  assert.equal((await withDecimals(2)).fault, null);
  const { valid, fault } = await withDecimals(1);
  assert.deepEqual([valid, fault.too_coarse, fault.decimals_needed], [false, true, 3]);
  assert.match(fault.detail, /too coarse to tell/);
});

test('a trailer that backs up along x and y alone passes, or is asked for its headings', async () => {
  for (const seed of [102, 106, 122]) {
    const problem = { world: { generator: 'valet', seed }, vehicle: 'trailer' };
    const { fault } = await check(daemon, { ...problem, path: (await plan(daemon, problem)).path.map(([x, y]) => [x, y]) });
    assert.ok(fault === null || fault.needs_headings, fault?.detail);
  }
});

test('a jackknife is forgiven the rounding of its headings, and no more', async () => {
  const folded = (angle) => check(daemon, { world: OPEN, vehicle: 'trailer', path: [[0.123, 0.456, 0.001, 0.001 - angle].map((number) => Number(number.toFixed(3)))] });
  assert.equal((await folded(1.571)).fault, null);
  const { fault } = await folded(1.575);
  assert.match(fault.detail, /reaches 90\.24°, and must stay below 90°/);
});
