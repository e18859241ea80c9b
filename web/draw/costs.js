// Draws the costs of a grid's cells as shades: the more expensive, the darker.
import { drawCells } from './cells.js';

/** @typedef {import('./geometry.js').Grid & {costs?: number[][]}} GridWithCosts */

/** The highest cost of each shade. The first is plain ground. */
const SHADE_LIMITS = [1, 2, 5, 10, Infinity];
/** @type {import('./cells.js').CellColours} */
const SHADES = [['1', 'cost-1'], ['2', 'cost-2'], ['3', 'cost-3'], ['4', 'cost-4']];

/** @type {WeakMap<number[], string>} Each row of costs as a row of shades. A stroke of the brush changes few rows. */
const shadeRows = new WeakMap();

/** @param {number[]} costs */
function shadesOf(costs) {
  const shades = shadeRows.get(costs) ?? costs.map((cost) => SHADE_LIMITS.findIndex((limit) => cost <= limit)).join('');
  shadeRows.set(costs, shades);
  return shades;
}

/**
 * @param {import('./painter.js').Painter} painter
 * @param {GridWithCosts} grid
 */
export function drawCosts(painter, grid) {
  if (grid.costs) drawCells(painter, { ...grid, rows: grid.costs.map(shadesOf) }, SHADES);
}
