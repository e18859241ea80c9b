// The token CSV, and people who have the same name.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { displayNamesOf, matchesByName } from '../../web/class/same_names.js';
import { tokensCsv } from '../../web/class/tokens_csv.js';

test('the token sheet keeps formulas as text, and lines up rosters with different columns', () => {
  const people = [
    { name: '=1+1', alias: 'Jade Fox 12', token: 'aa', columns: { ID: '-7' } },
    { name: 'Zoë "Z"; Ng', alias: 'Teal Newt 40', token: 'bb', columns: { Email: '@z' } },
  ];
  assert.deepEqual(tokensCsv(people, 'http://host/class', ';').split('\r\n'), [
    '\uFEFF"Name";"ID";"Email";"Paddock alias";"Paddock token";"Paddock address"',
    `"'=1+1";"'-7";"";"Jade Fox 12";"aa";"http://host/class"`,
    `"Zoë ""Z""; Ng";"";"'@z";"Teal Newt 40";"bb";"http://host/class"`,
    '',
  ]);
});

test('people with the same name are labelled by the first column that tells them all apart, or else by a short id', () => {
  const people = [
    { id: 'aaaa1', name: 'Al', columns: { Section: 'A', ID: '1', Email: 'a@x' } },
    { id: 'bbbb2', name: 'Al', columns: { Section: 'A', ID: '', Email: 'b@x' } },
    { id: 'cccc3', name: 'Bo', columns: { ID: '3' } },
    { id: 'dddd4', name: 'Cy', columns: { ID: '4' } },
    { id: 'eeee5', name: 'Cy', columns: {} },
  ];
  assert.deepEqual([...displayNamesOf(people).values()], ['Al (a@x)', 'Al (b@x)', 'Bo', 'Cy (#dddd)', 'Cy (#eeee)']);
});

test('only an undecided row with one candidate of the same name, whom no other row has, is matched by its name', () => {
  const unmatched = Object.entries({ a: 'Ann Ames', b: 'Bo Berg', k1: 'Al Kim', k2: 'Al Kim', d: 'Di' }).map(([id, name]) => ({ id, name }));
  const rows = [['AMES, Ann', 'a', 'taken'], ['Cy Cole', 'b'], ['Al Kim', 'k1', 'k2'], ['Di', 'd'], ['Di', 'd'], ['Ed']]
    .map(([name, ...candidates], index) => ({ line: index + 2, action: 'undecided', name, candidates }));
  assert.deepEqual(matchesByName(rows, unmatched), [{ line: 2, action: 'match', student: 'a' }]);
});
