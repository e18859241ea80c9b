// A grid's blocked and unknown cells: as shapes where few are in view, and otherwise as tiles of bitmaps.
import { element } from '../lib/dom.js';
import { clamp, fromFrame, gridOrigin, gridPlace } from './geometry.js';

/** @typedef {import('./painter.js').Painter} Painter */
/** @typedef {import('./geometry.js').Grid} Grid */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Block Of cells; the last two lie just beyond it. */
/** @typedef {[mark: string, colour: string][]} Inks Where cells share a pixel, the later ink wins. */

const MAX_CELLS_AS_SHAPES = 20000;
const TILE_PIXELS = 512;
const MAX_TILES = 96;

/** @type {Map<string, {rows: string[], canvas: HTMLCanvasElement}>} The least recently drawn comes first. */
const tiles = new Map();

/**
 * @param {import('./camera.js').Camera} camera
 * @param {Grid} grid
 * @returns {Block}
 */
export function cellsInView(camera, grid) {
  const { width, height } = camera;
  const corners = [[0, 0], [width, 0], [0, height], [width, height]].map((pixel) => gridPlace(grid, camera.toWorld(pixel)));
  const [[left, right], [top, bottom]] = [grid.rows[0].length, grid.rows.length].map((count, axis) => {
    const places = corners.map((corner) => clamp(corner[axis], 0, count));
    return [Math.floor(Math.min(...places)), Math.ceil(Math.max(...places))];
  });
  return { left, top, right, bottom };
}

/**
 * @param {Painter} painter
 * @param {Grid} grid
 * @param {Inks} inks
 */
export function drawCells(painter, grid, inks) {
  const view = cellsInView(painter.camera, grid);
  if ((view.right - view.left) * (view.bottom - view.top) > MAX_CELLS_AS_SHAPES) drawTiles(painter, grid, view, inks);
  else for (const [mark, fill] of inks) painter.boxes(gridOrigin(grid), boxesOf(grid, view, mark), { fill });
}

/**
 * Calls `visit` for each unbroken stretch of a mark in a row.
 * @param {string[]} rows
 * @param {Block} block
 * @param {string} mark
 * @param {(row: number, from: number, to: number) => void} visit
 */
function forEachRun(rows, { left, top, right, bottom }, mark, visit) {
  const runs = new RegExp(`[${mark}]+`, 'g');
  for (let row = top; row < bottom; row++) {
    for (const run of rows[row].slice(left, right).matchAll(runs)) visit(row, left + run.index, left + run.index + run[0].length);
  }
}

/**
 * @param {Grid} grid
 * @param {Block} block
 * @param {string} mark
 */
function boxesOf({ rows, cell_size }, block, mark) {
  /** @type {number[][]} */
  const boxes = [];
  forEachRun(rows, block, mark, (row, from, to) => {
    boxes.push([from, rows.length - row - 1, to, rows.length - row].map((cells) => cells * cell_size));
  });
  return boxes;
}

/**
 * @param {Painter} painter
 * @param {Grid} grid
 * @param {Block} view
 * @param {Inks} inks
 */
function drawTiles(painter, grid, view, inks) {
  const { rows, cell_size } = grid;
  const stride = 2 ** Math.max(0, Math.floor(-Math.log2(cell_size * painter.camera.scale)));
  const span = TILE_PIXELS * stride;
  const colours = /** @type {Inks} */ (inks.map(([mark, name]) => [mark, painter.palette(name)]));
  for (let top = view.top - (view.top % span); top < view.bottom; top += span) {
    for (let left = view.left - (view.left % span); left < view.right; left += span) {
      // Tiles overlap by a pixel, so that no seam shows.
      const block = { left, top, right: Math.min(left + span + stride, rows[0].length), bottom: Math.min(top + span + stride, rows.length) };
      const corner = fromFrame(gridOrigin(grid), [left * cell_size, (rows.length - top) * cell_size]);
      painter.bitmap([...corner, gridOrigin(grid)[2]], tileOf(rows, block, stride, colours), stride * cell_size);
    }
  }
}

/**
 * A tile is kept until one of its rows changes.
 * @param {string[]} allRows
 * @param {Block} block
 * @param {number} stride Cells along the side of a pixel.
 * @param {Inks} colours
 */
function tileOf(allRows, block, stride, colours) {
  const key = JSON.stringify([block, stride, colours]);
  const rows = allRows.slice(block.top, block.bottom);
  const kept = tiles.get(key);
  const canvas = kept?.rows.every((row, index) => row === rows[index]) ? kept.canvas : renderTile(allRows, block, stride, colours);
  tiles.delete(key);
  tiles.set(key, { rows, canvas });
  if (tiles.size > MAX_TILES) tiles.delete([...tiles.keys()][0]);
  return canvas;
}

/**
 * One marked cell is enough to colour its pixel, so a thin wall shows at any zoom.
 * @param {string[]} rows
 * @param {Block} block
 * @param {number} stride
 * @param {Inks} colours
 */
function renderTile(rows, block, stride, colours) {
  const image = new ImageData(Math.ceil((block.right - block.left) / stride), Math.ceil((block.bottom - block.top) / stride));
  const pixels = new Uint32Array(image.data.buffer);
  for (const [mark, colour] of colours) {
    const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(Number);
    const [ink] = new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer);
    forEachRun(rows, block, mark, (row, from, to) => {
      const line = Math.floor((row - block.top) / stride) * image.width;
      pixels.fill(ink, line + Math.floor((from - block.left) / stride), line + Math.ceil((to - block.left) / stride));
    });
  }
  const canvas = Object.assign(element('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
