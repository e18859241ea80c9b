import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/daemon.js';
import { assertProblem, create, finish, ownDaemon, play, readEvents, sharedDaemon } from '../support/matches.js';

const daemon = sharedDaemon();

let recording;
/** A finished match and all its events. */
function recorded() {
  recording ??= play(daemon).then(async (match) => ({ match, events: await readEvents(daemon, match, '?from=0') }));
  return recording;
}

const named = (events, name) => events.filter(({ event }) => event === name);
const ticksOf = (events) => named(events, 'tick').map(({ data }) => data.tick);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** What a viewer knows after these events. */
function picture(events) {
  const seen = {};
  for (const { event, data } of events) {
    if (event === 'snapshot') Object.assign(seen, { cells: {}, plans: { ...data.plans } });
    if (event === 'plan') seen.plans[data.seat] = data;
    if (event !== 'snapshot' && event !== 'tick') continue;
    for (const change of data.cell_states ?? data.changes) seen.cells[change.cell] = change;
    Object.assign(seen, { tick: data.tick, truck: data.truck, wumpus: data.wumpus, scores: data.scores });
  }
  return seen;
}

test('from=0 gives a snapshot, every tick with its id, and the match at the end', async () => {
  const { match, events } = await recorded();
  assert.deepEqual([events[0].event, events[0].data.tick, events[0].data.latest_tick], ['snapshot', 0, 1500]);
  assert.deepEqual(ticksOf(events), range(1, 1500));
  for (const { id, data } of named(events, 'tick')) assert.equal(Number(id), data.tick);
  assert.equal(events.at(-1).event, 'end');
  assert.deepEqual({ ...events.at(-1).data, path: match.path }, match);
  for (const seat of ['wumpus', 'truck']) {
    assert.deepEqual(picture(events).plans[seat].planning, match.planning[seat]);
  }
});

test('a snapshot of any tick shows what the events up to it add up to', async () => {
  const { match, events } = await recorded();
  const planned = named(events, 'plan')[4].data.tick;
  for (const tick of [1, planned, planned + 1, 333, 800, 1234, 1499, 1500]) {
    const window = await readEvents(daemon, match, `?from=${tick}&to=${tick}`);
    const upToIt = events.slice(0, events.findIndex(({ event, data }) => event === 'tick' && data.tick === tick) + 1);
    assert.equal(window.length, 1);
    assert.deepEqual(picture(window), picture(upToIt));
  }
});

test('plans start where the agent stands, and what is doused or lit is told', async () => {
  const { events } = await recorded();
  let latest = events[0].data;
  const ways = new Set();
  for (const { event, data } of events) {
    if (event === 'plan') assert.equal(data.tick, latest.tick);
    if (event === 'plan' && data.seat === 'truck' && data.path.length) assert.deepEqual(data.path[0], latest.truck.pose);
    if (event !== 'tick') continue;
    for (const { cell, state, lit_tick, lit_by } of data.changes) {
      if (state === 'extinguished') assert.deepEqual(latest.truck.dousing, [{ cell, progress: 0.98 }]);
      if (state === 'burning') assert.equal(lit_tick, data.tick);
      ways.add(lit_by ?? state);
    }
    latest = data;
  }
  assert.deepEqual([...ways].sort(), ['burned', 'extinguished', 'fire', 'wumpus']);
});

test('a window ends after `to`, and Last-Event-ID takes the place of `from`', async () => {
  const { match } = await recorded();
  const window = await readEvents(daemon, match, '?from=100&to=140');
  assert.deepEqual(ticksOf(window), range(101, 140));
  assert.equal(window.at(-1).event, 'tick');
  const resumed = await readEvents(daemon, match, '?from=100&to=140', { 'Last-Event-ID': '130' });
  assert.deepEqual([resumed[0].data.tick, ...ticksOf(resumed)], range(130, 140));
  for (const [query, id] of [['?from=100&to=140', '140'], ['', '1500']]) {
    const { status } = await daemon.get(`${match.path}/events${query}`, { headers: { 'Last-Event-ID': id } });
    assert.equal(status, 204);
  }
});

