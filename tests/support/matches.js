// Steps that the tests of matches, series and events share.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { startDaemon } from './daemon.js';

/** Long enough for fires to be lit, spread, doused and burned. */
export const SHORT = { game: 'wildfire', seed: 3235666703, rules: { duration: 150 } };

/** One daemon for a whole file of tests. */
export function sharedDaemon(options) {
  const daemon = {};
  before(async () => Object.assign(daemon, await startDaemon(options)));
  after(() => daemon.stop());
  return daemon;
}

/** A daemon for one test. */
export async function ownDaemon(test, options) {
  const daemon = await startDaemon(options);
  test.after(() => daemon.stop());
  return daemon;
}

/** Ends the daemon by 'crash' or 'stop', and puts a new one on the same folder in its place. */
export async function restart(daemon, how = 'crash', options = {}) {
  await daemon[how]();
  Object.assign(daemon, await startDaemon({ data: daemon.data, ...options }));
}

/** A match or series without what depends on the daemon's address. */
export const withoutLinks = (value) => JSON.parse(JSON.stringify(value, (key, member) => (key === 'watch_url' || key === 'path' ? undefined : member)));

/** Posts a short match or series with these changes. The result has its own `path` added. */
export async function create(daemon, changes = {}, collection = '/v1/matches') {
  const { status, body, headers, text } = await daemon.post(collection, { ...SHORT, ...changes });
  assert.equal(status, 201, text);
  return { ...body, path: headers.get('location') };
}

export async function finish(daemon, { path }) {
  const { body } = await daemon.get(`${path}?wait=60`);
  assert.equal(body.status, 'finished', body.reason);
  return { ...body, path };
}

export async function play(daemon, changes = {}, collection = undefined) {
  return finish(daemon, await create(daemon, { speed: 'max', ...changes }, collection));
}

export async function readEvents(daemon, { path }, query = '', headers = undefined) {
  return (await daemon.events(`${path}/events${query}`, { headers })).all();
}

export function assertProblem({ status, body }, expected, detail, pointer = undefined) {
  assert.equal(status, expected, JSON.stringify(body));
  assert.match(body.detail, detail);
  assert.equal(body.pointer, pointer);
}
