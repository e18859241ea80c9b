// Students upload programs: what is accepted, what they are shown, and what staff can do.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { after, test } from 'node:test';
import { assign, attempt, bearer, expect, go, problemOf, startClass } from '../support/classroom.js';
import { YARD } from '../support/seats.js';
import { assignStraight, drives, formOf, grade, resultOf, upload } from '../support/uploads.js';

const { daemon, instructor, people } = await startClass();
const [ada, ben, , tom] = people;
after(() => daemon.stop());

const runOf = (person, { id }, name) => expect(200, person.get(`/v1/programs/${id}/problems/${name}`));
const pictureOf = (person, { id }, name) => person.get(`/v1/programs/${id}/problems/${name}/picture.svg`);
const python = (code, input) => execFileSync('python3', ['-c', `import io, json, sys, zipfile\n${code}`], { input });
const zipOf = (files) => python('out = io.BytesIO()\nwith zipfile.ZipFile(out, "w") as z:\n  for name, text in json.load(sys.stdin).items(): z.writestr(name, text)\nsys.stdout.buffer.write(out.getvalue())', JSON.stringify(files));

// Both do the same for each kind: wait in a match, walk an L on a grid, move an arm directly, or drive straight on.
const IN_PYTHON = `
import json, sys
problem = json.loads(sys.stdin.readline())
print("hello", file=sys.stderr)
if "seat" in problem:
    for line in sys.stdin:
        print(json.dumps({"wake_tick": 600}))
elif "moves" in problem:
    (x, y), goal = problem["start"]["cell"], problem["goal"]["cell"]
    cells = [[x, y]]
    while [x, y] != goal:
        if x != goal[0]: x += 1 if x < goal[0] else -1
        else: y += 1 if y < goal[1] else -1
        cells.append([x, y])
    print(json.dumps({"cells": cells}))
elif "links" in json.dumps(problem):
    print(json.dumps({"path": [problem["start"], problem["goal"]]}))
else:
    print(json.dumps({"segments": [{"length": problem["goal"][0] - problem["start"][0]}]}))
`;
const IN_C = String.raw`
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static char line[1 << 20];
static const char *list(const char *key) { return strchr(strstr(line, key), '['); }
int main(void) {
    if (!fgets(line, sizeof line, stdin)) return 1;
    fputs("hello\n", stderr);
    if (strstr(line, "\"seat\"")) {
        while (fgets(line, sizeof line, stdin)) puts("{\"wake_tick\": 600}"), fflush(stdout);
    } else if (strstr(line, "\"moves\"")) {
        int x, y, to_x, to_y;
        sscanf(list("\"start\""), "[%d ,%d", &x, &y);
        sscanf(list("\"goal\""), "[%d ,%d", &to_x, &to_y);
        printf("{\"cells\": [[%d, %d]", x, y);
        while (x != to_x || y != to_y) {
            if (x != to_x) x += x < to_x ? 1 : -1;
            else y += y < to_y ? 1 : -1;
            printf(", [%d, %d]", x, y);
        }
        puts("]}");
    } else if (strstr(line, "\"links\"")) {
        const char *start = list("\"start\""), *goal = list("\"goal\"");
        printf("{\"path\": [%.*s], %.*s]]}\n", (int)strcspn(start, "]"), start, (int)strcspn(goal, "]"), goal);
    } else {
        printf("{\"segments\": [{\"length\": %f}]}\n", atof(list("\"goal\"") + 1) - atof(list("\"start\"") + 1));
    }
}
`;

const ONE_EACH = { game: undefined, submit: 'program', problems: 1, practice_problems: 1 };
const KINDS = {
  valet: [() => assignStraight(instructor), 100],
  grid: [() => assign(instructor, { ...ONE_EACH, kind: 'grid', moves: { neighbours: 4 }, rules: { density: 0 } }), 100],
  arm: [() => assign(instructor, { ...ONE_EACH, kind: 'arm' })],
  wildfire: [async () => assign(instructor, { ...ONE_EACH, kind: 'wildfire', worlds: [(await expect(201, instructor.post('/v1/worlds', YARD.world))).id], rules: { ...YARD.rules, duration: 60 } })],
};

