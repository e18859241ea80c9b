// Includes point one way: each folder includes only those above it in the table of docs/architecture.md.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const order = read('docs/architecture.md').match(/^\| `.*?(?= \|)/gm).flatMap((cell) => cell.match(/(engine|server)\/\w+/g) ?? []);
const rankOf = (path) => order.findIndex((folder) => path.startsWith(`${folder}/`));
const includesOf = (path) => [...read(path).matchAll(/^#include "(.*)"/gm)].map(([, included]) => included);
const handlesRequests = (path) => includesOf(path).some((included) => included.startsWith('server/api/') || handlesRequests(included));

test('no file includes a folder below its own', () => {
  for (const top of ['engine', 'server']) {
    const files = readdirSync(new URL(`../../${top}`, import.meta.url), { recursive: true }).filter((name) => /\/.*\.[ch]$/.test(name));
    assert.ok(files.length > 50);
    for (const path of files.map((name) => `${top}/${name}`)) {
      assert.ok(rankOf(path) >= 0, `docs/architecture.md does not list the folder of ${path}`);
      const isHandler = rankOf(path) >= rankOf('server/worlds/') && handlesRequests(path);
      const lowest = Math.max(rankOf(path), isHandler ? rankOf('server/api/') : 0);
      assert.deepEqual(includesOf(path).filter((included) => rankOf(included) > lowest), [], path);
    }
  }
});
