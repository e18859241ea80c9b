// The zip for Gradescope, and what it does in a root that has none of Paddock's libraries.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Autograder } from '../support/autograder.js';
import { assign, bearer, expect, startClass } from '../support/classroom.js';
import { temporaryFolder } from '../support/daemon.js';
import { BFS_EXAMPLE, folderWith, paddock } from '../support/grade.js';
import { PYTHON } from '../support/python.js';

const cannotExport = process.arch !== 'x64' && 'Gradescope needs x86-64';
const exporting = { skip: cannotExport };
const grading = { skip: cannotExport || (process.getuid() !== 0 && 'only root can run programs as another user') };

const GRID = { game: 'grid', submit: 'program', moves: { neighbours: 4 }, rules: { columns: 16, rows: 16 }, problems: 2, practice_problems: 1, cpu_seconds: 5 };
const { daemon, instructor } = await startClass();
after(() => daemon.stop());
const assignment = await assign(instructor, GRID);

let autograder;
let answer;
if (!cannotExport) {
  const zip = join(temporaryFolder(), 'autograder.zip');
  answer = await fetch(`${daemon.url}${assignment.path}/gradescope.zip?points=40`, { headers: bearer(instructor.token) });
  writeFileSync(zip, Buffer.from(await answer.arrayBuffer()));
  autograder = new Autograder(zip);
}

/** Changes a JSON file of the zip for one test. */
function change(context, name, changes) {
  const before = autograder.json(`source/${name}`);
  autograder.write(`source/${name}`, { ...before, checksum: undefined, ...changes });
  context.after(() => autograder.write(`source/${name}`, before));
}

const script = (text) => ({ run: `#!/bin/sh\n${text}` });
const logOf = ({ output }) => /Its log:<\/p><pre>(.*?)<\/pre>/s.exec(output)?.[1];

test('the zip says what to set, has a notice for each library, and lacks the secret of the class', exporting, () => {
  const advice = answer.headers.get('Paddock-Advice');
  assert.match(advice, /points to 40, its timeout to 10 minutes, and its memory to at least 1280 MB\.$/);
  assert.ok(readFileSync(autograder.path('source/README.txt'), 'utf8').includes(advice));
  const notices = readFileSync(autograder.path('source/licences/README.txt'), 'utf8');
  for (const name of readdirSync(autograder.path('source/lib'))) assert.ok(['paddock', 'ld.so'].includes(name) || notices.includes(`\n${name} `), name);

  const query = 'import sqlite3, sys; print(sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True).execute("SELECT secret FROM assignments").fetchone()[0])';
  const secret = execFileSync(PYTHON, ['-c', query, join(daemon.data, 'paddock.db')], { encoding: 'utf8' }).trim();
  assert.equal(secret.length, 40);
  for (const name of ['assignment.json', 'autograder.json']) assert.ok(!readFileSync(autograder.path(`source/${name}`), 'utf8').includes(secret));
});

