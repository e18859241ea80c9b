// The daemon's table of planners (GET /v1/planners). All that the workbench knows about a planner comes from here.
import { request } from '../lib/api.js';

/** @typedef {import('./setup.js').Source} Source */
/** @typedef {{name: string, label: string, description: string, type: string, unit?: string, choices?: string[], default?: unknown, ignored?: boolean}} PlannerOption */
/** @typedef {{name: string, title: string, guarantee: string}} PlannerSummary */
/** @typedef {PlannerSummary & {robots: string[], presets: PlannerSummary[], options: PlannerOption[]}} PlannerInfo */

/**
 * One entry of the planner menu: a planner, or one of its presets.
 * @typedef {object} PlannerEntry
 * @property {string} key Unique in the menu.
 * @property {string} title
 * @property {string} guarantee
 * @property {PlannerInfo} planner
 * @property {Source} source What a pane gets when this entry is chosen.
 */

/** @type {PlannerEntry[]} In the order of the table. Empty until it is loaded. */
let entries = [];

/** @param {PlannerInfo[]} planners */
export function setPlanners(planners) {
  entries = planners.flatMap((planner) => [
    { key: planner.name, title: planner.title, guarantee: planner.guarantee, planner, source: { planner: planner.name } },
    ...planner.presets.map(({ name, title, guarantee }) => (
      { key: `${planner.name}-${name}`, title, guarantee, planner, source: { planner: planner.name, options: { preset: name } } })),
  ]);
}

/** Fetches the table, unless it is loaded already. */
export async function loadPlanners() {
  if (entries.length === 0) setPlanners((await request('GET', '/v1/planners')).planners);
}

export function plannerEntries() {
  return entries;
}

/** @param {Source} [source] The result is undefined for the user's own path, and for a planner that the daemon lacks. */
export function plannerEntryOf(source) {
  const versions = entries.filter(({ planner }) => planner.name === source?.planner);
  return versions.find((entry) => entry.source.options?.preset === source?.options?.preset) ?? versions.at(0);
}

/**
 * The planner that a pane starts with: the first in the menu that serves the robot, or for the second pane the next one.
 * @param {string} robot A vehicle's type, or "cells" for a search without a vehicle.
 * @param {number} [pane]
 */
export function defaultSource(robot, pane = 0) {
  const serving = entries.filter(({ planner }) => planner.robots.includes(robot));
  return (serving[pane] ?? serving[0]).source;
}

/**
 * @param {Source} source
 * @param {string} robot
 */
export function serves(source, robot) {
  return plannerEntryOf(source)?.planner.robots.includes(robot) ?? false;
}

/** @param {Source} source */
export function isGridPlanner(source) {
  return serves(source, 'cells');
}

/**
 * @param {Source | undefined} source
 * @param {string} name
 */
export function optionOf(source, name) {
  return plannerEntryOf(source)?.planner.options.find((option) => option.name === name);
}

/**
 * The sources for another robot. A planner that does not serve it is replaced, and the user's own path is left out.
 * @param {Source[]} sources
 * @param {string} robot
 */
export function sourcesFor(sources, robot) {
  return sources.filter(({ planner }) => planner).map((source, pane) => (serves(source, robot) ? source : defaultSource(robot, pane)));
}

/** @param {Source} source Its value in the planner menu, which is also the name of its exported images. */
export function sourceKey(source) {
  return plannerEntryOf(source)?.key ?? 'own-path';
}

/**
 * A pane's title. If both panes have the same planner, it also names the options that this one sets differently.
 * @param {Source[]} sources
 * @param {number} pane
 */
export function paneTitle(sources, pane) {
  const [source, other] = [sources[pane], sources[1 - pane]];
  if (!other || sourceKey(source) !== sourceKey(other)) return sourceTitle(source);
  const differing = Object.entries(source.options ?? {}).filter(([name, value]) => value !== other.options?.[name]);
  const valueText = (/** @type {unknown} */ value) => (value === true ? '' : value === false ? ' off' : ` ${value}`);
  return [sourceTitle(source), ...differing.map(([name, value]) => (optionOf(source, name)?.label ?? name).toLowerCase() + valueText(value))].join(', ');
}

/** @param {Source} source */
export function sourceTitle(source) {
  return plannerEntryOf(source)?.title ?? (source.search ? 'Your search' : source.tree ? `Your ${source.tree.parents ? 'tree' : 'roadmap'}` : 'Your path');
}
