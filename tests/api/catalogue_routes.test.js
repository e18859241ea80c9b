// Listing the catalogue and adding its entries to a class, and starter programs.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { assign, expect, startClass } from '../support/classroom.js';
import { eventually } from '../support/daemon.js';
import { paddock } from '../support/grade.js';

const FOLDER = new URL('../../catalogue/', import.meta.url);
const ENTRIES = readdirSync(FOLDER).filter((name) => /^\d\d-/.test(name)).sort().map((folder) => {
  const read = (name) => readFileSync(new URL(`${folder}/${name}`, FOLDER), 'utf8');
  const { summary, ...settings } = JSON.parse(read('assignment.json'));
  return { name: folder.slice(3), summary, assignment: { ...settings, handout: read('handout.md'), starter: read('starter.py') } };
});
// No problems are drawn in advance after a deadline.
const LONG_AGO = { release: '2001-01-01T00:00:00Z', deadline: '2001-01-08T00:00:00Z' };

const { daemon, instructor, people: [ada] } = await startClass({ roster: 'Name\nAda\n' });
after(() => daemon.stop());

const add = (entries) => instructor.post('/v1/catalogue/additions', { entries });
const list = (person = instructor) => expect(200, person.get('/v1/assignments'));

test('the catalogue is its folders, in their order', async () => {
  assert.deepEqual((await expect(200, instructor.get('/v1/catalogue'))).entries, ENTRIES);
  assert.ok(paddock(2, ['grade', 'no-such-entry', '--', 'true']).stderr.includes(ENTRIES.map(({ name }) => name).join(', ')));
});

test('one wrong entry adds none', async () => {
  const [{ name }, other] = ENTRIES;
  const wrong = [[{ name: 'nope' }, 'name'], [{ name }, 'name'], [{ name: other.name, deadline: '2099-01-01' }, 'deadline'], [{ name: other.name, ...LONG_AGO, release: LONG_AGO.deadline }, 'deadline']];
  for (const [entry, field] of wrong) assert.equal((await expect(422, add([{ name }, entry]))).pointer, `/entries/1/${field}`);
  assert.deepEqual((await list()).assignments, []);
});

test('problems are drawn after the answer, and staff are told how many are left', async () => {
  const [{ name, assignment }] = ENTRIES;
  const { entries: [{ id }] } = await expect(200, add([{ name, release: '2098-01-01T00:00Z', deadline: '2099-01-01T00:00Z' }]));
  assert.ok((await list()).problems_to_draw <= assignment.problems + assignment.practice_problems);
  assert.deepEqual(await list(ada), { assignments: [], problems_to_draw: 0 });
  await eventually(async () => (await list()).problems_to_draw === 0);
  await expect(204, instructor.delete(`/v1/assignments/${id}`));
});

test('requests that overlap add each entry once, and leave the dates of those that are there', async () => {
  const { entries: [first] } = await expect(200, add([{ name: ENTRIES[1].name, deadline: '2000-06-01T12:00+02:00' }]));
  const term = ENTRIES.map(({ name }) => ({ name, ...LONG_AGO }));
  const answers = await Promise.all([add(term), add(term)].map((answering) => expect(200, answering)));
  assert.deepEqual(answers.flatMap(({ entries }) => entries.filter(({ added }) => added).map(({ name }) => name)), term.map(({ name }) => name).filter((name) => name !== first.name));
  assert.equal((await list()).assignments.length, ENTRIES.length);
  const { changes } = await expect(200, instructor.get('/v1/changes?limit=100'));
  assert.equal(changes.filter(({ action }) => action === 'create').length, ENTRIES.length + 1);

  for (const [index, { id }] of answers[1].entries.entries()) {
    const { name, assignment } = ENTRIES[index];
    const seen = await expect(200, ada.get(`/v1/assignments/${id}`));
    assert.deepEqual([seen.catalogue_entry, seen.title, seen.handout, seen.starter, seen.settings.kind], [name, assignment.title, assignment.handout, assignment.starter, assignment.kind]);
    assert.equal(seen.deadline, id === first.id ? '2000-06-01T10:00:00Z' : LONG_AGO.deadline);
  }
});

test('a starter program is set, changed and removed, and its name is safe in a command', async () => {
  const { path } = await assign(instructor, { game: 'grid', starter: 'pass\n', ...LONG_AGO });
  const seen = async () => (({ starter, starter_name }) => [starter, starter_name])(await expect(200, ada.get(path)));
  assert.deepEqual(await seen(), ['pass\n', 'planner.py']);
  await expect(200, instructor.patch(path, { starter: 'int main() {}', starter_name: 'planner.cpp' }));
  for (const starter_name of ['', '../a.py', 'a b.py', '-rf', '$(a)', 'a'.repeat(65), 7]) await expect(422, instructor.patch(path, { starter_name }));
  await expect(422, instructor.patch(path, { starter: 'a'.repeat(100001) }));
  await expect(200, instructor.patch(path, { title: 'Renamed' }));
  assert.deepEqual(await seen(), ['int main() {}', 'planner.cpp']);
  await expect(200, instructor.patch(path, { starter: '' }));
  assert.equal((await seen())[0], '');
});

test("an arm's own scenarios are hidden with its world", async () => {
  const { id } = await expect(201, instructor.post('/v1/worlds', { bounds: [0, 0, 10, 10] }));
  const arm = { type: 'arm', base: [5, 5], links: [2, 1.5], width: 0.1 };
  const { path, settings } = await assign(instructor, { game: 'arm', submit: 'program', problems: 0, practice_problems: 1, worlds: [id], arm, scenarios: [{ start: [0, 0], goal: [1, 1] }] });
  assert.equal(settings.scenarios.length, 1);
  assert.equal((await expect(200, ada.get(path))).settings.scenarios, undefined);
});
