import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { PADDOCK, startDaemon } from '../support/daemon.js';

const paddock = (...args) => spawnSync(PADDOCK, args, { encoding: 'utf8', timeout: 60_000 });

function assertEnds({ status, stdout, stderr }, code, message) {
  assert.equal(status, code, stderr);
  assert.match(code === 0 ? stdout : stderr, message);
  assert.equal(code === 0 ? stderr : stdout, '');
  assert.doesNotMatch(stderr, /Sanitizer/);
}

for (const [args, code, message] of [
  [['--version'], 0, /^paddock \d+\.\d+\.\d+\n$/],
  [['--help'], 0, /serve/],
  [['serve', '--help'], 0, /--host HOST.*--port N.*--workers N/s],
  [[], 2, /Usage/],
  [['sever'], 2, /unknown command 'sever'/],
  [['serve', '--prot', '0'], 2, /unknown option '--prot'/],
  [['serve', '--port'], 2, /--port needs a value/],
  [['serve', '--port=65536'], 2, /--port .* from 0 to 65535, not '65536'/],
  [['serve', '--port', '0x'], 2, /not '0x'/],
  [['serve', '--port', '0', '--workers', '0'], 2, /--workers .* from 1 to/],
]) {
  test(`paddock ${args.join(' ')} ends with ${code}`, () => assertEnds(paddock(...args), code, message));
}

test('a port in use is named, and is free again as soon as its daemon stops', async () => {
  const first = await startDaemon();
  await first.get('/healthz');
  const refused = paddock('serve', '--port', String(first.port));
  await first.stop();
  assertEnds(refused, 1, new RegExp(`127.0.0.1 port ${first.port}: Address already in use`));

  const second = await startDaemon({ port: first.port });
  await second.stop();
  assert.equal(second.url, first.url);
});

test('--workers sets the number of workers', async (t) => {
  const daemon = await startDaemon({ args: ['--workers=3'] });
  t.after(() => daemon.stop());
  assert.equal((await daemon.metrics()).paddock_pool_workers, 3);
});
