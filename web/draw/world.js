import { fromFrame, gridOrigin, gridSize } from './geometry.js';

/** @typedef {import('./painter.js').Painter} Painter */
/** @typedef {import('./geometry.js').Grid} Grid */

/** Closer lines than this would only tint the ground. */
const MIN_CELL_PIXELS = 6;

/**
 * A grid world's floor, cell lines and wall.
 * @param {Painter} painter
 * @param {Grid} grid
 */
export function drawGround(painter, grid) {
  const bounds = [0, 0, ...gridSize(grid)];
  painter.box(gridOrigin(grid), bounds, { fill: 'ground' });
  if (grid.cell_size * painter.camera.scale >= MIN_CELL_PIXELS) {
    for (const line of cellLines(grid)) painter.lines([line], { stroke: 'grid' });
  }
  painter.box(gridOrigin(grid), bounds, { stroke: 'wall', width: 2 });
}

/** @param {Grid} grid */
function cellLines(grid) {
  const [width, height] = gridSize(grid);
  const offsets = (/** @type {number} */ count) => Array.from({ length: count }, (_, index) => index * grid.cell_size);
  const lines = [
    ...offsets(grid.rows[0].length).map((x) => [[x, 0], [x, height]]),
    ...offsets(grid.rows.length).map((y) => [[0, y], [width, y]]),
  ];
  return lines.map((ends) => ends.map((end) => fromFrame(gridOrigin(grid), end)));
}
