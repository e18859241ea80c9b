// A seat of Pursuit is sent nothing that depends on what it may not see. Two matches that differ only in that must look the same.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { expect, startClass } from '../support/classroom.js';
import { create, play } from '../support/matches.js';
import { remote, seatOf } from '../support/seats.js';

let daemon, instructor, nobody, ada;
before(async () => ({ daemon, instructor, nobody, people: [ada] } = await startClass()));
after(() => daemon.stop());

const RULES = { sight: 2, teleports: 1, start: [0, 0], goal: [11, 2] };
const FAR_COSTS = Array(3).fill([1, 1, 1, 1, 1, 1, 1, 1, 7, 7, 1, 1]);
const TWINS = [
  { seed: 1, world: { cell_size: 1, rows: ['............', '.#..........', '............'] }, rules: RULES },
  { seed: 2, world: { cell_size: 1, rows: ['.......#....', '.#.....#..#.', '..........#.'], costs: FAR_COSTS }, rules: { ...RULES, chaser_starts: [[11, 1], [11, 0]] } },
];
const EAST = Array.from({ length: 11 }, (_, index) => [index + 1, 0]);
const VARYING = ['id', 'created_at', 'watch_url', 'cpu_ms'];
const comparable = (value) => JSON.parse(JSON.stringify(value, (key, member) => (VARYING.includes(key) ? undefined : member)));

async function allThatIsSent(twin) {
  const match = await create(instructor, { game: 'pursuit', speed: 'max', agents: { robot: remote({ untimed: true, student: ada.id }) }, ...twin });
  await expect(200, instructor.patch(match.path, { public: true }));
  const seat = seatOf(daemon, match, 'robot', ada.token);
  const sent = [(await seat.briefing()).body, await seat.turn(), (await seat.send({ turn: 1, steps: [...EAST, [12, 0]] })).body];
  sent.push(await seat.play({ steps: EAST, wake_tick: 3 }));
  for (const reader of [ada, nobody]) {
    sent.push(await expect(200, reader.get(match.path)), await (await reader.events(`${match.path}/events?from=0&to=3`)).all());
    await expect(reader === ada ? 403 : 401, reader.get(`${match.path}/replay`));
  }
  await expect(403, ada.post(`${match.path}/forks`, { tick: 0 }));
  sent.push((await expect(200, ada.get('/v1/matches'))).matches[0]);
  return comparable(sent);
}

test('the seat, its student and a spectator get the same from two matches with different secrets', async () => {
  const [first, second] = [await allThatIsSent(TWINS[0]), await allThatIsSent(TWINS[1])];
  // How many chasers there are is a rule, and no secret.
  assert.deepEqual(JSON.parse(JSON.stringify(second).replaceAll('"chasers":2', '"chasers":0')), first);
  assert.deepEqual([first[0].seed, first[0].world.rows], [null, Array(3).fill('?'.repeat(12))]);
  assert.deepEqual(first[3].known.rows, ['......??????', '.#...???????', '....????????']);
});

test('the built-in robot gives the same first order in both', async () => {
  const matches = await Promise.all(TWINS.map((twin) => play(instructor, { game: 'pursuit', ...twin })));
  const [first, second] = await Promise.all(matches.map(({ path }) => expect(200, instructor.get(`${path}/replay`))));
  assert.deepEqual(comparable(first.orders[0]), comparable(second.orders[0]));
  assert.notEqual(first.digest, second.digest);
});

test('where a teleport lands follows from a long seed, which the seat is not sent', async () => {
  const landings = new Set();
  const seeds = [];
  for (let i = 0; i < 5; i++) {
    const request = { game: 'pursuit', seed: undefined, speed: 'max', world: { generator: 'pursuit' }, agents: { robot: remote() } };
    const match = await create(instructor, { ...request, rules: { preset: 'evade', teleports: 1 } });
    const seat = seatOf(daemon, match, 'robot');
    const briefing = await seat.briefing();
    assert.ok(!briefing.text.includes(match.seed));
    seeds.push(match.seed);
    landings.add(String((await seat.play({ action: 'teleport' })).robot.cell));
  }
  assert.ok(landings.size > 1);
  assert.ok(seeds.some((seed) => seed > 2 ** 40));
});
