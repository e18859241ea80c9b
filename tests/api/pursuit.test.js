// Pursuit's rules against a model, its built-in robot against a brute force, and what it shares with other games.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/daemon.js';
import { paddock } from '../support/grade.js';
import { assertProblem, create, finish, ownDaemon, play, readEvents, restart, sharedDaemon } from '../support/matches.js';
import { cheapestCatch, costAt, Model, movesFrom, same } from '../support/pursuit.js';
import { remote, seatOf } from '../support/seats.js';

const daemon = sharedDaemon();
const PRESETS = ['explore', 'intercept', 'evade'];
const SMALL = { columns: 14, rows: 12 };
const pursuit = (rules, more = {}) => ({ game: 'pursuit', seed: 7, rules, ...more });
const replayOf = async ({ path }) => (await daemon.get(`${path}/replay`)).body;
const sorted = (cells) => cells.map(String).sort();

async function takeRobot(rules, more = {}) {
  const match = await create(daemon, pursuit(rules, { speed: 'max', agents: { robot: remote() }, ...more }));
  return { match, seat: seatOf(daemon, match, 'robot') };
}

for (const preset of PRESETS) {
  test(`the built-in robot wins at least 90 of 100 seeds of ${preset}`, async () => {
    const series = await play(daemon, pursuit({ preset }, { seed: 5000, rounds: 100 }), '/v1/series');
    assert.ok(series.wins.robot >= 90, `${series.wins.robot} wins`);
    assert.equal(series.wins.robot + series.draws, 100);
  });
}

test('the built-in robot intercepts at the least cost', async () => {
  const variants = [{}, { wait_cost: 0 }, { wait_cost: 3.5, cell_size: 2 }, { neighbours: 4 }, { cut_corners: true, density: 0.3 }, { squeeze: true, density: 0.4 }];
  const cases = [{}, ...variants.flatMap((variant) => Array(3).fill({ ...SMALL, duration: 40, ...variant }))];
  let waits = 0;
  for (const [seed, rules] of cases.entries()) {
    const match = await play(daemon, pursuit({ preset: 'intercept', ...rules }, { seed }));
    const { world, orders } = await replayOf(match);
    assert.equal(match.winner, 'robot');
    assert.ok(Math.abs(match.result.cost - cheapestCatch(world, match.rules)) < 1e-3, `seed ${seed}`);
    assert.equal(match.scores.robot, Math.round(1e6 / Math.max(cheapestCatch(world, match.rules) / world.cell_size, 1)));
    waits += orders[0].steps.some((cell, index, steps) => index > 0 && same(cell, steps[index - 1]));
  }
  assert.ok(waits > 3, 'some of the best plans wait');
});

test('it waits where that is cheap, and a target that is out of reach escapes', async () => {
  const world = { cell_size: 1, rows: ['....#.'], costs: [[1, 9, 9, 9, 1, 1]] };
  const route = [...Array(9).fill([5, 0]), [3, 0]];
  const match = await play(daemon, pursuit({ preset: 'intercept', start: [1, 0], route }, { world }));
  // One step back, five ticks of waiting, and three steps forward.
  assert.deepEqual([match.tick, match.result.cost], [9, 5 + 5 + 5 + 9 + 9]);
  const lost = await play(daemon, pursuit({ preset: 'intercept', start: [1, 0], route: route.slice(0, 9) }, { world }));
  assert.deepEqual([lost.winner, lost.result.outcome, lost.tick, lost.scores.robot], ['nobody', 'out_of_time', 8, 0]);
});

function assertTurnIs(turn, model) {
  assert.deepEqual([turn.tick, turn.robot.cell, turn.result.outcome], [model.tick, model.robot, model.outcome]);
  assert.ok(Math.abs(turn.result.cost - model.cost) < 1e-3);
  if (model.outcome === 'caught') return;
  assert.deepEqual(sorted(turn.chasers), sorted(model.chasers.filter(model.sees)));
  assert.deepEqual(sorted(turn.wrecks), sorted(model.wrecks.filter(([column, row]) => model.known[row][column] === '#')));
  if (!model.rules.sight) return;
  assert.deepEqual(turn.known.rows, model.known.map((line) => line.join('')));
  model.known.forEach((line, row) => line.forEach((symbol, column) => {
    if (symbol !== '#') assert.equal(costAt(turn.known, [column, row]), symbol === '.' ? costAt(model.world, [column, row]) : 1);
  }));
}