for (const [kind, [create, score]] of Object.entries(KINDS)) {
  test(`programs in Python and C are graded on a ${kind} assignment`, async () => {
    const assignment = await create();
    const programs = [await grade(ada, assignment, { 'mine.py': IN_PYTHON }), await grade(ada, assignment, { 'mine.c': IN_C })];
    assert.deepEqual(programs.map(({ language, status }) => `${language} ${status}`), ['python graded', 'c graded']);
    for (const program of programs) {
      assert.deepEqual(program.problems.map(({ name, status }) => `${name} ${status}`), ['practice-1 answered', 'graded-1 answered']);
      assert.deepEqual([program.practice_score, program.score], program.problems.map((run) => run.score));
      assert.equal(program.score, score ?? programs[0].score);

      const run = await runOf(ada, program, 'practice-1');
      assert.equal(run.log, 'hello\n');
      assert.ok(run.cpu_ms > 0 && run.memory_mb > 0);
      if (kind === 'wildfire') assert.equal((await expect(201, ada.post('/v1/replays', run.replay))).status, 'finished');
      else assert.equal((await expect(200, ada.post('/v1/checks', run.check))).length, run.verdict.length);
      assert.match(await expect(200, pictureOf(ada, program, 'practice-1')), /^<svg.*<\/svg>\s*$/s);
    }
    assert.equal((await expect(200, ada.get(`${assignment.path}/problems`))).grade, programs[0].score);
  });
}

test('what holds no program is refused at once, with the cause, and nothing is stored', async () => {
  const assignment = await assignStraight(instructor);
  const field = new FormData();
  field.append('file', 'planner.py');
  const many = Object.fromEntries(Array.from({ length: 81 }, (_, i) => [`${i}.c`, '']));
  for (const [body, cause] of [
    [formOf({ 'report.pdf': '%PDF' }), /no program/],
    [formOf({ 'a.py': '1', 'b.py': '2' }), /planner\.py/],
    [formOf({ 'planner.py': '' }), /empty/],
    [formOf({ 'work.zip': zipOf({ '../planner.py': '1' }) }), /leads out/],
    [formOf({ 'work.zip': zipOf({ 'planner.py': '1' }).subarray(0, 50) }), /cannot be read/],
    [formOf(many), /one zip/],
    [field, /file=@planner\.py/],
    ['print(1)', /multipart/],
  ]) assert.match((await expect(422, ada.post(`${assignment.path}/programs`, body))).detail, cause);
  await expect(404, upload(ada, { path: '/v1/assignments/none' }, '1'));
  assert.match((await expect(409, upload(ada, await assign(instructor, { vehicles: ['point'] }), '1'))).detail, /not a program/);
  assert.match((await expect(409, attempt(ada, assignment, 'graded-1', go(20)))).detail, /program/);
  assert.deepEqual((await expect(200, ada.get(`/v1/programs?assignment=${assignment.id}`))).programs, []);
});

test('a zip is unpacked, unless it is the data of a program beside it', async () => {
  const { path } = await assignStraight(instructor);
  const zip = zipOf({ 'homework/run': drives(20).run });
  for (const [body, names] of [
    [zip, ['run']],
    [formOf({ 'report.docx': zipOf({ 'text.xml': '' }), 'Homework.ZIP': zip }), ['run', 'report.docx']],
    [formOf({ 'src/run': drives(20).run, 'src/data.zip': zip }), ['run', 'data.zip']],
  ]) assert.deepEqual((await expect(201, people[2].post(`${path}/programs?practice=true`, body))).files.map(({ name }) => name), names);
  await expect(204, instructor.delete(path));
});

