// Valet's entry in the table of games.
import { FORWARD_STYLE, GOAL_STYLE, PATH_STYLE, REVERSE_STYLE } from '../../draw/trajectory.js';
import { drawCar } from '../../draw/vehicle.js';
import { formatCount, formatMetres, formatMilliseconds } from '../../lib/format.js';
import { resultLabel, VEHICLE_NAMES } from '../../lib/labels.js';
import { TOLERANCE } from '../../lib/tolerance.js';
import { weightFields } from '../../lib/weights.js';
import { drivePlan, DRIVER_AGENTS } from './drive_plan.js';
import { DrivingHistory } from './history.js';
import { backgrounds, drawScene } from './scene.js';
import { ValetState } from './state.js';

/** @typedef {import('../../lib/types.js').Match & {result: import('./state.js').ValetResult}} ValetMatch */
/** @typedef {{vehicle: string, rounds: number, parked: number, success_rate: number, mean_cpu_ms: number, mean_expansions: number, mean_metres: number | null}} VehicleTotals */
/** @typedef {import('../../lib/types.js').Series & {vehicles?: VehicleTotals[]}} ValetSeries */

const VEHICLES = ['point', 'diff_drive', 'car', 'trailer'];
const CENTRE = [0, 0, 0];
const LINE_ICON = [[[-0.5, 0], [0.5, 0]]];
/** @type {Record<string, string>} */
const OUTCOMES = { parked: 'Parked', gave_up: 'Found no path', out_of_time: 'Out of time' };

/** @param {string} name */
const vehicleName = (name) => VEHICLE_NAMES[name] ?? name;
/** @param {ValetMatch} match */
const outcome = ({ result }) => OUTCOMES[result.outcome] ?? result.outcome;

/** @param {ValetSeries} series */
function summaryCards({ vehicles = [] }) {
  return vehicles.map(({ vehicle, rounds, parked, success_rate, mean_cpu_ms, mean_expansions, mean_metres }) => ({
    title: vehicleName(vehicle),
    seat: 'driver',
    count: `${Math.round(100 * success_rate)}%`,
    unit: `${parked} of ${rounds} parked`,
    statistics: [
      ['Mean time', formatMilliseconds(mean_cpu_ms)],
      ['Mean expansions', formatCount(mean_expansions)],
      ['Mean path', mean_metres === null ? '–' : formatMetres(mean_metres)],
    ],
  }));
}

/** @param {"match" | "series"} kind */
function choices(kind) {
  const all = { name: 'vehicles', options: { 'All four': VEHICLES, ...Object.fromEntries(VEHICLES.map((name) => [vehicleName(name), [name]])) } };
  const one = { name: 'vehicle', options: Object.fromEntries(['car', ...VEHICLES].map((name) => [vehicleName(name), name])) };
  return [
    { label: 'Vehicle', ...(kind === 'series' ? all : one) },
    { name: 'slot', label: 'Slot', options: { Kerb: null, Tight: 'tight' } },
  ];
}

/** @type {import('../games.js').AssignmentKind} */
const assignmentKind = {
  task: 'park a vehicle',
  answerForm: 'x, y, heading',
  example: () => '{"path": [[x, y, heading], …]}',
  choices: choices('series').map((choice) => (choice.name === 'vehicles' ? { ...choice, options: { Car: ['car'], ...choice.options } } : choice)),
  fields: [
    { name: 'tolerance/position', label: 'Goal within', unit: 'm', default: TOLERANCE.position },
    { name: 'tolerance/heading', label: 'Heading within', unit: 'rad', default: TOLERANCE.heading },
    { name: 'tolerance/trailer_heading', label: 'Trailer within', unit: 'rad', default: TOLERANCE.trailer_heading },
    ...weightFields({ collision_free: 30, drivable: 20, position: 15, heading: 15, length: 20 }),
  ],
  rules: ['columns', 'rows', 'density'],
  describe: ({ vehicles }) => `Plan a path from the start to the goal.${vehicles.length > 0 ? ` Vehicles: ${vehicles.map((/** @type {any} */ vehicle) => vehicleName(vehicle.preset ?? vehicle.type ?? vehicle)).join(', ').toLowerCase()}.` : ''}`,
};

/** @type {import('../games.js').Game<ValetMatch, ValetSeries>} */
export const valet = {
  title: 'Valet',
  description: 'A driver plans a path to park one of four vehicles in a cluttered lot.',
  speed: 1,
  colours: { driver: ['#0b5fc7', '#62b8ff'] },
  seats: [
    {
      name: 'driver',
      noun: 'driver',
      agents: DRIVER_AGENTS,
      scoring: () => 'driven so far',
      score: (state) => `${Math.round(state.result.metres)} m`,
    },
  ],
  choices,
  ruleFields: [
    { name: 'columns', label: 'Columns', default: 12 },
    { name: 'rows', label: 'Rows', default: 12 },
    { name: 'density', label: 'Density', default: 0.1 },
    { name: 'duration', label: 'Duration', unit: 's', default: 600 },
  ],
  layers: [
    { key: 'path', label: 'Planned path', shortcut: 'p', on: true },
    { key: 'trace', label: 'Axle trail', shortcut: 'a', on: true },
    { key: 'swept', label: 'Swept body', shortcut: 's', on: true },
    { key: 'outlines', label: 'Outlines', shortcut: 'o', on: false },
  ],
  legend: [
    { label: 'Vehicle, to scale', draw: (painter) => drawCar(painter, { length: 1, width: 0.48 }, CENTRE, 'body') },
    { label: 'Goal', draw: (painter) => painter.box(CENTRE, [-0.5, -0.3, 0.5, 0.3], GOAL_STYLE) },
    { label: 'Planned path', draw: (painter) => painter.lines(LINE_ICON, PATH_STYLE) },
    { label: 'Forward', draw: (painter) => painter.lines(LINE_ICON, FORWARD_STYLE) },
    { label: 'In reverse', draw: (painter) => painter.lines(LINE_ICON, REVERSE_STYLE) },
    { label: 'Obstacle', draw: (painter) => painter.box(CENTRE, [-0.5, -0.5, 0.5, 0.5], { fill: 'obstacle' }) },
  ],
  heading: (match) => `Valet: ${vehicleName(match.result.vehicle)}`,
  outcome,
  seriesOutcome: ({ wins, rounds_finished }) => `${wins.driver} of ${rounds_finished} parked`,
  summaryCards,
  roundColumns: [
    { title: 'Vehicle', cell: ({ result }) => vehicleName(result.vehicle) },
    { title: 'Outcome', cell: (round) => resultLabel(round.status, round.winner, outcome(round)) },
    { title: 'Driven', class: 'number', cell: ({ result }) => formatMetres(result.metres) },
    { title: 'Expansions', class: 'number', cell: ({ result }) => formatCount(result.expansions) },
  ],
  generator: { title: 'Parking lot', columns: 12, density: 0.1, cell_size: 3, vehicle: 'car', slots: ['kerb', 'tight'] },
  fromProblem: {
    label: 'Drive it as a Valet match',
    fields: ({ vehicle, start, goal, tolerance = {} }) => (
      { vehicle, start, goal, rules: Object.fromEntries(Object.entries(tolerance).map(([name, limit]) => [`${name}_tolerance`, limit])) }),
    startWithPlan: drivePlan,
  },
  assignmentKind,
  watch: (rules, openStream, onChange) => {
    const history = new DrivingHistory(rules, openStream, onChange);
    return { openStream: history.openStream, createState: (snapshot) => new ValetState(snapshot, history) };
  },
  backgrounds,
  draw: drawScene,
};
