// Turns a request for a plan or a check into a setup, with the answer beside the planner that is most like it.
import { cellPose, isGrid } from '../draw/geometry.js';
import { armOf } from './arm.js';
import { defaultSource, loadPlanners, serves } from './planners.js';
import { DEFAULT_LAYERS, fetchWorld } from './state.js';

/** @typedef {import('./setup.js').Json} Json */
/** @typedef {import('./setup.js').Setup} Setup */
/** @typedef {import('./setup.js').Source} Source */

/** @type {Record<string, string>} */
const PLANNER_OF_ALGORITHM = { bfs: 'bfs', dfs: 'dfs', dijkstra: 'dijkstra', astar: 'grid_astar' };

/**
 * @param {string} planner
 * @param {Json} options Those that change the order of A*'s expansions are kept.
 * @returns {Source}
 */
function withHeuristic(planner, { heuristic, heuristic_weight }) {
  const options = Object.entries({ heuristic, heuristic_weight }).filter(([, value]) => planner === 'grid_astar' && value !== undefined && value !== null);
  return { planner, ...(options.length > 0 && { options: Object.fromEntries(options) }) };
}

/**
 * Our planner for the same algorithm as an answer's search, or for the same kind of tree.
 * @param {Json} answer
 * @returns {Source | undefined}
 */
export function plannerLike({ search, tree }) {
  if (tree) return { planner: tree.parents ? 'rrt' : 'prm' };
  return Object.hasOwn(PLANNER_OF_ALGORITHM, search?.algorithm) ? withHeuristic(PLANNER_OF_ALGORITHM[search.algorithm], search) : undefined;
}

/**
 * What a request asks for beyond its start and its goal's position.
 * @param {Json} request
 * @returns {Partial<Setup>}
 */
export function requirementsOf({ vehicle, goal, moves, tolerance, waypoints, options }) {
  const anyHeading = Boolean(vehicle) && !armOf({ vehicle }) && goal?.length === 2;
  const all = { moves, tolerance, anyHeading, margin: options?.margin, arrive: options?.arrive, waypoints: Array.isArray(waypoints) && waypoints.every(Array.isArray) && waypoints };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

/**
 * @param {Json} check The body of a plan or check request, with a start and a goal in the map's own frame.
 * @param {string} [planner] It is shown if it serves the robot.
 * @returns {Promise<Setup>}
 */
export async function setupOfCheck(check, planner) {
  const { world, vehicle, start, goal, path, segments, cells, search, tree, path_frame } = check;
  const [map] = await Promise.all([start.cell || goal.cell ? fetchWorld(world) : undefined, loadPlanners()]);
  const poseOf = (/** @type {any} */ place) => {
    if (!place.cell) return armOf(check) || place.length > 2 ? place : [...place, 0];
    if (map && isGrid(map.world)) return cellPose(map.world, place.cell);
    throw new Error('In a world of polygons, give the start and the goal as [x, y].');
  };
  const robot = armOf(check) ? 'arm' : vehicle ? 'car' : 'cells';
  const wanted = serves({ planner }, robot) ? planner : check.planner;
  const ours = (wanted && withHeuristic(wanted, check.options ?? {})) ?? plannerLike(check) ?? defaultSource(robot);
  const own = path || segments || cells || search ? [{ path, segments, cells, search, tree, path_frame }] : [];
  const layers = planner || search || tree || !vehicle ? DEFAULT_LAYERS : ['trace', 'swept'];
  return { world, vehicle: vehicle ?? 'point', start: poseOf(start), goal: poseOf(goal), ...requirementsOf(check), sources: [ours, ...own], layers };
}
