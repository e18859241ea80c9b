// Wildfire's balanced preset. `make bench ONLY=experts` measures the balance itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grade, python, WAITING_EXAMPLE } from '../support/grade.js';
import { create, play, sharedDaemon } from '../support/matches.js';
import { ask } from '../support/plans.js';

const daemon = sharedDaemon();
const EXPERTS = { wumpus: { agent: 'expert' }, truck: { agent: 'expert' } };

test('the preset only sets defaults, and the default rules do not name one', async () => {
  const rulesOf = async (rules) => (await create(daemon, { rules, paused: true })).rules;
  const [usual, classic, balanced] = [await rulesOf({}), await rulesOf({ preset: 'classic' }), await rulesOf({ preset: 'balanced', douse_time: 2 })];
  assert.deepEqual(classic, usual);
  assert.deepEqual([usual.preset, usual.douse_time, usual.wumpus_action_time], [undefined, 5, 2.6]);
  assert.deepEqual([balanced.preset, balanced.douse_time, balanced.wumpus_action_time], ['balanced', 2, 3]);
  assert.equal((await ask(daemon, '/v1/matches', { game: 'wildfire', rules: { preset: 'fair' } }, 422)).pointer, '/rules/preset');
});

test('each expert wins some matches, and their replay plays again', async () => {
  const matches = await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => play(daemon, { seed, rules: { preset: 'balanced' }, agents: EXPERTS })));
  for (const seat of ['wumpus', 'truck']) assert.ok(matches.some(({ winner }) => winner === seat), seat);
  const { text } = await daemon.get(`${matches[0].path}/replay`);
  assert.equal((await ask(daemon, '/v1/replays', text, 201)).digest, matches[0].digest);
});

test('an assignment under the preset is measured against the experts', () => {
  const referenceOf = (agents) =>
    grade({ kind: 'wildfire', rules: { preset: 'balanced', duration: 150 }, problems: 1, ...agents }, python(WAITING_EXAMPLE)).problems[0].reference_points;
  const usual = referenceOf({});
  assert.equal(usual, referenceOf({ opponent: 'expert', reference: 'expert' }));
  assert.notEqual(usual, referenceOf({ opponent: 'classic', reference: 'classic' }));
});
