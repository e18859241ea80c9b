// The setup (all that a workbench link stores), the request that each pane makes from it, and the result.
import { isGrid } from '../draw/geometry.js';
import { Trajectory } from '../draw/trajectory.js';
import { armOf, ArmTrajectory } from './arm.js';
import { isGridPlanner, optionOf } from './planners.js';
import { searchOf } from './search.js';

/** @typedef {import('../draw/geometry.js').Pose} Pose */
/** @typedef {Pose | {cell: number[]}} PoseOrCell */
/** @typedef {Record<string, any>} Json */
/** @typedef {Trajectory | ArmTrajectory} Motion */

/**
 * What one pane shows: a planner's path or, without `planner`, the user's own path.
 * @typedef {object} Source
 * @property {string} [planner]
 * @property {Json} [options]
 * @property {PoseOrCell[]} [path]
 * @property {Json[]} [segments]
 * @property {number[][]} [cells]
 * @property {Json} [search] The order in which the user's program expanded cells.
 * @property {Json} [tree] Its tree or roadmap.
 * @property {Json} [path_frame]
 * @property {string} [reading] How its file was read, in words.
 */

/**
 * @typedef {object} Setup
 * @property {string | Json | null} world The `world` field of a request. Null until the first world has loaded.
 * @property {string | Json} [base] The world that `world` was painted on or copied from. It has the name and the problems.
 * @property {string} [name] The world's name, for a link that is opened on a daemon that does not have the base.
 * @property {number} [problem] The index of the world's problem that was last picked.
 * @property {string | Json} vehicle
 * @property {Pose} start For an arm, its joints' angles.
 * @property {Pose} goal
 * @property {Json} [moves] The rule for moves between cells.
 * @property {string} [example] The name of the example that it began as.
 * @property {Json} [tolerance] The goal's tolerance, in place of the default.
 * @property {boolean} [anyHeading] The goal's heading is left out of requests.
 * @property {string} [arrive] The option of that name, for both panes.
 * @property {number | string} [margin] The same. A text is one that the user mistyped, and the daemon explains it.
 * @property {Pose[]} [waypoints] Each is `[x, y]` or a pose.
 * @property {Source[]} sources One or two. The first is a planner.
 * @property {string[]} layers
 */

/** @typedef {{method: "plan" | "check", route: string, body: Json}} Query */

/** What a setup asks of every planner, beyond a start and a goal. These are the values for asking nothing. */
export const NO_REQUIREMENTS = { tolerance: undefined, anyHeading: undefined, arrive: undefined, margin: undefined, waypoints: undefined };

/** A world with more cells or vertices than these is stored when it is shared, and referred to by its id. */
const MAX_INLINE_CELLS = 10000;
const MAX_INLINE_VERTICES = 1000;

/** @param {import('../draw/geometry.js').World} world */
export function isSmall(world) {
  if (isGrid(world)) return world.rows.length * world.rows[0].length <= MAX_INLINE_CELLS;
  return (world.polygons ?? []).flat().length <= MAX_INLINE_VERTICES;
}

/** @param {Setup} setup True if it holds the world's cells or polygons, and not an id or a generator. */
export function isInlineWorld({ world }) {
  return typeof world === 'object' && !world?.generator;
}

/**
 * The generator's parameters if the setup's world was generated, even if it was painted afterwards.
 * @param {Pick<Setup, "world" | "base">} setup
 */
export function generatorParamsOf({ world, base }) {
  const original = base ?? world;
  return original && typeof original === 'object' && original.generator ? original : undefined;
}

/**
 * Whether a pane uses the vehicle. A grid planner does not, and neither do the user's cells, or their path beside one.
 * @param {Setup} setup
 * @param {number} pane
 */
export function hasVehicle({ sources }, pane) {
  return !isOwnWay(sources[pane]) && !isGridPlanner(sources[pane].planner ? sources[pane] : sources[0]);
}

