// Draws a world: its ground, its obstacles and the wall around it.
import { cellsInView, drawCells } from './cells.js';
import { fromFrame, gridOrigin, gridSize, isGrid } from './geometry.js';

/** @typedef {import('./painter.js').Painter} Painter */
/** @typedef {import('./geometry.js').Grid} Grid */
/** @typedef {import('./geometry.js').World} World */

/** Grid lines are left out if the cells are smaller than this. */
const MIN_CELL_PIXELS = 6;
const WALL_STYLE = { stroke: 'wall', width: 2 };

/**
 * Draws the ground, the grid lines and the wall.
 * @param {Painter} painter
 * @param {World} world
 */
export function drawGround(painter, world) {
  drawExtent(painter, world, { fill: 'ground' });
  if (isGrid(world) && world.cell_size * painter.camera.scale >= MIN_CELL_PIXELS) {
    for (const line of cellLines(painter, world)) painter.lines([line], { stroke: 'grid' });
  }
  drawExtent(painter, world, WALL_STYLE);
}

/**
 * @param {Painter} painter
 * @param {World} world
 */
export function drawObstacles(painter, world) {
  if (isGrid(world)) drawCells(painter, world, [['?', 'unknown'], ['#', 'obstacle']]);
  else painter.clipTo(world.bounds, () => world.polygons?.forEach((polygon) => painter.polygons([polygon], { fill: 'obstacle', stroke: 'obstacle', width: 0.5 })));
  drawExtent(painter, world, WALL_STYLE);
}

/**
 * @param {Painter} painter
 * @param {World} world
 * @param {import('./surface.js').Style} style
 */
export function drawExtent(painter, world, style) {
  if (isGrid(world)) return painter.box(gridOrigin(world), [0, 0, ...gridSize(world)], style);
  const [x0, y0, x1, y1] = world.bounds;
  painter.box([x0, y0], [0, 0, x1 - x0, y1 - y0], style);
}

/**
 * @param {Painter} painter
 * @param {Grid} grid
 */
function cellLines({ camera }, grid) {
  const { left, top, right, bottom } = cellsInView(camera, grid);
  const lines = [
    ...Array.from({ length: right - left }, (_, index) => [[left + index, top], [left + index, bottom]]),
    ...Array.from({ length: bottom - top }, (_, index) => [[left, top + index], [right, top + index]]),
  ];
  const toMetres = (/** @type {number[]} */ [column, row]) => [column * grid.cell_size, (grid.rows.length - row) * grid.cell_size];
  return lines.map((ends) => ends.map((end) => fromFrame(gridOrigin(grid), toMetres(end))));
}
