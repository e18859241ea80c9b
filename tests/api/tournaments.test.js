// Tournaments: their schedule, forfeits, privacy, and what happens to them when things fail or are deleted.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assign, clientOf, expect, startClass } from '../support/classroom.js';
import { eventually, startDaemon, temporaryFolder } from '../support/daemon.js';
import { againstProgram, assignPursuit, assignWildfire, matchesOf, standsStill, startTournament, tournamentWhen } from '../support/tournaments.js';
import { commandOf, descendantsOf, grade, resultOf, upload } from '../support/uploads.js';

async function ownClass(t, args = []) {
  const started = await startClass({ args });
  t.after(() => started.daemon.stop());
  return started;
}

const enter = (person, assignment, files) => grade(person, assignment, files, { practice: true });
const named = ({ entrants }, name, seat) => entrants.find((entrant) => entrant.name === name && (!seat || entrant.seat === seat));

/** The half-wins of each entrant over all others of its seat, counted from the list of matches. */
function countComparisons(matches, seat, otherSeat) {
  const results = matches.map(({ round, seats: { [seat]: own, [otherSeat]: other = { points: 0, status: 'answered' } } }) => ({
    ...own, group: `${round} ${other.entrant}`, isVoid: own.status === 'answered' && other.status !== 'answered',
    value: own.status === 'answered' ? own.points - other.points : -1e9,
  })).filter(({ counts, isVoid }) => counts && !isVoid);
  return (a, b) => results.filter(({ entrant }) => entrant === a.id).flatMap((own) =>
    results.filter(({ entrant, group }) => entrant === b.id && group === own.group).map((other) => (1 + Math.sign(own.value - other.value)) / 2));
}

/** At the most likely ratings, each entrant's expected wins equal its real ones, with one tie added to each pair. */
function assertRatingsFit({ entrants }, matches, seat, otherSeat) {
  const comparisons = countComparisons(matches, seat, otherSeat);
  const field = entrants.filter((entrant) => entrant.seat === seat);
  for (const a of field) {
    const surplus = field.filter((b) => b !== a).flatMap((b) => [0.5, ...comparisons(a, b)].map((won) => won - 1 / (1 + 10 ** ((b.rating - a.rating) / 400))));
    assert.ok(Math.abs(surplus.reduce((sum, each) => sum + each)) < 0.01, `${a.name}: ${surplus}`);
  }
}

