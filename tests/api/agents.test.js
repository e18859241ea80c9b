// The starter agents and the client's Seat, as a student downloads and runs them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually } from '../support/daemon.js';
import { create, finish, ownDaemon, restart, sharedDaemon } from '../support/matches.js';
import { ask } from '../support/plans.js';
import { runPython } from '../support/python.js';
import { remote } from '../support/seats.js';

const daemon = sharedDaemon();
const elsewhere = sharedDaemon();
const RULES = { duration: 150, columns: 24, rows: 24, roadmap_nodes: 150 };

const join = (t, host, match) => Promise.all(Object.entries(match.seats).map(([name, { url, token }]) => runPython(t, host, [`${name}.py`, url, token])));

async function assertPlayedWell(match) {
  assert.ok(match.scores.truck > 0 && match.scores.wumpus > 0, JSON.stringify(match.scores));
  for (const [name, { agent }] of Object.entries(match.agents)) {
    const { cpu_ms, self_reported = false, idle_turns } = match.planning[name];
    assert.deepEqual([cpu_ms > 0, self_reported, idle_turns], [true, agent === 'remote', undefined]);
  }
  const replay = (await daemon.get(`${match.path}/replay`)).text;
  assert.equal((await ask(elsewhere, '/v1/replays', replay, 201)).digest, match.digest);
}

for (const name of ['truck', 'wumpus']) {
  test(`the starter ${name} starts a match and plays the classic opponent`, async (t) => {
    const { stdout } = await runPython(t, daemon, [`${name}.py`, daemon.url, '--seed', '5', '--speed', 'max', '--rules', JSON.stringify(RULES)]);
    const match = await finish(daemon, { path: `/v1/matches/${/id=(\w+)/.exec(stdout)[1]}` });
    assert.match(stdout, new RegExp(`Winner: ${match.winner}`));
    await assertPlayedWell(match);
  });
}

test('the starters play each other, and a crash of the daemon changes nothing', async (t) => {
  const request = { seed: 6, rules: RULES, agents: { truck: remote({}), wumpus: remote({}) } };
  const calm = await create(daemon, { ...request, speed: 'max' });
  await join(t, daemon, calm);
  const { digest } = await finish(daemon, calm);
  await assertPlayedWell(await finish(daemon, calm));

  const own = await ownDaemon(t);
  const rough = await create(own, { ...request, speed: 20 });
  const playing = join(t, own, rough);
  await eventually(async () => (await own.get(rough.path)).body.planning.truck.queries >= 2);
  await restart(own, 'crash', { port: own.port });
  // A connection from before the crash may be tried first.
  await eventually(() => own.patch(rough.path, { speed: 'max' }).catch(() => false));
  await playing;
  assert.equal((await finish(own, rough)).digest, digest);
});

test("the manual's driver parks", async (t) => {
  const page = readFileSync(new URL('../../docs/agents.md', import.meta.url), 'utf8');
  const [, program] = /## Valet[^]*?```python\n([^]*?)```/.exec(page);
  const { stdout } = await runPython(t, daemon, ['-c', program, daemon.url, '--seed', '7', '--speed', 'max', '--rules', '{"vehicle": "trailer"}']);
  assert.match(stdout, /parked\n$/);
});

test("on a class's daemon a starter needs PADDOCK_TOKEN", async (t) => {
  const own = await ownDaemon(t, { args: ['--class'] });
  const headers = { Authorization: `Bearer ${readFileSync(`${own.data}/instructor.token`, 'utf8').trim()}` };
  const enrolled = await fetch(`${own.url}/v1/students`, { method: 'POST', headers, body: 'Student ID,Name\n1,A\n' });
  const [{ token }] = (await enrolled.json()).students;
  const args = ['truck.py', own.url, '--seed', '5', '--speed', 'max', '--rules', JSON.stringify({ ...RULES, duration: 30 })];
  await assert.rejects(runPython(t, own, args, { PADDOCK_TOKEN: '' }), ({ stderr }) => /^.*runs a class.*PADDOCK_TOKEN.*\n$/.test(stderr));
  assert.match((await runPython(t, own, args, { PADDOCK_TOKEN: token })).stdout, /Winner/);
});

test('the starter robot plays each preset of Pursuit, and none of its orders is refused', async (t) => {
  for (const preset of ['explore', 'intercept', 'evade']) {
    const rules = JSON.stringify({ preset, columns: 12, rows: 12, density: 0.1, duration: 30 });
    const { stdout } = await runPython(t, daemon, ['robot.py', daemon.url, '--seed', '5', '--speed', 'max', '--rules', rules]);
    const match = await finish(daemon, { path: `/v1/matches/${/id=(\w+)/.exec(stdout)[1]}` });
    assert.match(stdout, new RegExp(`Winner: ${match.winner}`));
    assert.equal(match.planning.robot.queries, match.tick);
  }
});

test("the manual's robot explores", async (t) => {
  const [, program] = /```python\n([^]*?)```/.exec(readFileSync(new URL('../../docs/pursuit.md', import.meta.url), 'utf8'));
  const { stdout } = await runPython(t, daemon, ['-c', program, daemon.url, '--seed', '7', '--speed', 'max', '--rules', '{"columns": 20, "rows": 20}']);
  assert.match(stdout, /arrived\n$/);
});
