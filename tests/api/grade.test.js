// paddock grade and paddock bench, with programs that answer problems in many ways, or fail to.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { eventually, PADDOCK } from '../support/daemon.js';
import { BFS_EXAMPLE, folderWith, grade, paddock, python, shell } from '../support/grade.js';

// Its only way is round the wall.
const HOOK = { 'hook.map': 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n', 'hook.map.scen': 'version 1\n0 hook.map 3 2 0 0 2 0 4\n' };
const maps = folderWith(HOOK);
const GRID = { kind: 'grid', moves: { neighbours: 4 }, problems: 1 };
const SMALL = { ...GRID, worlds: [Object.keys(HOOK).map((name) => join(maps, name))] };
const WAY = '[[0,0],[0,1],[1,1],[2,1],[2,0]]';
const ANSWER = `echo '{"cells": ${WAY}}'`;
const only = (args, settings = {}) => grade({ ...SMALL, ...settings }, args).problems[0];

test("the manual's program earns full marks, and a seed decides the problems", () => {
  const cwd = folderWith({});
  const problemsOf = (seed, out) => {
    const result = grade({ ...GRID, problems: 2 }, ['--seed', seed, '--out', out, ...python(BFS_EXAMPLE)], cwd);
    assert.equal(result.score, 100);
    assert.deepEqual(result.problems.map((each) => [each.name, each.status]), [['problem-1', 'answered'], ['problem-2', 'answered']]);
    assert.match(readFileSync(join(cwd, out, 'problem-2.svg'), 'utf8'), /A valid path/);
    return [1, 2].map((number) => readFileSync(join(cwd, out, `problem-${number}.json`), 'utf8'));
  };
  const first = problemsOf('9007199254740991', 'a');
  assert.deepEqual(problemsOf('9007199254740991', 'b'), first);
  assert.equal(new Set([...first, ...problemsOf('0', 'c')]).size, 4);
  assert.doesNotMatch(first[0], /seed|optimal/);
});

for (const kind of ['grid', 'valet', 'arm']) {
  test(`what a ${kind} program reads is a plan request, and our own plan for it earns the marks`, () => {
    const [problem] = grade({ kind, problems: 1 }, ['--', resolve(PADDOCK), 'plan', '-']).problems;
    assert.equal(problem.verdict.valid, true, JSON.stringify(problem));
    assert.ok(problem.score >= 90, problem.score);
  });
}

/** One run of paddock, with a script for each problem. */
function gradeEach(scripts) {
  const cwd = folderWith({ done: '', ...Object.fromEntries(scripts.map((script, i) => [`script-${'x'.repeat(i)}`, script])) });
  const { problems } = grade({ ...SMALL, problems: scripts.length, cpu_seconds: 0.3 }, shell('read count < done; printf x >> done; . ./script-$count'), cwd);
  assert.equal(problems.length, scripts.length);
  return problems;
}

const ANSWERS = [
  ['lines of log, JSON among them', `echo 'hello'; echo '{"cells": 7}'; echo '[1, 2]'; echo '[INFO] go'; ${ANSWER}`, 'hello\n{"cells": 7}\n[1, 2]\n[INFO] go\n'],
  ['a bracket that the log leaves open', `echo '[1,'; ${ANSWER}`, '[1,\n'],
  ['an apostrophe in the log', `echo "[it's fine]"; echo '${WAY}'`],
  ['no line ending, and then a loop', `printf '{"cells": ${WAY}}'; while :; do :; done`, ''],
  ['several lines, after an open bracket', `printf '{ oops\\n{\\r\\n  "cells":\\r\\n  ${WAY}\\r\\n}\\r\\n'`, '{ oops\n'],
  ["Python's repr", `echo "{'cells': [(0, 0), (0, 1), (np.int64(1), 1), (2, 1), (2, 0)], 'frame': None}"`, ''],
  ['a byte-order mark and no last line ending', `printf '\\357\\273\\277{"cells": ${WAY}}'`, ''],
  ['members of its own, with NaN', `echo '{"cells": [[0,0]], "step": 1}'; echo '{"cells": ${WAY}, "cost": NaN}'`],
  ['a bare list', `echo '[[0, 0]]'; echo '${WAY}'`],
  ['a bare list and then a crash', `echo '${WAY}'; exit 1`],
  ['a crash after the answer', `${ANSWER}; kill -SEGV $$`],
  ['a loop after the answer', `${ANSWER}; while :; do :; done`, ''],
  ['a child that keeps the output open', `sleep 100 & ${ANSWER}`, ''],
  ['a log that is not UTF-8', `printf 'a\\377\\0b\\n'; ${ANSWER}`, 'a\uFFFDb\n'],
];

test('an answer is read in the forms that programs print', () => {
  for (const [i, problem] of gradeEach(ANSWERS.map(([, script]) => script)).entries()) {
    const [name, , log = problem.log] = ANSWERS[i];
    assert.deepEqual([name, problem.status, problem.score, problem.detail, problem.log], [name, 'answered', 100, undefined, log]);
  }
});

function assertFails(problem, status, detail) {
  assert.equal(problem.status, status, `${detail}: ${problem.detail}`);
  assert.match(problem.detail, detail);
  assert.ok(problem.score <= (status === 'answered' ? 10 : 0));
  assert.ok(problem.log.length < 40_000);
}

const FAILURES = [
  ['true', 'bad_answer', /ended without an answer/],
  [`echo '{"cells": null}'`, 'bad_answer', /"cells" must be a list, not null/],
  [`echo '{"cells": [[0, 0], [NaN, 1]]}'`, 'bad_answer', /cells\/1.*NaN/],
  [`echo '{"cells": [[0, 0] [0, 1]]}'`, 'bad_answer', /Bad JSON at line 1, column 19/],
  [`echo '{"cells": [[0, 0],'`, 'bad_answer', /never closed/],
  [`printf 'Answer: '; ${ANSWER}`, 'bad_answer', /line to itself/],
  [`echo '{"cells": [[0, 0]], "goal": {"cell": [0, 0]}}'`, 'answered', /goal/],
  ["echo '[[0, 0]]'; exit 3", 'crashed', /^It ended with exit status 3\.$/],
  ['kill -SEGV $$', 'crashed', /signal 11/],
  ['(while :; do :; done) & wait', 'timeout', /0\.3 s of CPU/],
  ['sleep 100', 'timeout', /may be waiting/],
];

test('each failure has its status and cause, and does not harm the next problem', () => {
  const problems = gradeEach([...FAILURES.map(([script]) => script), ANSWER]);
  assert.equal(problems.pop().score, 100);
  problems.forEach((problem, i) => assertFails(problem, ...FAILURES[i].slice(1)));
});

const FORKS = 'import os, time\nfor i in range(500):\n  if os.fork() == 0: time.sleep(100)';
for (const [name, command, status, detail, settings] of [
  ['loops', shell('while :; do :; done'), 'timeout', /0\.2 s of CPU/, { cpu_seconds: 0.2 }],
  ['floods its output', shell(`yes ${'x'.repeat(5000)}`), 'bad_answer', /more than 64 MB/],
  ['takes all memory', python('a = []\nwhile True: a.append(b"x" * 1000000)'), 'memory', /64 MB/, { memory_mb: 64 }],
  ['forks', python(FORKS), 'crashed', /exit status 1/],
]) {
  test(`in the sandbox, a program that ${name} is ${status}`, () => assertFails(only(['--sandbox', ...command], settings), status, detail));
}

test('the table tells each failure once, with the end of its log and no control characters', () => {
  const { stdout } = paddock(0, ['grade', { ...SMALL, problems: 3 }, ...shell("seq 100; printf '\\033[2Jlast\\n'; exit 1")]);
  assert.match(stdout, /^problem +status +score +cpu_ms +memory_mb\n(problem-\d +crashed +0\.0 +\d+ +\d+\n){3}\n/);
  assert.match(stdout, /\nproblem-1 and 2 more: It ended with exit status 1\.\n {2}\| 87\n.*\| {2}\[2Jlast\n.*\nScore: 0 of 100\n$/s);
});

test('the sandbox gets the program and its sources, and neither the assignment nor a data folder', () => {
  const folder = folderWith({
    ...HOOK,
    'homework.json': JSON.stringify({ ...GRID, worlds: [Object.keys(HOOK)] }),
    'planner.py': `import os, helper\nfrom parts.way import WAY\nprint(*sorted(os.path.join(d, f) for d, _, fs in os.walk(".") for f in fs if "pyc" not in f))\nprint({"cells": WAY})`,
    'helper.py': '',
    'parts/way.py': `WAY = ${WAY}`,
    'weights.txt': '',
    'notes.txt': '',
    'other/private.py': '',
    'data/paddock.db': '',
    'data/instructor.token': '',
  });
  const [homework, ...words] = ['homework.json', 'planner.py', 'weights.txt', 'homework.json', 'data', 'data/instructor.token'].map((name) => join(folder, name));
  const [problem] = grade(homework, ['--sandbox', '--', 'python3', ...words]).problems;
  assert.deepEqual([problem.score, problem.log], [100, './helper.py ./parts/way.py ./planner.py ./weights.txt\n']);
  const cwd = folderWith({ run: '#!/bin/sh\nexec ./solver', solver: `#!/bin/sh\n${ANSWER}` });
  assert.equal(grade(SMALL, ['--sandbox', '--', './run'], cwd).score, 100);
});

test('an upload is built, and a failed build shows the compiler', () => {
  const cwd = folderWith({ 'good/main.c': `int puts(const char *);\nint main(void) { return puts("{\\"cells\\": ${WAY}}") < 0; }`, 'bad.c': 'int main(void) { return missing; }' });
  const good = grade(SMALL, ['--upload', 'good'], cwd);
  assert.deepEqual([good.score, good.build.status, good.build.language], [100, 'built', 'c']);
  assert.deepEqual(readdirSync(join(cwd, 'good')), ['main.c']);
  assert.match(paddock(0, ['grade', SMALL, '--upload', 'bad.c'], cwd).stdout, /^The build failed\..*missing.*Score: 0 of 100/s);
});

for (const [args, message] of [
  [[SMALL], /either -- and your program's command, or --upload/],
  [[SMALL, 'python3', 'planner.py'], /either -- and/],
  [[SMALL, '--'], /command after --/],
  [[SMALL, '--', 'no-such-command'], /no command 'no-such-command'/],
  [[SMALL, '--sandbox', '--', './no-such-command'], /no command '\.\/no-such-command'/],
  [[SMALL, '--seed', '1.5', '--', 'true'], /--seed/],
  [[SMALL, '--upload', join(maps, 'hook.map')], /no program among these files/],
  [[{ ...GRID, worlds: ['0123abcd'] }, '--', 'true'], /\/worlds\/0: .*Only a daemon knows a world by its id/],
  [[{ ...GRID, cpu_second: 1 }, '--', 'true'], /cpu_seconds/],
  [['no-such-file.json', '--', 'true'], /no-such-file.json: No such file/],
  [['--job'], /for the daemon/],
]) {
  test(`paddock grade refuses with ${message}`, () => assert.match(paddock(2, ['grade', ...args]).stderr, message));
}

test('Ctrl-C ends the children of the program too', async () => {
  const cwd = folderWith({});
  const child = spawn(resolve(PADDOCK), ['grade', JSON.stringify(SMALL), ...shell('sleep 100 & echo $! > new; mv new pid; wait')], { cwd });
  await eventually(() => existsSync(join(cwd, 'pid')));
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'close'), [1, null]);
  const stat = `/proc/${readFileSync(join(cwd, 'pid'), 'utf8').trim()}/stat`;
  await eventually(() => {
    try {
      return /\) Z /.test(readFileSync(stat, 'utf8'));
    } catch {
      return true;
    }
  });
});