test('a finished match, live or from beyond its end, gives its last tick and the end', async () => {
  const { match } = await recorded();
  for (const query of ['', '?from=99999']) {
    const events = await readEvents(daemon, match, query);
    assert.deepEqual(events.map(({ event, data }) => [event, data.tick]), [['snapshot', 1500], ['end', 1500]]);
  }
});

test('a bad window is refused', async () => {
  const path = `${(await recorded()).match.path}/events`;
  assertProblem(await daemon.get(`${path}?from=-1`), 422, /"from" must be a whole number/);
  assertProblem(await daemon.get(`${path}?from=9&to=8`), 422, /before "from"/);
  assertProblem(await daemon.get(`${path}?to=8`), 422, /needs "from"/);
  assertProblem(await daemon.get(path, { headers: { 'Last-Event-ID': 'x' } }), 422, /Last-Event-ID/);
});

test('live readers see the same ticks as a replay, and a window waits for its ticks', async () => {
  const replayed = named((await recorded()).events, 'tick');
  const match = await create(daemon, { paused: true, speed: 1000 });
  const [ahead, ...live] = await Promise.all(
    ['?from=700&to=710', '', ''].map((query) => daemon.events(`${match.path}/events${query}`)),
  );
  for (const reader of live) assert.equal((await reader.next()).data.status, 'paused');
  await daemon.patch(match.path, { paused: false });
  for (const events of await Promise.all(live.map((reader) => reader.all()))) {
    assert.ok(ticksOf(events).length > 0);
    for (const tick of named(events, 'tick')) assert.deepEqual(tick, replayed[tick.data.tick - 1]);
    assert.equal(events.at(-1).event, 'end');
  }
  assert.deepEqual(ticksOf(await ahead.all()), range(701, 710));
});

test('a change of status or speed is an event', async () => {
  const { path } = await create(daemon, { paused: true });
  const events = await daemon.events(`${path}/events`);
  await events.next();
  await daemon.patch(path, { speed: 0.01 });
  assert.deepEqual((await events.next()).data, { status: 'paused', speed: 0.01, latest_tick: 0 });
  await daemon.patch(path, { paused: false });
  assert.equal((await events.next()).data.status, 'running');
  await daemon.delete(path);
});

// Small ticks make megabytes of events, more than the sockets hold, out of little planning.
const MANY_TICKS = { paused: true, speed: 'max', rules: { duration: 400, tick: 0.01 } };

async function stalledReader(own, { path }, query = '') {
  const [response] = await once(get(`${own.url}${path}/events${query}`, { agent: false }), 'response');
  return response;
}

test('readers who stall slow nobody: a live one skips to a snapshot, and one with `from` misses nothing', async () => {
  const match = await create(daemon, MANY_TICKS);
  const readers = [await stalledReader(daemon, match), await stalledReader(daemon, match, '?from=0')];
  await daemon.patch(match.path, { paused: false });
  const { tick } = await finish(daemon, match);
  await sleep(2100);
  const [live, whole] = await Promise.all(readers.map(text));
  const count = (stream, name) => stream.split(`event: ${name}\n`).length - 1;
  assert.deepEqual([count(whole, 'snapshot'), count(whole, 'tick'), count(whole, 'end')], [1, tick, 1]);
  assert.ok(count(live, 'snapshot') > 1 && count(live, 'tick') < tick && count(live, 'end') === 1);
  for (const event of live.trim().split('\n\n')) assert.match(event, /^event: \w+\n(id: \d+\n)?data: \{.*\}$/);
});

test('readers and waiters who vanish leave nothing behind', async (t) => {
  const own = await ownDaemon(t);
  const match = await create(own, { paused: true });
  const readers = await Promise.all(['', '', '?from=0', '?from=50'].map((query) => stalledReader(own, match, query)));
  assert.equal((await own.metrics()).paddock_http_streams, 4);
  for (const reader of readers) reader.destroy();
  await assert.rejects(own.get(`${match.path}?wait=60`, { signal: AbortSignal.timeout(50) }));
  await eventually(async () => (await own.metrics()).paddock_http_streams === 0);
  await own.patch(match.path, { paused: false, speed: 'max' });
  await finish(own, match);
  assert.equal((await own.metrics()).paddock_cache_bytes, 0);
});
