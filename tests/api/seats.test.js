import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertProblem, create, finish, ownDaemon, readEvents, restart, sharedDaemon, SHORT } from '../support/matches.js';
import { assertNear, drive, plan, VEHICLES } from '../support/plans.js';
import { remote, seatOf, takeSeat, YARD } from '../support/seats.js';

const daemon = sharedDaemon();
const BOTH = { agents: { truck: remote(), wumpus: remote() } };
const plansOf = async (match, seat, query = '?from=0') =>
  (await readEvents(daemon, match, query)).filter(({ event, data }) => event === 'plan' && data.seat === seat).map(({ data }) => data);

test('a seat opens to its own token alone, which is told once', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck', undefined, BOTH);
  assert.equal(match.seats.truck.url, `${daemon.url}${match.path}/seats/truck`);
  for (const token of [match.seats.wumpus.token, match.seats.truck.token.slice(1), '']) {
    const stranger = seatOf(daemon, match, 'truck', token);
    for (const answer of [stranger.briefing(), stranger.look(), stranger.send({ turn: 1 })]) assertProblem(await answer, 401, /Bearer/);
  }
  const { body } = await seat.briefing();
  assert.deepEqual([body.world.rows, body.vehicle.turning_radius], [YARD.world.rows, 13]);
  for (const path of [match.path, `${match.path}/replay`, '/v1/matches']) assert.ok(!(await daemon.get(path)).text.includes(match.seats.truck.token));

  const other = await takeSeat(daemon, 'truck');
  for (const name of ['wumpus', 'driver']) assertProblem(await seatOf(daemon, other.match, name, 'x').look(), 404, /no remote seat/);
  assertProblem(await daemon.post('/v1/series', { ...SHORT, ...BOTH }), 422, /built-in agents/, '/agents');
  assertProblem(await daemon.post('/v1/matches', { ...SHORT, agents: { truck: { untimed: true } } }), 422, /no field/, '/agents/truck/untimed');
});

test('the Wumpus decides first and sees the truck, which cannot see it', async () => {
  const { match, seat: truck } = await takeSeat(daemon, 'truck', undefined, BOTH);
  const wumpus = seatOf(daemon, match, 'wumpus');
  assert.equal(match.waiting_for, 'wumpus');
  assert.equal((await truck.look(0.01)).body.status, 'waiting');
  const seen = await wumpus.turn();
  assert.deepEqual([seen.wumpus.cell, seen.truck.pose], [[11, 0], [10, 12.5, 0]]);
  await wumpus.send({ turn: 1, steps: [[10, 0]], target: [9, 1] });

  await truck.send({ turn: 1, wake_on: ['burning'] });
  await wumpus.send({ turn: (await wumpus.turn()).turn });

  // One step and the lighting, of 26 ticks each.
  const woken = await truck.turn();
  assert.deepEqual([woken.tick, woken.cell_states], [52, [{ cell: [9, 1], state: 'burning', lit_tick: 52, lit_by: 'wumpus' }]]);
  assert.equal(woken.wumpus, undefined);
  const end = await truck.play({});
  assert.deepEqual([end.status, end.winner, end.wumpus], ['finished', 'wumpus', undefined]);
});

test('a truck is woken in mid-path, and goes on from its exact pose', async () => {
  const { seat } = await takeSeat(daemon, 'truck');
  const woken = await seat.play({ segments: [{ length: 15, curvature: 0.05 }], wake_tick: 7 });
  assert.deepEqual([woken.turn, woken.tick, woken.seconds_left], [2, 7, null]);
  assertNear(woken.pose, drive([10, 12.5, 0], [{ length: 7, curvature: 0.05 }]), 1e-12);
  const back = await seat.play({ segments: [{ length: -7, curvature: 0.05 }] });
  assert.equal(back.tick, 14);
  assertNear(back.pose, [10, 12.5, 0], 1e-12);
});