test('a wrong export is refused with its cause', exporting, async () => {
  const answers = await assign(instructor, { ...GRID, submit: 'answers' });
  assert.match((await expect(409, instructor.get(`${answers.path}/gradescope.zip`))).detail, /hand in answers/);
  assert.match((await instructor.get(`${assignment.path}/gradescope.zip?minutes=41`)).body.detail, /minutes" must be .* 40/);
  await expect(404, instructor.get('/v1/assignments/0/gradescope.zip'));
  assert.match(paddock(2, ['gradescope', GRID, '--points', '0']).stderr, /points" must be/);
  assert.match(paddock(2, ['gradescope', { kind: 'maze' }]).stderr, /kind" must be/);
});

test('a right program earns the points, and its graded problems stay hidden until the due date', grading, () => {
  const results = autograder.grade({ 'my work/plänner.py': BFS_EXAMPLE.replace('print(json', 'print("<b>x</b>&")\nprint(json') });
  assert.equal(results.score, 40);
  assert.deepEqual(results.tests.map(({ name, visibility, score, max_score }) => [name, visibility, score, max_score]), [
    ['Your files', 'visible', undefined, undefined],
    ['practice-1: answered, 100 of 100', 'visible', undefined, undefined],
    ['graded-1: answered, 100 of 100', 'after_due_date', 20, 20],
    ['graded-2: answered, 100 of 100', 'after_due_date', 20, 20],
  ]);
  assert.match(results.output, /Score: 40 of 40.*graded-2: answered, 100 of 100/);
  for (const { output, extra_data } of results.tests.slice(1)) {
    assert.equal(extra_data.verdict.valid, true);
    assert.match(Buffer.from(/svg\+xml;base64,(.*?)"/.exec(output)[1], 'base64').toString(), /^<svg .*>path<.*<\/svg>\n$/s);
    assert.match(output, /&lt;b&gt;x&lt;\/b&gt;&amp;/);
    assert.doesNotMatch(output, /<b>/);
  }
});

test('each student has graded problems of their own, and a program that prints them shows them to nobody early', grading, () => {
  const [first, again, other] = [[{ id: 7 }], [{ id: 9 }, { id: 7 }], [{ id: 9 }]].map((users) => autograder.grade(script('cat >&2; exit 42'), { users }));
  const problems = (results) => results.tests.slice(1).map(logOf);
  assert.deepEqual(problems(again), problems(first));
  assert.equal(problems(other)[0], problems(first)[0]);
  assert.equal(new Set([...problems(first), ...problems(other)]).size, 5);

  const shown = JSON.stringify([first.output, first.tests.filter(({ visibility }) => visibility === 'visible')]);
  assert.deepEqual(problems(first).map((problem) => shown.includes(JSON.stringify(problem).slice(1, -1))), [true, false, false]);
  assert.equal(first.stdout_visibility, 'hidden');
  assert.match(first['graded-1'].output, /exit status 42/);
  assert.doesNotMatch(first.output, /42/);
});

// It prints what it could do, and then leaves a process and files behind.
const CURIOUS = `
import os, socket, time
def report(name, action):
    try:
        action()
        print("could", name)
    except OSError:
        pass
for name in "source/autograder.json", "source/lib/paddock", "submission_metadata.json":
    report("read " + name, lambda: open("/autograder/" + name))
for name in "/dev/shm/note", "/tmp/note", "/tmp/closed":
    report("find " + name, lambda: os.stat(name))
for name in "/autograder/results/results.json", "/var/tmp/note", "/open-to-all", "/dev/shm/note", "/tmp/note":
    report("write " + name, lambda: open(name, "w").write("x"))
owners = {int(name): os.stat("/proc/" + name).st_uid for name in os.listdir("/proc") if name.isdigit()}
for pid in [pid for pid in owners if owners[pid] != os.getuid()]:
    report("read another's memory", lambda: open(f"/proc/{pid}/mem"))
    report("signal another", lambda: os.kill(pid, 0))
report("be root", lambda: os.setuid(0))
report("make a socket", socket.socket)
report("hold memory", lambda: os.memfd_create("x"))
print("processes", list(owners.values()).count(os.getuid()))
os.makedirs("/tmp/closed/a/b")
os.chmod("/tmp/closed", 0)
if os.fork() == 0:
    os.setpgid(0, 0)
    time.sleep(100)
`;

test('neither a build nor a run can read the secret, write the results, or leave anything', grading, () => {
  writeFileSync(autograder.path('../open-to-all'), '');
  chmodSync(autograder.path('../open-to-all'), 0o666);
  writeFileSync(autograder.path('../tmp/of-gradescope'), '');
  const results = autograder.grade({ ...script('exec python3 curious.py'), build: '#!/bin/sh\nexec python3 -u curious.py', 'curious.py': CURIOUS });
  assert.equal(results.tests.length, 4, results.tests[0]?.output);
  const expected = (processes) => `could write /dev/shm/note\ncould write /tmp/note\nprocesses ${processes}\n`;
  assert.match(results.Your.output, new RegExp(`<pre>${expected('[23]')}</pre>`));
  for (const run of results.tests.slice(1)) assert.equal(logOf(run), expected(1));
  assert.deepEqual(readdirSync(autograder.path('../tmp')), ['of-gradescope']);
});

test('limits count orphans and files too', grading, (context) => {
  change(context, 'assignment.json', { problems: 0, cpu_seconds: 0.2 });
  assert.match(autograder.grade(script('( (while :; do :; done) & ); sleep 100'))['practice-1'].output, /more than 0.2 s of CPU/);
  autograder.write('source/assignment.json', { ...autograder.json('source/assignment.json'), cpu_seconds: 5, memory_mb: 64 });
  const run = (code) => autograder.grade({ 'a.py': `import os, time\n${code}\ntime.sleep(100)` })['practice-1'];
  assert.match(run('held = b"x" * (80 << 20)').name, /memory/);
  assert.match(run('os.posix_fallocate(os.open("/dev/shm/large", os.O_CREAT | os.O_WRONLY), 0, 128 << 20)').output, /wrote more than 128 MB/);
});

test('a submission that cannot be run is told why', grading, () => {
  const linked = folderWith({ 'planner.py': BFS_EXAMPLE });
  symlinkSync('/autograder/source/autograder.json', join(linked, 'notes.txt'));
  for (const [files, cause] of [[{}, /no program among/], [linked, /"notes.txt" is a link/], [{ 'work.tar.gz': 'x' }, /archive cannot be read/],
    [{ ...script(''), build: '#!/bin/sh\necho "a < b"; exit 1' }, /build failed.*a &lt; b/]]) {
    const { score, tests } = autograder.grade(files);
    assert.deepEqual([score, tests.length, tests[0].status], [0, 1, 'failed']);
    assert.match(tests[0].output, cause);
  }
});

test('a problem for which no time is left says so', grading, (context) => {
  change(context, 'autograder.json', { minutes: 1 });
  change(context, 'assignment.json', { problems: 1 });
  const results = autograder.grade(script('sleep 4'));
  assert.match(results['practice-1'].name, /out of time/);
  assert.ok(results['graded-1']);
});

test('where a program could not be isolated, or Paddock fails, the results give the cause', grading, (context) => {
  const failure = (options) => {
    const { score, tests = [], output } = autograder.grade({ 'planner.py': BFS_EXAMPLE }, options);
    assert.deepEqual([score, tests], [0, []]);
    return output;
  };
  const unprepared = { command: ['/autograder/source/paddock', 'grade', '--gradescope', '/autograder'] };
  chmodSync(autograder.path(''), 0o711);
  assert.match(failure(unprepared), /programs could read \/autograder/);
  chmodSync(autograder.path(''), 0o700);
  chmodSync(autograder.path('../var/tmp'), 0o1777);
  assert.match(failure(unprepared), /programs could write to \/var\/tmp/);
  assert.match(failure({ users: [{ name: 'Ada' }] }), /not your fault.*No user/);

  renameSync(autograder.path('source/lib/libjansson.so.4'), autograder.path('moved'));
  context.after(() => renameSync(autograder.path('moved'), autograder.path('source/lib/libjansson.so.4')));
  assert.match(failure(), /exit status 127/);
});

test('the command exports a match on a map file, for a program that uses the Python client', grading, () => {
  const rows = ['00000000', '01111110', '00000010', '01111010', '01000010', '01011110', '01000000', '00000000'];
  const folder = folderWith({ 'field.txt': rows.map((row) => [...row].join(' ')).join('\n') });
  const settings = { kind: 'pursuit', rules: { preset: 'explore' }, worlds: ['field.txt'], problems: 1, practice_problems: 1, cpu_seconds: 100, deadline: '2030-01-01T00:00Z' };
  assert.match(paddock(0, ['gradescope', settings], folder).stderr, /would need 12 minutes/);

  const match = new Autograder(join(folder, 'autograder.zip'));
  mkdirSync(match.path('../usr/local/bin'), { recursive: true });
  writeFileSync(match.path('../usr/local/bin/rsvg-convert'), '#!/bin/sh\ngrep -q "<svg" && printf picture', { mode: 0o755 });
  const results = match.grade({ 'planner.py': 'import paddock\npaddock.run_agent(lambda turn: print(len(turn.world.rows)) or {})' });
  assert.match(results['graded-1'].name, /answered, 0 of 100/);
  assert.match(results['graded-1'].output, new RegExp(`earned 0 points.*png;base64,${btoa('picture')}".*<pre>8\n`));
});
