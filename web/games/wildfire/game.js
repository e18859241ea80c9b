// Wildfire's entry in the table of games.
import { isGrid, toGridCoordinates } from '../../draw/geometry.js';
import { drawCar } from '../../draw/vehicle.js';
import { capitalise, formatCount, formatMilliseconds } from '../../lib/format.js';
import { resultLabel } from '../../lib/labels.js';
import { backgrounds, drawScene, REACH_STYLE, SPREAD_STYLE } from './scene.js';
import { CELL_STATES, drawCell, drawWumpus } from './sprites.js';
import { WildfireState } from './state.js';

/** @typedef {import('../../draw/painter.js').Painter} Painter */
/** @typedef {import('../../lib/types.js').Match & {cells: Record<string, number>, rules: {preset?: string}}} WildfireMatch */

const SEATS = ['wumpus', 'truck'];
const AGENTS = ['classic', 'expert'];
const PRESET_CHOICE = { name: 'rules/preset', label: 'Rules', options: { Classic: null, Balanced: 'balanced' } };
const AGENT_OPTIONS = { 'As the rules suggest': null, 'Classic': 'classic', 'Expert': 'expert' };
const CENTRE = [0, 0, 0];
const LEGEND_TRUCK = { length: 1, width: 0.48, rear_overhang: 0.5 };

/** @param {import('../../lib/types.js').Series} series */
function summaryCards({ wins, totals }) {
  return SEATS.map((seat) => {
    const { points, cpu_ms, points_per_cpu_second } = totals[seat];
    const statistics = [
      ['Points', formatCount(points)],
      ['Planning time', formatMilliseconds(cpu_ms)],
      ['Points per CPU-second', points_per_cpu_second === null ? '–' : formatCount(points_per_cpu_second)],
    ];
    return { title: capitalise(seat), seat, count: String(wins[seat]), unit: wins[seat] === 1 ? 'win' : 'wins', statistics };
  });
}

/** @type {(name: string, counts: "scores" | "cells") => import('../../lib/table.js').Column<WildfireMatch>} */
const countColumn = (name, counts) => ({ title: name, class: 'number', cell: (round) => String(round[counts][name]) });

/** @type {import('../games.js').AssignmentKind} */
const assignmentKind = {
  task: 'play a seat',
  choices: [
    PRESET_CHOICE,
    { name: 'seat', label: 'Students play the', options: { Truck: 'truck', Wumpus: 'wumpus' } },
    { name: 'opponent', label: 'Against', options: AGENT_OPTIONS },
    { name: 'reference', label: 'Full marks for matching', options: AGENT_OPTIONS },
  ],
  fields: [
    { name: 'turn_seconds', label: 'Time per turn', unit: 's', default: 2, answersOnly: true },
    { name: 'bank_seconds', label: 'Time bank', unit: 's', default: 60, answersOnly: true },
    { name: 'setup_seconds', label: 'Time to prepare', unit: 's', default: 60, answersOnly: true },
  ],
  describe: ({ seat, opponent, reference, allowance }) => {
    const share = allowance > 1 ? `${Math.round(100 / allowance)}% of the points that` : 'as many points as';
    return `Your program plays the ${seat} against the ${opponent} agent. It gets full marks for ${share} the ${reference} ${seat} scores.`;
  },
};

