// paddock plan, check and match, held against the daemon's routes and against Python's readers of CSV and XML.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { PADDOCK } from '../support/daemon.js';
import { play, sharedDaemon, SHORT } from '../support/matches.js';
import { assertNear, check, LOT, OPEN, plan } from '../support/plans.js';
import { PYTHON } from '../support/python.js';

const daemon = sharedDaemon();
const cwd = mkdtempSync(join(tmpdir(), 'paddock-'));
after(() => rmSync(cwd, { recursive: true }));

function file(name, content) {
  writeFileSync(join(cwd, name), content);
  return name;
}

const json = (value) => JSON.stringify(value);
const MAP = file('hook.map', 'type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n');
const SCENARIOS = file('hook.map.scen', `version 1\n${['0 0 2 0 6', '0 0 0 2 2', '0 0 4 0 -1'].map((row) => `0 hook.map 5 3 ${row}\n`).join('')}`);
const CASE = file('case.csv', '0,0,0,10,0,0,1,3,4,5,6,5,5,7\n');
const DRIVE = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [5, 0, 0] };

/** Objects among the arguments are given as JSON. */
function paddock(code, args, input = '') {
  const words = args.map((each) => (typeof each === 'string' ? each : json(each)));
  const { status, stdout, stderr } = spawnSync(resolve(PADDOCK), words, { cwd, input, encoding: 'utf8', timeout: 60_000 });
  assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
  assert.equal(status, code, stderr);
  return { stdout, stderr };
}

const answer = (...how) => JSON.parse(paddock(...how).stdout);
const python = (code, input, ...args) => execFileSync(PYTHON, ['-c', code, ...args], { cwd, input, encoding: 'utf8' });
const readCsv = (text) => JSON.parse(python('import csv, json, sys; print(json.dumps(list(csv.DictReader(sys.stdin))))', text));

const TIMED_OR_HOSTED = /cpu|^(id|series|owner|public|created_at|path|speed|reason|\w+_url)$/;
const lasting = (value) => JSON.parse(JSON.stringify(value, (key, member) => (TIMED_OR_HOSTED.test(key) ? undefined : member)));

test('a plan and its check are those of the routes, from a file, an argument or standard input', async () => {
  const request = { world: LOT, vehicle: 'car', frame: { y: 'down' } };
  const expected = await plan(daemon, request);
  const planned = answer(0, ['plan', '-'], json(request));
  assert.deepEqual(planned, { ...expected, stats: { ...expected.stats, cpu_ms: planned.stats.cpu_ms } });
  const windows = file('request.txt', Buffer.from(`\ufeff${JSON.stringify(request, null, 2).replaceAll('\n', '\r\n')}`, 'utf16le'));
  for (const [code, segments] of [[0, planned.segments], [1, planned.segments.slice(1)]])
    assert.deepEqual(answer(code, ['check', windows, { segments }]), await check(daemon, { ...request, segments }));
});

test('a match and a series are those of the routes', async () => {
  assert.deepEqual(lasting(answer(0, ['match', SHORT])), lasting(await play(daemon)));
  const valet = { game: 'valet', seed: 5, rounds: 2, vehicles: ['point', 'car'], rules: {} };
  const series = await play(daemon, valet, '/v1/series');
  assert.deepEqual(lasting(answer(0, ['match', valet])), lasting(series));
  const [ours, theirs] = [paddock(0, ['match', valet, '--csv']).stdout, (await daemon.get(`${series.path}/rounds.csv`)).text];
  assert.deepEqual(lasting(readCsv(ours)), lasting(readCsv(theirs)));
  assert.equal(answer(1, ['match', { game: 'valet', seed: 5, rules: { duration: 1 } }]).result.outcome, 'out_of_time');
});

test('a map supplies its problem, whatever frame and vehicle the request asks for', () => {
  const planned = answer(0, ['plan', CASE]);
  assertNear([planned.length, planned.vehicle.length], [10, 4.689]);
  assertNear(answer(0, ['plan', CASE, { vehicle: 'point', frame: { scale: 0.5 } }]).goal, [20, 0, 0]);
  assert.equal(answer(0, ['plan', CASE, { vehicle: null, planner: 'jps' }]).planner, 'jps');
  assert.equal(answer(1, ['check', CASE, { segments: [{ length: 9 }] }]).fault.kind, 'goal_missed');
  assert.equal(answer(0, ['plan', MAP, SCENARIOS, { start: { cell: [2, 0] }, goal: { cell: [2, 1] } }]).length, 1);
  assert.equal(answer(0, ['plan', file('world.json', json(OPEN)), { ...DRIVE, world: undefined }]).length, 5);
});

test('scenarios give a row each, as a table, CSV or JSON Lines', () => {
  const { stdout, stderr } = paddock(1, ['plan', SCENARIOS, MAP]);
  assert.match(stdout, /^problem +status +length.*\n +1 +solved +6\.000 +6\.000 .*\n +2 +solved .*\n +3 +no_path .*walled off.*\n$/);
  assert.equal(stderr, 'paddock: 2 of 3 solved\n');
  const rows = readCsv(paddock(1, ['plan', MAP, SCENARIOS, '--csv', '--cell-size=0.5']).stdout);
  assert.deepEqual(rows.map((row) => [row.status, row.length, row.optimal_length]), [['solved', '3', '3'], ['solved', '1', '1'], ['no_path', '', '']]);
  const lines = paddock(1, ['plan', MAP, SCENARIOS, '--json', { planner: 'jps' }]).stdout.trim().split('\n').map((line) => JSON.parse(line));
  assert.deepEqual(lines.map((line) => [line.problem, line.planner, line.cells?.length]), [[1, 'jps', 7], [2, 'jps', 3], [3, 'jps', undefined]]);
  assert.equal(answer(0, ['plan', MAP, SCENARIOS, '--problem', '2']).length, 2);
});

