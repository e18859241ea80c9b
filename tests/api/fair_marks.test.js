// The promises of the newest scoring, on problems that are drawn from a fixed secret.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assign, attempt, clientOf, expect, go, problemOf, startClass } from '../support/classroom.js';
import { eventually, temporaryFolder } from '../support/daemon.js';
import { ownDaemon, restart } from '../support/matches.js';
import { assertNear, plan } from '../support/plans.js';
import { runSql } from '../support/python.js';
import { seatOf } from '../support/seats.js';

const { daemon, instructor, people } = await startClass();
const [ada] = people;
after(() => daemon.stop());

// After the deadline, nothing is drawn in the background.
const set = (kind, count, settings) => assign(instructor, { game: kind, deadline: '2020-01-01T00:00Z', problems: 0, practice_problems: count, ...settings });
const lots = await set('valet', 4, { vehicles: ['diff_drive', 'car', 'point', { preset: 'car', reverse: false }] });
const grids = [await set('grid', 3), await set('grid', 2, { moves: { neighbours: 4 }, max_cost: 9, rules: { density: 0.15 } })];
const arms = [await set('arm', 3), await set('arm', 2, { joints: 2, limits: [[-3, 3], [-2.6, 2.6]] })];
// With this reach, a truck that stands still often puts out many fires.
const fires = await set('wildfire', 3, { rules: { columns: 16, rows: 16, douse_radius: 25, duration: 200 } });
await daemon.stop();
runSql(daemon.data, "UPDATE assignments SET secret = 'fixed'");
runSql(daemon.data, 'DELETE FROM problems');
await restart(daemon, 'stop', { args: ['--class'] });

/** Gives each problem, and a function that scores an answer to it. */
async function* problemsOf(...assignments) {
  for (const assignment of assignments) {
    for (let number = 1; number <= assignment.settings.practice_problems; number++) {
      const name = `practice-${number}`;
      const score = async (answer) => {
        const marked = await expect(201, attempt(ada, assignment, name, answer));
        assertNear(Object.values(marked.credit).reduce((sum, { earned }) => sum + earned, 0), marked.score, 0.03);
        assert.ok(marked.score > 99.8 || marked.explanation.length > 0, 'lost credit is explained');
        return marked.score;
      };
      yield [(await problemOf(ada, assignment, name)).problem, score];
    }
  }
}

const assertWithin = (score, low, high, what) => assert.ok(score >= low && score <= high, `${what} scores ${score}`);

/** The answers get worse and worse. Gives their scores. */
async function assertNeverRises(score, answers, what) {
  const scores = await Promise.all(answers.map(score));
  assert.deepEqual(scores, scores.toSorted((a, b) => b - a), what);
  assert.ok(scores.at(-1) < scores[0], `${what} must cost something`);
  return scores;
}

const between = (from, to, fraction) => from.map((value, i) => value + (to[i] - value) * fraction);
const line = (from, to, steps) => Array.from({ length: steps + 1 }, (_, i) => between(from, to, i / steps));

test('Valet: the textbook solves each problem, and no planning earns at most 10', async () => {
  for await (const [problem, score] of problemsOf(lots)) {
    const { start, goal } = problem;
    assertWithin(await score({ segments: (await plan(ada, { ...problem, options: { preset: 'textbook' } })).segments }), 80, 100, 'the textbook');
    const blind = await plan(ada, { ...problem, world: { bounds: [-50, -50, 90, 90] } });
    const heading = Math.atan2(goal[1] - start[1], goal[0] - start[0]);
    const answers = [{ path: [start, goal] }, { path: [start] }, { segments: [] }, { path: line(start, goal, 100) }, { segments: blind.segments },
      { path: [start, ...line(start, goal, 100).map(([x, y]) => [x, y, heading]), goal] },
      ...[0.5, 0.8, 1].map((part) => ({ path: blind.path.slice(0, part * blind.path.length) }))];
    for (const [i, answer] of answers.entries()) assertWithin(await score(answer), 0, 10, `answer ${i} without planning`);
  }
});

test('Valet: a near miss or a graze earns at least 75, and a larger one never more', async () => {
  const goals = [0.31, 0.45, 1, 2, 4, 8, 16];
  const wall = { world: { bounds: [-10, -20, 60, 20], polygons: [[[18, -20], [22, -20], [22, 0], [18, 0]]] } };
  for (const [vehicle, halfWidth] of [['car', 0.9], ['diff_drive', 0.285]]) {
    const scoresAt = async (y) => {
      const { id } = await expect(201, instructor.post('/v1/worlds', { ...wall, problems: [{ vehicle, start: [0, y, 0], goal: [40, y, 0] }] }));
      const { value } = await problemsOf(await set('valet', 1, { worlds: [id] })).next();
      return value[1];
    };
    const score = await scoresAt(5);
    const misses = await assertNeverRises(score, [go(40), ...goals.map((left) => go(40 - left))], 'stopping short');
    assert.equal(misses[0], 100);
    assertWithin(misses[1], 75, 80, 'a miss by 6 cm');
    assertWithin(misses.at(-1), 0, 10, 'half of the way');
    const detours = await assertNeverRises(score, [0, 1, 4, 6].map((back) => go(-back, 40 + back)), 'a detour');
    assert.ok(detours.at(-1) > misses[1], 'a valid path beats one that is not');
    assertWithin(await score(go(-6, 50, -50, 45.69)), 75, 80, 'a miss after a long detour');

    const grazes = [];
    for (const depth of [0.04, halfWidth / 2, halfWidth * 0.7, 2]) grazes.push(await (await scoresAt(halfWidth - depth))(go(40)));
    assert.deepEqual(grazes, grazes.toSorted((a, b) => b - a));
    assertWithin(grazes[0], 75, 80, 'a graze of 4 cm');
    assert.equal(grazes.at(-1), 0);
  }
});

