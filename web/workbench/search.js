// A planner's search, as far as it has grown.
import { gridOrigin, isGrid, toFrame } from '../draw/geometry.js';
import { drawRoadmap } from '../draw/roadmap.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('./result.js').Result} Result */

export const SEARCH_STYLE = { stroke: 'search', width: 1.25, alpha: 0.85 };
/** One shape that crosses itself thousands of times is far slower to draw than many small ones. */
const BATCH = 100;
const DOT_PIXELS = 2;
const LONE_DOT_PIXELS = 4.5;
/** More states than this are a haze, which dots would only thicken. */
const MAX_DOTS = 600;

/**
 * @template Item
 * @param {Item[]} items
 * @param {(batch: Item[]) => void} draw
 */
function inBatches(items, draw) {
  for (let at = 0; at < items.length; at += BATCH) draw(items.slice(at, at + BATCH));
}

/**
 * @param {Painter} painter
 * @param {import('../draw/geometry.js').World} world
 * @param {Result} result
 * @param {number} share From 0 to 1.
 */
export function drawSearch(painter, world, { answer, branches }, share) {
  const { roadmap, expanded = [], from_goal = [] } = answer?.trace ?? {};
  const grown = (/** @type {any[]} */ items) => items.slice(0, Math.ceil(share * items.length));
  if (roadmap) return drawRoadmap(painter, { nodes: roadmap.nodes, edges: grown(roadmap.edges) });
  if (answer?.planner === 'grid_astar') return drawSquares(painter, world, grown(expanded), answer.cell_size);
  const dense = expanded.length > MAX_DOTS;
  for (const backward of [false, true]) {
    const stroke = backward ? 'search-back' : 'search';
    const ofSide = (/** @type {any[]} */ items) => grown(items).filter((_, index) => Boolean(from_goal[index]) === backward);
    const radius = (dense || branches.length > 0 ? DOT_PIXELS : LONE_DOT_PIXELS) / painter.camera.scale;
    inBatches(ofSide(branches), (batch) => painter.lines(batch, { ...SEARCH_STYLE, stroke, ...(dense && { width: 1, alpha: 0.5 }) }));
    if (!dense || branches.length === 0) for (const state of ofSide(expanded)) painter.circle(state, radius, { fill: stroke });
  }
}

/**
 * @param {Painter} painter
 * @param {import('../draw/geometry.js').World} world
 * @param {number[][]} centres
 * @param {number} cellSize
 */
function drawSquares(painter, world, centres, cellSize) {
  const frame = isGrid(world) ? gridOrigin(world) : world.bounds.slice(0, 2);
  const pixel = 1 / painter.camera.scale;
  const half = cellSize > 6 * pixel ? cellSize / 2 - pixel / 2 : Math.max(cellSize / 2, pixel);
  const boxes = centres.map((centre) => toFrame(frame, centre)).map(([x, y]) => [x - half, y - half, x + half, y + half]);
  inBatches(boxes, (batch) => painter.boxes(frame, batch, { fill: 'searched' }));
}
