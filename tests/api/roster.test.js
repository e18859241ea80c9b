// A roster never takes one person for another, and can be seen and corrected before it is stored.
import assert from 'node:assert/strict';
import { after, beforeEach, test } from 'node:test';
import { expect, startClass } from '../support/classroom.js';
import { assertProblem, restart } from '../support/matches.js';
import { runSql } from '../support/python.js';
import { LAYOUTS, person } from '../support/rosters.js';

const { daemon, instructor } = await startClass();
after(() => daemon.stop());

const listed = async () => (await expect(200, instructor.get('/v1/students'))).students;
const emptyClass = async () => Promise.all((await listed()).map(({ id }) => expect(204, instructor.delete(`/v1/students/${id}`))));
beforeEach(emptyClass);

function send(text, { preview = false, digest, ...corrections } = {}) {
  const form = new FormData();
  form.append('file', new Blob([text]), 'roster.csv');
  form.append('corrections', JSON.stringify(corrections));
  if (digest) form.append('digest', digest);
  return instructor.post(`/v1/students?preview=${preview}`, form);
}
const upload = (text) => expect(201, instructor.post('/v1/students', text));
const preview = (text, corrections) => expect(200, send(text, { ...corrections, preview: true }));
const each = (items, key) => items.map((item) => item[key]);

const PEOPLE = [person('Alex', 'Kim', 1), person('Zoë', 'Müller', 2), person('Alex', 'Kim', 3), person('Bo', 'Kim', 4)];

for (const [name, write] of Object.entries(LAYOUTS)) {
  test(`${name}: its people are enrolled, and known again in the other layouts`, async () => {
    const { students, added } = await upload(write(PEOPLE));
    assert.equal(added, PEOPLE.length);
    for (const [i, { name: stored, role, columns }] of students.entries()) {
      const { given, family, number, email } = PEOPLE[i];
      assert.ok([`${given} ${family}`, `${family}, ${given}`].includes(stored) && role === 'student', stored);
      const cells = Object.values(columns).join();
      for (const id of [number, email]) assert.equal(cells.includes(id), write(PEOPLE).includes(id), id);
      assert.doesNotMatch(cells, /9\.00|Graded/);
    }
    for (const [otherName, writeOther] of Object.entries(LAYOUTS)) {
      const rows = (await preview(writeOther(PEOPLE.toReversed()))).rows.filter(({ action }) => action !== 'leave_out').reverse();
      // Without an id in common, the two who are called Alex Kim cannot be told apart.
      const sharesId = ['number', 'email'].some((key) => [write, writeOther].every((layout) => layout(PEOPLE).includes(PEOPLE[0][key])));
      assert.deepEqual(each(rows, 'student'), students.map(({ id }, i) => (sharesId || i % 2 ? id : null)), otherName);
      assert.ok(!each(rows, 'action').includes('add'), otherName);
    }
  });
}