test('a bad order is refused with its fault, and the turn stays open', async () => {
  const { seat } = await takeSeat(daemon, 'truck');
  await seat.turn();
  const crash = await seat.send({ turn: 1, segments: [{ length: 40 }] });
  assertProblem(crash, 422, /cell \[8, 5\]/, '/segments');
  assertNear(crash.body.fault.distance, 40 - 10 - 3.95, 0.01);
  assert.equal((await seat.send({ turn: 1, segments: [{ length: 5, curvature: 0.1 }] })).body.fault.kind, 'curvature');
  for (const [order, detail, pointer] of [
    [{ path: [[10, 12.5, 0], [10, 13.5, 0]] }, /side/, '/path'],
    [{ path: [[20, 12.5, 0], [21, 12.5, 0]] }, /start/, '/path'],
    [{ segments: Array(257).fill({ length: 0.01 }) }, /256/, '/segments'],
    [{ steps: [[2, 4]] }, /segments/, '/steps'],
    [{ target: [12, 0] }, /cell of the field/, '/target'],
    [{ wake_on: ['burnin'] }, /burning/, '/wake_on/0'],
    [{ cpu_ms: -1 }, /cpu_ms/, '/cpu_ms'],
    [{ turn: undefined }, /turn/, '/turn'],
  ]) assertProblem(await seat.send({ turn: 1, ...order }), 422, detail, pointer);
  assert.equal((await seat.play({ segments: [{ length: 26 }] })).tick, 26);

  const { seat: wumpus } = await takeSeat(daemon, 'wumpus');
  assertProblem(await wumpus.send({ turn: 1, steps: [[10, 0], [10, 1], [9, 2]] }), 422, /step 2.*corner/, '/steps');
  assertProblem(await wumpus.send({ turn: 1, path: [[57.5, 37.5], [52.5, 37.5]] }), 422, /walks/, '/path');
  assert.deepEqual((await wumpus.play({ steps: [[11, 0], [11, 1]] })).wumpus.cell, [11, 1]);
});

test('an order can be sent again, and any other for that turn is a conflict', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck');
  const order = { turn: (await seat.turn()).turn, segments: [{ length: 3 }], cpu_ms: 12.5 };
  for (const { status } of await Promise.all([seat.send(order), seat.send(order)])) assert.equal(status, 200);
  assert.equal((await seat.turn()).turn, 2);
  assert.equal((await seat.send(order)).status, 200);
  assertProblem(await seat.send({ turn: 1 }), 409, /another order/, '/turn');
  assertProblem(await seat.send({ turn: 3 }), 409, /not come yet/, '/turn');
  assertNear((await seat.play({})).pose, [13, 12.5, 0]);
  assertProblem(await seat.send(order), 409, /is past/, '/turn');
  assertProblem(await seat.send({ turn: 3 }), 409, /match is over/, '/turn');
  assert.deepEqual((await finish(daemon, match)).planning.truck, { cpu_ms: 12.5, queries: 2, self_reported: true });
});

test('a seat that never joins idles ever longer, and the timeline says why', async () => {
  const { match } = await takeSeat(daemon, 'truck', { join_seconds: 0.05, turn_seconds: 0.01 }, { rules: { ...YARD.rules, duration: 10 } });
  assert.equal((await finish(daemon, match)).planning.truck.idle_turns, 4);
  const expected = [0, 10, 30, 70].map((tick) => [tick, 'absent']);
  assert.deepEqual((await plansOf(match, 'truck')).map(({ tick, idle }) => [tick, idle]), expected);
  assert.deepEqual((await readEvents(daemon, match))[0].data.idles.map(({ tick, idle }) => [tick, idle]), expected);
});

test('a slow turn draws on the bank, and an empty bank makes the seat late', async () => {
  const { match, seat } = await takeSeat(daemon, 'wumpus', { turn_seconds: 0.01, bank_seconds: 30 });
  assert.equal((await seat.turn()).bank_seconds, 30);
  const began = performance.now();
  await sleep(200);
  const { bank_seconds } = await seat.play({ wake_tick: 1 });
  assert.ok(bank_seconds < 29.82 && bank_seconds > 29 - (performance.now() - began) / 1000, `${bank_seconds}`);
  await daemon.delete(match.path);

  const hurried = await takeSeat(daemon, 'wumpus', { turn_seconds: 0.01, bank_seconds: 0.05 });
  await hurried.seat.look();
  await finish(daemon, hurried.match);
  assertProblem(await hurried.seat.send({ turn: 1 }), 409, /time ran out/, '/turn');
  assert.equal((await hurried.seat.turn()).bank_seconds, 0);
  assert.deepEqual([...new Set((await plansOf(hurried.match, 'wumpus')).map(({ idle }) => idle))], ['late']);
});

test('no turn runs out during setup, in a pause, or when untimed', async () => {
  const brief = { turn_seconds: 0.01, bank_seconds: 0 };
  const [preparing, paused, untimed, overlong] = await Promise.all([
    takeSeat(daemon, 'wumpus', brief),
    takeSeat(daemon, 'wumpus', brief, { paused: true }),
    takeSeat(daemon, 'wumpus', { ...brief, untimed: true }),
    takeSeat(daemon, 'wumpus', { ...brief, setup_seconds: 0.01 }),
  ]);
  await Promise.all([preparing.seat.briefing(), paused.seat.look(), untimed.seat.look(), overlong.seat.briefing()]);
  await finish(daemon, overlong.match);
  for (const { match } of [preparing, paused, untimed]) assert.equal((await daemon.get(match.path)).body.planning.wumpus.queries, 0);
  await daemon.patch(paused.match.path, { paused: false });
  assert.ok((await finish(daemon, paused.match)).planning.wumpus.idle_turns > 0);
});

