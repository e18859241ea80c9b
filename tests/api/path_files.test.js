// The API, the command line and a class take the same path files.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assign, attempt, expect, startClass, STRAIGHT } from '../support/classroom.js';
import { PADDOCK, temporaryFolder } from '../support/daemon.js';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { FORMS, navPath, npy, PATH, table } from '../support/path_files.js';

const daemon = sharedDaemon();
const read = (content) => daemon.post('/v1/paths', content);
const QUESTION = { world: { bounds: [0, 0, 20, 10] }, vehicle: 'car', start: [4, 3, 0], goal: [9, 3, 0] };
const LINE = [[4, 3, 0], [6.5, 3, 0], [9, 3, 0]];
const CASE = [0, 0, 0, 8.5, 2, 1.5, 2, 3, 4, 1, 5, 2, 5, 2, 6, 4, 4, 5, 4, 5, 5, 4, 5];
const rounded = (path) => path?.map((pose) => pose.map((value) => Number(value.toFixed(9))));

function formOf(content, request) {
  const form = new FormData();
  if (request) form.append('request', JSON.stringify(request));
  form.append('file', new Blob([content]), 'mine.txt');
  return form;
}

const folder = temporaryFolder();
function paddockCheck(files, ...args) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return spawnSync(PADDOCK, ['check', ...Object.keys(files), ...args], { cwd: folder, encoding: 'utf8' });
}

for (const [name, form, content] of FORMS) {
  test(`a path is read from ${name}`, async () => {
    const { body } = await read(content);
    assert.deepEqual([rounded(body.path), body.read?.form, body.read?.poses, body.path_frame], [PATH, form, 3, undefined], body.detail);
    assert.deepEqual((await read(formOf(content))).body, body);
    // The command line has to tell each form from a request and from a map, but not each spelling of columns.
    if (form === 'columns' && !/plain|UTF-16|title/.test(name)) return;
    const question = { world: { bounds: [-9, -9, 9, 1009] } };
    const { stdout, stderr } = paddockCheck({ path: content }, JSON.stringify(question));
    assert.ok(stdout, stderr);
    assert.deepEqual(JSON.parse(stdout), (await daemon.post('/v1/checks', formOf(content, question))).body);
  });
}

test('names and shapes say what the numbers are', async () => {
  const turning = Array.from({ length: 12 }, (_, i) => [Math.sin(i / 8), 1 - Math.cos(i / 8), i / 8].map((value) => Number(value.toFixed(4))));
  for (const [text, expected] of [
    ['x;y;Heading (deg)\n1;2;90', { path: [[1, 2, 90]], path_frame: { angles: 'degrees' } }],
    ['x_cm,y_cm\n1,2', { path: [[1, 2]], path_frame: { scale: 0.01 } }],
    ['phi,theta,x,y\n4,3,1,2', { path: [[1, 2, 3, 4]] }],
    ['x,y,phi\n1,2,3', { path: [[1, 2, 3]] }],
    ['row,col\n7,2', { path: [{ cell: [2, 7] }] }],
    ['[{"cell": [2, 7]}]', { path: [{ cell: [2, 7] }] }],
    ['0,0,0\n1,0,0\n1,1,1', { path: [[0, 0, 0], [1, 0, 0], [1, 1, 1]] }],
    ['0,0,0', { path: [[0, 0, 0]] }],
    [`\uFEFF${JSON.stringify(PATH, null, 2)}`, { path: PATH }],
    ['[{"length": 5}, {"turn": 1}]', { segments: [{ length: 5 }, { turn: 1 }] }],
    ['{"world": "abc", "path": [[0, 0]]}', { path: [[0, 0]] }],
    ['{"frame": {"y": "down"}, "path": [[1, 2]]}', { path: [[1, 2]], path_frame: { y: 'down' } }],
    ['{"frame": {"y": "down", "scale": "1/30"}, "path": [[1, 2]]}', { path: [[1, 2]], path_frame: { y: 'down', scale: '1/30' } }],
    [table([0, 1, 2].map((part) => turning.map((pose) => pose[part]))), { path: turning }],
    [table(turning.map((pose, index) => [index, ...pose])), { path: turning }],
  ]) {
    const { body } = await read(text);
    assert.deepEqual(body, { ...expected, read: body.read }, text);
  }
});

test('the answer names all that was left out', async () => {
  const { read: reading } = (await read('My path\nt,y,x,speed\n0,1,2,3\n')).body;
  assert.deepEqual([reading.columns, reading.unused], [['y', 'x'], ['t', 'speed']]);
  assert.match(reading.warnings.join(), /line 1 was taken for a title.*Not used: t, speed/);
  assert.match((await read(`Found a solution\n${table(PATH, ' ')}`)).body.read.warnings.join(), /line 1 was taken for a title/);
});

