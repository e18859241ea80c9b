// In a class, a truck cannot work out where a built-in Wumpus is from what it is sent.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { assign, attempt, expect, problemOf, startClass } from '../support/classroom.js';
import { paddock } from '../support/grade.js';
import { create, finish, play, restart } from '../support/matches.js';
import { remote, seatOf } from '../support/seats.js';
import { grade } from '../support/uploads.js';

let daemon, instructor, nobody, ada;
before(async () => ({ daemon, instructor, nobody, people: [ada] } = await startClass()));
after(() => daemon.stop());

// Fire hardly spreads, so the Wumpus makes many choices.
const RULES = { columns: 20, rows: 20, duration: 150, spread_radius: 0, wumpus_action_time: 1, roadmap_nodes: 40 };
const FIRE = { game: 'wildfire', rules: RULES, problems: 1, practice_problems: 1, turn_seconds: 600 };

/**
 * What a student can do at home: play the match with a truck that stands still, as theirs will. This built-in truck does, because
 * it reaches every fire and never puts one out. The digest holds each step of the Wumpus.
 */
function predict({ seed, rules, world, agents }, guess = {}) {
  const request = { game: 'wildfire', seed, world, agents: { wumpus: agents.wumpus }, rules: { ...rules, douse_radius: 160, douse_time: 1000 }, ...guess };
  return JSON.parse(paddock(0, ['match', request]).stdout).digest;
}

/** Ada's truck stands still. Gives its briefing, and the replay that she can read afterwards. */
async function standStill(match) {
  const seat = seatOf(daemon, match, 'truck', ada.token);
  const { body: briefing } = await seat.briefing();
  assert.equal((await seat.play({})).status, 'finished');
  return { briefing, replay: await expect(200, ada.get(`/v1/matches/${match.id}/replay`)) };
}

const playAttempt = async (assignment) => standStill(await expect(201, attempt(ada, assignment, 'graded-1', {})));

test('in an assignment as the first release set it, a student predicts every step of the Wumpus', async () => {
  const { briefing, replay } = await playAttempt(await assign(instructor, { ...FIRE, scoring: 1 }));
  assert.equal(predict(briefing), replay.digest);
});

for (const opponent of ['classic', 'expert']) {
  test(`the briefing, the download and an earlier replay do not predict the ${opponent} Wumpus`, async () => {
    const assignment = await assign(instructor, { ...FIRE, opponent });
    const { problem } = await problemOf(ada, assignment, 'graded-1');
    const [earlier, { briefing, replay }] = [await playAttempt(assignment), await playAttempt(assignment)];
    for (const secret_seed of [undefined, problem.secret_seed, earlier.replay.secret_seed]) assert.notEqual(predict(briefing, { secret_seed }), replay.digest);
    assert.equal(predict(briefing, { secret_seed: replay.secret_seed }), replay.digest);

    // All else is as in the download, and the reference has played against this attempt's Wumpus.
    for (const name of ['seed', 'rules', 'world']) assert.deepEqual(briefing[name], problem[name]);
    const ours = await play(instructor, { ...problem, secret_seed: replay.secret_seed, agents: { wumpus: problem.agents.wumpus } });
    assert.equal((await expect(200, ada.get('/v1/attempts'))).attempts[0].reference_points, ours.scores.truck);
  });
}

test('a match that names a student gets a secret seed, and a free one stays as it was', async () => {
  const start = (truck) => create(instructor, { rules: RULES, speed: 'max', agents: { truck } });
  const named = await standStill(await start(remote({ untimed: true, student: ada.id })));
  assert.ok(named.replay.secret_seed > 2 ** 32);
  assert.notEqual(predict(named.briefing, { world: undefined }), named.replay.digest);
  const free = await expect(200, instructor.get(`${(await start(remote())).path}/replay`));
  assert.deepEqual([free.secret_seed, free.rules.random_wumpus], [undefined, undefined]);
});