// The class, the next roster, and for each of its rows the index of the person matched, "add" or "undecided".
const SECOND_ROSTERS = {
  "a section's id is nobody's": ['Name,Student ID,Section ID\nAnn Ames,201,500', 'Name,Student ID,Section ID\nCy Cole,203,500', ['add']],
  "a section's id is nobody's, even as the only id": ['Name,Section ID\nAnn Ames,500', 'Name,Section ID\nAnn Cole,500', ['add']],
  'an id of an unknown kind proves nothing': ['Name,Email,Cohort ID\nAlex Kim,a1@x,7\nBo,b@x,8', 'Name,Email,Cohort ID\nAlex Kim,a2@x,7\nBo,b@x,8', ['undecided', 1]],
  'an id of an unknown kind tells namesakes apart': ['Name,Library ID\nAlex Kim,1', 'Name,Library ID\nAlex Kim,2\nAlex Kim,1', ['add', 0]],
  'a namesake above the first, under another title': ['Name,Email\nAlex Kim,a1@x', 'Name,Email address\nAlex Kim,a2@x\nAlex Kim,a1@x', ['add', 0]],
  'a namesake who comes alone': ['Name,Email\nAlex Kim,a1@x', 'Name,Email address\nAlex Kim,a2@x', ['add']],
  'a namesake with another number': ['Name,ID\nAlex Kim,1\nBo,2', 'Name,ID\nAlex Kim,3\nBo,2', ['add', 1]],
  'a namesake with another number under another title': ['Name,ID\nAlex Kim,1\nBo,2', 'Name,SID\nAlex Kim,3\nBo,2', ['undecided', 1]],
  'a new email beside the same number': ['Name,ID number,Email\nAnn Ames,1,a@x', 'Name,ID-Nummer,Adresse de courriel\nAnn Ames,1,ann@y', [0]],
  'a new email and no number': ['Name,Email\nAnn Ames,a@x\nBo,b@x', 'Name,Email\nAnn Ames,ann@y\nBo,b@x', ['undecided', 1]],
  'a new family name': ['Name,ID\nAnn Ames,1', 'Name,ID\nAnn Berg,1', [0]],
  'a wholly new name with two ids': ['Name,ID,Email\nAnn Ames,1,a@x', 'Name,ID,Email\nCy Cole,1,a@x', [0]],
  'a wholly new name with one id': ['Name,ID\nAnn Ames,1\nBo,2', 'Name,ID\nCy Cole,1\nBo,2', ['undecided', 1]],
  'a new name and email with one id': ['Name,ID,Email\nAlex Kim,1,a@x\nCy,2,', 'Name,ID,Email\nBo Kim,1,b@x\nCy,2,', ['undecided', 1]],
  'row numbers that have moved': ['Name,ID\nAlex Kim,1\nBo Kim,2\nCy,3', 'Name,ID\nBo Kim,1\nAlex Kim,2\nCy,3', ['undecided', 'undecided', 2]],
  "one person's number and another's email": ['Name,ID,Email\nAlex Kim,1,\nAlex Kim,2,a@x\nCy,3,', 'Name,ID,Email\nAlex Kim,1,a@x\nCy,3,', ['undecided', 2]],
  'two rows that each have an id of one person': ['Name,ID,Email\nAl,1,a@x\nCy,3,', 'Name,ID,Email\nAl,1,\nAl B,,a@x\nCy,3,', ['undecided', 'undecided', 1]],
  'a new number beside the same email': ['Name,ID,Email\nAnn,1,a@x\nBo,2,b@x', 'Name,ID,Email\nAnn,9,a@x\nBo,2,b@x', ['undecided', 1]],
  'other numbers under another title': ['Name,ID\nAnn,1\nBo,2', 'Name,Matrikelnummer\nAnn,71\nBo,72', [0, 1]],
  'other numbers under the same title': ['Name,ID\nAnn,1\nBo,2', 'Name,ID\nAnn,71\nBo,72\nCy,73', ['undecided', 'undecided', 'add']],
  'a number that is by chance in two columns': ['Name,ID,SID\nAnn Kim,1,2\nBo Kim,2,1', 'Name,SID\nAnn Kim,2\nBo Kim,1', [0, 1]],
  'names alone': ['Name,ID\nAlex Kim,1\nAlex Kim,2\nZoë Müller,3', 'Name\nAlex Kim\n"MULLER, Zoe"', ['undecided', 2]],
  'two namesakes for one person without ids': ['Name\nAlex Kim\nBo', 'Name,ID\nAlex Kim,1\nAlex Kim,2\nBo,3', ['undecided', 'undecided', 1]],
  'a bare # is no id': ['OrgDefinedId,Username,Name\n#,#ann,Ann\n#,#bo,Bo', 'OrgDefinedId,Username,Name\n#,#cy,Cy\n#,bo,Bo', ['add', 1]],
};
for (const [name, [first, second, outcomes]] of Object.entries(SECOND_ROSTERS)) {
  test(`the second roster: ${name}`, async () => {
    const ids = each((await upload(first)).students, 'id');
    const before = await listed();
    const { students, warnings } = await upload(second);
    assert.deepEqual(students.map(({ id, token }) => (token ? 'add' : ids.indexOf(id))), outcomes.filter((outcome) => outcome !== 'undecided'));
    const unmatched = (people) => people.filter((_, i) => i < ids.length && !outcomes.includes(i));
    assert.deepEqual(unmatched(await listed()), unmatched(before));
    const held = warnings.flatMap((warning) => /^Line (\d+) is left out until you say who it is.* has the same/.exec(warning)?.[1] ?? []);
    assert.deepEqual(held, outcomes.flatMap((outcome, i) => (outcome === 'undecided' ? `${i + 2}` : [])));
  });
}

