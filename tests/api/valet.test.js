import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, play, readEvents, sharedDaemon } from '../support/matches.js';
import { assertNear, check, OPEN, plan, VEHICLES } from '../support/plans.js';

const daemon = sharedDaemon();
const park = (changes, collection) => play(daemon, { game: 'valet', seed: 7, rules: {}, ...changes }, collection);

for (const vehicle of VEHICLES) {
  test(`a ${vehicle} parks at constant speed, and the referee passes its ticks`, async () => {
    const match = await park({ vehicle });
    assert.deepEqual([match.winner, match.result.outcome, match.result.vehicle], ['driver', 'parked', vehicle]);
    const events = await readEvents(daemon, match, '?from=0');
    const data = (name) => events.filter(({ event }) => event === name).map((event) => event.data);
    const [{ world, rules }] = data('snapshot');
    const path = [...data('snapshot'), ...data('tick')].map((tick) => tick.vehicle.pose);
    const course = { world, vehicle: rules.vehicle, start: rules.start, goal: rules.goal };
    assert.equal((await check(daemon, { ...course, path })).fault, null);
    assertNear((await check(daemon, { ...course, segments: data('plan')[0].segments })).length, match.result.metres, 1e-3);
    if (vehicle !== 'diff_drive') assert.equal(match.tick, Math.ceil(match.result.metres / 0.5));
    assert.equal((await park({ rules: match.rules, agents: match.agents })).digest, match.digest);
  });
}

test('a lot without a way is passed over, unless the request keeps it', async () => {
  let seed = 0;
  const lot = (lotSeed) => plan(daemon, { world: { generator: 'valet', seed: lotSeed, density: 0.3 }, vehicle: 'point' });
  while ((await lot(seed)).status === 'solved') seed++;
  const request = { vehicle: 'point', seed, rules: { density: 0.3 } };
  const [moved, kept] = [await park(request), await park({ ...request, solvable: false })];
  assert.deepEqual([moved.winner, (await lot(moved.world_seed)).status], ['driver', 'solved']);
  assert.deepEqual([kept.world_seed, kept.winner, kept.result.outcome], [seed, 'nobody', 'gave_up']);
});

test('a match is played in any world, in that world\'s coordinates', async () => {
  const match = await park({ world: OPEN, start: [-20, -5, 0], goal: [-10, -5, 0] });
  const [{ data }] = await readEvents(daemon, match, `?from=${match.tick}`);
  assert.deepEqual([data.world, data.vehicle.pose, match.result.metres], [OPEN, [-10, -5, 0], 10]);
});

test('a series counts each vehicle, and its failures too', async () => {
  const request = { vehicles: ['point', 'diff_drive'], seed: 0, rounds: 6, solvable: false, rules: { density: 0.3 } };
  const { rounds, vehicles, path } = await park(request, '/v1/series');
  assert.deepEqual(rounds.slice(0, 3).map(({ seed, result }) => [seed, result.vehicle]), [[0, 'point'], [0, 'diff_drive'], [1, 'point']]);
  assert.equal(vehicles.length, 2);
  for (const { vehicle, parked, failures, success_rate, mean_expansions } of vehicles) {
    const own = rounds.map(({ result }) => result).filter((result) => result.vehicle === vehicle);
    assert.deepEqual([parked, parked + failures], [own.filter(({ outcome }) => outcome === 'parked').length, 6]);
    assert.ok(parked > 0 && failures > 0);
    assertNear([success_rate, mean_expansions], [parked / 6, own.reduce((sum, { expansions }) => sum + expansions, 0) / 6], 0.051);
  }
  assert.match((await daemon.get(`${path}/rounds.csv`)).text, /^round,.*,vehicle,outcome,metres,expansions,driver_cpu_ms.*\r\n1,0,finished,.*,point,/);
});

test('a bad Valet request names its field', async () => {
  const post = (changes, route = '/v1/matches') => daemon.post(route, { game: 'valet', ...changes });
  assertProblem(await post({ vehicle: 'bus' }), 422, /"point"/, '/vehicle');
  assertProblem(await post({ rules: { goal: [1] } }), 422, /heading/, '/rules/goal');
  assertProblem(await post({ world: OPEN }), 422, /no start of its own/, '/start');
  assertProblem(await post({ goal: [-9, 0, 0] }), 422, /None of 40 lots/, '/solvable');
  assertProblem(await post({ game: 'wildfire', vehicle: 'car' }), 422, /no field "vehicle"/, '/vehicle');
  assertProblem(await post({ vehicles: ['car', 'bus'] }, '/v1/series'), 422, /"bus"/, '/vehicles/1');
  assertProblem(await post({ vehicles: VEHICLES, rounds: 51 }, '/v1/series'), 422, /at most 50/, '/rounds');
});
