// The Python client's side of program assignments: functions as programs, trying them at home, and uploads.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { assign, expect, startClass } from '../support/classroom.js';
import { BFS_EXAMPLE, folderWith, grade } from '../support/grade.js';
import { PYTHON } from '../support/python.js';
import { assignStraight } from '../support/uploads.js';

const WILDFIRE = { kind: 'wildfire', seat: 'wumpus', rules: { duration: 40 }, problems: 1, practice_problems: 1 };
let daemon, instructor, ada, client, straight, wumpus;

before(async () => {
  ({ daemon, instructor, people: [ada] } = await startClass());
  client = folderWith({ 'paddock.py': (await daemon.get('/paddock.py')).text });
  straight = await assignStraight(instructor);
  wumpus = (await daemon.get('/agents/wumpus.py')).text;
});
after(() => daemon.stop());

/** Runs Python as Ada, in a folder with these files. */
function python(args, files = {}) {
  const env = { PATH: process.env.PATH, PYTHONPATH: client, PYTHONPYCACHEPREFIX: join(client, 'cache'), PADDOCK_TOKEN: ada.token };
  return new Promise((resolve) => {
    execFile(PYTHON, args, { cwd: folderWith(files), env }, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }));
  });
}

const command = (name, { id }, args, files) => python(['-m', 'paddock', name, `${daemon.url}/assignment?id=${id}`, ...args], files);

