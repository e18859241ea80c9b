// Path files as programs print them and people save them.
export const PATH = [[1.5, -2, 0], [2.25, -2, 0.125], [3, 1000, 1]];

/** A .npy file of doubles, after NumPy's description of format 1.0. */
export function npy(rows) {
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${rows.length}, ${rows[0].length}), }`.padEnd(117);
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header}\n`, 'latin1'), Buffer.from(Float64Array.from(rows.flat()).buffer)]);
}

const quaternion = (heading) => [0, 0, Math.sin(heading / 2), Math.cos(heading / 2)];
export const withQuaternions = (path) => path.map(([x, y, heading]) => [x, y, 0, ...quaternion(heading)]);
export const table = (rows, separator = ',') => rows.map((row) => `${row.join(separator)}\n`).join('');

/** A nav_msgs/Path as `ros2 topic echo` prints it. */
export const navPath = (path) => `header:\n  stamp:\n    sec: 1\n    nanosec: 0\n  frame_id: map\nposes:\n${withQuaternions(path).map(([x, y, , , , z, w]) =>
  `- header:\n    frame_id: ''\n  pose:\n    position:\n      x: ${x}\n      y: ${y}\n      z: 0.0\n    orientation:\n      x: 0.0\n      y: 0.0\n      z: ${z}\n      w: ${w}\n`).join('')}---\n`;

/** The same, as `rostopic echo -p` prints it. */
export function rosCsv(path) {
  const parts = ['position.x', 'position.y', 'position.z', 'orientation.x', 'orientation.y', 'orientation.z', 'orientation.w'];
  const names = path.flatMap((_, index) => parts.map((part) => `field.poses${index}.pose.${part}`));
  return table([['%time', 'field.header.frame_id', ...names], [17, 'map', ...withQuaternions(path).flat()]]);
}

