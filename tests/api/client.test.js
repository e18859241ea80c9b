import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { sharedDaemon } from '../support/matches.js';
import { runPython } from '../support/python.js';

const daemon = sharedDaemon();
const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

test('the Python client passes its own tests', async (t) => {
  const { stderr } = await runPython(t, daemon, ['-m', 'unittest', 'discover', '-s', pathOf('../client')]);
  assert.match(stderr, /Ran [1-9]\d* tests[^]*OK/);
});

test('the tutorial prints what it says it does', async (t) => {
  const page = readFileSync(pathOf('../../docs/tutorial.md'), 'utf8').replaceAll('http://localhost:8080', daemon.url);
  const blocks = (language) => [...page.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(([, text]) => text).join('');
  assert.equal((await runPython(t, daemon, ['-c', blocks('python')])).stdout, blocks('text'));
});
