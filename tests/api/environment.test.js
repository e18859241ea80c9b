import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PADDOCK, startDaemon } from '../support/daemon.js';

async function startWith(t, variables, args) {
  Object.assign(process.env, variables);
  const starting = startDaemon({ args });
  for (const name of Object.keys(variables)) delete process.env[name];
  const daemon = await starting;
  t.after(() => daemon.stop());
  return { workers: (await daemon.metrics()).paddock_pool_workers, keepsData: readdirSync(daemon.data).length > 0 };
}

test('numbers and switches come from the environment, where an empty variable is none', async (t) => {
  const variables = { PADDOCK_WORKERS: '5', PADDOCK_NO_DATA: 'True', PADDOCK_HOST: '' };
  assert.deepEqual(await startWith(t, variables), { workers: 5, keepsData: false });
});

test('a flag wins, even over a variable that is wrong', async (t) => {
  const variables = { PADDOCK_WORKERS: '5', PADDOCK_PORT: 'many', PADDOCK_NO_DATA: '0' };
  assert.deepEqual(await startWith(t, variables, ['--workers=3']), { workers: 3, keepsData: true });
});

for (const [name, value] of [['PADDOCK_QUEUE', '0'], ['PADDOCK_NO_DATA', 'maybe']]) {
  test(`${name}=${value} is refused by name`, () => {
    const options = { env: { ...process.env, [name]: value }, encoding: 'utf8', timeout: 60_000 };
    const { status, stderr } = spawnSync(PADDOCK, ['serve', '--port', '0'], options);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`${name} must be .*, not '${value}'`));
  });
}
