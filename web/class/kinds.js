// The table of the kinds of assignment. Each game brings its own, and those that are no game are here.
import { GAMES } from '../games/games.js';
import { joinNotes } from '../lib/format.js';
import { showErrorPage } from '../lib/page.js';
import { weightFields } from '../lib/weights.js';

/**
 * @typedef {object} KindParts
 * @property {string} title
 * @property {import('../games/games.js').RuleField[]} ruleFields
 * @property {number} [speed] For watching its matches.
 * @property {{name: string, label: string, example: string}[]} [jsonFields] Settings that are typed as JSON.
 * @property {(settings: Record<string, any>) => number} [joints] The number of angles in each state of an answer.
 */
/** @typedef {import('../games/games.js').AssignmentKind & KindParts} Kind */

const ALGORITHMS = { 'Any algorithm': 'any', 'Breadth-first': 'bfs', 'Depth-first': 'dfs', 'Dijkstra': 'dijkstra', 'A*': 'astar' };

/** @param {Record<string, any>} settings */
function describeSearch({ algorithm, heuristic, heuristic_weight }) {
  const name = Object.entries(ALGORITHMS).find(([, value]) => value === algorithm)?.[0];
  const details = joinNotes(heuristic === 'default' ? '' : `${heuristic} heuristic`, heuristic_weight === 1 ? '' : `weight ${heuristic_weight}`);
  return `The order of expansions is judged too: ${name}${details && ` (${details})`}.`;
}

/** @type {Kind} */
const grid = {
  title: 'Grid',
  task: 'search a grid',
  answerForm: 'column, row',
  example: ({ algorithm }) => `{"cells": [[column, row], …]${algorithm === 'any' ? '' : ', "search": {"expanded": [[column, row], …]}'}}`,
  choices: [
    { name: 'algorithm', label: 'Search', options: ALGORITHMS },
    { name: 'moves/neighbours', label: 'Neighbours', options: { Eight: 8, Four: 4 } },
  ],
  moreChoices: [{ name: 'heuristic', label: 'Heuristic of A*', options: { Usual: null, Octile: 'octile', Manhattan: 'manhattan', Euclidean: 'euclidean', Zero: 'zero' } }],
  fields: [
    { name: 'heuristic_weight', label: 'Its weight', default: 1 },
    { name: 'max_cost', label: 'Highest cost of a cell', default: 1 },
    { name: 'moves/cut_corners', label: 'A diagonal step may cut a corner', default: false },
    { name: 'moves/squeeze', label: 'It may pass between two obstacles', default: false },
  ],
  ruleFields: [
    { name: 'columns', label: 'Columns', default: 30 },
    { name: 'rows', label: 'Rows', default: 30 },
    { name: 'density', label: 'Density', default: 0.25 },
  ],
  describe: (settings) => {
    const way = { bfs: 'a way with the fewest steps', dfs: 'a way' }[String(settings.algorithm)] ?? 'a cheapest way';
    const task = `Find ${way} from the start to the goal, with steps to ${settings.moves.neighbours} neighbours.`;
    return settings.algorithm === 'any' ? task : `${task} ${describeSearch(settings)}`;
  },
};

/** @param {Record<string, any>} settings */
const joints = (settings) => settings.arm?.links.length ?? settings.joints;

/** @type {Kind} */
const arm = {
  title: 'Arm',
  task: 'plan in joint space',
  answerForm: 'the angle of each joint',
  example: ({ tree }) => `{"path": [[angle, angle, …], …]${tree ? ', "tree": {"states": [[angle, angle, …], …], "parents": [-1, 0, …]}' : ''}}`,
  choices: [{ name: 'tree', label: 'An answer has', options: { 'A path': null, 'A path, and its tree or roadmap': true } }],
  fields: [
    { name: 'joints', label: 'Joints', default: 3 },
    { name: 'obstacles', label: 'Obstacles', default: 6 },
    { name: 'tolerance/heading', label: 'Goal within', unit: 'rad', default: 0.01 },
    ...weightFields({ collision_free: 40, joint_limits: 10, ends: 30, length: 20 }),
  ],
  jsonFields: [
    { name: 'limits', label: 'Limits of the joints', example: '[null, [-2.5, 2.5], [-2.5, 2.5]]' },
    { name: 'arm', label: 'Your own arm', example: '{"type": "arm", "base": [5, 5], "links": [2, 1.5], "width": 0.1}' },
    { name: 'scenarios', label: 'Starts and goals in your own world', example: '[{"start": [0, 0], "goal": [1.5, -1]}]' },
  ],
  ruleFields: [],
  joints,
  describe: (settings) => `Move an arm of ${joints(settings)} joints from its start to its goal without a collision.${settings.tree ? ' Give your tree or roadmap too.' : ''}`,
};

/**
 * @param {import('../games/games.js').Game} game
 * @returns {Kind}
 */
function kindOfGame({ title, speed, ruleFields, assignmentKind }) {
  return { ...assignmentKind, title, speed, ruleFields: ruleFields.filter(({ name }) => assignmentKind.rules?.includes(name) ?? true) };
}

/** @type {Record<string, Kind>} */
export const KINDS = { grid, arm, ...Object.fromEntries(Object.keys(GAMES).sort().map((name) => [name, kindOfGame(GAMES[name])])) };

/**
 * If this version of the page does not know the kind, an error page is shown.
 * @param {import('./types.js').Assignment} assignment
 * @returns {Kind | undefined}
 */
export function kindOf({ settings: { kind } }) {
  if (!KINDS[kind]) showErrorPage('Unknown kind of assignment', `This page cannot show “${kind}”. Reloading it may help.`);
  return KINDS[kind];
}
