// Uses a copy that `make install` put under $DESTDIR with the prefix /opt/paddock.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/daemon.js';

const root = process.env.DESTDIR;
const prefix = join(root, 'opt/paddock');
const cwd = temporaryFolder();
const env = {
  ...process.env,
  PKG_CONFIG_SYSROOT_DIR: root,
  PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig'),
  LD_LIBRARY_PATH: join(prefix, 'lib'),
  P: prefix,
};
const shell = (command) => execFileSync('sh', ['-ec', command], { cwd, env, encoding: 'utf8' });

test('the program in the manual builds and drives round the wall, with either library', () => {
  const manual = readFileSync(new URL('../../docs/library.md', import.meta.url), 'utf8');
  const block = (language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0];
  writeFileSync(join(cwd, 'park.c'), block('c'));
  const output = shell(block('sh').replace('cc ', 'cc $CFLAGS -Wall -Wextra -pedantic -Werror '));
  const poses = output.trim().split('\n').map((line) => line.split(' ').map(Number));
  assert.deepEqual([poses[0].map(Math.abs), poses[10].map(Math.abs)], [[4, 3, 0], [30, 3, 0]]);
  assert.ok(poses.every(([x, y]) => x < 15 || x > 20 || y > 10), output);
  assert.equal(shell('cc $CFLAGS -I"$P/include" park.c "$P/lib/libpaddock.a" -lm -o park && ./park'), output);
});

test('both libraries export the names in the header, and no others', () => {
  const declared = readFileSync(join(prefix, 'include/paddock.h'), 'utf8').match(/\bpaddock_\w+(?=\()/g).sort();
  for (const listing of ['-g "$P/lib/libpaddock.a"', '-D "$P/lib/libpaddock.so"']) {
    assert.deepEqual(shell(`nm --defined-only ${listing}`).match(/(?<=^\w+ \w )\S+/gm).sort(), declared);
  }
});

test('the manual page has an entry for each option of each command', () => {
  const page = readFileSync(join(prefix, 'share/man/man1/paddock.1'), 'utf8').replaceAll('\\-', '-');
  for (const command of ['serve', 'plan', 'check', 'match']) {
    const section = page.split(`.SS paddock ${command} `)[1].split('\n.S')[0];
    const options = shell(`"$P/bin/paddock" ${command} --help`).match(/(?<=^ {2})--\S+/gm);
    assert.deepEqual(section.match(/(?<=^\.TP\n\\fB)[^\\]+/gm), options);
  }
});
