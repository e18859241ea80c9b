// The queue of uploads: programs that misbehave, turns, crashes, and a grader that cannot work.
import assert from 'node:assert/strict';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { clientOf, expect, instructorToken, startClass, usageOf } from '../support/classroom.js';
import { eventually, startDaemon, temporaryFolder } from '../support/daemon.js';
import { assignStraight, commandOf, descendantsOf, drives, grade, resultOf, upload } from '../support/uploads.js';

async function ownClass(t, args = []) {
  const started = await startClass({ args });
  t.after(() => started.daemon.stop());
  return started;
}

const PRACTICE = { practice: true };
const statusOf = async (person, { id }) => (await expect(200, person.get(`/v1/programs/${id}`))).status;
const logOf = async (person, { id }) => (await expect(200, person.get(`/v1/programs/${id}/problems/practice-1`))).log;
const sleeps = (daemon) => eventually(() => descendantsOf(daemon.pid).some((pid) => commandOf(pid).startsWith('sleep')));
const allEnd = (pids) => eventually(() => pids.every((pid) => !commandOf(pid)));

/** A folder that programs may read. A program with `waits` in it sleeps until the gate is opened. */
function makeGate() {
  const folder = temporaryFolder('/var/tmp'); // a program has its own /tmp
  chmodSync(folder, 0o755);
  return { folder, args: ['--sandbox-folders', folder], waits: `until [ -e ${folder}/open ]; do sleep 0.1; done`, open: () => writeFileSync(join(folder, 'open'), '') };
}

test('a program that misbehaves gets a clear status, and harms neither the daemon nor the next student', async (t) => {
  // The data folder lies in a folder that programs may read.
  const { folder, args } = makeGate();
  const data = join(folder, 'data');
  mkdirSync(data, { mode: 0o755 });
  writeFileSync(join(folder, 'library'), 'shared\n');
  const daemon = await startDaemon({ data, args: ['--class', '--graders', '1', ...args] });
  t.after(() => daemon.stop());
  const instructor = clientOf(daemon, { token: instructorToken(daemon) });
  const [ada, ben] = (await expect(201, instructor.post('/v1/students', 'Name\nAda\nBen\n'))).students.map((person) => clientOf(daemon, person));
  const [brief, small, roomy] = await Promise.all([{ cpu_seconds: 0.3 }, { memory_mb: 64 }, {}].map((limits) => assignStraight(instructor, limits)));

  for (const [assignment, files, status, detail, log = /^/] of [
    [brief, 'while True: pass', 'timeout', /CPU time/],
    [roomy, drives(20, 'kill -SEGV $$'), 'crashed', /signal 11/],
    [roomy, drives(20, 'head -c 100000000 /dev/zero | tr "\\0" x >&2'), 'bad_answer', /printed more than/],
    [small, 'held = []\nwhile True: held.append(b"x" * 2**20)', 'memory', /64 MB/],
    [roomy, drives(20, 'while :; do sleep 100 & done'), 'crashed', /exit status/, /fork/],
    [roomy, `import os, sys\nprint(open("${folder}/library").read(), os.listdir("${data}"), file=sys.stderr)\nopen("${data}/paddock.db")`, 'crashed', /exit status 1/, /^shared\s+\[\].*FileNotFoundError/s],
    [roomy, `import socket\nsocket.create_connection(("127.0.0.1", ${daemon.port}))`, 'crashed', /exit status 1/, /ConnectionRefusedError|unreachable/],
  ]) {
    const bad = await expect(201, upload(ada, assignment, files, PRACTICE));
    assert.equal((await grade(ben, roomy, drives(20), PRACTICE)).practice_score, 100);
    const [run] = (await resultOf(ada, bad)).problems;
    assert.deepEqual([run.status, run.score], [status, 0], JSON.stringify(run));
    assert.match(run.detail, detail);
    assert.match(await logOf(ada, bad), log);
    assert.deepEqual(descendantsOf(daemon.pid), []);
  }
  assert.equal((await daemon.request('GET', '/healthz')).status, 200);
});

test('students take turns, a few at a time, and reruns come last', async (t) => {
  const gate = makeGate();
  const { daemon, instructor, people: [ada, ben, cleo] } = await ownClass(t, ['--graders', '1', ...gate.args]);
  const assignment = await assignStraight(instructor, { cpu_seconds: 60 });
  const send = (person) => expect(201, upload(person, assignment, drives(20, `${gate.waits}; date +%s%N >&2`), PRACTICE));
  const rerun = await grade(cleo, assignment, drives(20, 'date +%s%N >&2'), PRACTICE);
  const programs = { ada1: await send(ada) };
  await sleeps(daemon);
  programs.rerun = await expect(202, instructor.post(`/v1/programs/${rerun.id}/rerun`));
  for (const [name, person] of Object.entries({ ada2: ada, ada3: ada, ben1: ben, ben2: ben, cleo1: cleo })) programs[name] = await send(person);

  assert.equal(await statusOf(ada, programs.ada1), 'running');
  assert.equal((await expect(200, cleo.get(`/v1/programs/${programs.cleo1.id}?wait=0.01`))).ahead, 4);
  assert.deepEqual((await expect(200, instructor.get('/v1/usage'))).grader, { trouble: null, at_once: 1, queued: 6, running: 1 });
  assert.equal((await usageOf(instructor, ada)).programs_waiting, 3);
  assert.match((await instructor.get('/metrics')).text, /^paddock_programs_queued 6$/m);

  gate.open();
  const times = {};
  for (const [name, program] of Object.entries(programs)) times[name] = await resultOf(instructor, program).then(() => logOf(instructor, program));
  assert.deepEqual(Object.keys(times).sort((a, b) => times[a] - times[b]), ['ada1', 'ben1', 'cleo1', 'ada2', 'ben2', 'ada3', 'rerun']);
});

