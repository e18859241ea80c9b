// Runs Python in a fresh folder that holds the client and the starter agents, as downloaded from the daemon.
import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';

// The system's packages, NumPy among them, are for the system's Python.
export const PYTHON = process.env.PYTHON ?? (existsSync('/usr/bin/python3') ? '/usr/bin/python3' : 'python3');

export async function temporaryFolder(test) {
  const folder = await mkdtemp(join(tmpdir(), 'paddock-'));
  test.after(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function runPython(test, daemon, args, variables = {}) {
  const cwd = await temporaryFolder(test);
  for (const path of ['/paddock.py', '/agents/truck.py', '/agents/wumpus.py', '/agents/robot.py']) await writeFile(join(cwd, basename(path)), (await daemon.get(path)).text);
  const env = { ...process.env, PADDOCK_URL: daemon.url, PYTHONPATH: cwd, PYTHONDONTWRITEBYTECODE: '1', no_proxy: '*', ...variables };
  return promisify(execFile)(PYTHON, args, { cwd, env });
}

/** The rows of a query, as arrays. The daemon may be running. */
export const readSql = (folder, sql) => JSON.parse(execFileSync(PYTHON, ['-c', 'import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()))', join(folder, 'paddock.db'), sql]));

/** Changes the database of a daemon that is not running. */
export const runSql = (folder, sql) => execFileSync(PYTHON, ['-c', 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])', join(folder, 'paddock.db'), sql]);
