// The pictures of Wildfire's cells and of the Wumpus, as SVG path data.

/** @typedef {import('../../draw/painter.js').Painter} Painter */

/** Each picture is this many units wide, and centred on (0, 0). */
const UNITS = 20;

/** @type {Record<string, string>} A tree, a flame, a cross and a drop, so that colour is not the only difference between states. */
const CELL_SYMBOLS = {
  intact: 'M0-8L4.4-1.5H2.4L6.4 4.5H1.3V7.6H-1.3V4.5H-6.4L-2.4-1.5H-4.4Z',
  burning: 'M.5-8.5C1-4.5 6-2.5 6 2.4A6 5.6 0 0 1-6 2.4C-6 0-5-2-3.6-3.6C-3.4-2-2.8-1.2-2-.8C-2.6-4-1.6-6.8 .5-8.5Z',
  burned: 'M-5.5-3.7L-3.7-5.5 0-1.8 3.7-5.5 5.5-3.7 1.8 0 5.5 3.7 3.7 5.5 0 1.8-3.7 5.5-5.5 3.7-1.8 0Z',
  extinguished: 'M0-7.5C2-4 5-1.2 5 2.2A5 5 0 0 1-5 2.2C-5-1.2-2-4 0-7.5ZM-2.8 2.2A2.8 2.8 0 0 0 2.8 2.2A2.8 2.8 0 0 0-2.8 2.2Z',
};

const WUMPUS_BODY = 'M-8.5 9V0Q-8.5-3-7-4.8L-9-10-3.5-7.3Q0-8.5 3.5-7.3L9-10 7-4.8Q8.5-3 8.5 0V9L4.3 6.2 0 9-4.3 6.2Z';
const WUMPUS_EYES = 'M-6-3L-1-.8A2.7 2.7 0 0 1-6-3ZM6-3A2.7 2.7 0 0 1 1-.8Z';

export const CELL_STATES = Object.keys(CELL_SYMBOLS);

/**
 * @param {Painter} painter
 * @param {import('../../draw/geometry.js').Pose} centre
 * @param {number} size
 * @param {string} state
 */
export function drawCell(painter, centre, size, state) {
  if (!(state in CELL_SYMBOLS)) return;
  const half = size / 2;
  painter.box(centre, [-half, -half, half, half], { fill: state });
  painter.svgPath(centre, CELL_SYMBOLS[state], size / UNITS, { fill: `${state}-symbol` });
}

/**
 * @param {Painter} painter
 * @param {import('../../draw/geometry.js').Point} centre
 * @param {number} size
 */
export function drawWumpus(painter, [x, y], size) {
  painter.svgPath([x, y], WUMPUS_BODY, size / UNITS, { stroke: 'ground', width: 3 });
  painter.svgPath([x, y], WUMPUS_BODY, size / UNITS, { fill: 'wumpus' });
  painter.svgPath([x, y], WUMPUS_EYES, size / UNITS, { fill: 'ground' });
}
