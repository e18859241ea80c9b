// Draws a grid's blocked and unknown cells: as shapes if few are in view, and otherwise as cached bitmap tiles.
import { element } from '../lib/dom.js';
import { clamp, fromFrame, gridOrigin, toGridCoordinates } from './geometry.js';

/** @typedef {import('./painter.js').Painter} Painter */
/** @typedef {import('./geometry.js').Grid} Grid */
/** @typedef {{left: number, top: number, right: number, bottom: number}} CellRange A rectangle of cells. `right` and `bottom` are exclusive. */
/** @typedef {[symbol: string, colour: string][]} CellColours If several cells fall in one pixel, the later entry gives the colour. */

const MAX_CELLS_AS_SHAPES = 20000;
const TILE_PIXELS = 512;
const MAX_TILES = 96;

/** @type {Map<string, {rows: string[], canvas: HTMLCanvasElement}>} The tile cache, least recently used first. */
const tiles = new Map();

/**
 * @param {import('./camera.js').Camera} camera
 * @param {Grid} grid
 * @returns {CellRange}
 */
export function cellsInView(camera, grid) {
  const { width, height } = camera;
  const corners = [[0, 0], [width, 0], [0, height], [width, height]].map((pixel) => toGridCoordinates(grid, camera.toWorld(pixel)));
  const [[left, right], [top, bottom]] = [grid.rows[0].length, grid.rows.length].map((count, axis) => {
    const coordinates = corners.map((corner) => clamp(corner[axis], 0, count));
    return [Math.floor(Math.min(...coordinates)), Math.ceil(Math.max(...coordinates))];
  });
  return { left, top, right, bottom };
}

/**
 * @param {Painter} painter
 * @param {Grid} grid
 * @param {CellColours} cellColours
 */
export function drawCells(painter, grid, cellColours) {
  const view = cellsInView(painter.camera, grid);
  if ((view.right - view.left) * (view.bottom - view.top) > MAX_CELLS_AS_SHAPES) drawTiles(painter, grid, view, cellColours);
  else for (const [symbol, fill] of cellColours) painter.boxes(gridOrigin(grid), boxesOf(grid, view, symbol), { fill });
}

/**
 * Calls `visit` for each run of consecutive cells in a row that have this symbol.
 * @param {string[]} rows
 * @param {CellRange} range
 * @param {string} symbol
 * @param {(row: number, from: number, to: number) => void} visit
 */
function forEachRun(rows, { left, top, right, bottom }, symbol, visit) {
  const runs = new RegExp(`[${symbol}]+`, 'g');
  for (let row = top; row < bottom; row++) {
    for (const run of rows[row].slice(left, right).matchAll(runs)) visit(row, left + run.index, left + run.index + run[0].length);
  }
}

/**
 * @param {Grid} grid
 * @param {CellRange} range
 * @param {string} symbol
 */
function boxesOf({ rows, cell_size }, range, symbol) {
  /** @type {number[][]} */
  const boxes = [];
  forEachRun(rows, range, symbol, (row, from, to) => {
    boxes.push([from, rows.length - row - 1, to, rows.length - row].map((cells) => cells * cell_size));
  });
  return boxes;
}

/**
 * @param {Painter} painter
 * @param {Grid} grid
 * @param {CellRange} view
 * @param {CellColours} cellColours
 */
function drawTiles(painter, grid, view, cellColours) {
  const { rows, cell_size } = grid;
  const cellsPerPixel = 2 ** Math.max(0, Math.floor(-Math.log2(cell_size * painter.camera.scale)));
  const tileCells = TILE_PIXELS * cellsPerPixel;
  const colours = /** @type {CellColours} */ (cellColours.map(([symbol, name]) => [symbol, painter.palette(name)]));
  for (let top = view.top - (view.top % tileCells); top < view.bottom; top += tileCells) {
    for (let left = view.left - (view.left % tileCells); left < view.right; left += tileCells) {
      // Tiles overlap by a pixel, so that no gap shows between them.
      const range = { left, top, right: Math.min(left + tileCells + cellsPerPixel, rows[0].length), bottom: Math.min(top + tileCells + cellsPerPixel, rows.length) };
      const corner = fromFrame(gridOrigin(grid), [left * cell_size, (rows.length - top) * cell_size]);
      painter.bitmap([...corner, gridOrigin(grid)[2]], tileOf(rows, range, cellsPerPixel, colours), cellsPerPixel * cell_size);
    }
  }
}

/**
 * Returns a tile from the cache, or renders it if one of its rows has changed.
 * @param {string[]} allRows
 * @param {CellRange} range
 * @param {number} cellsPerPixel The width of one pixel, in cells.
 * @param {CellColours} colours
 */
function tileOf(allRows, range, cellsPerPixel, colours) {
  const key = JSON.stringify([range, cellsPerPixel, colours]);
  const rows = allRows.slice(range.top, range.bottom);
  const cached = tiles.get(key);
  const canvas = cached?.rows.every((row, index) => row === rows[index]) ? cached.canvas : renderTile(allRows, range, cellsPerPixel, colours);
  tiles.delete(key);
  tiles.set(key, { rows, canvas });
  if (tiles.size > MAX_TILES) tiles.delete([...tiles.keys()][0]);
  return canvas;
}

/**
 * One cell is enough to colour its pixel, so a thin wall is visible at any zoom.
 * @param {string[]} rows
 * @param {CellRange} range
 * @param {number} cellsPerPixel
 * @param {CellColours} colours
 */
function renderTile(rows, range, cellsPerPixel, colours) {
  const image = new ImageData(Math.ceil((range.right - range.left) / cellsPerPixel), Math.ceil((range.bottom - range.top) / cellsPerPixel));
  const pixels = new Uint32Array(image.data.buffer);
  for (const [symbol, colour] of colours) {
    const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(Number);
    const [rgba] = new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer);
    forEachRun(rows, range, symbol, (row, from, to) => {
      const line = Math.floor((row - range.top) / cellsPerPixel) * image.width;
      pixels.fill(rgba, line + Math.floor((from - range.left) / cellsPerPixel), line + Math.ceil((to - range.left) / cellsPerPixel));
    });
  }
  const canvas = Object.assign(element('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
