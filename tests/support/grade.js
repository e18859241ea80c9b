// Runs `paddock grade` and `paddock bench` on small programs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { PADDOCK, temporaryFolder } from './daemon.js';
import { PYTHON } from './python.js';

/** A new folder with these files, which can all be executed. */
export function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

/** Objects among the arguments are given as JSON. */
export function paddock(code, args, cwd = undefined) {
  const words = args.map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
  const { status, stdout, stderr } = spawnSync(resolve(PADDOCK), words, { cwd, encoding: 'utf8', timeout: 120_000, maxBuffer: 1 << 26 });
  assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
  assert.equal(status, code, stderr);
  return { stdout, stderr };
}

export const grade = (assignment, args, cwd = undefined) => JSON.parse(paddock(0, ['grade', assignment, '--json', ...args], cwd).stdout);
export const shell = (script) => ['--', 'sh', '-c', script];
export const python = (code) => ['--', PYTHON, '-c', code];

/** The Python programs of docs/programs.md. */
export const [BFS_EXAMPLE, WAITING_EXAMPLE] = [...readFileSync(new URL('../../docs/programs.md', import.meta.url), 'utf8').matchAll(/```python\n(.*?)```/gs)].map(([, code]) => code);