test('an upload is one attempt, unless it fails to build, is a repeat or is for practice', async () => {
  const assignment = await assignStraight(instructor, { attempts: 2 });
  const broken = await grade(ada, assignment, { 'planner.c': 'int main(void) { return missing; }' });
  assert.deepEqual([broken.status, broken.score, broken.problems], ['failed', null, []]);
  assert.match(broken.build_log, /missing/);

  const headers = { 'Idempotency-Key': 'twice' };
  const twice = await Promise.all([1, 2].map(() => expect(201, upload(ada, assignment, drives(10), { headers }))));
  assert.equal(twice[0].id, twice[1].id);
  await expect(422, upload(ada, assignment, drives(11), { headers }));
  await expect(422, upload(ada, assignment, drives(10), { headers, practice: true }));

  const together = await Promise.all([1, 2, 3].map(() => upload(ada, assignment, drives(20))));
  assert.deepEqual(together.map(({ status }) => status).sort(), [201, 409, 409]);
  const form = formOf(drives(20));
  form.append('practice', 'true');
  const practice = await resultOf(ada, await expect(201, ada.post(`${assignment.path}/programs`, form)));
  assert.deepEqual([practice.graded, practice.score, practice.practice_score, practice.problems.length], [false, null, 100, 1]);
  const { programs } = await expect(200, ada.get(`/v1/programs?assignment=${assignment.id}`));
  assert.deepEqual(programs.map(({ score }) => score && score === 100), [null, true, false, null]);
  assert.deepEqual((await expect(200, ben.get(`/v1/programs?assignment=${assignment.id}&student=${ada.id}`))).programs, []);
});

test('a graded problem shows only its status and score until its student can no longer hand in', async () => {
  const assignment = await assignStraight(instructor, { deadline: '2099-01-01T00:00Z' });
  const program = await grade(ada, assignment, drives(20, 'echo "$problem" >&2'));
  async function assertHidden() {
    const bare = { name: 'graded-1', graded: true, hidden: true, status: 'answered', score: 100 };
    assert.deepEqual((await resultOf(ada, program)).problems[1], bare);
    assert.deepEqual(await runOf(ada, program, 'graded-1'), bare);
    await expect(403, pictureOf(ada, program, 'graded-1'));
    await expect(403, ada.get(`${assignment.path}/problems/graded-1`));
    assert.equal((await expect(200, ada.get(assignment.path))).settings.worlds, undefined);
  }
  async function assertShown(reader) {
    const run = await runOf(reader, program, 'graded-1');
    assert.deepEqual(JSON.parse(run.log).goal, (await problemOf(reader, assignment, `graded-1?student=${ada.id}`)).problem.goal);
    assert.deepEqual([run.hidden, run.verdict.valid, 'matches_our_path' in run], [false, true, reader !== ada]);
    await expect(200, pictureOf(reader, program, 'graded-1'));
  }
  const change = (changes) => expect(200, instructor.patch(assignment.path, changes));
  const extension = `${assignment.path}/extensions/${ada.id}`;

  await assertHidden();
  await assertShown(tom);
  await change({ deadline: null });
  await assertHidden();
  await change({ deadline: new Date(Date.now() - 60_000).toISOString(), late_hours: 1 });
  await assertHidden();
  await change({ late_hours: 0 });
  await expect(200, instructor.put(extension, { deadline: '2099-01-01T00:00Z' }));
  await assertHidden();
  await expect(200, instructor.delete(extension));
  await assertShown(ada);
  assert.match((await expect(409, upload(ada, assignment, drives(20)))).detail, /deadline passed/);
  assert.equal((await grade(ada, assignment, drives(20), { practice: true })).practice_score, 100);
});