test('staff become assistants or are left out, and what is not understood gets a warning', async () => {
  const roles = { student: ['StudentEnrollment', 'Student, Non-editing teacher', 'Étudiant', 'Teilnehmer/in', '', 'Visitor'],
    assistant: ['TaEnrollment', 'Reader', 'Non-editing teacher', 'Teaching Assistant'],
    none: ['TeacherEnrollment', 'editingteacher', 'Lecturer', 'Course Builder', 'Trainer/in', 'Teacher, Non-editing teacher'] };
  const rows = Object.entries(roles).flatMap(([role, cells]) => cells.map((cell, i) => `${role} ${i},"${cell}",A,B,x`));
  const { students, warnings } = await upload(['Name,Roles,Groups,Section Name,Shoe size', ...rows].join('\n'));
  assert.deepEqual(each(students, 'role'), [...roles.student.map(() => 'student'), ...roles.assistant.map(() => 'assistant')]);
  assert.deepEqual(students[0].columns, { Groups: 'A', 'Section Name': 'B' });
  assert.equal(warnings.length, roles.none.length + 2);
  assert.match(warnings[0], /^Line 7 adds student 5\. The role "Visitor" is not known/);
  assert.equal(warnings.at(-1), 'These columns are not stored: "Shoe size".');
});

test('rows that cannot be told apart are refused by line and column, and a repeated row is one person', async () => {
  const clash = 'Name,ID,Email\nAnn,1,none@x\nBo,2,none@x';
  assertProblem(await send(clash), 422, /Lines 2 and 3 have the same Email, but not the same ID/, '');
  assertProblem(await send('Name\nAnn\nAnn'), 422, /Lines 2 and 3 have the same name/, '');
  assertProblem(await send('Name,ID\n'), 422, /nobody/, '');
  assert.deepEqual(await listed(), []);
  assert.equal((await expect(201, send(clash, { rows: [{ line: 3, action: 'add' }] }))).added, 2);
  assert.equal((await upload('Name,ID,Section\nCy,3,Lecture\nCy,3,Lab')).added, 1);
});

test('a preview stores nothing, and corrections change its columns and rows', async () => {
  const [ann, bo] = (await upload('Name,ID\nAnn Ames,1\nBo Berg,2')).students;
  const before = await listed();
  const text = 'Lista\nOsoba;Indeks;Uwagi\nAnn Dahl;1;x\nRobert;2;\nCy Cole;3;\nDi Dunn;4;\n';
  const unread = await preview(text);
  assert.deepEqual([unread.header_line, unread.rows, unread.columns[1]], [2, [], { column: 2, title: 'Indeks', meaning: 'ignored', examples: ['1', '2', '3'] }]);
  assertProblem(await send(text), 422, new RegExp(unread.obstacle), '');

  const columns = [{ column: 1, meaning: 'name' }, { column: 2, meaning: 'id' }];
  assert.deepEqual(each((await preview(text, { columns })).rows, 'action'), ['undecided', 'undecided', 'add', 'add']);
  const rows = [{ line: 3, action: 'match', student: ann.id }, { line: 4, action: 'match', student: bo.id, name: 'Bo Berg' }, { line: 5, role: 'assistant' }, { line: 6, action: 'leave_out' }];
  const shown = await preview(text, { columns, rows });
  assert.deepEqual(shown.rows.map(({ action, previous_name }) => [action, previous_name]), [['rename', 'Ann Ames'], ['match', 'Bo Berg'], ['add', null], ['leave_out', null]]);
  assert.deepEqual(await listed(), before);

  await expect(201, send(text, { columns, rows, digest: shown.digest }));
  assert.deepEqual((await listed()).map(({ id, name, role, columns: cells }) => [[ann.id, bo.id].indexOf(id), name, role, cells.Indeks]),
    [[0, 'Ann Dahl', 'student', '1'], [1, 'Bo Berg', 'student', '2'], [-1, 'Cy Cole', 'assistant', '3']]);
});

