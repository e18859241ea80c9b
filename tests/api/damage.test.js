// A data folder that is damaged or emptied is never taken for a healthy one, and a backup restores it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, openSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assign, attempt, clientOf, expect, go, startClass, STRAIGHT } from '../support/classroom.js';
import { PADDOCK, temporaryFolder } from '../support/daemon.js';
import { assertProblem, ownDaemon } from '../support/matches.js';
import { readSql } from '../support/python.js';

const run = (...args) => spawnSync(PADDOCK, args, { encoding: 'utf8', timeout: 10_000 });
const modeOf = (path) => statSync(path).mode & 0o777;

const { daemon, instructor, people } = await startClass();
const assignment = await assign(instructor, { worlds: [(await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id], problems: 1, practice_problems: 1 });
await expect(201, attempt(people[0], assignment, 'graded-1', go(20)));
const grades = await expect(200, instructor.get('/v1/grades'));
const restored = temporaryFolder();
const backup = run('backup', '--data', daemon.data, join(restored, 'paddock.db'));
await daemon.stop();

function copyWith(change) {
  const folder = temporaryFolder();
  cpSync(daemon.data, folder, { recursive: true });
  change(folder);
  return folder;
}

const zeroRootPage = (name) => (folder) => {
  const [[page, size]] = readSql(folder, `SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = '${name}'`);
  const file = openSync(join(folder, 'paddock.db'), 'r+');
  writeSync(file, Buffer.alloc(size), 0, size, (page - 1) * size);
  closeSync(file);
};

test('the daemon does not start on a damaged table, and says how to restore it', () => {
  for (const table of ['attempts', 'attempts_by_problem', 'people', 'problems', 'submissions', 'matches', 'pieces', 'seats', 'series', 'worlds']) {
    const { status, stderr } = run('serve', '--class', '--port', '0', '--data', copyWith(zeroRootPage(table)));
    assert.equal(status, 1, table);
    assert.match(stderr, /paddock.db is damaged.*backup/, table);
  }
});

test('damage that a request meets is called damage, also by /healthz', async (t) => {
  const damaged = await ownDaemon(t, { args: ['--class'], data: copyWith(zeroRootPage('matches_by_owner')) });
  const answer = await clientOf(damaged, instructor).get('/v1/usage');
  assertProblem(answer, 507, /damaged.*backup/);
  assert.doesNotMatch(answer.body.detail, /safe/);
  assert.match((await damaged.get('/healthz')).body.storage_trouble, /damaged/);
});

test('the daemon does not start on an empty database beside the token of a class', () => {
  const folder = copyWith((copy) => writeFileSync(join(copy, 'paddock.db'), ''));
  for (const flags of [['--class'], ['--class', '--reset-token'], []]) {
    const { status, stderr } = run('serve', ...flags, '--port', '0', '--data', folder);
    assert.equal(status, 1);
    assert.match(stderr, /instructor.token belongs to a class.*backup/);
  }
});

test('the database and its backup are private, and the backup of a running daemon holds the grades', async (t) => {
  assert.equal(backup.status, 0, backup.stderr);
  assert.deepEqual([daemon.data, restored].map((folder) => modeOf(join(folder, 'paddock.db'))), [0o600, 0o600]);
  assert.match(run('backup', '--data', daemon.data, join(restored, 'paddock.db')).stderr, /File exists/);
  assert.match(run('backup', '--data', temporaryFolder(), join(restored, 'other.db')).stderr, /cannot copy/);
  assert.deepEqual(await expect(200, clientOf(await ownDaemon(t, { args: ['--class'], data: restored }), instructor).get('/v1/grades')), grades);
});
