// Shows a practice problem that is a match: played by the built-in agent in the viewer, or as a world in the workbench.
import { goTo } from '../lib/actions.js';
import { ApiError, longTimeout, request } from '../lib/api.js';
import { openMatch } from '../lib/matches.js';
import { suggestEndpoints } from '../workbench/endpoints.js';
import { workbenchLink } from './path_picture.js';

/**
 * @param {Record<string, any>} problem If its rules have no start and goal, two distant places are taken.
 * @param {string} [planner]
 */
export function linkToWorld({ world, rules: { start, goal } }, planner) {
  return workbenchLink({ world, ...(start && goal ? { start: { cell: start }, goal: { cell: goal } } : suggestEndpoints(world, 0)) }, planner);
}

/**
 * Someone who may not start a match with a built-in agent gets the problem's world in the workbench.
 * @param {Record<string, any>} problem A request for a match, in which the student's seat is remote.
 * @param {string} [agent] The one that takes that seat.
 * @param {number} [speed]
 */
export async function watchProblem(problem, agent = 'classic', speed = undefined) {
  const agents = Object.fromEntries(Object.entries(problem.agents).map(([seat, choice]) => [seat, choice.agent === 'remote' ? { agent } : choice]));
  try {
    openMatch(await request('POST', '/v1/matches', { ...problem, agents, speed }, longTimeout()));
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 403)) throw error;
    goTo(await linkToWorld(problem));
  }
}