test('until the first fire, a truck and a spectator get the same from two matches whose Wumpuses differ', async () => {
  const VARYING = ['id', 'created_at', 'watch_url'];
  const world = { cell_size: 5, rows: [...Array(11).fill('.'.repeat(24)), `${'.'.repeat(6)}#${'.'.repeat(17)}`] };
  const twins = [];
  for (const secret_seed of [1, 2]) {
    const match = await create(instructor, { world, secret_seed, speed: 'max', agents: { truck: remote({ untimed: true, student: ada.id }) } });
    await expect(200, instructor.patch(match.path, { public: true }));
    const seat = seatOf(daemon, match, 'truck', ada.token);
    const sent = [(await seat.briefing()).body, await seat.turn(), await seat.play({ wake_tick: 60 }), (await expect(200, ada.get('/v1/matches'))).matches[0]];
    for (const reader of [ada, nobody]) sent.push(await expect(200, reader.get(match.path)), await (await reader.events(`${match.path}/events?from=0&to=60`)).all());
    assert.deepEqual(sent[3].planning.wumpus, { cpu_ms: 0, queries: 0, hidden: true });
    const [{ data }] = await (await instructor.events(`${match.path}/events?from=60&to=60`)).all();
    twins.push({ cell: data.wumpus.cell, sent: JSON.stringify(sent, (key, member) => (VARYING.includes(key) ? undefined : member)) });
  }
  assert.notDeepEqual(twins[0].cell, twins[1].cell);
  assert.equal(twins[0].sent, twins[1].sent);
});

test("a student's Wumpus starts at `wumpus_start`, and gets neither the truck's seed nor its roadmap", async () => {
  const match = await expect(201, attempt(ada, await assign(instructor, { ...FIRE, seat: 'wumpus' }), 'graded-1', {}));
  const path = `/v1/matches/${match.id}`;
  const seat = seatOf(daemon, match, 'wumpus');
  const sent = [match, (await seat.briefing()).body, await seat.turn(), await (await ada.events(`${path}/events?from=0&to=0`)).all()];
  assert.deepEqual(sent[2].wumpus.cell, match.rules.wumpus_start);
  const { secret_seed } = await expect(200, instructor.get(`${path}/replay`));
  assert.ok(secret_seed > 0 && !JSON.stringify(sent).includes(secret_seed));
  await expect(403, ada.get(`${path}/roadmap`));
  await seat.play({});
  await expect(200, ada.get(`${path}/roadmap`));
});

test('an upload is not told the secret seed, and meets the same Wumpus each time', async () => {
  const assignment = await assign(instructor, { ...FIRE, submit: 'program' });
  const files = { run: '#!/bin/sh\nwhile read -r line; do echo "$line" >&2; echo {}; done\n' };
  const runOf = async ({ id }) => expect(200, instructor.get(`/v1/programs/${id}/problems/graded-1`));
  const [first, second] = [await runOf(await grade(ada, assignment, files)), await runOf(await grade(ada, assignment, files))];
  assert.equal(first.replay.digest, second.replay.digest);
  const briefing = JSON.parse(first.log.split('\n')[0]);
  assert.ok(!first.log.includes(first.replay.secret_seed));
  assert.notEqual(predict({ ...briefing, seed: first.replay.seed }), first.replay.digest);
});

test('an import, a fork and a restart keep the secret seed', async () => {
  const original = await play(instructor, { rules: RULES, secret_seed: 7 });
  assert.equal(original.rules.random_wumpus, true);
  await restart(daemon, 'stop', { args: ['--class'] });
  const replay = await expect(200, instructor.get(`${original.path}/replay`));
  assert.equal((await expect(201, instructor.post('/v1/replays', replay))).digest, original.digest);
  const fork = await expect(201, instructor.post(`${original.path}/forks`, { tick: 100, speed: 'max' }));
  assert.equal((await finish(instructor, { path: `/v1/matches/${fork.id}` })).digest, original.digest);
  await expect(422, instructor.post('/v1/replays', { ...replay, secret_seed: 8 }));
});
