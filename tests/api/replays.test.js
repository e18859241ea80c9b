import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, create, finish, play, readEvents, sharedDaemon } from '../support/matches.js';
import { ask, VEHICLES } from '../support/plans.js';
import { remote, seatOf, takeSeat, YARD } from '../support/seats.js';

const daemon = sharedDaemon();
const elsewhere = sharedDaemon();

const replayOf = async (match, host = daemon) => (await host.get(`/v1/matches/${match.id}/replay`)).body;
const located = (match) => ({ ...match, path: `/v1/matches/${match.id}` });
const fork = async (match, request) => located(await ask(daemon, `${match.path}/forks`, request, 201));
const outcome = ({ status, tick, digest, scores, winner, planning, rules, result }) => ({ status, tick, digest, scores, winner, planning, rules, result });

const valet = (changes) => ({ game: 'valet', rules: {}, ...changes });
const EAST = 4484378800;
const ROWS = ['..........', '..........', '....#.....', '....?.....', '..........', '..........'];
const MATCHES = {
  wildfire: {},
  'experts and variants': { agents: { truck: { agent: 'expert' }, wumpus: { agent: 'expert' } }, rules: { duration: 60, relight: true, douse_all: true, tick: 0.05, roadmap_nodes: 100 } },
  'Wildfire on a turned map': { ...YARD, world: { ...YARD.world, origin: [-7.3, 100, 0.4] } },
  ...Object.fromEntries(VEHICLES.map((vehicle) => [vehicle, valet({ vehicle, seed: 7 })])),
  'a car by its wheelbase': valet({ seed: 3, slot: 'tight', vehicle: { preset: 'car', wheelbase: 2.7, max_steer: 0.61, speed: 1 / 3 } }),
  'an odd rig': valet({ seed: 7, vehicle: { preset: 'trailer', trailer: { hitch_offset: 1 / 7, max_fold: 1.2 } } }),
  'a turned grid': valet({ vehicle: 'diff_drive', world: { cell_size: 1 / 0.3, rows: ROWS, origin: [3.1, -9, Math.PI / 2] }, start: [-6, -4, 7], goal: [-7.123456789, 19, -1] }),
  'far-off polygons': valet({
    world: { bounds: [EAST, -20, EAST + 50, 20], polygons: [[[EAST + 20.1, -5], [EAST + 25, 0.3], [EAST + 20, 6], [EAST + 22, 0]]] },
    start: [EAST + 5.1234567, 0.1, 0.2], goal: [EAST + 42.7, 1 / 3, 0],
  }),
  'a driver who gives up': valet({ world: { cell_size: 3, rows: ['.#.'] }, vehicle: 'point', start: [1.5, 1.5], goal: [7.5, 1.5] }),
};

for (const [name, request] of Object.entries(MATCHES)) {
  test(`a replay and an unchanged fork give the same match: ${name}`, async () => {
    const match = await play(daemon, request);
    assert.equal(match.winner === 'nobody', name.includes('gives up'));
    const replay = await replayOf(match);
    const copy = await ask(elsewhere, '/v1/replays', replay, 201);
    assert.equal(copy.imported, true);
    assert.deepEqual(outcome(copy), outcome(match));
    assert.deepEqual(await replayOf(copy, elsewhere), replay);
    assert.equal((await finish(daemon, await fork(match, { tick: Math.floor(match.tick / 2) }))).digest, match.digest);
  });
}

test('a replay that was changed, cut short or written by a newer version is refused', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck');
  await seat.play({ segments: [{ length: 20 }] });
  await seat.play({});
  const replay = await replayOf(match);
  const edit = (changes) => ({ orders: replay.orders.map((order, i) => (i === 1 ? { ...order, ...changes } : order)) });
  const stored = async () => (await elsewhere.get('/v1/matches?limit=100')).body.matches.length;
  const before = await stored();
  for (const [changes, detail, pointer] of [
    [edit({ segments: [{ length: 19.99 }] }), /changed or damaged/, '/digest'],
    [edit({ segments: [{ length: 40 }] }), /cell \[8, 5\]/, '/orders/1/segments'],
    [edit({ segments: [{ length: 1, curvature: 1 }] }), /radius/, '/orders/1/segments'],
    [edit({ seat: 'driver' }), /truck/, '/orders/1/seat'],
    [edit({ tick: 5 }), /order is missing/, '/orders/1'],
    [{ orders: [...replay.orders, replay.orders[0]] }, /comes after/, `/orders/${replay.orders.length}`],
    [{ orders: replay.orders.slice(0, 2) }, /truck must decide at tick 20/, '/tick'],
    [{ tick: replay.tick + 1 }, /match ends/, '/tick'],
    [{ deciding: ['driver'] }, /seats/, '/deciding'],
    [{ digest: undefined }, /states none/, '/digest'],
    [{ rules: { ...replay.rules, truck_speed: 0 } }, /truck_speed/, '/rules/truck_speed'],
    [{ version: 2, novelty: 1 }, /newer Paddock/, '/version'],
    [{ format: undefined }, /not a replay/, '/format'],
  ]) assertProblem(await elsewhere.post('/v1/replays', { ...replay, ...changes }), 422, detail, pointer);
  assert.equal((await elsewhere.post('/v1/replays', JSON.stringify(replay).slice(0, -40))).status, 400);
  assert.equal(await stored(), before);
  await ask(elsewhere, '/v1/replays', `\uFEFF${JSON.stringify(replay, null, 2).replaceAll('\n', '\r\n')}`, 201);
});