test('staff read each file as text, download the zip, rerun, and mark the report', async () => {
  const assignment = await assignStraight(instructor, { report_weight: 20 });
  const files = { ...drives(20, 'cat /proc/sys/kernel/random/uuid >&2'), 'doc/résumé.html': '<script>alert(1)</script>\0' };
  const zipped = Object.fromEntries(Object.entries(files).map(([name, text]) => [`homework/${name}`, text]));
  const program = await grade(ben, assignment, { 'homework.zip': zipOf({ ...zipped, '__MACOSX/._run': '' }) });
  const path = `/v1/programs/${program.id}`;
  assert.deepEqual(program.files, Object.entries(files).map(([name, text]) => ({ name, bytes: text.length })));
  for (const [name, text] of Object.entries(files)) {
    const answer = await tom.get(`${path}/file?name=${encodeURIComponent(name)}`);
    assert.deepEqual([answer.text, answer.headers.get('content-type'), answer.headers.get('x-content-type-options')], [text, 'text/plain; charset=utf-8', 'nosniff']);
  }
  for (const query of ['', '?name=nothing']) await expect(404, tom.get(`${path}/file${query}`));
  const zip = Buffer.from(await (await fetch(`${daemon.url}${path}/files.zip`, { headers: bearer(tom.token) })).arrayBuffer());
  assert.deepEqual(JSON.parse(python('z = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))\nprint(json.dumps({name: z.read(name).decode() for name in z.namelist()}))', zip)), files);

  const { log } = await runOf(tom, program, 'graded-1');
  assert.equal((await expect(202, tom.post(`${path}/rerun`))).score, 100);
  assert.equal((await resultOf(tom, program)).status, 'graded');
  assert.notEqual((await runOf(tom, program, 'graded-1')).log, log);

  const report = `${assignment.path}/reports/${ben.id}`;
  const gradeOfBen = async () => (await expect(200, ben.get(`${assignment.path}/problems`))).grade;
  await expect(422, tom.put(report, { score: 101 }));
  await expect(404, tom.put(`${assignment.path}/reports/nobody`, { score: 50 }));
  const marks = await expect(200, tom.put(report, { score: 50, comment: 'Add a figure.' }));
  assert.deepEqual([marks.score, marks.comment, await expect(200, ben.get(report))], [50, 'Add a figure.', marks]);
  assert.equal(await gradeOfBen(), 90);
  assert.deepEqual(await expect(200, tom.delete(report)), { score: null, comment: '', marked_at: null });
  assert.equal(await gradeOfBen(), 80);
});

test('old uploads and outputs make room for new ones, but the best and all that count stay', async () => {
  const assignment = await assignStraight(instructor);
  const PRACTICE = { practice: true };
  // Real uploads of these sizes would take seconds each.
  const inflate = (megabytes) => python(`import sqlite3\nwith sqlite3.connect("${daemon.data}/paddock.db") as db: db.execute("UPDATE programs SET bytes = ?1, output_bytes = ?1 WHERE assignment = '${assignment.id}'", [${megabytes} << 20])`);
  const send = (metres, options) => grade(ben, assignment, drives(metres), options);
  const [bestPractice, , best, worse] = [await send(20, PRACTICE), await send(5, PRACTICE), await send(19), await send(5)];
  inflate(40);
  const newest = await send(5, PRACTICE);
  const { programs } = await expect(200, ben.get(`/v1/programs?assignment=${assignment.id}`));
  assert.deepEqual(programs.map(({ id }) => id), [newest, worse, best, bestPractice].map(({ id }) => id));
  const runs = await Promise.all(programs.map((program) => runOf(ben, program, 'practice-1')));
  assert.deepEqual(runs.map((run) => [run.has_output, 'check' in run]), [true, false, true, false].map((kept) => [kept, kept]));
  assert.equal(runs[3].score, 100);
  await expect(404, pictureOf(ben, worse, 'practice-1'));

  inflate(100);
  assert.match((await expect(413, upload(ben, assignment, { ...drives(20), data: randomBytes(100_000) }))).detail, /200 MB/);
  assert.equal((await send(20)).score, 100);
});