/** @param {Source} source True if it is the user's way from cell to cell. A search that found no way has no cells. */
export function isOwnWay({ cells, search }) {
  return Boolean(cells ?? search);
}

/** @param {Setup} setup */
export function hasGridPlanner({ sources }) {
  return sources.some((source) => isGridPlanner(source) || isOwnWay(source));
}

/**
 * A pane's own options, with those that both panes share. A planner without `arrive` ends as it always does.
 * @param {Setup} setup
 * @param {number} pane
 */
export function optionsOf(setup, pane) {
  const [{ margin, arrive }, source] = [setup, setup.sources[pane]];
  const shared = { ...(margin && hasVehicle(setup, pane) && { margin }), ...(arrive && optionOf(source, 'arrive') && { arrive }) };
  return Object.keys(shared).length > 0 ? { ...source.options, ...shared } : source.options;
}

/**
 * @param {Setup} setup
 * @param {number} pane
 * @returns {Query}
 */
export function queryOf(setup, pane) {
  const { world, vehicle, start, goal, tolerance, moves, anyHeading, waypoints } = setup;
  const { planner, path, segments, cells, search, tree, path_frame } = setup.sources[pane];
  const options = optionsOf(setup, pane);
  const towing = (typeof vehicle === 'string' ? vehicle : (vehicle.preset ?? vehicle.type)) === 'trailer' && hasVehicle(setup, pane);
  const trim = (/** @type {Pose} */ pose) => (armOf(setup) ? pose : pose.slice(0, towing ? 4 : 3));
  const robot = hasVehicle(setup, pane) ? { vehicle, ...(tolerance && { tolerance }) } : moves && { moves };
  const problem = { world, ...robot, start: trim(start), ...(waypoints && { waypoints }), goal: anyHeading ? goal.slice(0, 2) : trim(goal) };
  if (planner) return { method: 'plan', route: '/v1/plans', body: { ...problem, planner, options } };
  const check = (/** @type {Json} */ answer) => /** @type {Query} */ ({ method: 'check', route: '/v1/checks', body: { ...problem, ...answer, ...(tree && { tree }), ...(options && { options }) } });
  // A world of polygons must be cut into the same cells as for the planner beside it.
  const cell_size = isGridPlanner(setup.sources[0]) && setup.sources[0].options?.cell_size;
  if (isOwnWay(setup.sources[pane])) return check({ path, cells, search, path_frame, ...(cell_size && { options: { cell_size } }) });
  if (armOf(setup)) return check({ path, ...(path_frame && { path_frame }) });
  // The start and goal are in the map's frame. Even an empty `path_frame` tells the daemon that only the path's frame is in doubt.
  return check({ path, segments, path_frame: path_frame ?? {} });
}

/**
 * @typedef {object} Result
 * @property {Query} query
 * @property {Json} [answer] A Plan or a Verdict of openapi.yaml.
 * @property {Error & {pointer?: string}} [error]
 * @property {import('./search.js').Search} search
 * @property {Motion} [trajectory]
 * @property {Motion} [rawTrajectory] Before smoothing.
 */

/**
 * @param {Query} query
 * @param {{answer?: any, error?: Error}} outcome
 * @returns {Result}
 */
export function resultOf(query, { answer, error }) {
  const { trace = {}, path = trace.path } = answer ?? {};
  const vehicle = query.body.vehicle && answer?.vehicle;
  const arm = armOf(query.body);
  const motionOf = (/** @type {Pose[]} */ poses) => (arm ? new ArmTrajectory(poses, arm) : new Trajectory(poses, vehicle));
  const [trajectory, rawTrajectory] = [path ?? (arm && answer && query.body.path), trace.raw_path].map((poses) => (poses?.length > 0 ? motionOf(poses) : undefined));
  return { query, answer, error, search: searchOf(trace.events ?? []), trajectory, rawTrajectory };
}