test('trucks and Wumpuses meet by the schedule, and a program that fails forfeits only its match', async (t) => {
  const { daemon, instructor, nobody, people: [ada, ben, cleo, assistant] } = await ownClass(t);
  const [trucks, wumpuses] = [await assignWildfire(instructor, 'truck', { aliases: true }), await assignWildfire(instructor, 'wumpus', { memory_mb: 64 })];
  const drawing = '{"drawings": [{"points": [[1, 1]]}]}';
  const [entered] = await Promise.all([
    enter(ada, trucks, { ...standsStill('cat stamp >&2; echo "$briefing" | grep -c seed >&2', drawing), build: '#!/bin/sh\ndate +%s%N >stamp' }),
    enter(ben, trucks, againstProgram('echo private >&2; exit 3')),
    enter(ada, wumpuses, standsStill()),
    enter(cleo, wumpuses, standsStill()),
  ]);
  const started = await startTournament(instructor, wumpuses, { opponent_assignment: trucks.id, rounds: 1, opponents: 2 });
  const tournament = await tournamentWhen(instructor, started);
  const matches = await matchesOf(ben, started);
  const nameOf = ({ entrant }) => tournament.entrants.find(({ id }) => id === entrant).name;
  const pairOf = ({ seats }) => `${nameOf(seats.truck)}-${nameOf(seats.wumpus)}`;
  const pairs = ['Ada', 'Ben', 'classic', 'expert'].flatMap((truck) => ['Ada', 'Cleo', 'classic', 'expert'].map((wumpus) => `${truck}-${wumpus}`));
  assert.deepEqual(matches.map(pairOf).sort(), pairs.slice(1));
  assert.deepEqual([tournament.match_count, tournament.matches_played], [15, 15]);
  const failures = matches.filter(({ seats }) => seats.truck.status !== 'answered' || seats.wumpus.status !== 'answered');
  assert.deepEqual(failures.map((match) => [pairOf(match), match.seats.truck.status, match.seats.wumpus.status]).sort(), [['Ben-Ada', 'crashed', 'answered'], ['Ben-Cleo', 'crashed', 'answered']]);
  assert.equal(named(tournament, 'Ben').forfeits, 2);
  assertRatingsFit(tournament, matches, 'truck', 'wumpus');
  assertRatingsFit(tournament, matches, 'wumpus', 'truck');

  // A log is for its author and the staff.
  const sideFor = async (reader, { id }) => (await expect(200, reader.get(`${started.path}/matches/${id}`))).seats.truck;
  for (const reader of [ben, assistant]) assert.match(Object.values(await sideFor(reader, failures[0])).join(), /exit status 3.*private/);
  for (const reader of [ada, cleo]) assert.deepEqual(await sideFor(reader, failures[0]), { ...failures[0].seats.truck, detail: null, log: null });

  // An upload is built once, and is told no seed.
  const ofAda = await matchesOf(ada, started, `&entrant=${named(tournament, 'Ada', 'truck').id}`);
  const logs = await Promise.all(ofAda.map(async (match) => (await sideFor(ada, match)).log));
  assert.equal(logs.length, 3);
  assert.match(logs[0], /^\d+\n0\n$/);
  assert.ok(new Set(logs).size <= 2, 'two graders may build it at once');

  // Aliases hide names and uploads from students and from the projector.
  const seen = await expect(200, ada.get(started.path));
  for (const view of [seen, await expect(200, instructor.get(`${started.path}?veiled=true`))]) assert.doesNotMatch(JSON.stringify(view.entrants), new RegExp(`"(Ada|Ben|Cleo|${ben.id})"`));
  assert.deepEqual(seen.entrants.filter(({ program }) => program).map(({ you, name }) => [you, name]), [[true, ada.alias], [true, ada.alias]]);
  assert.equal(named(seen, ada.alias, 'truck').program, entered.id);

  // The whole class can watch each match, and nobody can change it.
  const duel = matches.find((match) => pairOf(match) === 'Ada-Cleo');
  const path = `/v1/matches/${duel.id}`;
  const watched = await expect(200, ben.get(path));
  assert.deepEqual([watched.status, watched.scores.truck, watched.tournament.seats.wumpus.name], ['finished', duel.seats.truck.points, cleo.alias]);
  assert.equal((await ben.events(`${path}/events?from=0&to=0`).next()).event, 'snapshot');
  const replays = await Promise.all([duel, matches[0]].map(({ id }) => expect(200, ben.get(`/v1/matches/${id}/replay`))));
  for (const part of ['seed', 'secret_seed', 'world', 'rules']) assert.deepEqual(replays[0][part], replays[1][part]);
  assert.ok(replays[0].secret_seed > 0 && replays[0].rules.random_wumpus);
  assert.ok(replays[0].orders.some(({ seat }) => seat === 'truck') && replays[0].orders.every(({ drawings }) => !drawings));
  assert.equal((await expect(201, ben.post('/v1/replays', replays[0]))).digest, watched.digest);
  await expect(401, nobody.get(path));
  await expect(409, instructor.delete(path));
  await expect(409, instructor.patch(path, { public: true }));

  // A student who is removed takes their matches along, and the others are rated without them.
  await expect(204, instructor.delete(`/v1/students/${cleo.id}`));
  const after = await tournamentWhen(instructor, started, (now) => named(now, 'Ben').forfeits === 1);
  assert.deepEqual([after.status, after.match_count, after.matches_played], ['finished', 11, 11]);
  assertRatingsFit(after, await matchesOf(ben, started), 'truck', 'wumpus');
  await expect(404, ben.get(path));
  assert.deepEqual(descendantsOf(daemon.pid), []);
});

/**
 * A launcher that notes the kind of each job. A tournament's match fails while the file `broken` exists, and waits
 * while `held` does. It lifts the limit on the size of files, which stands for a full data folder only.
 */
function makeLauncher() {
  const folder = temporaryFolder();
  const [path, broken, last, held, jobs] = ['launcher', 'broken', 'last', 'held', 'jobs'].map((name) => join(folder, name));
  writeFileSync(path, `#!/bin/sh
ulimit -S -f unlimited
read -r kind
echo "$kind" >>${jobs}
case $kind in *match*)
  [ ! -e ${broken} ] || { echo "paddock: the node is lost" >&2; exit 1; }
  while [ -e ${held} ]; do sleep 0.05; done
  [ ! -e ${last} ] || mv ${last} ${held};;
esac
{ echo "$kind"; cat; } | "$@"
`, { mode: 0o755 });
  writeFileSync(broken, '');
  return {
    args: ['--launcher', path], mend: () => rmSync(broken), jobs: () => readFileSync(jobs, 'utf8'),
    holdAfterOneMatch: () => writeFileSync(last, ''), release: () => rmSync(held),
  };
}

