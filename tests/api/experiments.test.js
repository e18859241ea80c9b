// POST /v1/experiments and paddock bench, held against single plans and against Python's readers of CSV and XML.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { bearer, expect, startClass, usageOf } from '../support/classroom.js';
import { eventually, PADDOCK, startDaemon, temporaryFolder } from '../support/daemon.js';
import { sharedDaemon } from '../support/matches.js';
import { PYTHON } from '../support/python.js';

const daemon = sharedDaemon();
const cwd = temporaryFolder();
const ROUTE = '/v1/experiments';
const WALL = { world: { bounds: [0, 0, 12, 12], polygons: [[[5, 0], [6, 0], [6, 8], [5, 8]]] }, vehicle: { type: 'point', radius: 0.2 }, start: [2, 2, 0], goal: [10, 2, 0] };
const TREES = { ...WALL, options: { max_expansions: 300, shortcuts: 0, seed: 5 }, planners: [{ planner: 'rrt', options: { range: 0.7 } }, 'rrt_star'], seeds: 7 };
const ENDLESS = { ...WALL, planners: [{ planner: 'rrt_star', options: { max_expansions: 1e6 } }], seeds: 1000 };

const run = (body) => expect(200, daemon.post(ROUTE, body));
const bench = (...args) => spawnSync(resolve(PADDOCK), ['bench', ...args], { cwd, encoding: 'utf8' });
const withoutTimes = ({ planners, runs }) => JSON.stringify({ planners, runs }, (key, value) => (key === 'cpu_ms' ? undefined : value));
const python = (code, input) => JSON.parse(execFileSync(PYTHON, ['-c', `import csv, json, sys, xml.etree.ElementTree as xml; print(json.dumps(${code}))`], { input }));

/** Returns once the experiment is running, or is refused. */
async function begin({ url }, body, token) {
  const controller = new AbortController();
  const headers = { Accept: 'text/event-stream', ...(token && bearer(token)) };
  const response = await fetch(url + ROUTE, { method: 'POST', body: JSON.stringify(body), headers, signal: controller.signal });
  return { response, cancel: () => controller.abort() };
}

test('each run is the plan for its seed, and the curve is the median of their progress', async () => {
  const { runs, planners, status } = await run(TREES);
  assert.equal(status, 'finished');
  for (const { name, planner, options, solved, cost, convergence } of planners) {
    const own = runs.filter((row) => row.planner === name);
    assert.deepEqual(own.map(({ seed }) => seed), [5, 6, 7, 8, 9, 10, 11]);
    const plans = await Promise.all(own.map(({ seed }) => expect(200, daemon.post('/v1/plans', { ...WALL, planner, options: { ...TREES.options, ...options, seed } }))));
    assert.deepEqual(own.map((row) => [row.status, row.cost, row.length, row.expansions]), plans.map((plan) => [plan.status, plan.cost, plan.length, plan.stats.expansions]));
    const costs = plans.map((plan) => plan.cost).filter(Boolean);
    assert.deepEqual([solved, cost.count, cost.max], [costs.length, costs.length, Math.max(...costs)]);

    const costAfter = (plan, count) => (plan.stats.expansions <= count ? plan.cost : plan.progress?.findLast(({ expansions }) => expansions <= count)?.cost) ?? Infinity;
    for (const { expansions, median, low, high } of convergence) {
      const sorted = plans.map((plan) => costAfter(plan, expansions)).sort((a, b) => a - b);
      assert.deepEqual([low, median, high ?? Infinity], [sorted[0], sorted[3], sorted[6]]);
    }
  }
  assert.ok(planners[1].convergence[0].median > planners[1].convergence.at(-1).median);
});

test('the command gives the route’s answer on any number of workers', async () => {
  const expected = withoutTimes(await run(TREES));
  const request = JSON.stringify({ ...WALL, options: TREES.options });
  for (const workers of ['1', '5']) {
    const { stdout, status } = bench(request, '--planners', 'rrt:range=0.7,rrt_star', '--seeds', '7', '--workers', workers, '--json', '--out', 'out');
    assert.equal(status, 0);
    const answer = JSON.parse(stdout);
    assert.equal(withoutTimes(answer), expected);
    assert.deepEqual(Object.fromEntries(readdirSync(join(cwd, 'out')).map((name) => [name, readFileSync(join(cwd, 'out', name), 'utf8')])), answer.files);
  }
  assert.match(bench(request, '--planners', 'rrt', '--out', 'out').stderr, /convergence.svg is from an earlier experiment/);
  assert.match(bench(JSON.stringify(TREES)).stdout, /^rrt_star +7\/7 +100.0 \[64.6, 100.0\] /m);
});

