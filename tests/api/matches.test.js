import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contract } from '../support/contract.js';
import { eventually } from '../support/daemon.js';
import { assertProblem, create, finish, ownDaemon, play, SHORT, sharedDaemon } from '../support/matches.js';

const daemon = sharedDaemon();

test('a match plays to its end, and its scores follow from its cells', async () => {
  const { id, path, watch_url, scores, cells, winner, planning, tick } = await play(daemon);
  assert.equal(path, `/v1/matches/${id}`);
  assert.equal(watch_url, `${daemon.url}/match?id=${id}`);
  assert.equal(tick, 1500);
  assert.deepEqual(scores, { wumpus: cells.burning + 2 * cells.burned, truck: 2 * cells.extinguished });
  assert.equal(winner, ['truck', 'draw', 'wumpus'][Math.sign(scores.wumpus - scores.truck) + 1]);
  assert.ok(scores.truck > 0 && planning.truck.cpu_ms > 0 && planning.wumpus.queries > 0);
});

test('the defaults are those of the contract, and a seed is drawn', async () => {
  const { body } = await daemon.post('/v1/matches', { game: 'wildfire', paused: true });
  const rules = contract.components.schemas.WildfireRules.properties;
  const leftOut = ['preset', 'random_wumpus'];
  assert.deepEqual([...Object.keys(body.rules), ...leftOut].sort(), Object.keys(rules).sort());
  for (const [name, rule] of Object.entries(rules)) {
    if ('default' in rule && !leftOut.includes(name)) assert.equal(body.rules[name], rule.default, name);
  }
  assert.deepEqual([body.speed, body.status, body.tick, body.winner], [10, 'paused', 0, null]);
  assert.deepEqual(body.agents, { wumpus: { agent: 'classic' }, truck: { agent: 'classic' } });
  assert.notEqual(body.seed, (await create(daemon, { seed: undefined, paused: true })).seed);
});

test('the limits of the rules are those of the contract', async () => {
  for (const [name, { minimum, maximum }] of Object.entries(contract.components.schemas.WildfireRules.properties)) {
    if (maximum === undefined) continue;
    const answer = await daemon.post('/v1/matches', { ...SHORT, rules: { [name]: maximum + 1 } });
    assertProblem(answer, 422, new RegExp(`from ${minimum} to ${maximum},`), `/rules/${name}`);
  }
});

test('overrides change the match, and its echo starts the same match again', async () => {
  const rules = { ...SHORT.rules, columns: 30, rows: 20, truck_speed: 50 / 3, relight: true };
  const first = await play(daemon, { rules });
  assert.deepEqual({ ...first.rules, ...rules }, first.rules);
  assert.deepEqual(first.rules.wumpus_start, [29, 0]);
  assert.notEqual(first.digest, (await play(daemon)).digest);
  assert.equal((await play(daemon, { rules: first.rules, agents: first.agents })).digest, first.digest);
});

const MISTAKES = [
  [{ game: undefined }, '/game', /missing.*"wildfire"/],
  [{ game: 'Wildfire' }, '/game', /Did you mean "wildfire"/],
  [{ sped: 5 }, '/sped', /Did you mean "speed"/],
  [{ seed: 2 ** 53 }, '/seed', /from 0 to 9007199254740991/],
  [{ speed: 0 }, '/speed', /"max" or a number/],
  [{ rounds: 3 }, '/rounds', /no field "rounds"/],
  [{ rules: [] }, '/rules', /must be an object/],
  [{ rules: { turning_radius: 9 } }, '/rules/turning_radius', /Did you mean "truck_turning_radius"/],
  [{ rules: { douse_time: 0.25 } }, '/rules/douse_time', /whole number of 0.1 s ticks/],
  [{ rules: { truck_start: [-5, 0, 0] } }, '/rules/truck_start', /inside the field/],
  [{ agents: { dragon: {} } }, '/agents/dragon', /wumpus, truck/],
  [{ agents: { truck: { agent: 'clasic' } } }, '/agents/truck/agent', /Did you mean "classic"/],
];

test('a bad request names its field and starts nothing', async () => {
  const started = (await daemon.metrics()).paddock_matches_started_total;
  for (const [changes, pointer, detail] of MISTAKES) {
    assertProblem(await daemon.post('/v1/matches', { ...SHORT, ...changes }), 422, detail, pointer);
  }
  assertProblem(await daemon.post('/v1/matches', '{\n  game: 1}'), 400, /line 2, column 6/);
  assertProblem(await daemon.post('/v1/matches', ''), 400, /empty/);
  assertProblem(await daemon.post('/v1/matches', '['.repeat(16000)), 400, /depth/);
  assert.equal((await daemon.post('/v1/matches', ' '.repeat(5e6))).status, 413);
  assert.equal((await daemon.metrics()).paddock_matches_started_total, started);
});