test('a file without a header keeps its first row', async () => {
  const { students } = await expect(201, send('Ann,1\nBo,2', { header_line: 0, columns: [{ column: 1, meaning: 'name' }, { column: 2, meaning: 'id' }] }));
  assert.deepEqual(students.map(({ name, columns }) => [name, columns]), [['Ann', { 'Column 2': '1' }], ['Bo', { 'Column 2': '2' }]]);
});

test('a preview that has gone stale is not stored', async () => {
  const text = 'Name,ID\nAlex Kim,1';
  const { digest } = await preview(text);
  await upload('Name\nBo');
  assert.equal((await preview(text)).digest, digest);
  await upload('Name\nAlex Kim');
  const before = await listed();
  assertProblem(await send(text, { digest }), 409, /Nothing was stored/);
  assert.deepEqual(await listed(), before);
  await expect(201, send(text, { digest: (await preview(text)).digest }));
});

test('a correction that makes no sense is refused', async () => {
  const [{ id }] = (await upload('Name\nAnn')).students;
  const match = (line, student) => ({ line, action: 'match', student });
  const cases = [[{ columns: [{ column: 3, meaning: 'id' }] }, /only 2/, ''], [{ columns: [{ column: 1, meaning: 'nam' }] }, /given_name/, '/columns/0/meaning'],
    [{ rows: [{ line: 9 }] }, /no row starts/, ''], [{ rows: [{ line: 2 }, { line: 2 }] }, /two corrections/, ''], [{ rows: [match(2)] }, /go together/, '/rows/0'],
    [{ rows: [match(2, 'abc')] }, /not in the class/, ''], [{ rows: [match(2, id), match(3, id)] }, /cannot both be Ann/, ''], [{ header_line: 7 }, /line 7/, '']];
  for (const [corrections, detail, pointer] of cases) assertProblem(await send('Name,ID\nBo,1\nCy,2', corrections), 422, detail, pointer);
});

test("a later roster adds to a person's ids, and an empty cell erases none", async () => {
  await upload('Student,ID,SIS User ID,Section\n"Ames, Ann",41,0073,A');
  const { students } = await upload('Name,sis user id,Email,ID,Section\nAnn Ames,0073,a@x,,');
  assert.deepEqual(students[0].columns, { ID: '41', 'SIS User ID': '0073', Section: '', Email: 'a@x' });
  assert.deepEqual(each((await upload('Name,ID\nAnn Berg,41')).students, 'id'), [students[0].id]);
});

test('people from a database whose keys are by title are matched, but not by a section or a bare #', async () => {
  const keys = { 'Ann Ames': { 'student id': '201', 'section id': '500' }, 'Bo Berg': { orgdefinedid: '#0202', username: '#bo' }, 'Cy Cole': { orgdefinedid: '#', username: '#cy' } };
  const ids = each((await upload(['Name', ...Object.keys(keys)].join('\n'))).students, 'id');
  await daemon.stop();
  runSql(daemon.data, Object.entries(keys).map(([name, old]) => `UPDATE people SET keys = '${JSON.stringify(old)}' WHERE name = '${name}';`).join(''));
  await restart(daemon, 'stop', { args: ['--class'] });
  const { students } = await upload('Name,Student ID,OrgDefinedId,Section ID\nAnn Dahl,,#,500\nAnn Berg,201,,501\nBo Berg,,202,500');
  assert.deepEqual(students.map(({ id }) => ids.indexOf(id)), [-1, 0, 1]);
});
