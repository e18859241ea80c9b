// What earlier releases wrote must still open. tests/fixtures/make.js writes the sets.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from '../support/daemon.js';
import { ownDaemon } from '../support/matches.js';
import { ask } from '../support/plans.js';
import { seatOf } from '../support/seats.js';

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));
const sets = readdirSync(FIXTURES).filter((name) => name.startsWith('v'));
assert.ok(sets.length > 0);

/** Later releases may add fields. */
function assertHolds(actual, expected, where) {
  if (expected === null || typeof expected !== 'object') return assert.equal(actual, expected, `${where} is ${actual}, and was ${expected}`);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, where);
  for (const key of Object.keys(expected)) assertHolds(actual?.[key], expected[key], `${where}/${key}`);
}

for (const set of sets) {
  test(`the data folder and the replay of ${set} open, and its paused match plays on`, async (t) => {
    const data = temporaryFolder();
    cpSync(`${FIXTURES}/${set}/data`, data, { recursive: true });
    const daemon = await ownDaemon(t, { data });
    const { answers, paused } = JSON.parse(readFileSync(`${FIXTURES}/${set}/expected.json`, 'utf8'));
    const listed = [];
    for (const kind of ['worlds', 'matches', 'series']) listed.push(...(await daemon.get(`/v1/${kind}`)).body[kind].map(({ id }) => `/v1/${kind}/${id}`));
    for (const [path, expected] of Object.entries(answers)) {
      assert.ok(listed.includes(path), path);
      assertHolds((await daemon.get(path)).body, expected, path);
    }

    const seat = seatOf(daemon, paused, 'truck', paused.token);
    assertHolds(await seat.turn(), paused.next, 'the turn');
    await daemon.patch(`/v1/matches/${paused.id}`, { paused: false });
    assert.equal((await seat.play({})).status, 'finished');

    const replay = readFileSync(`${FIXTURES}/${set}/replay.json`, 'utf8');
    assertHolds(await ask(daemon, '/v1/replays', replay, 201), { status: 'finished', digest: JSON.parse(replay).digest }, 'the import');
  });
}
