import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assign, startClass } from '../support/classroom.js';
import { sharedDaemon } from '../support/matches.js';
import { runPython } from '../support/python.js';

const daemon = sharedDaemon();
const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

test('the Python client passes its own tests', async (t) => {
  const { stderr } = await runPython(t, daemon, ['-m', 'unittest', 'discover', '-s', pathOf('../client')]);
  assert.match(stderr, /Ran [1-9]\d* tests[^]*OK/);
});

function blocksOf(name, language) {
  const page = readFileSync(pathOf(`../../docs/${name}`), 'utf8').replaceAll('http://localhost:8080', daemon.url);
  return [...page.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(([, text]) => text).join('');
}

test('the tutorial prints what it says it does', async (t) => {
  assert.equal((await runPython(t, daemon, ['-c', blocksOf('tutorial.md', 'python')])).stdout, blocksOf('tutorial.md', 'text'));
});

test('the examples of python.md run', async (t) => {
  const { stdout } = await runPython(t, daemon, ['-c', blocksOf('python.md', 'python')], { MPLBACKEND: 'agg' });
  assert.equal(stdout, "True ['x', 'y', 'heading']\nTrue\n");
});

test('a student hands in an array and a file, and sees the attempt', async (t) => {
  const { daemon: server, instructor, people: [ada] } = await startClass();
  t.after(() => server.stop());
  const { id } = await assign(instructor);
  const program = `
import numpy, os, paddock
client = paddock.Paddock(os.environ["PADDOCK_URL"])
problem = client.request("GET", "/v1/assignments/${id}/problems/practice-1").problem
poses = numpy.array(client.plan(**problem).path)
numpy.save("degrees.npy", poses * [1, 1, 180 / numpy.pi])
for request in ({"path": poses}, {"path": "degrees.npy", "frame": {"angles": "degrees"}}, {"path": poses[:3]}):
    attempt = client.hand_in("${id}", "practice-1", **request)
    print(attempt.valid, ">fault<" in attempt.svg())`;
  const { stdout } = await runPython(t, server, ['-c', program], { PADDOCK_TOKEN: ada.token });
  assert.equal(stdout, 'True False\nTrue False\nFalse True\n');
});