for (const [text, cause] of [
  ['', /empty/],
  ['x,y\n', /no row of numbers/],
  ['{"route": 1}', /no poses/],
  ['1,2,0\n\n3,oops,0', /line 3.*"oops"/],
  ['1,nan,0\n3,4,0', /line 1.*nan/],
  ['oops,2,0\n3,4,0', /line 1.*"oops"/],
  ['x,y,h\n1,2,0\n3,4', /line 3/],
  ['1,2,0\n# fine\n#N/A,4,0', /line 3.*#N\/A/],
  ['1,2,0\n3,4', /line 2/],
  ['x,y,h\n1,5,2,5,0', /line [12]/],
  ['y,x\n1,2,0\n3,4,0', /line 1.*do not fit the 3 columns/],
  ['y,x\nm,m\n1,2', /line 1.*do not fit the 2 columns/],
  ['0,1,2,3,4\n0,1,2,3,4', /Name the columns/],
  ['t,east,north\n0,1,2', /line 1.*which values are x and y/],
  ['t east north\n0 1 2', /line 1.*which values are x and y/],
  ['# columns: y x\n1 2\n3 2', /line 1.*do not fit/],
  ['r,c\n1,2', /line 1.*which values are x and y/],
  ['x: 1, y: 2\nx: 3', /line 2.*no number for y/],
  ['x,y,x\n0,1,2', /line 1.*name the same thing/],
  ['1.5;2\n1,234;2', /line 2.*decimal mark/],
  ['1,2\n1e999,2', /line 2.*1e999/],
  ['[[1, 2], [3', /line 1/],
  ['[[1. 2.]\n ...\n [3. 4.]]', /line 2.*\.\.\./],
  ['[{"x": 1, "y": 2},\n {"x": 1}]', /line 2.*pose 2 has no number for y/],
  ['x,y,qz,qw\n1,2,3,4', /line 2.*quaternion/],
  ['row,col\n1.5,2', /line 2.*not a cell/],
  [navPath(PATH) + navPath(LINE), /line \d+.*second message/],
  ['discretization(cells): 15 15\nobsthresh: 1\n', /SBPL/],
  [Buffer.from('\x80\x04\x95]\x94.', 'latin1'), /pickle/],
  [`{"path": ${'['.repeat(40)}`, /deeper than the limit/],
]) {
  test(`it is refused with ${cause}: ${JSON.stringify(String(text).slice(0, 30))}`, async () => {
    const answer = await read(text);
    assertProblem(answer, 422, cause, '');
    assert.equal(answer.body.is_map, undefined);
  });
}

test('a map is told from a path by what it holds', async () => {
  const inRows = table([CASE.slice(0, 3), CASE.slice(3, 6), CASE.slice(6, 9), CASE.slice(9)]);
  for (const text of [CASE.join(), `\uFEFF${CASE.join('\r\n')}`, CASE.join(';').replaceAll('.', ','), inRows, CASE.slice(0, -3).join(),
    '0 0 1 0 0\n0 0 0 0 1', '00100\n00001\n', '..#..\n....#\n', 'type octile\nheight 1', '{"cell_size": 1, "rows": [".."]}', npy(Array(9).fill(Array(9).fill(0)))]) {
    const { status, body } = await read(text);
    assert.deepEqual([status, body.is_map], [422, true], `${text}: ${body.detail}`);
  }
});

test('a path may have 200,000 poses', async () => {
  const rows = Array.from({ length: 200000 }, (_, index) => [index / 8, 2]);
  assert.deepEqual((await read(table(rows))).body.path.at(-1), rows.at(-1));
  assertProblem(await read(`${table(rows)}0,0`), 422, /at most 200000 poses/, '');
});

test('a check takes one path, as text or as a file', async () => {
  const path_text = 'x,y,yaw_deg\n4,3,360\n9,3,360';
  const { body } = await daemon.post('/v1/checks', { ...QUESTION, path_text });
  assert.deepEqual([body.valid, body.length, body.read.poses], [true, 5, 2]);
  assert.deepEqual(JSON.parse(paddockCheck({}, JSON.stringify({ ...QUESTION, path_text })).stdout), body);
  const { id } = (await daemon.post('/v1/worlds', QUESTION.world)).body;
  assert.deepEqual((await daemon.post('/v1/checks', formOf(path_text, { ...QUESTION, world: id }))).body, body);
  assertProblem(await daemon.post('/v1/checks', { ...QUESTION, path_text, path: LINE }), 422, /two paths/, '/path');
  assertProblem(await daemon.post('/v1/checks', { ...QUESTION, path_text: '1,2\n3,x' }), 422, /line 2/, '/path_text');
  assertProblem(await daemon.post('/v1/checks', formOf(path_text)), 422, /"request"/, '');
});

test('the command line tells the path from the map in either order, and names the file at fault', () => {
  const [grid, cells] = ['0 0 0 0\n0 1 1 0\n0 0 0 0\n', '[(0.5, 0.5), (3.5, 0.5)]'];
  for (const files of [{ grid, cells }, { cells, grid }]) assert.equal(JSON.parse(paddockCheck(files).stdout).length, 3);
  const { status, stderr } = paddockCheck({ grid, broken: '0.5 0.5\n3.5 oops\n' });
  assert.equal(status, 2);
  assert.match(stderr, /broken.*line 2.*"oops"/);
  assert.match(paddockCheck({ one: cells, two: cells }, JSON.stringify(QUESTION)).stderr, /one and two can both be read as a path/);
  assert.match(paddockCheck({ cells }, JSON.stringify({ ...QUESTION, path: LINE })).stderr, /cells holds a path, and so does the JSON/);
  assert.match(paddockCheck({ grid }).stderr, /Give the path to check/);
});

test('the command line reads a saved path with notes, and still refuses a request with a wrong member', () => {
  const { stdout, stderr } = paddockCheck({ saved: JSON.stringify({ path: LINE, cost: 5 }) }, JSON.stringify(QUESTION));
  assert.deepEqual([JSON.parse(stdout).length, stderr], [5, 'paddock: warning: Not used: cost.\n']);
  assert.match(paddockCheck({}, JSON.stringify({ ...QUESTION, path: LINE, cost: 5 })).stderr, /no field "cost"/);
  assert.match(paddockCheck({ broken: '{"vehicle": "car",}' }, JSON.stringify(QUESTION)).stderr, /Bad JSON at line 1/);
});

test('a class takes the same files, and one that cannot be read costs no attempt', async (t) => {
  const { daemon: classDaemon, instructor, people: [ada] } = await startClass();
  t.after(() => classDaemon.stop());
  const worlds = [(await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id];
  const assignment = await assign(instructor, { worlds, problems: 1, practice_problems: 1, attempts: 1 });
  const path = [[0, 0, 0], [10, 0, 0], [20, 0, 0]];
  for (const body of [table(path), npy(path), formOf(npy(path)), formOf('0 0\n20 0\n40 0', { frame: { scale: 0.5 } }), { path_text: navPath(path) }]) {
    const marked = await expect(201, attempt(ada, assignment, 'practice-1', body));
    assert.deepEqual([marked.score, marked.read.poses > 1], [100, true]);
  }
  assertProblem(await attempt(ada, assignment, 'graded-1', '0,0,0\n20,oops,0'), 422, /line 2.*"oops"/, '');
  assert.equal((await expect(201, attempt(ada, assignment, 'graded-1', table(path)))).score, 100);
});

const CASES = fileURLToPath(new URL('../../../shared/cases', import.meta.url));
test('the sample files are judged rightly', { skip: !existsSync(CASES) }, async () => {
  const cases = readFileSync(join(CASES, 'files.jsonl'), 'utf8').trim().split('\n').map((line) => JSON.parse(line)).filter(({ command }) => command === 'check');
  assert.ok(cases.length > 0);
  for (const { name, args: [question, file], expect: expected } of cases) {
    const { body } = await daemon.post('/v1/checks', formOf(readFileSync(join(CASES, file)), question));
    assert.deepEqual({ valid: body.valid, length: body.length }, expected, name);
    assert.deepEqual(JSON.parse(paddockCheck({}, JSON.stringify(question), join(CASES, file)).stdout), body, name);
  }
});

test('x, y, z and heading are told from a time, x, y and heading', async () => {
  const arc = [0, 0.05, 0.1, 0.15].map((turn) => [4 + 4 * Math.sin(turn), 7 - 4 * Math.cos(turn), turn].map((value) => Number(value.toFixed(4))));
  const { body } = await read(table(arc.map(([x, y, heading]) => [x, y, 0, heading])));
  assert.deepEqual(body.path, arc);
  assert.match(body.read.warnings.join(), /taken for z/);
  const line = [4, 4.5, 5, 5.5].map((x) => [x, 0, 0]);
  assert.deepEqual((await read(table(line.map((pose, time) => [time, ...pose])))).body.path, line);
  assert.match((await read('0 4 0 0\n1 4.05 0 0\n2 4.1 0 0')).body.read.warnings.join(), /like an index/);
});

test('two rows that may be all x and all y get a warning', async () => {
  assert.match((await read('[[4, 6, 9], [3, 3, 3]]')).body.read.warnings.join(), /two poses/);
  assert.deepEqual((await read('[[4, 3, 0], [9, 3, 0]]')).body.read.warnings, []);
});
