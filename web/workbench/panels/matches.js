// The buttons that start a match on the workbench's problem, one for each game that can do so.
import { GAMES } from '../../games/games.js';
import { goTo } from '../../lib/actions.js';
import { pagePath, request } from '../../lib/api.js';
import { byId } from '../../lib/dom.js';
import { armOf } from '../arm.js';
import { defaultSource } from '../planners.js';
import { isInlineWorld, optionsOf } from '../setup.js';
import { actionButton, storeWorld } from './share.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */

/** @param {WorkbenchState} state */
export function setUpMatches(state) {
  for (const [name, { fromProblem }] of Object.entries(GAMES)) {
    if (!fromProblem) continue;
    const button = actionButton(fromProblem.label, 'play', () => startMatch(state, name, fromProblem));
    button.disabled = true;
    byId('matches').append(button);
    state.addEventListener('change', () => (button.disabled = !state.loaded || Boolean(armOf(state.setup)) || !fromProblem.fields(state.setup, state.loaded.world)));
  }
}

/**
 * @param {WorkbenchState} state
 * @param {string} game
 * @param {import('../../games/games.js').FromProblem} fromProblem
 */
async function startMatch(state, game, { fields, startWithPlan }) {
  const plan = startWithPlan && (await solvedPlan(state));
  const { setup, loaded } = state;
  if (!loaded) return;
  const world = isInlineWorld(setup) ? await storeWorld(loaded) : setup.world;
  // A match's goal has a heading, so it gets the one that the plan ends with.
  const goal = setup.anyHeading && plan?.vehicle ? [...setup.goal.slice(0, 2), ...plan.path.at(-1).slice(2)] : setup.goal;
  const body = { game, speed: GAMES[game].speed, world, ...fields({ ...setup, goal }, loaded.world) };
  if (!startWithPlan || !plan) return goTo(pagePath('match', (await request('POST', '/v1/matches', body)).id));
  const [{ planner }, options = {}] = [setup.sources[0], optionsOf(setup, 0)];
  // The size of the trace does not change the plan.
  const hasOwnOptions = Object.keys(options).some((name) => name !== 'preset' && name !== 'max_trace');
  const isDefault = Boolean(plan.vehicle) && !hasOwnOptions && !setup.waypoints && !setup.anyHeading && planner === defaultSource(plan.vehicle.type).planner;
  const { id, tick } = await startWithPlan(body, plan, { isDefault, preset: options.preset });
  goTo(pagePath('match', id, tick));
}

/**
 * Waits for the first pane's plan. Throws if there is no path, because the match would then end at once.
 * @param {WorkbenchState} state
 */
async function solvedPlan(state) {
  while (state.isBusy(0)) await new Promise((resolve) => state.addEventListener('change', resolve, { once: true }));
  const plan = state.results[0]?.answer;
  if (plan?.status !== 'solved') throw new Error('The planner has found no path, so there is nothing to drive.');
  return plan;
}