test('a grid: no planning earns at most 10, a near miss at least 75, and a worse way never more', async () => {
  for await (const [problem, score] of problemsOf(...grids)) {
    const { cells } = await plan(ada, problem);
    const [start, goal] = [cells[0], cells.at(-1)];
    const steps = Math.max(Math.abs(goal[0] - start[0]), Math.abs(goal[1] - start[1]));
    const straight = (round) => line(start, goal, steps).map((cell) => cell.map(round));
    const isBlocked = ([column, row]) => problem.world.rows[row][column] === '#';
    const beforeObstacle = straight(Math.round).slice(0, straight(Math.round).findIndex(isBlocked));
    for (const way of [[start], [start, goal], straight(Math.round), straight(Math.floor), beforeObstacle, [start, [goal[0], start[1]], goal]]) {
      assertWithin(await score({ cells: way }), 0, 10, JSON.stringify(way));
    }

    const cutting = (await plan(ada, { ...problem, moves: { ...problem.moves, cut_corners: true } })).cells;
    for (const way of [cells.slice(1), cells.slice(0, -1), cutting]) assertWithin(await score({ cells: way }), 75, 100, JSON.stringify(way));

    const withDetours = (count) => ({ cells: [...Array(count).fill(cells.slice(0, 2)).flat(), ...cells] });
    const [best] = await assertNeverRises(score, [...[0, 1, 2, 50].map(withDetours), { cells: cells.slice(0, -1) }], 'a detour');
    assert.equal(best, 100);
    const left = (way) => Math.max(...goal.map((value, i) => Math.abs(value - way.at(-1)[i])));
    const parts = [1, 2, 3, 5, 8].map((count) => cells.slice(0, -count)).sort((a, b) => left(a) - left(b));
    await assertNeverRises(score, parts.map((way) => ({ cells: way })), 'stopping short');
  }
});

test('an arm: RRT solves each problem, no planning earns at most 10, and a near miss or a graze at least 75', async () => {
  let grazes = 0;
  for await (const [problem, score] of problemsOf(...arms)) {
    const { start, goal, vehicle } = problem;
    const rough = (await plan(ada, { ...problem, planner: 'rrt', options: { shortcuts: 0 } })).path;
    const { path } = await plan(ada, problem);
    const shortWay = goal.map((angle, i) => (vehicle.limits ? angle : start[i] + Math.atan2(Math.sin(angle - start[i]), Math.cos(angle - start[i]))));
    const straight = line(start, shortWay, 50);
    for (const answer of [[start], [start, goal], straight, straight.slice(0, 25), straight.slice(0, 45)]) assertWithin(await score({ path: answer }), 0, 10, 'a line');

    const backAndForth = (count) => ({ path: [...Array(count).fill(path.slice(0, 2)).flat(), ...path] });
    const missing = (by) => ({ path: [...path, goal.map((angle, i) => angle + (i === goal.length - 1 ? by : 0))] });
    const scores = await assertNeverRises(score, [...[0, 1, 5].map(backAndForth), ...[0.02, 0.05, 0.3, 0.6, 2].map(missing)], 'a worse path');
    assert.equal(scores[0], 100);
    assertWithin(scores[4], 75, 80, 'a near miss');
    assertWithin(await score({ path: rough }), 80, 100, 'RRT');

    const grazing = await score({ path: (await plan(ada, { ...problem, vehicle: { ...vehicle, width: vehicle.width / 2 } })).path });
    assertWithin(grazing, 75, 100, 'a path for a thinner arm');
    grazes += grazing < 80;
  }
  assert.ok(grazes > 0);
});

test('Wildfire: standing still earns at most 10', async () => {
  for (let number = 1; number <= fires.settings.practice_problems; number++) {
    const match = await expect(201, attempt(ada, fires, `practice-${number}`, {}));
    while ((await seatOf(daemon, match, 'truck').play({})).status === 'your_turn');
    const score = async () => (await expect(200, ada.get(`/v1/attempts/${match.attempt.id}`))).score;
    await eventually(async () => (await score()) !== null);
    assertWithin(await score(), 0, 10, 'standing still');
  }
});

test("a released class keeps its assignments' formula, and draws the same problems again", async (t) => {
  const fixture = fileURLToPath(new URL('../fixtures/class_v1', import.meta.url));
  const { answers, tokens, straight } = JSON.parse(readFileSync(`${fixture}/expected.json`, 'utf8'));
  const data = temporaryFolder();
  cpSync(`${fixture}/data`, data, { recursive: true });
  const [route, { problem }] = Object.entries(answers).find(([path]) => path.includes('/problems/graded-1'));
  runSql(data, `DELETE FROM problems WHERE assignment = '${route.split('/')[3]}'`);
  const old = clientOf(await ownDaemon(t, { data, args: ['--class'] }), { token: tokens.instructor });
  const redrawn = (await expect(200, old.get(route))).problem;
  assert.deepEqual([redrawn.world, redrawn.start, redrawn.goal], [problem.world, problem.start, problem.goal]);
  for (const [length, score] of [[12, 30], [19.69, 49.23], [20, 100]]) {
    assertNear((await expect(201, attempt(old, { path: straight }, 'practice-1', go(length)))).score, score, 0.011);
  }
});
