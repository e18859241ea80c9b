// The grades of a random class, against the formula of docs/class.md in whole numbers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assign, expect, startClass, STRAIGHT } from '../support/classroom.js';
import { restart } from '../support/matches.js';
import { runSql } from '../support/python.js';

const DAY = 86400;
const DEADLINE = Date.UTC(2020, 0, 10) / 1000;
const PROBLEMS = [1, 2, 3];
const timeOf = (seconds) => new Date(seconds * 1000).toISOString().replace('.000', '');
const sum = (values) => values.reduce((a, b) => a + b, 0);
const divide = (a, b) => Math.floor((2 * a + b) / (2 * b)); // halves go up

let state = 16;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (...choices) => choices[below(choices.length)];
const rarely = (make) => (below(4) ? undefined : make());

// All scores are in hundredths.
const score = () => pick(0, 10000, below(10001), below(10001));

function randomWork({ isProgram }) {
  const due = DEADLINE + pick(0, 0, DAY + 7);
  const handIns = Array.from({ length: below(6) }, () => ({
    arrival: due + pick(-DAY, 0, 1, DAY, DAY + 1, below(5 * DAY)),
    isGraded: below(5) > 0,
    scores: new Map((isProgram ? PROBLEMS : [pick(...PROBLEMS)]).map((number) => [number, score()])),
  }));
  return { due, handIns, report: pick(undefined, score()), overrides: [0, ...PROBLEMS].map(() => rarely(score)) };
}

function gradeOf({ isProgram, late_penalty: penalty, report_weight: share }, { due, handIns, report = 0, overrides }) {
  const earned = ({ arrival, scores }, number) => {
    let kept = 100;
    for (let time = due; time < arrival; time += DAY) kept = Math.max(kept - penalty, 0);
    return divide((scores.get(number) ?? 0) * kept, 100);
  };
  const meanOf = (some) => divide(sum(PROBLEMS.map((number) => overrides[number] ?? Math.max(0, ...some.map((handIn) => earned(handIn, number))))), PROBLEMS.length);
  const graded = handIns.filter(({ isGraded }) => isGraded);
  const problems = isProgram ? Math.max(meanOf([]), ...graded.map((upload) => meanOf([upload]))) : meanOf(graded);
  return overrides[0] ?? divide((100 - share) * problems + share * report, 100);
}

let serial = 0;
function rowsOf(assignment, student, { due, handIns, report, overrides }) {
  const whose = `'${assignment.id}', '${student.id}'`;
  const rowsOfHandIn = ({ arrival, isGraded, scores }) => {
    const head = `${++serial}, 'id${serial}', ${whose}, '${timeOf(arrival)}', ${isGraded}`;
    const columns = 'serial, id, assignment, student, created_at, is_graded';
    if (!assignment.isProgram) return [...scores].map(([number, value]) => `attempts (${columns}, number, score) VALUES (${head}, ${number}, ${value / 100})`);
    return [`programs (${columns}, language, bytes, status, score) VALUES (${head}, 'c', 1, 'graded', 0)`,
      ...[...scores].map(([number, value]) => `runs (program, is_graded, number, status, score, rating, matches_ours, details) VALUES (${serial}, ${isGraded}, ${number}, 'answered', ${value / 100}, 0, 0, '')`)];
  };
  return [...handIns.flatMap(rowsOfHandIn), due > DEADLINE && `extensions VALUES (${whose}, ${due})`, report !== undefined && `reports VALUES (${whose}, ${report / 100}, '', '')`,
    ...overrides.map((value, number) => value !== undefined && `overrides VALUES (${whose}, ${number}, ${value / 100}, 'why')`)].filter(Boolean);
}

test('every grade and total follows the formula, on the sheet and for the student', async (t) => {
  const { daemon, instructor, people } = await startClass({ roster: `Name,ID\n${Array.from({ length: 25 }, (_, i) => `Student ${i},${i + 1}\n`).join('')}` });
  t.after(() => daemon.stop());
  const worlds = [(await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id];
  const assignments = [];
  for (const submit of ['answers', 'program']) {
    for (const [penalty, share, weight] of [[0, 0, 1], [15, 0, 3], [40, 35, 2], [7, 20, 0]]) {
      const settings = { submit, worlds, problems: 3, practice_problems: 3, deadline: timeOf(DEADLINE), late_penalty: penalty, report_weight: share, weight };
      assignments.push({ ...(await assign(instructor, settings)), isProgram: submit === 'program' });
    }
  }
  const work = people.map(() => assignments.map(randomWork));
  await daemon.stop();
  for (const [j, assignment] of assignments.entries())
    runSql(daemon.data, `BEGIN; ${people.flatMap((student, i) => rowsOf(assignment, student, work[i][j])).map((row) => `INSERT INTO ${row};`).join('')} COMMIT;`);
  await restart(daemon, 'stop', { args: ['--class'] });

  const { students } = await expect(200, instructor.get('/v1/grades'));
  for (const [i, student] of people.entries()) {
    const grades = assignments.map((assignment, j) => gradeOf(assignment, work[i][j]));
    const weights = assignments.map(({ weight }) => weight);
    assert.deepEqual(students[i].grades, grades.map((grade) => grade / 100));
    assert.equal(students[i].total, divide(sum(grades.map((grade, j) => grade * weights[j])), sum(weights)) / 100);
    const j = i % assignments.length;
    assert.equal((await expect(200, student.get(`${assignments[j].path}/problems`))).grade, grades[j] / 100);
  }
});