test('the result is the same after failed graders, a full disk and a crash, and with more graders', async (t) => {
  const launcher = makeLauncher();
  const { daemon, instructor, people: [ada, ben] } = await ownClass(t, ['--graders', '1', ...launcher.args]);
  const assignment = await assignPursuit(instructor);
  await enter(ada, assignment, standsStill());
  const started = await startTournament(instructor, assignment, { rounds: 3 });
  assert.equal((await tournamentWhen(instructor, started, ({ trouble }) => trouble)).trouble, 'the node is lost');
  assert.equal((await expect(200, ben.get(started.path))).trouble, 'A grader has failed.');
  await expect(409, instructor.post(`${started.path}/end`));
  await daemon.stop();

  const data = temporaryFolder();
  cpSync(daemon.data, data, { recursive: true });
  const twin = await startDaemon({ data, args: ['--class', '--graders', '3'] });
  t.after(() => twin.stop());

  launcher.mend();
  launcher.holdAfterOneMatch();
  const restart = async () => Object.assign(daemon, await startDaemon({ data: daemon.data, args: ['--class', '--graders', '1', ...launcher.args] }));
  await restart();
  await tournamentWhen(instructor, started, ({ matches_played }) => matches_played > 0);
  await daemon.crash();
  await restart();
  const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', String(daemon.pid), `--fsize=${bytes}:`]);
  limitFiles(1);
  await expect(507, instructor.post('/v1/tournaments', { assignment: assignment.id }));
  launcher.release();
  await tournamentWhen(instructor, started, ({ trouble }) => /data folder/.test(trouble));
  limitFiles('unlimited');

  const outcomeAt = async (reader) => [(await tournamentWhen(reader, started)).entrants, (await matchesOf(reader, started)).map(({ id, seats }) => [id, seats])];
  const outcome = await outcomeAt(instructor);
  assert.deepEqual(outcome, await outcomeAt(clientOf(twin, instructor)));
  const [entrants] = outcome;
  assert.deepEqual([entrants[0].name, entrants[0].wins], ['classic', 3]);
  assert.ok(entrants.every(({ low, rating, high, matches, forfeits }) => low < rating && rating < high && matches === 3 && forfeits === 0));
  const matches = await matchesOf(ben, started);
  assertRatingsFit({ entrants }, matches, 'robot');
  const seeds = await Promise.all(matches.map(async ({ id }) => (await expect(200, ben.get(`/v1/matches/${id}`))).seed));
  assert.deepEqual(seeds.map((seed) => seeds.indexOf(seed)), [0, 0, 0, 3, 3, 3, 6, 6, 6]);
});

test('uploads go first, the table waits for whole rounds, and ending or deleting stops the programs', async (t) => {
  const gate = temporaryFolder('/var/tmp'); // a program has its own /tmp
  chmodSync(gate, 0o755);
  const launcher = makeLauncher();
  launcher.mend();
  const { daemon, instructor, people: [ada, ben] } = await ownClass(t, ['--graders', '1', '--sandbox-folders', gate, ...launcher.args]);
  const assignment = await assignPursuit(instructor, { cpu_seconds: 600 });
  await expect(409, instructor.post('/v1/tournaments', { assignment: assignment.id }));
  // It sleeps for as long as the file that was there at its start stays.
  await enter(ada, assignment, standsStill(`for file in ${gate}/*; do while [ -e $file ]; do sleep 0.05; done; done`));
  const sleeping = async () => {
    await eventually(() => descendantsOf(daemon.pid).some((pid) => commandOf(pid).startsWith('sleep')));
    return descendantsOf(daemon.pid);
  };
  const allEnd = (pids) => eventually(() => pids.every((pid) => !commandOf(pid)));

  writeFileSync(join(gate, 'first'), '');
  const key = { headers: { 'Idempotency-Key': 'once' } };
  const [started, again] = await Promise.all([1, 2].map(() => startTournament(instructor, assignment, { rounds: 5 }, key)));
  assert.equal(again.id, started.id);
  await sleeping();
  const partly = await expect(200, ben.get(started.path));
  assert.deepEqual([partly.matches_played, partly.rounds_rated, partly.entrants.map(({ rating }) => rating)], [2, 0, [null, null, null]]);

  const late = await expect(201, upload(ben, assignment, standsStill(), { practice: true }));
  const second = await startTournament(instructor, assignment, { rounds: 1 });
  assert.deepEqual([second.waiting_uploads, second.entrants.length], [1, 3]);
  const jobsBefore = launcher.jobs().length;
  writeFileSync(join(gate, 'second'), '');
  rmSync(join(gate, 'first'));
  await resultOf(ben, late);
  assert.match(launcher.jobs().slice(jobsBefore), /^paddock-job/);

  let pids = await sleeping();
  await expect(200, instructor.post(`${started.path}/end`));
  await allEnd(pids);
  const ended = await tournamentWhen(instructor, started);
  assert.deepEqual([ended.rounds, ended.match_count, ended.matches_played, ended.entrants.length], [1, 3, 3, 3]);

  pids = await sleeping();
  await expect(204, instructor.delete(second.path));
  await allEnd(pids);
  await expect(404, instructor.get(second.path));
  await startTournament(instructor, assignment, { rounds: 1 });
  pids = await sleeping();
  await expect(204, instructor.delete(assignment.path));
  await allEnd(pids);
  assert.deepEqual(await expect(200, ben.get('/v1/tournaments')), { tournaments: [] });

  const [trucks, answers] = [await assignWildfire(instructor, 'truck'), await assign(instructor, { vehicles: ['point'] })];
  for (const [body, pointer] of [
    [{}, '/assignment'], [{ assignment: 'none' }, '/assignment'], [{ assignment: answers.id }, '/assignment'],
    [{ assignment: trucks.id, opponent_assignment: trucks.id }, '/opponent_assignment'], [{ assignment: trucks.id, rounds: 51 }, '/rounds'],
  ]) assert.equal((await expect(422, instructor.post('/v1/tournaments', body))).pointer, pointer);
});
