// The ways to get the Python client. pip is kept from the network, so it builds with the system's setuptools.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cp, mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startClass } from '../support/classroom.js';
import { sharedDaemon } from '../support/matches.js';
import { PYTHON, runPython, temporaryFolder } from '../support/python.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const daemon = sharedDaemon();
const run = async (program, args, cwd) => (await promisify(execFile)(program, args, { cwd, env: { PATH: process.env.PATH, HOME: cwd } })).stdout;
const version = async () => (await daemon.get('/healthz')).body.version;
const wheelName = async () => `paddock-${await version()}-py3-none-any.whl`;
const sources = async (folder) => (await readdir(folder)).filter((name) => name !== '__pycache__').sort();

/** What pip needs of a checkout, with the C library where make leaves it. */
async function checkout(t) {
  const folder = await temporaryFolder(t);
  for (const name of ['pyproject.toml', 'web', 'mk']) await cp(join(ROOT, name), join(folder, name), { recursive: true });
  await mkdir(join(folder, 'build/lib'), { recursive: true });
  await writeFile(join(folder, 'build/lib/libpaddock.a'), '');
  return folder;
}

async function assertInstalls(t, source) {
  const home = await temporaryFolder(t);
  const python = join(home, 'venv/bin/python');
  await run(PYTHON, ['-m', 'venv', '--system-site-packages', '--without-pip', 'venv'], home);
  await run(python, ['-m', 'pip', 'install', '--no-index', '--no-build-isolation', '--no-compile', source], home);
  const program = `
import importlib.metadata, paddock
plan = paddock.Paddock("${daemon.url}").plan(world={"generator": "valet"}, vehicle="car")
print(importlib.metadata.version("paddock"), plan.status, plan.svg()[:4], paddock.__path__[0], sep="\\n", end="")`;
  const [installedVersion, status, picture, folder] = (await run(python, ['-c', program], home)).split('\n');
  assert.deepEqual([installedVersion, status, picture], [await version(), 'solved', '<svg']);
  assert.deepEqual(await sources(join(folder, '..')), ['paddock', `paddock-${installedVersion}.dist-info`]);
  assert.deepEqual(await sources(folder), await sources(join(ROOT, 'web/paddock')));
  assert.ok((await sources(folder)).includes('py.typed'));
}

test('pip installs from a checkout', async (t) => assertInstalls(t, await checkout(t)));

test('pip installs from a git URL', async (t) => {
  const folder = await checkout(t);
  for (const args of [['init'], ['add', '.'], ['-c', 'user.name=Test', '-c', 'user.email=test@localhost', 'commit', '-m', 'All']]) await run('git', args, folder);
  await assertInstalls(t, `git+file://${folder}`);
});

test("pip installs from a class's daemon, without a token", async (t) => {
  const { daemon: server } = await startClass();
  t.after(() => server.stop());
  await assertInstalls(t, `${server.url}/${await wheelName()}`);
});

test('another build gives the same wheel', async (t) => {
  const build = await temporaryFolder(t);
  const wheel = join(build, await wheelName());
  await run('sh', ['-c', 'umask 077 && TZ=Asia/Tokyo exec make "$@"', 'sh', '-C', ROOT, `PYTHON=${PYTHON}`, `BUILD=${build}`, wheel], build);
  const served = await fetch(`${daemon.url}/${await wheelName()}`);
  assert.ok((await readFile(wheel)).equals(Buffer.from(await served.arrayBuffer())));
});

test('the single file defines no name twice, and needs only portable modules of the standard library', async (t) => {
  const program = `
import ast, collections, sys
source = open("paddock.py", encoding="ascii").read()
nodes = ast.parse(source, feature_version=(3, 8)).body
names = [node.name for node in nodes if isinstance(node, (ast.ClassDef, ast.FunctionDef))]
targets = [target for node in nodes if isinstance(node, ast.Assign) for target in node.targets]
names += [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
print([name for name, count in collections.Counter(names).items() if count > 1])
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios"]))
client = {"__name__": "renamed"}
exec(source, client)
print(client["Paddock"]("${daemon.url}").world({"generator": "valet"}).svg()[:4])`;
  assert.equal((await runPython(t, daemon, ['-S', '-c', program])).stdout, '[]\n<svg\n');
});

test('the docs name the wheel that is served', async () => {
  for (const page of ['python.md', 'tutorial.md']) assert.ok((await readFile(join(ROOT, 'docs', page), 'utf8')).includes(`/${await wheelName()}`), page);
});
