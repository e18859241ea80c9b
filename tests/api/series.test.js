import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, create, play, SHORT, sharedDaemon } from '../support/matches.js';

const daemon = sharedDaemon();
const SERIES = '/v1/series';
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

test('a series is five matches on consecutive seeds, won on rounds', async () => {
  const { id, watch_url, rounds, wins, champion, totals } = await play(daemon, {}, SERIES);
  assert.equal(watch_url, `${daemon.url}/series?id=${id}`);
  assert.deepEqual(rounds.map(({ seed }) => seed - SHORT.seed), [0, 1, 2, 3, 4]);
  assert.ok(rounds.every(({ series }) => series === id));
  assert.equal(rounds[3].digest, (await play(daemon, { seed: SHORT.seed + 3 })).digest);
  assert.equal(champion, ['truck', 'draw', 'wumpus'][Math.sign(wins.wumpus - wins.truck) + 1]);
  for (const [seat, { points, cpu_ms, points_per_cpu_second }] of Object.entries(totals)) {
    assert.equal(wins[seat], rounds.filter(({ winner }) => winner === seat).length);
    assert.equal(points, sum(rounds, ({ scores }) => scores[seat]));
    assert.ok(Math.abs(cpu_ms - sum(rounds, ({ planning }) => planning[seat].cpu_ms)) < 0.01);
    assert.ok(Math.abs((points_per_cpu_second * cpu_ms) / 1000 / points - 1) < 0.05);
  }
});

test('rounds in which nothing happens are drawn, and so is their series', async () => {
  const { wins, draws, champion } = await play(daemon, { rounds: 2, rules: { duration: 0.1 } }, SERIES);
  assert.deepEqual([wins, draws, champion], [{ wumpus: 0, truck: 0 }, 2, 'draw']);
});

test('the CSV has a row for each round', async () => {
  const { path, rounds, agents } = await play(daemon, { rounds: 2, agents: { truck: { agent: 'expert' } } }, SERIES);
  assert.deepEqual(agents, { wumpus: { agent: 'classic' }, truck: { agent: 'expert' } });
  const [header, ...rows] = (await daemon.get(`${path}/rounds.csv`)).text.trim().split('\r\n');
  assert.equal(
    header,
    'round,seed,status,winner,ticks,wumpus_score,truck_score,intact,burning,burned,extinguished,' +
      'wumpus_cpu_ms,wumpus_queries,truck_cpu_ms,truck_queries,wumpus_agent,truck_agent',
  );
  const cellsOf = ({ seed, status, winner, tick, scores, cells, planning }, index) =>
    [index + 1, seed, status, winner, tick, ...[scores, cells, planning.wumpus, planning.truck].flatMap(Object.values), 'classic', 'expert'];
  assert.deepEqual(rows, rounds.map(cellsOf).map(String));
});

test('the list of matches can leave out rounds, on every page', async () => {
  const lone = [await play(daemon), await play(daemon, { rounds: 2 }, SERIES), await play(daemon)];
  const first = (await daemon.get('/v1/matches?rounds=false&limit=1')).body;
  const second = (await daemon.get(first.next)).body;
  assert.deepEqual([first, second].map(({ matches }) => matches[0].id), [lone[2].id, lone[0].id]);
});

test('a series is listed, and its rounds go with it and not before', async () => {
  const { id, path, rounds, champion } = await create(daemon, { speed: 1 }, SERIES);
  const round = `/v1/matches/${rounds[0].id}`;
  assert.equal(champion, null);
  assert.equal((await daemon.get(SERIES)).body.series[0].id, id);
  assertProblem(await daemon.delete(round), 409, new RegExp(path));
  assert.equal((await daemon.delete(path)).status, 204);
  for (const gone of [path, round, `${path}/rounds.csv`]) assert.equal((await daemon.get(gone)).status, 404);
});

test('a series fails, and says why, when its rules do not fit a later field', async () => {
  const rules = { duration: 0.1, density: 0.3, wumpus_start: [25, 25] };
  let answer;
  for (let seed = 0; answer?.status !== 201; seed++) answer = await daemon.post(SERIES, { ...SHORT, seed, rounds: 40, rules });
  const { body } = await daemon.get(`${SERIES}/${answer.body.id}?wait=60`);
  assert.deepEqual([body.status, body.champion], ['failed', null]);
  assert.match(body.reason, /wumpus_start.*blocked/);
});

test('a bad series names its field', async () => {
  const post = (changes) => daemon.post(SERIES, { ...SHORT, ...changes });
  assertProblem(await post({ rounds: 201 }), 422, /from 1 to 200/, '/rounds');
  assertProblem(await post({ seed: 2 ** 53 - 4 }), 422, /at most 9007199254740987/, '/seed');
  assertProblem(await post({ rules: { burn_time: 0.15 } }), 422, /ticks/, '/rules/burn_time');
});