test('each turn of a random walk is as the model says', async () => {
  let state = 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const outcomes = new Set();
  for (let seed = 0; seed < 12; seed++) {
    const rules = { preset: PRESETS[seed % 3], ...SMALL, duration: 14, max_cost: 5, density: 0.2, chasers: seed % 5, teleports: 2, wait_cost: 0.5 };
    const { match, seat } = await takeRobot({ ...rules, sight: [0, 1, 2.5, 4][seed % 4], neighbours: seed % 7 ? 8 : 4, cut_corners: seed > 7 }, { seed });
    const model = new Model((await replayOf(match)).world, match.rules);
    let turn = await seat.turn();
    while (turn.status === 'your_turn') {
      assertTurnIs(turn, model);
      const moves = movesFrom(model.isOpen, model.rules, model.robot);
      const next = moves[below(moves.length)];
      const teleports = turn.robot.teleports > 0 && below(6) === 0;
      turn = await seat.play(teleports ? { action: 'teleport' } : { steps: [next] });
      if (teleports) assert.ok(model.isOpen(turn.robot.cell) && ![model.robot, ...model.chasers].some((cell) => same(cell, turn.robot.cell)));
      model.step(teleports ? model.robot : next, teleports ? turn.robot.cell : next);
    }
    assertTurnIs(turn, model);
    outcomes.add(model.outcome);
    const copy = await daemon.post('/v1/replays', await replayOf(match));
    assert.equal(copy.status, 201, copy.text);
  }
  assert.ok(outcomes.has('caught') && outcomes.has('out_of_time'));
});

const CORRIDOR = { cell_size: 1, rows: ['......#...', '..........'], costs: [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 3, 1, 1, 1, 1, 1, 1]] };
const EAST = Array.from({ length: 9 }, (_, index) => [index + 1, 0]);
const IN_CORRIDOR = { sight: 2, start: [0, 0], goal: [9, 0] };

test('the robot is asked again when it sees that its way is blocked, or what it wants to wake on', async () => {
  for (const [order, tick] of [[{}, 4], [{ wake_on: ['cost'] }, 2], [{ wake_tick: 3 }, 3], [{ steps: EAST.slice(0, 5) }, 5], [{ steps: EAST.slice(0, 5), wake_on: ['obstacle'] }, 4]]) {
    const { seat } = await takeRobot(IN_CORRIDOR, { world: CORRIDOR });
    assert.equal((await seat.play({ steps: EAST, ...order })).tick, tick);
  }
});

test('a step to its own cell waits, and an empty order gives up', async () => {
  const { seat } = await takeRobot(IN_CORRIDOR, { world: CORRIDOR });
  const turn = await seat.play({ steps: [[0, 0], [0, 0], [1, 0]] });
  assert.deepEqual([turn.tick, turn.result.cost], [3, 3]);
  const end = await seat.play({});
  assert.deepEqual([end.winner, end.result.outcome], ['nobody', 'gave_up']);
});

test('a bad order is refused with its cause', async () => {
  const { seat } = await takeRobot({ ...IN_CORRIDOR, sight: 0, start: [5, 0] }, { world: CORRIDOR });
  const refusals = [
    [{ steps: [[6, 0]] }, /into an obstacle/, '/steps'],
    [{ steps: [[6, 1]] }, /cuts the corner/, '/steps'],
    [{ steps: [[5, 1], [5, 2]] }, /leaves the grid/, '/steps'],
    [{ steps: [[4, 0], [2, 0]] }, /step 1, .* neighbour/, '/steps'],
    [{ segments: [{ length: 1 }] }, /steps, not segments/, '/segments'],
    [{ action: 'teleport' }, /no teleport left/, '/action'],
    [{ action: 'teleprot' }, /teleport/, '/action'],
    [{ target: [1, 1] }, /only "steps"/, '/target'],
  ];
  for (const [order, detail, pointer] of refusals) assertProblem(await seat.send({ turn: 1, ...order }), 422, detail, pointer);
});

