// Starts the real program, named by $PADDOCK, and talks to it as a client does.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { assertAnswerFits } from './contract.js';
import { openEvents } from './events.js';

export const PADDOCK = process.env.PADDOCK ?? fileURLToPath(new URL('../../build/paddock', import.meta.url));

// Only a hang takes this long, even under a sanitizer on a busy machine.
const PATIENCE_MS = 60_000;
const SANITIZER_REPORT = /Sanitizer|runtime error/;

/** A folder that goes when the tests end. */
export function temporaryFolder(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'paddock-'));
  folders.push(folder);
  return folder;
}
const folders = [];
process.once('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** Waits for an asynchronous condition to hold. */
export async function eventually(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    assert.ok(Date.now() < deadline, `never held: ${condition}`);
    await sleep(10);
  }
}

async function send(url, method, path, body, { headers, signal } = {}) {
  const isRaw = body === undefined || typeof body === 'string' || ArrayBuffer.isView(body) || body instanceof FormData;
  const response = await fetch(url + path, { method, headers, signal, body: isRaw ? body : JSON.stringify(body) });
  const text = await response.text();
  const isJson = text && response.headers.get('content-type')?.includes('json');
  const answer = { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text };
  assertAnswerFits(method, path, answer);
  return answer;
}

function parseMetrics(text) {
  return Object.fromEntries([...text.matchAll(/^(\w\S*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));
}

function client(url) {
  const request = (...parts) => send(url, ...parts);
  return {
    request,
    get: (path, options) => request('GET', path, undefined, options),
    delete: (path, options) => request('DELETE', path, undefined, options),
    post: (...parts) => request('POST', ...parts),
    patch: (...parts) => request('PATCH', ...parts),
    events: (path, { headers } = {}) => openEvents(url + path, headers),
    /** By name, labels included: 'paddock_pool_running_jobs{lane="match"}'. */
    metrics: async () => parseMetrics((await request('GET', '/metrics')).text),
  };
}

const running = new Set();

/** Node skips a test's other hooks when one fails. The daemons that those would stop must not keep it from ending. */
function stopWaitingForDaemons() {
  for (const child of running) for (const handle of [child, child.stdout, child.stderr]) handle.unref();
}

/** Every daemon must be stopped: stop() is where a crash, a leak or a sanitizer's report fails the test. */
export async function startDaemon({ args = [], port = 0, data = temporaryFolder() } = {}) {
  const child = spawn(PADDOCK, ['serve', '--port', String(port), '--data', data, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  running.add(child);
  const closed = once(child, 'close').finally(() => {
    running.delete(child);
    process.off('exit', kill);
  });

  const [firstLine] = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
  const url = /^listening on (http:\/\/\S+:\d+)$/.exec(firstLine)?.[1];
  if (!url) kill();
  assert.ok(url, `the daemon did not start: ${firstLine}\n${log}`);

  async function stop(signal = 'SIGTERM') {
    if (!child.killed) child.kill(signal);
    const watchdog = setTimeout(kill, PATIENCE_MS);
    const [code, fatalSignal] = await closed;
    clearTimeout(watchdog);
    if (code !== 0 || SANITIZER_REPORT.test(log)) stopWaitingForDaemons();
    assert.equal(code, 0, `the daemon ended with ${fatalSignal ?? code}:\n${log}`);
    assert.doesNotMatch(log, SANITIZER_REPORT);
  }

  /** In place of stop(): ends it as a crash would. */
  async function crash() {
    kill();
    assert.equal((await closed)[1], 'SIGKILL', `the daemon had ended already:\n${log}`);
    assert.doesNotMatch(log, SANITIZER_REPORT);
  }
  return { url, port: Number(new URL(url).port), pid: child.pid, data, stop, crash, log: () => log, ...client(url) };
}