/** The JSON in the last line that some code prints, with `server` and `assignment` defined. */
async function evaluate({ id }, code, files) {
  const { stdout, stderr } = await python(['-c', `import json, sys, paddock\nserver, assignment = paddock.Paddock("${daemon.url}"), "${id}"\n${code}`], files);
  assert.equal(stderr, '');
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

const graded = (settings, code) => grade(settings, ['--upload', 'planner.py'], folderWith({ 'planner.py': code })).problems[0];
const attemptsUsed = async ({ path }) => (await expect(200, ada.get(`${path}/problems`))).problems.at(-1).attempts_used;

test('a function may return cells, poses, segments or a dict, and its errors reach the caller', async () => {
  const scores = await evaluate(straight, `
from paddock import Answer
class Array:
    def tolist(self): return [[0, 0, 0], [20, 0, 0]]
answers = [[(0, 0, 0), (20, 0, 0)], Array(), iter([{"length": 20}]), {"path": Array(), "cost": 1}, [(0, 0, float("nan"))], [(0, 0, 0), (5, 0, 0)]]
runs = [server.try_program(assignment, lambda problem: each)[0] for each in answers]
try:
    server.try_program(assignment, lambda problem: 1 / 0)
except ZeroDivisionError:
    print(json.dumps([[run.status, run.score > 99] for run in runs]))`);
  assert.deepEqual(scores, [...Array(4).fill(['answered', true]), ['bad_answer', false], ['answered', false]]);
  assert.equal(await attemptsUsed(straight), 0);
});

test('a command gets the same status and score at home as on the server', async () => {
  const answer = '{"segments": [{"length": 20}]}';
  const scripts = [
    [`echo '[INFO] go'; echo '{"a": 1}'; echo '${answer}'; exit 1`, 'answered'],
    [`printf '{ oops\\n{\\r\\n "segments":\\r\\n [{"length": 12}]\\r\\n}'`, 'answered'],
    [`echo "{'path': [(0, 0, 0), (np.float64(20.0), 0, 0)], 'cost': None}"`, 'answered'],
    ["echo '[[0, 0, 0], [1, 0, 0]]'; echo '[[0, 0, 0], [20, 0, 0]]'", 'answered'],
    ['echo "token: $PADDOCK_TOKEN." >&2; exit 3', 'crashed'],
    ['echo hello', 'bad_answer'],
    [`echo '{"path": [[0, 0, NaN]]}'`, 'bad_answer'],
    [`echo '{"path": [[0]]}'`, 'bad_answer'],
  ];
  const files = Object.fromEntries(scripts.map(([script], i) => [`${i}/run`, `#!/bin/sh\n${script}\n`]));
  const pairs = await evaluate(straight, `
home = [server.try_program(assignment, f"{i}/run", seconds=60)[0] for i in range(${scripts.length})]
print(json.dumps([[run, server.upload_program(assignment, str(i), practice=True).problems[0]] for i, run in enumerate(home)]))`, files);
  for (const [i, [home, there]] of pairs.entries()) assert.deepEqual([home.status, there.status, home.score], [scripts[i][1], scripts[i][1], there.score], scripts[i][0]);
  assert.equal(pairs[4][0].log, 'token: .\n');
});

test('a command that hangs or floods its output is ended', async () => {
  const details = await evaluate(straight, `
runs = [server.try_program(assignment, ["sleep", "600"], seconds=0.05), server.try_program(assignment, ["cat", "/dev/zero"], seconds=60)]
print(json.dumps([[run.status, run.detail] for run, in runs]))`);
  assert.match(details.join(), /^timeout,It took more than 0.05 s.*,bad_answer,It printed more than 64 MB/);
});

test('the commands try and upload a planner of several files, which imports the client without sending it', async () => {
  const grid = await assign(instructor, { game: undefined, kind: 'grid', moves: { neighbours: 4 }, submit: 'program', problems: 1, practice_problems: 2 });
  const body = BFS_EXAMPLE.replace(/problem = .*\n/, '').replace(/print\(.*/, 'print({"cells": []}); return way_to[goal]');
  const files = {
    'work/lib/search.py': `def plan(problem):\n${body.replace(/^/gm, '    ')}`,
    'work/planner.py': 'from paddock import run_planner\nfrom lib.search import plan\nrun_planner(plan)\n',
    'work/env/pyvenv.cfg': '',
    'work/.env': '',
  };
  assert.match((await command('try', grid, ['work/planner.py', '--problems', '1'], files)).stdout, /^practice-1 +answered +100.0\nScore: 100.0 of 100/);
  assert.equal(await attemptsUsed(grid), 0);
  assert.match((await command('upload', grid, ['work'], files)).stdout, /graded-1 +answered +100.0\nPractice: 100.0 of 100.\nScore: 100.0 of 100.\n$/);
  assert.equal(await attemptsUsed(grid), 1);
  const [{ id }] = (await expect(200, ada.get(`/v1/programs?assignment=${grid.id}`))).programs;
  assert.deepEqual((await expect(200, ada.get(`/v1/programs/${id}`))).files.map((file) => file.name).sort(), ['lib/search.py', 'planner.py']);
});

test('a mistake in a command gets a message, and no traceback', async () => {
  for (const [name, args, message] of [['try', ['absent.py'], /absent.py/], ['try', ['a.c'], /built program/], ['upload', ['a.c'], /build failed.*No attempt was used/]]) {
    const { status, stderr } = await command(name, straight, args, { 'a.c': 'int main( {' });
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /Traceback/);
  }
});

test('a graded program loads no HTTP client, unless it asks for it', () => {
  const code = 'import sys, paddock\nprint("socket" in sys.modules)\nfrom paddock import *\nprint("socket" in sys.modules, Plan.__module__)';
  assert.equal(graded({ kind: 'grid', problems: 1 }, code).log, 'False\nTrue paddock\n');
});

test('the starter Wumpus plays the same match at home and on the server, also as a function', async () => {
  const assignment = await assign(instructor, { ...WILDFIRE, game: undefined, submit: 'program', turn_seconds: 60 });
  const asFunction = wumpus.replace('seat = take_seat("wumpus")', 'def decide_anew(seat):').replace(/\nfor turn in seat[^]*/, 'return decide(seat)')
    .replace(/(?<=def decide_anew[^]*)^/gm, '    ');
  const files = { 'wumpus.py': wumpus, 'agent.py': `${asFunction}\nif __name__ == "__main__":\n    import paddock; paddock.run_agent(decide_anew)\n` };
  const runs = await evaluate(assignment, `
import agent
home = [server.try_program(assignment, each)[0].attempt for each in ("wumpus.py", agent.decide_anew)]
there = [server.upload_program(assignment, each, practice=True).problems[0] for each in ("wumpus.py", "agent.py")]
print(json.dumps([[run.points, run.score] for run in home + there]))`, files);
  assert.ok(runs[0][0] > 0);
  assert.deepEqual(runs, Array(4).fill(runs[0]));
});

test('under a grader, a seat reports refusals and mistakes as it does on a server', async () => {
  const program = `
from paddock import PaddockError, take_seat
seat = take_seat("wumpus")
for turn in seat.turns():
    try:
        seat.send(wake_tick="soon")
    except PaddockError as error:
        print(error.status, error.pointer)
    print(seat.send(wake_tick=turn.tick + 1), seat.send())
    seat.plan()`;
  const assignment = await assign(instructor, { ...WILDFIRE, game: undefined, submit: 'program', turn_seconds: 60 });
  const home = await evaluate(assignment, 'print(json.dumps(server.try_program(assignment, "a.py")[0]))', { 'a.py': program });
  for (const run of [home, graded(WILDFIRE, program)]) {
    assert.equal(run.status, 'crashed');
    assert.match(run.log, /422 \/wake_tick\n[^]*True False\n[^]*cannot ask the server's planners/);
  }
  assert.match(graded(WILDFIRE, 'import paddock\nfor turn in paddock.take_seat("wumpus").turns(): pass').log, /Call seat.send in every turn/);
  assert.match(graded(WILDFIRE, 'import paddock\npaddock.take_seat("truck")').log, /plays the truck, and the assignment's seat is the wumpus's/);
});

test('a robot that teleports plays the same match at home and on the server, and its picture has no line for the jump', async () => {
  const rules = { preset: 'evade', columns: 24, rows: 24, chasers: 2, teleports: 3 };
  const assignment = await assign(instructor, { game: 'pursuit', submit: 'program', rules, problems: 0, practice_problems: 1, turn_seconds: 60 });
  const program = 'import paddock\npaddock.run_agent(lambda turn: {"action": "teleport"} if turn.robot.teleports else {})';
  const [home, there] = await evaluate(assignment, 'print(json.dumps([server.try_program(assignment, "a.py")[0], server.upload_program(assignment, "a.py", practice=True)]))', { 'a.py': program });
  const path = `/v1/programs/${there.id}/problems/practice-1`;
  const run = await expect(200, ada.get(path));
  assert.deepEqual([home.status, home.explanation], ['answered', run.explanation]);
  assert.equal((await expect(200, ada.get(`/v1/matches/${home.attempt.match}`))).digest, run.match.digest);
  const lines = (await expect(200, ada.get(`${path}/picture.svg`))).match(/<path fill="none" stroke="[^"]*" stroke-width="1" d="M[^"L]*"/g);
  assert.ok(run.match.result.teleports_used > 0 && lines.length > 0);
});

test('the starter truck, as an upload, says why it fails', async () => {
  const run = graded({ ...WILDFIRE, seat: 'truck', rules: { columns: 16, rows: 16, duration: 120, roadmap_nodes: 40 } }, (await daemon.get('/agents/truck.py')).text);
  assert.equal(run.status, 'crashed');
  assert.match(run.log, /An uploaded program cannot ask the server's planners. Replace seat.plan with your own.\n$/);
});