test('a replay from mid-match comes back paused, with new tokens, and plays on', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck');
  await seat.play({ segments: [{ length: 20 }] });
  const copy = located(await ask(elsewhere, '/v1/replays', await replayOf(match), 201));
  assert.deepEqual([copy.status, copy.tick], ['paused', 20]);
  assert.equal((await seatOf(elsewhere, copy, 'truck', match.seats.truck.token).look()).status, 401);
  await elsewhere.patch(copy.path, { paused: false, speed: 'max' });
  await Promise.all([seat.play({}), seatOf(elsewhere, copy, 'truck').play({})]);
  assert.equal((await finish(elsewhere, copy)).digest, (await finish(daemon, match)).digest);
});

test('a match on a far and turned map begins from the same numbers in a copy', async () => {
  const far = 9e10;
  const world = { cell_size: 4, rows: Array(10).fill('.'.repeat(10)), origin: [far, 2, -2.9] };
  for (const start of [[far - 5.005, -12.1, 7], { cell: [2, 7] }]) {
    const match = await finish(daemon, await create(daemon, { game: 'valet', world, start, goal: { cell: [7, 2] }, speed: 'max' }));
    assert.equal(match.result.outcome, 'parked');
    if (!start.cell) assert.deepEqual(match.rules.start, start);
    const copy = await ask(elsewhere, '/v1/replays', await replayOf(match), 201);
    assert.deepEqual([copy.digest, copy.rules], [match.digest, match.rules]);
  }
  assertProblem(await daemon.post('/v1/matches', { game: 'valet', world: { ...world, origin: [1e11, 0, 0] }, start: { cell: [2, 7] }, goal: [0, 0, 0] }), 422, /within/, '/start');
});

test('half a microsecond of planning counts the same in a copy', async () => {
  const { match, seat } = await takeSeat(daemon, 'truck');
  for (const cpu_ms of [0.0625, 0.3125]) await seat.play({ wake_tick: 1, cpu_ms });
  const copy = await ask(elsewhere, '/v1/replays', await replayOf(match), 201);
  assert.deepEqual([copy.planning.truck.cpu_ms, (await daemon.get(match.path)).body.planning.truck.cpu_ms], [0.376, 0.376]);
});

test('an unchanged fork ends the same from the first tick, the last, and that of an order', async () => {
  const match = await play(daemon);
  const { tick } = (await replayOf(match)).orders.findLast(({ seat }) => seat === 'truck');
  for (const from of [0, tick, tick + 1, match.tick]) {
    const copy = await finish(daemon, await fork(match, { tick: from }));
    assert.deepEqual([copy.digest, copy.forked_from], [match.digest, { match: match.id, tick: from }]);
  }
  assertProblem(await daemon.post(`${match.path}/forks`, { tick: match.tick + 1 }), 422, new RegExp(`${match.tick}`), '/tick');
  assertProblem(await daemon.post(`${match.path}/forks`, { tick: 1, agents: { truck: { agent: 'x' } } }), 422, /expert/, '/agents/truck/agent');
});

test('another agent takes over at once, and a fork can be forked and outlive its original', async () => {
  const match = await play(daemon);
  const changed = await finish(daemon, await fork(match, { tick: 401, agents: { wumpus: { agent: 'expert' } } }));
  assert.notEqual(changed.digest, match.digest);
  const past = async (each) => (await readEvents(daemon, each, '?from=0&to=401')).slice(1);
  assert.deepEqual(await past(changed), await past(match));
  assert.ok((await replayOf(changed)).orders.some(({ tick, seat }) => tick === 401 && seat === 'wumpus'));
  await daemon.delete(match.path);
  for (const tick of [401, 900]) assert.equal((await finish(daemon, await fork(changed, { tick }))).digest, changed.digest);
  assert.equal((await ask(elsewhere, '/v1/replays', await replayOf(changed), 201)).digest, changed.digest);
});

test('a remote seat in a fork is asked at once, also in a copy of that fork', async () => {
  const first = await fork(await play(daemon, YARD), { tick: 7, agents: { truck: remote() } });
  const second = await fork(first, { tick: 7 });
  const imported = await ask(daemon, '/v1/replays', await replayOf(first), 201);
  for (const match of [first, second, imported]) assert.equal((await seatOf(daemon, match, 'truck').look()).body.tick, 7);
  const round = (await create(daemon, { ...YARD, rounds: 1 }, '/v1/series')).rounds[0];
  assert.equal((await fork(located(round), { tick: 0 })).series, null);
});
