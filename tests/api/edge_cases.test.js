// Small problems of the kinds that planners get wrong.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { ask, assertNear, check, readLines } from '../support/plans.js';

const daemon = sharedDaemon();

for (const { name, route, request, expect } of readLines(new URL('../data/edge_cases.jsonl', import.meta.url))) {
  test(name, async () => {
    for (let time = 0; time < 2; time++) {
      const answer = await ask(daemon, route, request);
      const { status, fault, length, max_length, ...unknown } = expect;
      assert.deepEqual(unknown, {});
      assert.equal(answer.status, status);
      assert.equal(answer.fault?.kind, fault);
      if (length !== undefined) assertNear(answer.length, length);
      if (max_length) assert.ok(answer.length <= max_length, `${answer.length} m`);
      if (status === 'solved') assert.equal((await check(daemon, { ...request, segments: answer.segments })).fault, null);
    }
  });
}
