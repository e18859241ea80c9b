// The sample problems whose answer is known.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedDaemon } from '../support/matches.js';
import { check, NEEDS_SHARED, plan, readLines, sharedPath } from '../support/plans.js';

const daemon = sharedDaemon();

for (const set of ['point', 'diff_drive', 'car_kerb', 'car_tight', 'trailer', 'firetruck']) {
  test(`${set}: what can be solved is, and what is walled off has no path`, NEEDS_SHARED, async () => {
    for (const [line, { known, request }] of readLines(sharedPath(`problems/${set}.jsonl`)).entries()) {
      if (known.solvable === null) continue;
      const { status, reason, segments } = await plan(daemon, { ...request, options: { step: 10 } });
      assert.equal(status, known.solvable ? 'solved' : 'no_path', `line ${line + 1}: ${reason}`);
      if (segments && line % 4 === 0) assert.equal((await check(daemon, { ...request, segments })).fault, null);
    }
  });
}
