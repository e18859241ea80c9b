// Pursuit as an assignment: played by a program that `paddock grade` starts, and as attempts in a class.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assign, attempt, expect, problemOf, startClass } from '../support/classroom.js';
import { grade, python } from '../support/grade.js';
import { assertNear } from '../support/plans.js';
import { cheapestCatch } from '../support/pursuit.js';
import { seatOf } from '../support/seats.js';

const SMALL = { columns: 24, rows: 24 };
const assignmentOf = (rules) => ({ title: 'Replanning', kind: 'pursuit', problems: 3, practice_problems: 3, rules: { ...SMALL, ...rules } });

/** It plans the fewest steps through the fog, or with "greedy" steps straight towards its aim. It fails if it is told a secret. */
const robot = (how) => python(`
import json, sys
briefing = json.loads(input())
rules = briefing["rules"]
assert "seed" not in json.dumps(briefing) and (not rules["sight"] or set("".join(briefing["world"]["rows"])) == {"?"})
for line in sys.stdin:
    turn = json.loads(line)
    rows = turn.get("known", briefing["world"])["rows"]
    free = {(c, r) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#" and [c, r] not in turn["wrecks"]}
    aim = tuple(rules.get("goal") or turn["target"]["cell"])
    def near(c, r):
        cells = [(c + i, r + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if {(c + i, r + j), (c + i, r), (c, r + j)} <= free]
        return sorted(cells, key=lambda cell: (cell[0] - aim[0]) ** 2 + (cell[1] - aim[1]) ** 2)
    ways = {tuple(turn["robot"]["cell"]): []}
    queue = list(ways)
    for cell in queue if "${how}" != "greedy" else []:
        for other in near(*cell):
            if other not in ways:
                ways[other] = ways[cell] + [other]
                queue.append(other)
    print(json.dumps({"steps": ways.get(aim) or near(*queue[0])[:1]}), flush=True)
`);

test('a program that replans earns much, and one that does not plan little', () => {
  const run = (rules, how) => grade({ ...assignmentOf(rules), submit: 'program' }, ['--seed', '1', ...robot(how)]);
  assert.ok(run({ preset: 'explore' }, 'replanning').score > 90);
  for (const preset of ['explore', 'intercept', 'evade']) {
    const { score, problems } = run({ preset, duration: 80 }, 'greedy');
    assert.deepEqual(problems.map(({ status }) => status), Array(3).fill('answered'));
    assert.ok(score <= 10, `${preset}: ${score}`);
  }
});

test('an attempt in fog plays a world that the student has never been sent, and one without secrets plays the problem', async (t) => {
  const { daemon, instructor, people: [ada] } = await startClass();
  t.after(() => daemon.stop());
  const playAttempt = async (assignment, order) => {
    const match = await expect(201, attempt(ada, assignment, 'graded-1', {}));
    assert.equal(match.seed, null);
    await expect(403, ada.get(`/v1/matches/${match.id}/replay`));
    await seatOf(daemon, match, 'robot', ada.token).play(order);
    return { ...(await expect(200, ada.get(`/v1/matches/${match.id}/replay`))), marks: await expect(200, ada.get(`/v1/attempts/${match.attempt.id}`)) };
  };
  for (const rules of [{ preset: 'explore' }, { preset: 'evade', teleports: 1 }]) {
    const assignment = await assign(instructor, { ...assignmentOf(rules), game: undefined });
    const played = [(await problemOf(ada, assignment, 'graded-1')).problem, await playAttempt(assignment, {}), await playAttempt(assignment, {})];
    assert.equal(new Set(played.map(({ seed }) => seed)).size, 3);
    assert.equal(new Set(played.map(({ world }) => String(world.rows))).size, 3);
    assert.equal(played[1].marks.score, 0);
    assert.match(played[1].marks.explanation[0], /^The robot (gave up|was caught)/);
  }

  const assignment = await assign(instructor, { ...assignmentOf({ preset: 'intercept', duration: 50 }), game: undefined });
  const { problem, reference } = await problemOf(ada, assignment, 'graded-1');
  assert.equal(reference.points, Math.round(1e6 / cheapestCatch(problem.world, problem.rules)));
  const ours = await expect(201, instructor.post('/v1/matches', { ...problem, agents: {}, speed: 'max' }));
  await instructor.get(`/v1/matches/${ours.id}?wait=60`);
  const { orders } = await expect(200, instructor.get(`/v1/matches/${ours.id}/replay`));
  const { marks } = await playAttempt(assignment, { steps: orders[0].steps });
  assert.equal(marks.score, 100);
  for (const cost of marks.explanation[0].match(/\d+\.\d/g)) assertNear(Number(cost), cheapestCatch(problem.world, problem.rules), 0.2);
});
