// Runs an exported autograder as Gradescope does: as root, with Docker's capabilities, in a root of its own. That
// root has a shell, the basic tools and Python, and only the libraries that these need.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from './daemon.js';
import { folderWith } from './grade.js';

const PYTHON = '/usr/bin/python3';
const TOOLS = ['sh', 'cat', 'chmod', 'dirname', 'env', 'find', 'grep', 'id', 'mkdir', 'prlimit', 'python3', 'rm', 'sed', 'sleep', 'tar', 'test'];
const CAPABILITIES = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'KILL', 'SETGID', 'SETUID'];

const output = (...words) => execFileSync(words[0], words.slice(1), { encoding: 'utf8' });

function systemFiles() {
  const tools = output('sh', '-c', 'for name; do ls /usr/bin/$name || ls /bin/$name; done', 'sh', ...TOOLS).trim().split('\n');
  const libraries = new Set(output('ldd', ...tools).match(/\/\S+(?= \(0x)/g));
  const modules = output(PYTHON, '-c', 'import os; print(os.path.dirname(os.__file__))').trim();
  return [...tools, '/bin/sh', ...libraries, modules];
}

export class Autograder {
  // /tmp is often mounted without devices.
  root = temporaryFolder('/var/tmp');
  #words;

  /** Python's reader of zips is independent of our writer. Like Gradescope's, it may not keep permissions. */
  constructor(zip) {
    output(PYTHON, '-m', 'zipfile', '-e', zip, this.path('source'));
    cpSync(this.path('source/run_autograder'), this.path('run_autograder'));
    for (const name of ['run_autograder', 'source/paddock', 'source/lib/ld.so']) chmodSync(this.path(name), 0o755);
    chmodSync(this.root, 0o755);
    for (const name of ['../tmp', '../var/tmp', '../dev/shm']) {
      mkdirSync(this.path(name), { recursive: true });
      chmodSync(this.path(name), 0o1777);
    }
  }

  // run_autograder changes permissions, so all that it can reach is a copy or read-only, devices too.
  #prepare() {
    const files = systemFiles();
    const devices = Object.entries({ null: '3', urandom: '9' }).flatMap(([name, minor]) => {
      output('mknod', '-m', '666', join(this.root, name), 'c', '1', minor);
      return ['--dev-bind', join(this.root, name), `/dev/${name}`];
    });
    // bubblewrap would make these folders for root alone.
    for (const file of files) mkdirSync(join(this.root, dirname(file)), { recursive: true });
    return ['--bind', this.root, '/', '--proc', '/proc', ...devices, '--unshare-pid', '--unshare-net', '--die-with-parent',
      ...files.flatMap((file) => ['--ro-bind', realpathSync(file), file]), '--setenv', 'PATH', '/usr/local/bin:/usr/bin:/bin',
      '--cap-drop', 'ALL', ...CAPABILITIES.flatMap((name) => ['--cap-add', `CAP_${name}`])];
  }

  /** From /autograder. */
  path = (name) => join(this.root, 'autograder', name);
  json = (name) => JSON.parse(readFileSync(this.path(name), 'utf8'));
  write = (name, value) => writeFileSync(this.path(name), JSON.stringify(value));

  /** `files` is a folder, or what folderWith takes. Returns results.json, with each test under its first word too. */
  grade(files, { users = [{ id: 7 }], command = ['/autograder/run_autograder'] } = {}) {
    for (const name of ['submission', 'results']) rmSync(this.path(name), { recursive: true, force: true });
    cpSync(typeof files === 'string' ? files : folderWith(files), this.path('submission'), { recursive: true, verbatimSymlinks: true });
    mkdirSync(this.path('results'));
    this.write('submission_metadata.json', { id: Date.now(), users });
    const { status, stderr } = spawnSync('bwrap', [...(this.#words ??= this.#prepare()), ...command], { encoding: 'utf8', timeout: 240_000 });
    assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
    assert.equal(status, 0, stderr);
    const results = this.json('results/results.json');
    assertFitsSpecification(results);
    return { ...results, ...Object.fromEntries((results.tests ?? []).map((test) => [test.name.split(/[: ]/)[0], test])) };
  }
}

const oneOf = (...choices) => (value) => choices.includes(value);
const isText = (value) => typeof value === 'string';
const VISIBILITY = oneOf('hidden', 'after_due_date', 'after_published', 'visible');
const COMMON = { score: Number.isFinite, output: isText, output_format: oneOf('text', 'html'), visibility: VISIBILITY, extra_data: (value) => value.constructor === Object };
const RESULTS = { ...COMMON, execution_time: Number.isFinite, stdout_visibility: VISIBILITY, tests: Array.isArray };
const TEST = { ...COMMON, name: isText, max_score: Number.isFinite, status: oneOf('passed', 'failed') };

/** The members and values that "Autograder Specifications" in Gradescope's documentation allows. */
function assertFitsSpecification(results) {
  assert.ok('score' in results);
  for (const [object, rules] of [[results, RESULTS], ...(results.tests ?? []).map((test) => [test, TEST])])
    for (const [name, value] of Object.entries(object)) assert.ok(rules[name]?.(value), `${name}: ${value}`);
}
