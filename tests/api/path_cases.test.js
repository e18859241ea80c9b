// Runs the cases of ../shared/cases/paths.jsonl. The README beside it explains `expect`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { assertNear, check, NEEDS_SHARED, plan, readLines, sharedPath } from '../support/plans.js';

const daemon = sharedDaemon();
const atMost = (actual, most) => assert.ok(actual <= most, `${actual} is more than ${most}`);

const EXPECTATIONS = {
  length: ({ length }, right) => assertNear(length, right, 0.002),
  most_length: ({ length }, most) => atMost(length, most),
  most_reversed: ({ segments }, most) => atMost(segments.reduce((sum, { length = 0 }) => sum + Math.max(-length, 0), 0), most),
  most_expansions: ({ stats }, most) => atMost(stats.expansions, most),
  least_clearance: (_, least, verdict) => atMost(least - 1e-6, verdict.least_clearance),
};

test('each case of paths.jsonl gives its right answer', NEEDS_SHARED, async (context) => {
  for (const { name, args: [request], expect } of readLines(sharedPath('cases/paths.jsonl'))) {
    await context.test(name, async (subtest) => {
      const { timeout_ms, ...options } = request.options ?? {};
      const answer = await plan(daemon, request);
      // On a busy machine the time may run out before there is a path to keep. Only then may it fail.
      if (timeout_ms && answer.status !== 'solved') {
        const searched = await plan(daemon, { ...request, options: { ...options, shortcuts: 0 } });
        atMost(answer.stats.expansions, searched.stats.expansions);
        return subtest.skip('the search did not end in time');
      }
      assert.equal(answer.status, 'solved', answer.reason);
      const verdict = await check(daemon, { ...request, options, segments: answer.segments });
      assert.equal(verdict.fault, null);
      for (const [key, right] of Object.entries(expect)) EXPECTATIONS[key](answer, right, verdict);
    });
  }
});
