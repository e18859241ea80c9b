// What earlier releases wrote must still open. make.js and make_class.js in tests/fixtures write the sets.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { attempt, clientOf, expect, go } from '../support/classroom.js';
import { eventually, temporaryFolder } from '../support/daemon.js';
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

for (const set of readdirSync(FIXTURES).filter((name) => name.startsWith('class_v'))) {
  test(`${set} opens whole, and its students go on where they were`, async (t) => {
    const data = temporaryFolder();
    cpSync(`${FIXTURES}/${set}/data`, data, { recursive: true });
    const daemon = await ownDaemon(t, { data, args: ['--class'] });
    const { answers, roster, tokens, straight, live } = JSON.parse(readFileSync(`${FIXTURES}/${set}/expected.json`, 'utf8'));
    const [instructor, student, revoked] = Object.values(tokens).map((token) => clientOf(daemon, { token }));
    for (const [path, expected] of Object.entries(answers)) assertHolds(await expect(200, instructor.get(path)), expected, path);
    await expect(401, revoked.get('/v1/assignments'));
    assert.equal((await expect(201, instructor.post('/v1/students', roster))).added, 0);

    assert.equal((await expect(201, attempt(student, { path: straight }, 'graded-1', go(20)))).score, 100);
    await expect(409, attempt(student, { path: straight }, 'graded-1', go(20)));
    const statusOfLive = async () => (await expect(200, student.get(`/v1/attempts/${live.attempt}`))).status;
    assert.equal(await statusOfLive(), 'playing');
    while ((await seatOf(daemon, live, 'truck', live.token).play({ wake_tick: 600 })).status === 'your_turn');
    await eventually(async () => (await statusOfLive()) === 'marked');
  });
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

    const files = readdirSync(`${FIXTURES}/${set}`).filter((name) => name.endsWith('replay.json'));
    assert.ok(files.length > 0);
    for (const file of files) {
      const replay = readFileSync(`${FIXTURES}/${set}/${file}`, 'utf8');
      assertHolds(await ask(daemon, '/v1/replays', replay, 201), { status: 'finished', digest: JSON.parse(replay).digest }, file);
    }
  });
}