test('names stay text, and a refused problem does not stop the rest', () => {
  const names = ['=1+1', ' +1', '-2', '@x', '\t=1', 'a,"b"\r\n\u001b[2J', 'é'];
  const items = [{ ...DRIVE, vehicel: 'car' }, ...names.map((name) => ({ name, ...DRIVE })), { name: 'kept', note: 1, request: DRIVE }];
  for (const input of [json(items), items.map(json).join('\r\n\r\n')]) {
    const rows = readCsv(paddock(2, ['plan', '-', '--csv'], input).stdout);
    assert.deepEqual(rows.map((row) => row.name), ['', "'=1+1", "' +1", "'-2", "'@x", "' =1", 'a,"b"   [2J', 'é', 'kept']);
    assert.deepEqual(rows.map((row) => row.length), ['', ...Array(8).fill('5')]);
    assert.match(`${rows[0].status} ${rows[0].reason}`, /^refused .*"vehicel"/);
  }
  const paths = [5, 4].map((length) => json({ segments: [{ length }] })).join('\n');
  const verdicts = readCsv(paddock(1, ['check', DRIVE, '-', '--csv'], paths).stdout);
  assert.deepEqual(verdicts.map((row) => [row.valid, row.fault, row.reason.slice(0, 17)]), [['true', '', ''], ['false', 'goal_missed', 'The path ends 1 m']]);
});

test('a terminal shows progress, and is left clean', () => {
  const screen = python('import pty, sys; pty.spawn(sys.argv[1:])', '', resolve(PADDOCK), 'plan', MAP, SCENARIOS);
  assert.match(screen, /\r\[#+ +\] 2 of 3\r.\[K +3 +no_path/);
});

test('pictures are well-formed, and put things where they are', () => {
  const draw = (code, ...args) => {
    paddock(code, [...args, '--svg', 'picture.svg']);
    python('import xml.dom.minidom as xml; xml.parse("picture.svg")', '');
    return readFileSync(join(cwd, 'picture.svg'), 'utf8');
  };
  // 60 m are 720 pixels, so (10, 20) is at (480, 120), in whatever frame it was asked for.
  const line = { world: OPEN, vehicle: 'car', start: [10, -20, 0], goal: [15, -20, 0], frame: { y: 'down' } };
  assert.match(draw(0, 'plan', line), /d="M480\.00 120\.00L[^"]*L540\.00 120\.00".*a path of 5\.00 m/s);
  assert.match(draw(1, 'check', line, { path: [[10, -20, 0], [9, -20, 0]] }), /L468\.00 120\.00".*reverse.*first fault.*goal_missed/s);
  assert.match(draw(1, 'plan', MAP, SCENARIOS, '--problem=3'), /d="M1 0H2v1H1zM3 0H4v1H3zM1 1H2v1H1zM3 1H4v1H3zM3 2H4v1H3z".*no_path/s);
  const { scores } = answer(0, ['match', SHORT]);
  assert.match(draw(0, 'match', SHORT), new RegExp(`Wumpus ${scores.wumpus}, truck ${scores.truck}<`));
  assert.match(draw(0, 'match', { game: 'valet', seed: 5 }), /parked after/);
});

test('what cannot be used is named', () => {
  for (const [code, args, message] of [
    [2, ['plan'], /name a file/],
    [2, ['plan', '--csv=yes', MAP], /--csv takes no value/],
    [2, ['plan', '--', '--absent'], /--absent: No such file/],
    [2, ['plan', '.'], /\.: Is a directory/],
    [2, ['plan', '-'], /standard input: the file is empty/],
    [2, ['plan', '{"world":'], /the JSON argument: Bad JSON at line 1/],
    [2, ['plan', file('cut.jsonl', '{}\n\n{"a"\n')], /cut.jsonl, line 3: bad JSON at column 4/],
    [2, ['plan', file('short.map', 'type octile\nheight 1\nwidth 2\nmap\n.\n')], /short.map, line 5/],
    [2, ['plan', DRIVE, { start: 'here' }], /at \/start: /],
    [2, ['plan', DRIVE, MAP], /a world of its own/],
    [2, ['plan', { world: 'abc' }], /Only a daemon/],
    [2, ['plan', MAP, '--cell-size', '0'], /"cell_size" must be/],
    [2, ['plan', MAP, SCENARIOS, '--problem=4'], /from 1 to 3/],
    [2, ['plan', MAP, SCENARIOS, '--svg=many.svg'], /choose among the 3/],
    [2, ['match', { game: 'chess' }], /at \/game: /],
    [2, ['match', SHORT, { rounds: 2 }, '--svg=many.svg'], /this is a series/],
    [3, ['plan', DRIVE, '--svg', 'absent/picture.svg'], /cannot write absent\/picture.svg/],
  ])
    assert.match(paddock(code, args).stderr, message);
  for (const command of ['plan', 'check', 'match']) assert.match(paddock(0, [command, '--help']).stdout, /--svg FILE.*Exit status/s);
});