test('each vehicle parks on its segments, and on rounded poses', async () => {
  for (const vehicle of VEHICLES) {
    for (const form of ['segments', 'path']) {
      const match = await create(daemon, { game: 'valet', seed: 7, vehicle, rules: {}, speed: 'max', agents: { driver: remote() } });
      const seat = seatOf(daemon, match, 'driver');
      const { body } = await seat.briefing();
      const frame = { angles: 'degrees' };
      const { pose } = await seat.turn();
      const degrees = ([x, y, ...angles]) => [x, y, ...angles.map((angle) => (angle * 180) / Math.PI)].map((number) => Number(number.toFixed(3)));
      const way = await plan(daemon, { world: body.world, vehicle: body.vehicle, start: pose, goal: body.rules.goal });
      const end = await seat.play(form === 'path' ? { path: way.path.map(degrees), frame } : { segments: way.segments });
      assert.equal(end.winner, 'driver', `${vehicle} by ${form}`);
      assertNear(end.result.metres, way.length, 0.02 * way.length);
    }
  }
});

test('drawings reach the viewer as data, within their limits', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck');
  await seat.turn();
  const points = Array(5001).fill([1, 2]);
  for (const [drawings, detail, pointer] of [
    [Array(501).fill({}), /500/, ''],
    [[{ points }, { line: points }], /10000 points/, '/1/line/4999'],
    [[{ label: 'x'.repeat(121), at: [0, 0] }], /120/, '/0/label'],
    [[{ label: 'x' }], /needs both/, '/0'],
    [[{ color: 'url(x)' }], /blue/, '/0/color'],
    [[{ lines: [[[1e12, 0]]] }], /1e11/, '/0/lines/0/0'],
  ]) assertProblem(await seat.send({ turn: 1, drawings }), 422, detail, `/drawings${pointer}`);

  const label = '</script>"\n\ndata: é';
  await seat.play({ wake_tick: 5, drawings: [{ line: [[1.23456, 2, 0.5], [3, 4]], color: 'red' }, { label, at: [5, 6] }] });
  await seat.play({});
  const expected = [{ color: 'red', line: [[1.235, 2], [3, 4]] }, { color: 'blue', label, at: [5, 6] }];
  assert.deepEqual((await plansOf(match, 'truck')).map(({ drawings }) => drawings), [expected, undefined]);
  assert.deepEqual((await readEvents(daemon, match, '?from=3&to=3'))[0].data.plans.truck.drawings, expected);
});

test('past 6 MB of drawings an order still counts, with a warning', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck');
  // Each of these characters is written as six, so an order holds 0.37 MB.
  const drawings = Array(500).fill({ label: '\u0001'.repeat(120), at: [0, 0] });
  const warned = [];
  for (let turn = 1; turn <= 17; turn++) {
    await seat.turn();
    warned.push((await seat.send({ turn, wake_tick: turn, drawings })).body.warnings.length);
  }
  assert.deepEqual(warned, [...Array(16).fill(0), 1]);
  assert.equal((await seat.turn()).tick, 17);
  await daemon.delete(match.path);
});

test('a seat outlasts a crash, with its token, its orders and its bank', async (t) => {
  const own = await ownDaemon(t);
  const { match, seat } = await takeSeat(own, 'truck', { turn_seconds: 0.01, bank_seconds: 100 });
  await seat.turn();
  await sleep(50);
  const order = { turn: 1, segments: [{ length: 9, curvature: 0.03 }], drawings: [{ points: [[1, 1]] }] };
  await seat.send(order);
  const before = await seat.turn();
  await restart(own);
  assert.equal((await seat.send(order)).status, 200);
  assert.deepEqual({ ...(await seat.turn()), seconds_left: 0 }, { ...before, seconds_left: 0 });
  assert.ok(before.bank_seconds < 100);
  assert.deepEqual((await own.get(`${match.path}/replay`)).body.orders[1].drawings, [{ color: 'blue', points: [[1, 1]] }]);

  const waiting = seatOf(own, await create(own, { ...YARD, ...BOTH }), 'truck');
  assert.equal((await seat.play({})).status, 'finished');
  await restart(own, 'stop');
  assert.equal((await waiting.look()).body.status, 'waiting');
});

test('deleting a match answers those who wait for a turn', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck', undefined, BOTH);
  const waiting = seat.look(60);
  await seat.look(0.05);
  await daemon.delete(match.path);
  assertProblem(await waiting, 404, /deleted/);
});
