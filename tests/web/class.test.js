import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tokenSheet } from '../../web/class/sheet.js';

test('the token sheet keeps formulas as text, and lines up rosters with different columns', () => {
  const people = [
    { name: '=1+1', alias: 'Jade Fox 12', token: 'aa', columns: { ID: '-7' } },
    { name: 'Zoë "Z"; Ng', alias: 'Teal Newt 40', token: 'bb', columns: { Email: '@z' } },
  ];
  assert.deepEqual(tokenSheet(people, 'http://host/class', ';').split('\r\n'), [
    '\uFEFF"Name";"ID";"Email";"Paddock alias";"Paddock token";"Paddock address"',
    `"'=1+1";"'-7";"";"Jade Fox 12";"aa";"http://host/class"`,
    `"Zoë ""Z""; Ng";"";"'@z";"Teal Newt 40";"bb";"http://host/class"`,
    '',
  ]);
});
