// Each entry of the catalogue: its starter runs and scores little, and its handout and the docs agree with its settings.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { grade, python } from '../support/grade.js';

const ROOT = new URL('../../', import.meta.url);
const FOLDERS = readdirSync(new URL('catalogue/', ROOT)).filter((name) => /^\d\d-/.test(name));
assert.ok(FOLDERS.length >= 10);

for (const folder of FOLDERS) {
  const read = (name) => readFileSync(new URL(`catalogue/${folder}/${name}`, ROOT), 'utf8');
  const { summary, ...settings } = JSON.parse(read('assignment.json'));
  const name = folder.slice(3);

  test(`the starter of ${name} answers, and scores at most 10`, () => {
    const [run] = grade({ ...settings, problems: 1 }, python(read('starter.py'))).problems;
    assert.deepEqual([run.status, run.log], ['answered', ''], run.detail);
    assert.ok(run.score <= 10, `${run.score}`);
  });

  test(`the handout of ${name} and the docs give its settings`, () => {
    const handout = read('handout.md').replace(/\s+/g, ' ');
    assert.match(handout, new RegExp(` ${settings.problems} (problems|matches) that you have not seen, with ${settings.cpu_seconds} s of CPU time and ${settings.memory_mb} MB`));
    assert.equal(Number(handout.match(/It makes (\d+)% of the grade/)?.[1] ?? 0), settings.report_weight ?? 0);
    assert.ok(handout.includes(`paddock grade ${name} `));
    assert.ok(readFileSync(new URL('docs/catalogue.md', ROOT), 'utf8').replaceAll('\\*', '*').includes(`${folder}/handout.md) | ${settings.title} | ${summary} |`));
  });
}