test('one student holds only one grader, and loses it when the assignment is deleted', async (t) => {
  const { daemon, instructor, people: [ada, ben] } = await ownClass(t, ['--graders', '2']);
  const assignment = await assignStraight(instructor, { cpu_seconds: 600 });
  const stuck = [];
  while (stuck.length < 5) stuck.push(await expect(201, upload(ada, assignment, drives(20, 'sleep 1000'), PRACTICE)));
  await expect(429, upload(ada, assignment, drives(20), PRACTICE));
  await expect(201, upload(ada, assignment, drives(20)));
  assert.equal((await grade(ben, assignment, drives(20))).score, 100);
  await sleeps(daemon);

  const pids = descendantsOf(daemon.pid);
  const waiting = ada.get(`/v1/programs/${stuck[1].id}?wait=60`);
  await eventually(async () => (await usageOf(instructor, ada)).streams === 1);
  await expect(204, instructor.delete(assignment.path));
  await expect(404, waiting);
  await allEnd(pids);
});

for (const [ending, launcher] of [['crash', []], ['crash', ['--launcher', ' timeout  1000']], ['stop', []]]) {
  test(`after a ${ending}${launcher.length ? ' with a launcher' : ''}, no process is left and grading goes on`, async (t) => {
    const gate = makeGate();
    const args = [...gate.args, ...launcher];
    const { daemon, instructor, people: [ada] } = await ownClass(t, args);
    const assignment = await assignStraight(instructor, { cpu_seconds: 600, attempts: 2 });
    const programs = [await expect(201, upload(ada, assignment, drives(20, gate.waits))), await expect(201, upload(ada, assignment, drives(20)))];
    await sleeps(daemon);
    const pids = descendantsOf(daemon.pid);
    assert.match(commandOf(pids[0]), launcher.length ? /^timeout 1000 \S+ grade --job $/ : /^\S+ grade --job $/);
    await daemon[ending]();
    await allEnd(pids);

    gate.open();
    Object.assign(daemon, await startDaemon({ data: daemon.data, args: ['--class', ...args] }));
    for (const program of programs) assert.equal((await resultOf(ada, program)).score, 100);
  });
}

/** A launcher that runs these lines of shell first. */
function launcherWith(lines) {
  const path = join(temporaryFolder(), 'launcher');
  writeFileSync(path, `#!/bin/sh\n${lines}\nexec "$@"\n`, { mode: 0o755 });
  return path;
}

test('without isolation the daemon says why, runs nothing and keeps the upload', async (t) => {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'bwrap'), '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2\nexit 1\n', { mode: 0o755 });
  const { daemon, instructor, people: [ada] } = await ownClass(t, ['--launcher', `env PATH=${folder}:${process.env.PATH}`]);
  const CAUSE = /cannot be isolated.*No permissions/;
  await eventually(() => CAUSE.test(daemon.log()));
  const program = await expect(201, upload(ada, await assignStraight(instructor), drives(20)));
  assert.equal(program.status, 'queued');
  assert.match(program.trouble, CAUSE);
  assert.doesNotMatch(program.trouble, /^paddock/);
  assert.match((await expect(200, ada.get('/v1/grader'))).trouble, CAUSE);
  assert.match((await instructor.get('/metrics')).text, /^paddock_grader_available 0$/m);

  rmSync(join(folder, 'bwrap'));
  assert.equal((await resultOf(ada, program)).score, 100);
  assert.equal((await expect(200, ada.get('/v1/grader'))).trouble, null);
});

test("a job that fails is not the student's fault, and is tried again", async (t) => {
  const broken = join(temporaryFolder(), 'broken');
  const launcher = launcherWith(`echo Welcome\nif [ -e ${broken} ]; then cat >$0.job; ! grep -q graded-1 $0.job || { echo "lost graded-1" >&2; exit 1; }; exec <$0.job; fi`);
  const { instructor, people: [ada, ben] } = await ownClass(t, ['--launcher', launcher, '--graders', '1']);
  const assignment = await assignStraight(instructor, { attempts: 1 });
  writeFileSync(broken, '');
  const program = await expect(201, upload(ada, assignment, drives(20)));
  const troubleFor = async (reader) => (await expect(200, reader.get(`/v1/programs/${program.id}`))).trouble ?? '';
  await eventually(async () => (await troubleFor(instructor)) === 'lost graded-1');
  await eventually(async () => /no fault of this program/.test(await troubleFor(ada)));
  assert.equal((await grade(ben, assignment, drives(20), PRACTICE)).practice_score, 100);
  rmSync(broken);
  assert.equal((await resultOf(ada, program)).score, 100);
});

test("the first release's class takes programs", async (t) => {
  const fixture = fileURLToPath(new URL('../fixtures/class_v1', import.meta.url));
  const data = temporaryFolder();
  cpSync(`${fixture}/data`, data, { recursive: true });
  const daemon = await startDaemon({ data, args: ['--class'] });
  t.after(() => daemon.stop());
  const { tokens, straight } = JSON.parse(readFileSync(`${fixture}/expected.json`, 'utf8'));
  const [instructor, student] = Object.values(tokens).map((token) => clientOf(daemon, { token }));
  await expect(409, upload(student, { path: straight }, drives(20)));
  assert.equal((await grade(student, await assignStraight(instructor), drives(20))).score, 100);
});