/** Each holds PATH: its name, the form that the reader reports, and its content. */
export const FORMS = [
  ['plain', 'columns', '1.5,-2,0\n2.25,-2,0.125\n3,1000,1'],
  ['a byte-order mark and CRLF', 'columns', '\uFEFFx,y,heading\r\n1.5,-2,0\r\n2.25,-2,0.125\r\n3,1000,1\r\n'],
  ['UTF-16, as PowerShell redirects', 'columns', Buffer.from(`\uFEFF${table(PATH, ' ')}`, 'utf16le')],
  ['semicolons and decimal commas', 'columns', '1,5;-2;0\n2,25;-2;0,125\n3;1000;1\n'],
  ['spaces and decimal commas', 'columns', '1,5 -2,0 0\n2,25 -2,0 0,125\n3 1000 1\n'],
  ['quoted decimal commas', 'columns', '"1,5","-2","0"\n"2,25","-2","0,125"\n"3","1000","1"'],
  ['numpy.savetxt', 'columns', '# x y theta\n1.5e+00 -2.0e+00 0.0e+00\n2.25e+00 -2.0e+00 1.25e-01\n3.0e+00 1.0e+03 1.0e+00\n'],
  ['a comment of three words', 'columns', `# my best path\n${table(PATH, ' ')}`],
  ['a title of three words', 'columns', `Found a solution\n${table(PATH, ' ')}`],
  ['a title and blank rows', 'columns', 'Lab 3, attempt 2\n,,\n\n1.5, −2, 0\n\n2.25, -2, .125\n,,\n3, 1000, 1\n\n'],
  ['names in another order, among others', 'columns', 'My path\nTime\tYaw (rad)\tgear\tY [m]\tX [m]\n0\t0\tD\t-2\t1.5\n1\t0.125\tD\t-2\t2.25\n2\t1\t\t1000\t3'],
  ['a last column that is not always filled', 'columns', 'x,y,theta,note\n1.5,-2,0,start\n2.25,-2,0.125,\n3,1000,1,goal\n'],
  ['pandas.to_csv', 'columns', ',x,y,theta\n0,1.5,-2,0\n1,2.25,-2,0.125\n2,3,1000,1\n'],
  ['a printed DataFrame', 'columns', '      x       y  theta\n0  1.50    -2.0  0.000\n1  2.25    -2.0  0.125\n2  3.00  1000.0  1.000\n'],
  ['empty columns around it', 'columns', ';1.5;-2;0;\n;2.25;-2;0.125;\n;3;1000;1;'],
  ['printAsMatrix', 'columns', '1.5 -2 0 \n2.25 -2 0.125 \n3 1000 1 \n\n'],
  ['quaternions without names', 'columns', table(withQuaternions(PATH), ' ')],
  ['quaternions with names', 'columns', `x,y,z,qx,qy,qz,qw\n${table(withQuaternions(PATH))}`],
  ['a tuple to a line', 'python', '(1.5, -2, 0)\n(2.25, -2, 0.125)\n(3, 1000, 1)\n'],
  ['an assignment', 'python', 'path = [(1.5, -2, 0), (2.25, -2, 0.125), (3., 1000, 1),]'],
  ['NumPy scalars', 'python', `[${PATH.map((pose) => `(${pose.map((value) => `np.float64(${value})`).join(', ')})`).join(', ')}]`],
  ['dicts', 'python', `[${PATH.map(([x, y, yaw]) => `{'x': ${x}, 'y': ${y}, 'yaw': np.float64(${yaw})}`).join(', ')}]`],
  ['dicts after a title', 'python', `Search done\nFound a path: [${PATH.map(([x, y, yaw]) => `{'x': ${x}, 'y': ${y}, 'yaw': ${yaw}}`).join(', ')}]`],
  ['a Markdown code block', 'columns', `\`\`\`csv\n${table(PATH)}\`\`\`\n`],
  ['objects without keys', 'python', `[${PATH.map((pose) => `State(${pose})`)}]`],
  ['labels with colons', 'python', PATH.map(([x, y, theta]) => `x: ${x}, y: ${y}, theta: ${theta}\n`).join('')],
  ['labels with equals signs', 'python', PATH.map(([x, y, theta]) => `y=${y} x=${x} yaw=${theta}\n`).join('')],
  ['an assignment for each coordinate', 'python', 'xs = [1.5, 2.25, 3]\nys = [-2, -2,\n  1000]\nyaws = [0, 0.125, 1]\n'],
  ['a report', 'python', 'Cost: 2\nNodes: 30\nPath: [(1.5, -2, 0), (2.25, -2, 0.125), (3, 1000, 1)]'],
  ['a comment on x and y', 'columns', `# x and y are in metres\n${table(PATH)}`],
  ['dataclasses', 'python', `[${PATH.map(([x, y, theta]) => `Pose(x=${x}, y=${y}, theta=${theta})`).join(', ')}]`],
  ['a printed array', 'numpy', '[[ 1.5  -2.  0. ]\n [ 2.25 -2.  0.125]\n [ 3. 1000. 1. ]]'],
  ['the repr of an array', 'numpy', 'array([[ 1.5, -2., 0.],\n       [ 2.25, -2., 0.125],\n       [ 3., 1000., 1.]])'],
  ['a MATLAB literal', 'matlab', 'path = [1.5 -2 0; 2.25 -2 0.125; 3 1000 1];'],
  ['a MATLAB display', 'matlab', 'path =\n\n   1.0e+03 *\n\n    0.0015   -0.0020         0\n    0.00225  -0.0020    0.000125\n    0.0030    1.0000    0.0010\n'],
  ['numpy.save', 'npy', npy(PATH)],
  ['an answer of the daemon', 'json', JSON.stringify({ status: 'solved', segments: [{ length: 1 }], path: PATH })],
  ['objects', 'json', JSON.stringify({ poses: PATH.map(([x, y, theta]) => ({ theta, x, y, speed: 1 })) })],
  ['a list for each coordinate', 'json', '{"x": [1.5, 2.25, 3], "y": [-2, -2, 1000], "yaw": [0, 0.125, 1]}'],
  ['ros2 topic echo', 'yaml', navPath(PATH)],
  ['rostopic echo -p', 'ros_csv', rosCsv(PATH)],
];