/** @type {import('../games.js').Game<WildfireMatch, import('../../lib/types.js').Series>} */
export const wildfire = {
  title: 'Wildfire',
  description: 'A Wumpus plans with A* to set the field alight, and a fire truck plans on a roadmap to put it out.',
  speed: 10,
  colours: {
    wumpus: ['#bd1a5e', '#ff77ad'],
    truck: ['#0b5fc7', '#62b8ff'],
    intact: ['#b5d6a2', '#27523c'],
    'intact-symbol': ['#2d6a3e', '#79c98f'],
    burning: ['#f2500f', '#ff5f14'],
    'burning-symbol': ['#fff2a8', '#fff2a8'],
    burned: ['#3c3a3b', '#3d3a3c'],
    'burned-symbol': ['#aaa29e', '#988f8c'],
    extinguished: ['#b3dbf7', '#17466e'],
    'extinguished-symbol': ['#1670c2', '#86ccff'],
  },
  seats: [
    {
      name: 'wumpus',
      noun: 'Wumpus',
      agents: AGENTS,
      starter: '/agents/wumpus.py',
      scoring: (rules) => `${rules.burning_points} per burning cell, ${rules.burned_points} per burned`,
    },
    {
      name: 'truck',
      noun: 'truck',
      agents: AGENTS,
      starter: '/agents/truck.py',
      scoring: (rules) => `${rules.extinguished_points} per fire put out`,
    },
  ],
  choices: () => [PRESET_CHOICE],
  duelChoices: [{ ...PRESET_CHOICE, options: { Balanced: 'balanced', Classic: null } }],
  ruleFields: [
    { name: 'columns', label: 'Columns', default: 50, presets: { balanced: 32 } },
    { name: 'rows', label: 'Rows', default: 50, presets: { balanced: 32 } },
    { name: 'density', label: 'Density', default: 0.1, presets: { balanced: 0.2 } },
    { name: 'duration', label: 'Duration', unit: 's', default: 3600, presets: { balanced: 900 } },
    { name: 'spread_radius', label: 'Spread', unit: 'm', default: 30 },
    { name: 'burn_time', label: 'Burn time', unit: 's', default: 60 },
    { name: 'douse_radius', label: 'Reach', unit: 'm', default: 10, presets: { balanced: 8 } },
    { name: 'douse_time', label: 'Douse time', unit: 's', default: 5, presets: { balanced: 1 } },
    { name: 'wumpus_action_time', label: 'Wumpus step', unit: 's', default: 2.6, presets: { balanced: 3 } },
    { name: 'chain_spread', label: 'Every fire spreads the full radius', default: false },
    { name: 'douse_all', label: 'The truck douses all fires in reach', default: false },
    { name: 'relight', label: 'Extinguished cells can be lit again', default: false },
  ],
  layers: [
    { key: 'paths', label: 'Planned paths', shortcut: 'p', on: true },
    { key: 'radii', label: 'Spread and reach', shortcut: 's', on: true },
    { key: 'roadmap', label: 'Roadmap', shortcut: 'r', on: false, resource: 'roadmap' },
  ],
  legend: [
    ...CELL_STATES.map((state) => ({
      key: state,
      label: capitalise(state),
      draw: (/** @type {Painter} */ painter) => drawCell(painter, CENTRE, 1, state),
    })),
    { label: 'Wumpus', draw: (painter) => drawWumpus(painter, CENTRE, 1) },
    { label: 'Truck, to scale', draw: (painter) => drawCar(painter, LEGEND_TRUCK, CENTRE, 'truck') },
    { label: 'Fire will spread', draw: (painter) => painter.circle(CENTRE, 0.5, SPREAD_STYLE) },
    { label: 'Truck’s reach', draw: (painter) => painter.circle(CENTRE, 0.5, REACH_STYLE) },
  ],
  heading: ({ rules }) => (rules.preset ? `Wildfire: ${rules.preset}` : 'Wildfire'),
  outcome: ({ winner }) => (winner === 'draw' ? 'Draw' : `${capitalise(String(winner))} wins`),
  seriesOutcome: ({ champion }) => (champion === 'draw' ? 'The series is drawn' : `${capitalise(String(champion))} is the champion`),
  summaryCards,
  roundColumns: [
    { title: 'Winner', cell: (round) => resultLabel(round.status, round.winner) },
    ...SEATS.map((seat) => countColumn(seat, 'scores')),
    ...CELL_STATES.map((state) => countColumn(state, 'cells')),
  ],
  generator: { title: 'Forest', columns: 50, density: 0.1, cell_size: 5, vehicle: 'firetruck' },
  fromProblem: {
    label: 'Play Wildfire on this grid',
    fields: ({ start, goal }, world) =>
      isGrid(world) ? { rules: { truck_start: start.slice(0, 3), wumpus_start: toGridCoordinates(world, goal).map(Math.floor) } } : undefined,
    fieldLabels: { truck_start: 'Start', wumpus_start: 'Goal' },
  },
  assignmentKind,
  watch: (_rules, openStream) => ({ openStream, createState: (snapshot) => new WildfireState(snapshot) }),
  backgrounds,
  draw: drawScene,
};
