// Pursuit's entry in the table of games.
import { isGrid, toGridCoordinates } from '../../draw/geometry.js';
import { formatMilliseconds } from '../../lib/format.js';
import { resultLabel } from '../../lib/labels.js';
import { backgrounds, drawChaser, drawGoal, drawRobot, drawScene, drawWreck, PLAN_STYLE, ROUTE_STYLE } from './scene.js';
import { PursuitState } from './state.js';

/** @typedef {import('../../lib/types.js').Match & {result: import('./state.js').PursuitResult, rules: import('./state.js').Rules}} PursuitMatch */
/** @typedef {import('../../lib/types.js').Series} Series */

const CENTRE = [0, 0, 0];
const LINE_ICON = [[[-0.5, 0], [0.5, 0]]];
const PRESET_CHOICE = { name: 'rules/preset', label: 'Task', options: { Explore: null, Intercept: 'intercept', Evade: 'evade' } };
const BY_TASK = 'by task';
/** @type {Record<string, string>} */
const OUTCOMES = { arrived: 'Reached the goal', caught: 'Caught by a chaser', out_of_time: 'Out of time', gave_up: 'Gave up' };
/** @type {Record<string, string>} */
const TASKS = {
  explore: 'Your robot sees only what is near it, and must reach the goal cheaply.',
  intercept: 'Your robot must catch a target whose route it knows, at the least cost.',
  evade: 'Your robot must reach the goal without being caught by the chasers.',
};

/** @param {PursuitMatch} match */
const outcome = ({ result, rules }) => (result.outcome === 'arrived' && rules.route ? 'Caught the target' : (OUTCOMES[result.outcome] ?? result.outcome));

/** @type {(label: string, fill: string) => import('../games.js').LegendEntry} */
const cellEntry = (label, fill) => ({ label, draw: (painter) => painter.box(CENTRE, [-0.5, -0.5, 0.5, 0.5], { fill }) });

/** @param {Series} series */
function summaryCards({ wins, rounds_finished, totals }) {
  const statistics = [['Planning time', formatMilliseconds(totals.robot.cpu_ms)]];
  return [{ title: 'Robot', seat: 'robot', count: String(wins.robot), unit: `of ${rounds_finished} won`, statistics }];
}

/** @param {Record<string, any>} settings */
function describe({ rules, submit }) {
  const preset = rules?.preset ?? 'explore';
  const hasSecrets = (rules?.sight ?? Number(preset === 'explore')) > 0 || rules?.teleports > 0;
  return TASKS[preset] + (hasSecrets && submit === 'answers' ? ' A download is only an example: each attempt plays a new problem like it.' : '');
}

/** @type {import('../games.js').AssignmentKind} */
const assignmentKind = {
  task: 'replan on a grid',
  choices: [PRESET_CHOICE],
  fields: [
    { name: 'turn_seconds', label: 'Time per turn', unit: 's', default: 2, answersOnly: true },
    { name: 'bank_seconds', label: 'Time bank', unit: 's', default: 60, answersOnly: true },
  ],
  describe,
};

/** @type {import('../games.js').Game<PursuitMatch, Series>} */
export const pursuit = {
  title: 'Pursuit',
  description: 'A robot on a grid explores in fog, intercepts a moving target, or evades chasers.',
  speed: 10,
  colours: { robot: ['#0b5fc7', '#62b8ff'], chaser: ['#d9230f', '#ff6b5c'], wreck: ['#2b2426', '#e3d5d2'], fog: ['#c3cbd1', '#05090b'] },
  seats: [
    {
      name: 'robot',
      noun: 'robot',
      agents: ['classic', 'greedy'],
      starter: '/agents/robot.py',
      scoring: () => 'cost so far',
      score: (state) => state.latest.result.cost.toFixed(1),
    },
  ],
  choices: () => [PRESET_CHOICE],
  ruleFields: [
    { name: 'columns', label: 'Columns', default: 64 },
    { name: 'rows', label: 'Rows', default: 64 },
    { name: 'density', label: 'Density', default: BY_TASK },
    { name: 'max_cost', label: 'Highest cost', default: BY_TASK },
    { name: 'sight', label: 'Sight', unit: 'cells', default: BY_TASK },
    { name: 'chasers', label: 'Chasers', default: BY_TASK },
    { name: 'teleports', label: 'Teleports', default: 0 },
    { name: 'wait_cost', label: 'Cost of waiting', default: 1 },
  ],
  layers: [
    { key: 'path', label: 'Planned path', shortcut: 'p', on: true },
    { key: 'route', label: 'Target’s route', shortcut: 'r', on: true },
    { key: 'fog', label: 'Fog', shortcut: 's', on: true },
  ],
  legend: [
    { label: 'Robot', draw: (painter) => drawRobot(painter, CENTRE, 1) },
    { label: 'Goal or target', draw: (painter) => drawGoal(painter, CENTRE, 0.8) },
    { key: 'chasers', label: 'Chasers', draw: (painter) => drawChaser(painter, CENTRE, 0.9) },
    { key: 'wrecks', label: 'Wrecks', draw: (painter) => drawWreck(painter, CENTRE, 1) },
    { label: 'Planned path', draw: (painter) => painter.lines(LINE_ICON, PLAN_STYLE) },
    { label: 'Target’s route', draw: (painter) => painter.lines(LINE_ICON, ROUTE_STYLE) },
    cellEntry('Obstacle', 'obstacle'),
    cellEntry('Higher cost', 'cost-3'),
    cellEntry('Not seen yet', 'fog'),
  ],
  heading: ({ rules }) => `Pursuit: ${rules.preset}`,
  outcome,
  seriesOutcome: ({ wins, rounds_finished }) => `${wins.robot} of ${rounds_finished} won`,
  summaryCards,
  roundColumns: [
    { title: 'Outcome', cell: (round) => resultLabel(round.status, round.winner, outcome(round)) },
    { title: 'Cost', class: 'number', cell: ({ result }) => result.cost.toFixed(1) },
    { title: 'Ticks', class: 'number', cell: ({ tick }) => String(tick) },
  ],
  generator: { title: 'Hills', columns: 64, density: 0.1, cell_size: 1, vehicle: 'point' },
  fromProblem: {
    label: 'Explore this grid in Pursuit',
    fields: ({ start, goal }, world) =>
      isGrid(world) ? { rules: { start: toGridCoordinates(world, start).map(Math.floor), goal: toGridCoordinates(world, goal).map(Math.floor) } } : undefined,
  },
  assignmentKind,
  watch: (_rules, openStream) => ({ openStream, createState: (snapshot) => new PursuitState(snapshot) }),
  backgrounds,
  draw: drawScene,
};