test('bad rules are refused with their cause', async () => {
  const square = (side) => ({ world: { cell_size: 1, rows: Array(side).fill('.'.repeat(side)) } });
  const refusals = [
    [{ preset: 'evaed' }, {}, /evade/, '/rules/preset'],
    [{ neighbours: 6 }, {}, /4 or 8/, '/rules/neighbours'],
    [{ start: [64, 0] }, {}, /64 columns/, '/rules/start'],
    [{ preset: 'evade', goal: [5, 900] }, {}, /64 columns/, '/rules/goal'],
    [{ start: [6, 0] }, { world: CORRIDOR }, /blocked/, '/rules/start'],
    [{ start: [1, 1], goal: [1, 1] }, {}, /nothing to do/, '/rules/goal'],
    [{ preset: 'intercept', goal: [1, 1] }, {}, /goal/, '/rules/goal'],
    [{ preset: 'intercept', route: [[1, 1], 'x'] }, {}, /route/, '/rules/route/1'],
    [{ preset: 'intercept', route: [] }, {}, /route/, '/rules/route'],
    [{ preset: 'intercept', duration: 300 }, square(512), /at most 256 ticks/, '/rules/duration'],
    [{ chasers: 2, chaser_starts: [[1, 1]] }, {}, /only one/, '/rules/chasers'],
    [{ chaser_starts: [[1, 1], [1, 1]] }, {}, /own cell/, '/rules/chaser_starts'],
    [{ preset: 'evade' }, square(3), /room for 8, not 10/, '/rules/chasers'],
    [{}, square(1), /free cell to step to/, '/world'],
    [{}, { world: { cell_size: 1, rows: ['##'] } }, /free cell/, '/world'],
    [{}, square(257), /65536/, '/world'],
    [{}, { world: { bounds: [0, 0, 9, 9] } }, /needs a grid/, '/world'],
  ];
  for (const [rules, more, detail, pointer] of refusals) assertProblem(await daemon.post('/v1/matches', pursuit(rules, more)), 422, detail, pointer);
});

test('a match is stored, streamed, imported and forked', async (context) => {
  const own = await ownDaemon(context);
  const mixed = { preset: 'intercept', sight: 5, chasers: 3, teleports: 2, columns: 30, rows: 30, duration: 60 };
  const matches = await Promise.all([...PRESETS.map((preset) => ({ preset })), mixed].map((rules) => play(own, pursuit(rules))));
  await restart(own);
  for (const match of matches) {
    assert.equal((await own.get(match.path)).body.digest, match.digest);
    const ticks = (await readEvents(own, match, '?from=0')).filter(({ event }) => event === 'tick');
    assert.deepEqual([ticks.length, ticks.at(-1).data.result], [match.tick, match.result]);
    const copy = await own.post('/v1/replays', (await own.get(`${match.path}/replay`)).body);
    assert.deepEqual([copy.body.digest, copy.body.rules], [match.digest, match.rules]);
    const fork = await own.post(`${match.path}/forks`, { tick: 5, speed: 'max' });
    assert.equal((await finish(own, { path: fork.headers.get('location') })).digest, match.digest);
  }
});

test('a seed always gives the same match, and the generator the same field', async () => {
  const matches = await Promise.all(PRESETS.map((preset) => play(daemon, pursuit({ preset }))));
  assert.deepEqual(matches.map(({ rules }) => [rules.start, rules.goal ?? rules.route.at(-1), rules.chaser_starts.at(-1)]),
    [[[0, 42], [62, 13], undefined], [[14, 62], [39, 7], undefined], [[56, 45], [1, 45], [42, 48]]]);
  const { body } = await daemon.post('/v1/worlds', { generator: 'pursuit', seed: 7 });
  const again = await play(daemon, pursuit({ preset: 'intercept' }, { world: body.id }));
  assert.equal(again.digest, matches[1].digest);
});

test('paddock match draws the fog, the route and the wrecks', () => {
  const file = join(temporaryFolder(), 'match.svg');
  for (const [preset, label] of [['explore', 'never seen'], ['intercept', 'target'], ['evade', 'wreck']]) {
    paddock(0, ['match', pursuit({ preset }), '--svg', file]);
    assert.match(readFileSync(file, 'utf8'), new RegExp(`>${label}<.*${preset}, seed 7: arrived`, 's'));
  }
  paddock(1, ['match', pursuit({}, { agents: { robot: { agent: 'greedy' } } })]);
});