test('the problems may be a map’s scenarios or JSON Lines', async () => {
  const files = {
    'hook.map': 'type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n',
    'hook.map.scen': `version 1\n${['0 0 2 0 6', '0 0 0 2 2', '0 0 4 0 -1'].map((row) => `0 hook.map 5 3 ${row}\n`).join('')}`,
    'list.jsonl': `\ufeff${[{ name: 'there', request: WALL }, { ...WALL, goal: [5.5, 4, 0] }].map((item) => JSON.stringify(item)).join('\r\n')}`,
  };
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(cwd, name), content);
    if (name.startsWith('hook')) form.append('file', new Blob([content]), name);
  }
  const answer = await run({ world: (await expect(201, daemon.post('/v1/worlds', form))).id, planners: ['jps'] });
  assert.deepEqual(answer.runs.map((row) => [row.problem, row.length, row.length_ratio]), [[1, 6, 1], [2, 2, 1], [3, undefined, undefined]]);
  assert.equal(withoutTimes(JSON.parse(bench('hook.map', 'hook.map.scen', '--planners', 'jps', '--json').stdout)), withoutTimes(answer));
  const rows = python('list(csv.DictReader(sys.stdin))', bench('list.jsonl', '--planners', 'rrt', '--csv').stdout);
  assert.deepEqual(rows.map((row) => [row.problem_name, row.status]), [['there', 'solved'], ['', 'invalid_goal']]);
});

test('by default, it takes the planners that accept every problem, and each problem has new seeds', async () => {
  const plain = { world: { cell_size: 1, rows: ['..'] }, start: { cell: [0, 0] }, goal: { cell: [1, 0] } };
  const names = async (problems) => (await run({ problems })).planners.map(({ name }) => name);
  assert.ok((await names([plain, plain])).includes('jps'));
  const chosen = await names([plain, { ...plain, world: { ...plain.world, costs: [[1, 2]] } }]);
  assert.ok(chosen.includes('dijkstra') && !chosen.includes('jps'));
  assert.equal((await expect(422, daemon.post(ROUTE, { problems: [plain, { ...plain, goal: 'far' }] }))).pointer, '/problems/1/goal');

  const { runs } = await run({ ...TREES, planners: ['rrt'], problems: [{}, {}], seeds: 2 });
  assert.deepEqual(runs.map(({ problem, seed }) => [problem, seed]), [[1, 5], [1, 6], [2, 7], [2, 8]]);
});

test('a name stays text in every file', async () => {
  const name = '=1+1,"<b>&é';
  const { files } = await run({ ...TREES, name: 'my\nreport', planners: [{ planner: 'rrt_star', name: `${name}\n.\uffff` }], problems: [{ name: '@home' }], seeds: 2 });
  const [row] = python('list(csv.DictReader(sys.stdin))', files['runs.csv']);
  assert.deepEqual([row.planner, row.problem_name], [`'${name} .\uffff`, "'@home"]);
  for (const plot of ['cost.svg', 'convergence.svg']) {
    assert.ok(python('list(xml.parse(sys.stdin.buffer).getroot().itertext())', files[plot]).includes(`${name} .`));
    assert.doesNotMatch(files[plot], /\b(nan|inf)\b/);
  }
  assert.match(files['ompl.log'], /^Experiment my_report$/m);
});

test('the OMPL log has the lines that its reader counts on', async () => {
  const { files, runs } = await run(TREES);
  const [header, rest] = files['ompl.log'].split('\n2 planners\n');
  assert.match(header, /^\S+ version \S+\nExperiment \S+\n0 experiment properties\nRunning on \S+\nStarting at .+\n<<<\|\n[^]*\n\|>>>\n5 is the random seed\n30 seconds per run\n\d+ MB per run\n7 runs per planner\n\S+ seconds spent to collect the data\n1 enum type\nstatus\|.*$/);
  const lines = rest.split('\n');
  const block = () => lines.splice(0, parseInt(lines.shift()));
  for (const name of ['rrt range=0.7', 'rrt_star']) {
    assert.equal(lines.shift(), name);
    const [, properties, rows] = [block(), block(), block().map((line) => line.split('; ').slice(0, -1))];
    const column = (property) => rows.map((values) => values[properties.indexOf(property)]);
    const own = runs.filter(({ planner }) => planner === name);
    assert.ok(rows.every((values) => values.length === properties.length));
    assert.deepEqual(column('best cost REAL'), own.map(({ cost }) => (cost ? String(Number(cost.toPrecision(12))) : '')));
    assert.deepEqual(column('status ENUM'), own.map(({ cost }) => (cost ? '6' : '4')));
    if (name === 'rrt_star') {
      assert.deepEqual(block(), ['time REAL', 'best cost REAL', 'iterations INTEGER']);
      assert.deepEqual(block().map((line) => line.split(';').at(-2).split(',')[1]), column('best cost REAL'));
    }
    assert.equal(lines.shift(), '.');
  }
});