test('a bad update or parameter changes nothing', async () => {
  const { path } = await create(daemon, { paused: true });
  assertProblem(await daemon.patch(path, { paused: false, speed: -1 }), 422, /from 0.01 to 10000/, '/speed');
  assertProblem(await daemon.get(`${path}?wait=61`), 422, /from 0 to 60/);
  assertProblem(await daemon.get(`${path}?wait=soon`), 422, /not the text "soon"/);
  assertProblem(await daemon.get('/v1/matches?limit=0'), 422, /from 1 to 100/);
  assert.equal((await daemon.get(path)).body.status, 'paused');
});

test('a paused match stands still with no job, and goes on when resumed', async (t) => {
  const own = await ownDaemon(t);
  const match = await create(own, { speed: 20 });
  await eventually(async () => (await own.get(match.path)).body.tick > 0);
  const paused = (await own.patch(match.path, { paused: true })).body;
  assert.deepEqual((await own.get(`${match.path}?wait=0.2`)).body, paused);
  assert.equal((await own.metrics()).paddock_ticks_total, paused.tick);
  await own.patch(match.path, { paused: false, speed: 'max' });
  await finish(own, match);
  assert.equal((await own.patch(match.path, { paused: true })).body.status, 'finished');
});

test('the clock never runs ahead of its speed', async () => {
  const start = performance.now();
  const { path } = await create(daemon, { speed: 5 });
  const { body } = await daemon.get(`${path}?wait=0.3`);
  assert.ok(body.tick <= ((performance.now() - start) / 1000) * 50 + 1, `${body.tick}`);
});

test('deleting a match answers those who wait for it and ends its streams', async () => {
  const { path } = await create(daemon, { speed: 1 });
  const waiting = daemon.get(`${path}?wait=60`);
  const events = await daemon.events(`${path}/events`);
  await events.next();
  assert.equal((await daemon.delete(path)).status, 204);
  assert.equal((await waiting).status, 404);
  assert.ok((await events.all()).every(({ event }) => event !== 'end'));
  for (const gone of [daemon.get(path), daemon.delete(path), daemon.patch(path, {}), daemon.get(`${path}/roadmap`)]) {
    assertProblem(await gone, 404, /no match/);
  }
});

test('pages list the newest first, and later arrivals do not shift them', async (t) => {
  const own = await ownDaemon(t);
  const created = [];
  while (created.length < 5) created.unshift((await create(own, { paused: true })).id);
  const listed = [];
  for (let next = '/v1/matches?limit=2'; next; await create(own, { paused: true })) {
    const { body } = await own.get(next);
    listed.push(...body.matches.map(({ id }) => id));
    next = body.next;
  }
  assert.deepEqual(listed, created);
});

test('the roadmap is the same before, during and after play, and its edges join its nodes', async () => {
  const match = await create(daemon, { paused: true, rules: { ...SHORT.rules, roadmap_nodes: 120 } });
  const read = async () => (await daemon.get(`${match.path}/roadmap`)).body;
  const roadmap = await read();
  assert.equal(roadmap.nodes.length, 120);
  assert.ok(roadmap.edges.length > 20 && roadmap.edges.length === roadmap.edge_count);
  const gap = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
  for (const { from, to, path } of roadmap.edges) {
    assert.ok(gap(path[0], roadmap.nodes[from]) < 0.01 && gap(path.at(-1), roadmap.nodes[to]) < 0.01);
  }
  await daemon.patch(match.path, { paused: false });
  await eventually(async () => (await daemon.get(match.path)).body.tick > 0);
  assert.deepEqual(await read(), roadmap);
  await daemon.patch(match.path, { speed: 'max' });
  await finish(daemon, match);
  assert.deepEqual(await read(), roadmap);
});

test('the daemon stops cleanly with matches, series, readers and waiters in every state', async (t) => {
  const own = await ownDaemon(t);
  await create(own, { rounds: 100 }, '/v1/series');
  const open = [];
  for (const changes of [{ paused: true }, { speed: 1 }, { speed: 'max', rules: {} }]) {
    const { path } = await create(own, changes);
    open.push(own.get(`${path}?wait=60`).catch(() => {}), own.get(`${path}/roadmap`).catch(() => {}));
    for (const query of ['', '?from=0']) await (await own.events(`${path}/events${query}`)).next();
  }
  await own.stop('SIGINT');
  await Promise.all(open);
});
