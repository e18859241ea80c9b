import { drawCar } from '../../draw/vehicle.js';
import { capitalise } from '../../lib/format.js';
import { CELL_STATES, drawCell, drawWumpus } from './figures.js';
import { backdrops, drawScene, REACH_STYLE, SPREAD_STYLE } from './scene.js';
import { WildfireState } from './state.js';

/** @typedef {import('../games.js').Painter} Painter */

const CENTRE = [0, 0, 0];
const LEGEND_TRUCK = { length: 1, width: 0.48, rear_overhang: 0.5 };

/** @type {import('../games.js').Game} */
export const wildfire = {
  title: 'Wildfire',
  seats: [
    { name: 'wumpus', scoring: (rules) => `${rules.burning_points} per burning cell, ${rules.burned_points} per burned` },
    { name: 'truck', scoring: (rules) => `${rules.extinguished_points} per fire put out` },
  ],
  ruleFields: [
    { name: 'columns', label: 'Columns', default: 50 },
    { name: 'rows', label: 'Rows', default: 50 },
    { name: 'density', label: 'Density', default: 0.1 },
    { name: 'duration', label: 'Duration', unit: 's', default: 3600 },
    { name: 'spread_radius', label: 'Spread', unit: 'm', default: 30 },
    { name: 'burn_time', label: 'Burn time', unit: 's', default: 60 },
    { name: 'douse_radius', label: 'Reach', unit: 'm', default: 10 },
    { name: 'douse_time', label: 'Douse time', unit: 's', default: 5 },
    { name: 'wumpus_action_time', label: 'Wumpus step', unit: 's', default: 2.6 },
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
  roundColumns: CELL_STATES.map((state) => ({ title: state, class: 'number', cell: (match) => String(match.cells[state]) })),
  createState: (snapshot) => new WildfireState(snapshot),
  backdrops,
  draw: drawScene,
};