test('a refusal names the cause and its place', async () => {
  for (const [changes, pointer, detail] of [
    [{ planners: ['rtt'] }, '/planners/0', /Did you mean "rrt"/],
    [{ planners: ['rrt', 'rrt'] }, '/planners/1', /listed twice/],
    [{ planners: ['rrt', { planner: 'prm', options: { range: 1 } }], options: {} }, '/planners/1/options/range', /^prm range=1: There is no field "range"/],
    [{ planners: ['jps'] }, '/vehicle', /^jps: .*takes no vehicle/],
    [{ seeds: 0 }, '/seeds', /from 1/],
    [{ seeds: 5001 }, '/seeds', /10002 runs/],
    [{ seed: 3 }, '/seed', /no field "seed"/],
    [{ goal: undefined, problems: [{ goal: [9, 9, 0] }, { request: { goal: 'far' } }] }, '/problems/1/request/goal', /problem 2/],
    [{ problems: [3] }, '/problems/0', /in braces/],
    [{ planners: undefined, options: undefined, start: undefined }, '/start', /missing/],
  ]) {
    const problem = await expect(422, daemon.post(ROUTE, { ...TREES, ...changes }));
    assert.equal(problem.pointer, pointer);
    assert.match(problem.detail, detail);
  }
  const { status, stderr } = bench(JSON.stringify(WALL), '--planners', 'rrt:range');
  assert.deepEqual([status, /NAME=VALUE/.test(stderr)], [2, true]);
  assert.match(bench(JSON.stringify(WALL), '--planners', 'rrt:range=1,5').stderr, /decimal with a point/);
});

test('a stream gives the progress and then the answer', async () => {
  const events = [...(await (await begin(daemon, TREES)).response.text()).matchAll(/^event: (\w+)\ndata: (.*)\n\n/gm)];
  assert.deepEqual(events.at(-2).slice(1), ['progress', '{"done":14,"total":14}']);
  assert.equal(withoutTimes(JSON.parse(events.at(-1)[2])), withoutTimes(await run(TREES)));
});

test('Ctrl-C keeps as many runs of each planner', async () => {
  const child = spawn(PADDOCK, ['bench', JSON.stringify({ ...TREES, seeds: 10000 }), '--json', '--workers', '1']);
  const workerTicks = () => readdirSync(`/proc/${child.pid}/task`).filter((id) => id !== String(child.pid))
    .reduce((sum, id) => sum + Number(readFileSync(`/proc/${child.pid}/task/${id}/stat`, 'utf8').split(' ')[13]), 0);
  await eventually(() => workerTicks() > 30);
  child.kill('SIGINT');
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  const { status, runs, planners } = JSON.parse(output);
  assert.deepEqual([code, status, runs.length], [1, 'stopped', 2 * planners[0].runs]);
});

test('a plan does not wait for an experiment, and the daemon can stop during one', async () => {
  const single = await startDaemon({ args: ['--workers', '1'] });
  const waiting = single.post(ROUTE, ENDLESS).then(({ status }) => status, () => 503);
  const { response } = await begin(single, ENDLESS);
  assert.equal((await expect(200, single.post('/v1/plans', WALL, { signal: AbortSignal.timeout(10000) }))).status, 'solved');
  await single.stop();
  assert.doesNotMatch(await response.text().catch(() => ''), /"finished"/);
  assert.equal(await waiting, 503);
});

test('a student has two experiments at once, leaves a worker for others, and pays for the time', async (t) => {
  const { daemon: classroom, instructor, people: [ada, ben] } = await startClass({ args: ['--workers', '2'] });
  t.after(() => classroom.stop());
  const running = [await begin(classroom, ENDLESS, ada.token), await begin(classroom, ENDLESS, ada.token)];
  assert.match((await expect(429, ada.post(ROUTE, TREES))).detail, /2 experiments/);
  const small = { ...TREES, seeds: 1 };
  assert.equal((await expect(200, ben.post(ROUTE, small))).status, 'finished');
  const before = (await usageOf(instructor, ada)).cpu_seconds;
  for (const { cancel } of running) cancel();
  await eventually(async () => (await ada.post(ROUTE, small)).status === 200);
  assert.ok((await usageOf(instructor, ada)).cpu_seconds > before);
});
