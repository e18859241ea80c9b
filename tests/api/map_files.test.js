// Map files as students bring them, through the API and the command line.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PADDOCK } from '../support/daemon.js';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { assertNear, NEEDS_SHARED, plan, readLines, sharedPath } from '../support/plans.js';
import { PYTHON, temporaryFolder } from '../support/python.js';

const daemon = sharedDaemon();

function upload(folder, names) {
  const form = new FormData();
  for (const name of names) form.append('file', new Blob([readFileSync(join(folder, name))]), name);
  return daemon.post('/v1/worlds', form);
}

test('the sample maps give the right length', NEEDS_SHARED, async () => {
  const cwd = sharedPath('cases');
  const cases = readLines(join(cwd, 'files.jsonl')).filter(({ command }) => command === 'plan');
  assert.ok(cases.length > 0);
  for (const { args, expect } of cases) {
    const names = args.slice(0, -1);
    const request = args.at(-1);
    const printed = execFileSync(PADDOCK, ['plan', ...names, JSON.stringify(request), '--json'], { cwd, stdio: 'pipe' });
    assertNear(JSON.parse(printed).length, expect.length, 0.002);
    const world = (await upload(cwd, names)).body.id;
    assertNear((await plan(daemon, { ...request, world })).length, expect.length, 0.002);
  }
});

const WRITE_GRIDS = `
import json, pickle, pprint, numpy
grid = numpy.random.default_rng(1).integers(0, 2, (7, 45))
for kind in 'b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8'.split():
    for ending, name in ('<', 'little'), ('>', 'big'):
        for order in 'CF':
            numpy.save(f'grid_{kind}_{name}_{order}', grid.astype(ending + kind, order=order))
for version in 2, 3:
    with open(f'grid_version{version}.npy', 'wb') as file:
        numpy.lib.format.write_array(file, grid, (version, 0))
for kind in 'bool', 'uint8', 'int64', 'float32':
    for show in str, repr, list, numpy.ndarray.tolist, lambda a: pprint.pformat(a.tolist()):
        print(show(grid.astype(kind)), file=open(f'grid_{kind}_{show.__name__}.txt', 'w'))
numpy.savetxt('grid.csv', grid * 100, delimiter=',', header='my map')
json.dump(grid.tolist(), open('grid.json', 'w'))
numpy.save('objects', grid.astype(object))
numpy.savez('archive', grid)
pickle.dump(grid, open('pickle', 'wb'))
print(numpy.zeros((50, 50)), file=open('shortened', 'w'))
print(grid.ravel(), file=open('flat', 'w'))
print(json.dumps([''.join('.#'[cell] for cell in row) for row in grid]))
`;

test('a grid is the same in every form that NumPy prints or saves', async (t) => {
  const cwd = await temporaryFolder(t);
  const rows = JSON.parse(execFileSync(PYTHON, ['-c', WRITE_GRIDS], { cwd }));
  const names = readdirSync(cwd).filter((name) => name.startsWith('grid'));
  assert.equal(names.length, 72);
  for (const name of names) {
    const { body, text } = await upload(cwd, [name]);
    assert.deepEqual(body.world?.rows, rows, `${name}: ${text}`);
    assert.match(body.warnings.join(), /7 rows and 45 columns/, name);
  }
  const refused = { 'objects.npy': /never loaded/, 'archive.npz': /\.npz archive/, pickle: /pickle/, shortened: /left out/, flat: /one list of 315/ };
  for (const [name, cause] of Object.entries(refused)) assertProblem(await upload(cwd, [name]), 422, cause, '');
});
