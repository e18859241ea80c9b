// Reading a path from the forms in which people save one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isMap, readPath } from '../../web/workbench/path_file.js';

const PATH = [[1.5, -2, 0], [2.25, -2, 0.125], [3, 1e3, 1]];
const CASE = [0, 0, 0, 8.5, 2, 1.5, 2, 3, 4, 1, 5, 2, 5, 2, 6, 4, 4, 5, 4, 5, 5, 4, 5];

test('a path reads the same however it is written', () => {
  const forms = {
    plain: '1.5,-2,0\n2.25,-2,0.125\n3,1000,1',
    'byte-order mark and CRLF': '\uFEFFx,y,heading\r\n1.5,-2,0\r\n2.25,-2,0.125\r\n3,1000,1\r\n',
    'semicolons and decimal commas': '1,5;-2;0\n2,25;-2;0,125\n3;1000;1\n',
    'spaces and decimal commas': '1,5 -2,0 0\n2,25 -2,0 0,125\n3 1000 1\n',
    'quoted decimal commas': '"1,5","-2","0"\n"2,25","-2","0,125"\n"3","1000","1"',
    'numpy.savetxt': '# x y theta\n1.5e+00 -2.0e+00 0.0e+00\n2.25e+00 -2.0e+00 1.25e-01\n3.0e+00 1.0e+03 1.0e+00\n',
    'a title and blank rows': 'Lab 3, attempt 2\n,,\n\n1.5, −2, 0\n\n2.25, -2, .125\n,,\n3, 1000, 1\n\n',
    'named, in another order, among others': 'My path\nTime\tYaw (rad)\tgear\tY [m]\tX [m]\n0\t0\tD\t-2\t1.5\n1\t0.125\tD\t-2\t2.25\n2\t1\t\t1000\t3',
    pandas: ',x,y,theta\n0,1.5,-2,0\n1,2.25,-2,0.125\n2,3,1000,1\n',
    'empty columns around it': ';1.5;-2;0;\n;2.25;-2;0.125;\n;3;1000;1;',
    'printed tuples': '(1.5, -2, 0)\n(2.25, -2, 0.125)\n(3, 1000, 1)\n',
    'a printed array': '[[ 1.5  -2.  0. ]\n [ 2.25 -2.  0.125]\n [ 3. 1000. 1. ]]',
    'a printed list': '[(1.5, -2, 0), (2.25, -2, 0.125), (3, 1000, 1)]',
    JSON: `\uFEFF${JSON.stringify(PATH, null, 2)}`,
    'an answer of the daemon': JSON.stringify({ status: 'solved', segments: [{ length: 1 }], path: PATH }),
    objects: JSON.stringify({ poses: PATH.map(([x, y, theta]) => ({ theta, x, y, speed: 1 })) }),
  };
  for (const [name, text] of Object.entries(forms)) {
    assert.deepEqual(readPath(text), { path: PATH }, name);
    assert.equal(isMap(text), false, name);
  }
});

test('names say what the numbers are', () => {
  assert.deepEqual(readPath('x;y;Heading (deg)\n1;2;90'), { path: [[1, 2, 90]], path_frame: { angles: 'degrees' } });
  assert.deepEqual(readPath('phi,theta,x,y\n4,3,1,2'), { path: [[1, 2, 3, 4]] });
  assert.deepEqual(readPath('x,y,phi\n1,2,3'), { path: [[1, 2, 3]] });
  assert.deepEqual(readPath('row,col\n7,2'), { path: [{ cell: [2, 7] }] });
  assert.deepEqual(readPath('[{"length": 5}, {"turn": 1}]'), { segments: [{ length: 5 }, { turn: 1 }] });
  assert.deepEqual(readPath('{"frame": {"y": "down"}, "path": [[1, 2]]}'), { path: [[1, 2]], path_frame: { y: 'down' } });
});

test('what is broken or ambiguous is refused with its place and cause', () => {
  const refusals = [
    ['', /no poses/],
    ['x,y\n', /no poses/],
    ['{"route": 1}', /no poses/],
    ['1,2,0\n\n3,oops,0', /Line 3, column 2: “oops”/],
    ['1,nan,0\n3,4,0', /Line 1, column 2: “nan”/],
    ['oops,2,0\n3,4,0', /Line 1, column 1: “oops”/],
    ['x,y,h\n1,2,0\n3,4', /Line 3, column 3: a number is missing/],
    ['1,2,0\n# fine\n#N/A,4,0', /Line 3, column 1: “#N\/A”/],
    ['1,2,0\n3,4', /Line 2 has 2 columns, but line 1 has 3/],
    ['x,y,h\n1,5,2,5,0', /Line 2 has 5 columns, but line 1 has 3/],
    ['0,1,2,3,4\n0,1,2,3,4', /Name the columns/],
    ['t,east,north\n0,1,2', /Line 1 does not say which/],
    ['1.5;2\n1,234;2', /Line 1 has a decimal point and line 2 a comma/],
    ['1,2\n1e999,2', /Line 2, column 1/],
    ['[[1, 2], [3', /not valid JSON/],
    ['[{"x": 1, "y": 2}, {"x": 1}]', /Pose 2 has no number for "y"/],
    ['1\0,\x002\0', /UTF-8/],
  ];
  for (const [text, cause] of refusals) assert.throws(() => readPath(text), cause, text);
});

test('maps are told from paths by what they hold', () => {
  const inRows = [CASE.slice(0, 3), CASE.slice(3, 6), CASE.slice(6, 9), CASE.slice(9)].join('\n');
  const maps = [CASE.join(), `\uFEFF${CASE.join('\r\n')}`, CASE.join(';').replaceAll('.', ','), inRows, CASE.slice(0, -3).join(),
    '0 0 1 0 0\n0 0 0 0 1', 'type octile\nheight 1', '{"cell_size": 1, "rows": [".."]}'];
  for (const text of maps) assert.equal(isMap(text), true, text);
  for (const text of ['0,0,0\n1,0,0\n1,1,1', '0,0,0', '{"world": "abc", "path": [[0, 0]]}']) assert.equal(isMap(text), false, text);
});

test('a long path is read whole', () => {
  const path = Array.from({ length: 150000 }, (_, index) => [index / 8, 2]);
  assert.deepEqual(readPath(path.join('\n')).path.at(-1), path.at(-1));
});