test('paddock bench takes a program as one more planner, and the referee judges it', () => {
  const bench = (request, command) => {
    const { stdout, stderr } = paddock(0, ['bench', ...request, '--seeds', '2', '--json', ...command]);
    return { stderr, runs: JSON.parse(stdout).runs.map((run) => [run.planner, run.status, run.length]).slice(0, 2) };
  };
  const onGrid = [...SMALL.worlds[0], { moves: { neighbours: 4 } }, '--planners', 'bfs'];
  assert.deepEqual(bench(onGrid, python(BFS_EXAMPLE)).runs, [['bfs', 'solved', 4], ['program', 'solved', 4]]);
  const cheat = bench(onGrid, shell(`echo '{"cells": [[0,0],[1,0],[2,0]], "length": 1}'`));
  assert.deepEqual(cheat.runs[1].slice(0, 2), ['program', 'invalid']);
  assert.match(cheat.stderr, /first failure: .*\[1, 0\]/);
  assert.deepEqual(bench(onGrid, shell('exit 1')).runs[1].slice(0, 2), ['program', 'crashed']);

  const lot = [{ world: { generator: 'valet', seed: 7 }, vehicle: 'car', frame: { y: 'down' } }, '--planners', 'hybrid_astar'];
  const [ours, theirs] = bench(lot, ['--', resolve(PADDOCK), 'plan', '-']).runs;
  assert.equal(theirs[1], 'solved');
  assert.ok(Math.abs(theirs[2] - ours[2]) < 1e-3);
});
