// What the student has set up, which is all that a link holds, and the requests that follow from it.
import { isGrid } from '../draw/geometry.js';

/** @typedef {import('../draw/geometry.js').Pose} Pose */
/** @typedef {Pose | {cell: number[]}} Place */
/** @typedef {Record<string, any>} Json */

/**
 * What one pane shows: a planner's path, or without `planner` the student's own.
 * @typedef {object} Source
 * @property {string} [planner]
 * @property {Json} [options]
 * @property {Place[]} [path]
 * @property {Json[]} [segments]
 * @property {Json} [path_frame]
 */

/**
 * @typedef {object} Setup
 * @property {string | Json | null} world As a request gives it. Null until the first has arrived.
 * @property {string | Json} [base] The world that `world` was painted on or copied from. It has the name and the problems.
 * @property {string} [name] The world's, in a link that may be opened where its base is not stored.
 * @property {number} [problem] The index of the world's problem that was last picked.
 * @property {string | Json} vehicle
 * @property {Pose} start
 * @property {Pose} goal
 * @property {Json} [tolerance] An assignment's, in place of the usual.
 * @property {Source[]} sources One or two. The first is a planner.
 * @property {string[]} layers
 */

/** @typedef {{method: "plan" | "check", route: string, body: Json}} Question */

/** @type {Record<string, {title: string, planner: string, preset?: string}>} */
export const PLANNERS = {
  hybrid_astar: { title: 'Hybrid A*', planner: 'hybrid_astar' },
  textbook: { title: 'Textbook Hybrid A*', planner: 'hybrid_astar', preset: 'textbook' },
  prm: { title: 'Roadmap (PRM)', planner: 'prm' },
  grid_astar: { title: 'Grid A*', planner: 'grid_astar' },
  jps: { title: 'Jump point search', planner: 'jps' },
};

/** A world with more cells or vertices than these is stored when it is shared, and goes by its id. */
const MAX_CELLS_WRITTEN_OUT = 10000;
const MAX_VERTICES_WRITTEN_OUT = 1000;

/** @param {import('../draw/geometry.js').World} world */
export function isSmall(world) {
  if (isGrid(world)) return world.rows.length * world.rows[0].length <= MAX_CELLS_WRITTEN_OUT;
  return (world.polygons ?? []).flat().length <= MAX_VERTICES_WRITTEN_OUT;
}

/** @param {Setup} setup Whether its world is given cell by cell, or polygon by polygon. */
export function isWrittenOut({ world }) {
  return typeof world === 'object' && !world?.generator;
}

/**
 * The request for the world that a setup's was made from, if that is a generated one.
 * @param {Pick<Setup, "world" | "base">} setup
 */
export function recipeOf({ world, base }) {
  const original = base ?? world;
  return original && typeof original === 'object' && original.generator ? original : undefined;
}

/** @param {Source} source */
export function searchesCells({ planner }) {
  return planner === 'grid_astar' || planner === 'jps';
}

/** @param {Source} source Its key in PLANNERS, or "own-path". */
export function sourceKey({ planner, options }) {
  return planner === 'hybrid_astar' && options?.preset === 'textbook' ? 'textbook' : (planner ?? 'own-path');
}

/** @param {Source} source */
export function sourceTitle(source) {
  return PLANNERS[sourceKey(source)]?.title ?? 'Your path';
}

/**
 * @param {string} key Of PLANNERS.
 * @returns {Source}
 */
export function plannerSource(key) {
  const { planner, preset } = PLANNERS[key];
  return preset ? { planner, options: { preset } } : { planner };
}

/**
 * Beside a grid planner, the student's path is judged without a vehicle too.
 * @param {Setup} setup
 * @param {number} pane
 */
export function hasVehicle({ sources }, pane) {
  return !searchesCells(sources[pane].planner ? sources[pane] : sources[0]);
}

/**
 * @param {Setup} setup
 * @param {number} pane
 * @returns {Question}
 */
export function questionOf(setup, pane) {
  const { world, vehicle, start, goal, tolerance } = setup;
  const { planner, options, path, segments, path_frame } = setup.sources[pane];
  const towing = (typeof vehicle === 'string' ? vehicle : (vehicle.preset ?? vehicle.type)) === 'trailer' && hasVehicle(setup, pane);
  const trim = (/** @type {Pose} */ pose) => pose.slice(0, towing ? 4 : 3);
  const problem = { world, ...(hasVehicle(setup, pane) && { vehicle }), ...(tolerance && hasVehicle(setup, pane) && { tolerance }), start: trim(start), goal: trim(goal) };
  if (planner) return { method: 'plan', route: '/v1/plans', body: { ...problem, planner, options } };
  return { method: 'check', route: '/v1/checks', body: { ...problem, path, segments, path_frame } };
}
