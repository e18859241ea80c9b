// Draws the events of a planner's trace. Every planner emits the same kinds of event, so nothing here depends on which one ran.
import { gridOrigin, isGrid, toFrame } from '../draw/geometry.js';
import { drawRoadmap } from '../draw/roadmap.js';
import { PATH_STYLE } from '../draw/trajectory.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('../draw/geometry.js').World} World */

/**
 * The fields of openapi.yaml's TraceEvent that are drawn.
 * @typedef {object} TraceEvent
 * @property {string} type
 * @property {number[]} [state]
 * @property {number} [node]
 * @property {number[][]} [path]
 * @property {number[]} [cell]
 * @property {boolean} [from_goal]
 */

export const SEARCH_STYLE = { stroke: 'search', width: 1.25, alpha: 0.85 };
const DENSE_SEARCH_STYLE = { width: 1, alpha: 0.5 };
/** One shape that crosses itself thousands of times is far slower to draw than many small shapes. */
const SHAPES_PER_BATCH = 100;
const DOT_PIXELS = 2;
/** A tree with more edges than this is drawn with thinner lines, and without dots. */
const MAX_SPARSE_ITEMS = 600;
/** Half the side of the smallest square, when few cells were expanded. */
const MIN_SPARSE_HALF_PIXELS = 3;
/** Only the latest samples are drawn, because all of them would hide the tree. */
const RECENT_SAMPLES = 25;

/**
 * What the search looks like after some events. Events of unknown types are skipped.
 * @param {TraceEvent[]} events
 */
export function searchAfter(events) {
  /** @type {Map<number | TraceEvent, TraceEvent>} The states of the search tree, each with the edge from its parent. */
  const tree = new Map();
  /** @type {Record<"samples" | "cells" | "roadmapNodes" | "roadmapEdges" | "paths", TraceEvent[]>} */
  const lists = { samples: [], cells: [], roadmapNodes: [], roadmapEdges: [], paths: [] };
  for (const event of events) {
    const key = event.node ?? event;
    if (event.type === 'sample') lists.samples.push(event);
    else if (event.type === 'path') lists.paths.push(event);
    else if (event.type === 'edge') lists.roadmapEdges.push(event);
    else if (event.type === 'expand' && event.cell) lists.cells.push(event);
    else if (event.type === 'node' && !event.path) lists.roadmapNodes.push(event);
    // A later event about a node updates it, so a rewire replaces the edge from the old parent.
    else if (['node', 'expand', 'rewire'].includes(event.type)) tree.set(key, { ...tree.get(key), ...event });
  }
  return { ...lists, tree: [...tree.values()] };
}

/**
 * @param {Painter} painter
 * @param {World} world
 * @param {import('./setup.js').Json} answer
 * @param {number} fraction How many of the events to draw, from 0 to 1.
 */
export function drawSearch(painter, world, answer, fraction) {
  /** @type {TraceEvent[]} */
  const events = answer.trace?.events ?? [];
  const { samples, cells, roadmapNodes, roadmapEdges, paths, tree } = searchAfter(events.slice(0, Math.ceil(fraction * events.length)));
  // This goes by all the events, so that the style does not change during the animation.
  const isDense = events.filter(({ type }) => type !== 'sample').length > MAX_SPARSE_ITEMS;
  drawExpandedCells(painter, world, statesOf(cells), answer.cell_size, isDense);
  drawRoadmap(painter, { nodes: statesOf(roadmapNodes), edges: roadmapEdges.map(({ path = [] }) => ({ path })) });
  drawTree(painter, tree.filter((event) => !event.from_goal), 'search', isDense);
  drawTree(painter, tree.filter((event) => event.from_goal), 'search-from-goal', isDense);
  if (fraction === 1) return;
  drawDots(painter, statesOf(samples.slice(-RECENT_SAMPLES)), { fill: 'muted', alpha: 0.6 });
  painter.lines([paths.at(-1)?.path ?? []], PATH_STYLE);
}

/** @param {TraceEvent[]} events */
function statesOf(events) {
  return events.flatMap(({ state }) => (state ? [state] : []));
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(batch: Item[]) => void} draw
 */
function inBatches(items, draw) {
  for (let first = 0; first < items.length; first += SHAPES_PER_BATCH) draw(items.slice(first, first + SHAPES_PER_BATCH));
}

/**
 * @param {Painter} painter
 * @param {number[][]} points
 * @param {import('../draw/surface.js').Style} style
 */
function drawDots(painter, points, style) {
  for (const point of points) painter.circle(point, DOT_PIXELS / painter.camera.scale, style);
}

/**
 * @param {Painter} painter
 * @param {TraceEvent[]} nodes
 * @param {string} colour
 * @param {boolean} isDense
 */
function drawTree(painter, nodes, colour, isDense) {
  const edges = nodes.flatMap(({ path }) => (path ? [path] : []));
  inBatches(edges, (batch) => painter.lines(batch, { ...SEARCH_STYLE, stroke: colour, ...(isDense && DENSE_SEARCH_STYLE) }));
  drawDots(painter, statesOf(nodes.filter(({ path }) => !isDense || !path)), { fill: colour });
}

/**
 * @param {Painter} painter
 * @param {World} world
 * @param {number[][]} centres
 * @param {number} cellSize
 * @param {boolean} isDense
 */
function drawExpandedCells(painter, world, centres, cellSize, isDense) {
  const frame = isGrid(world) ? gridOrigin(world) : world.bounds.slice(0, 2);
  const pixel = 1 / painter.camera.scale;
  const isLarge = cellSize > 2 * MIN_SPARSE_HALF_PIXELS * pixel;
  // Large cells get a gap between them. Small ones are enlarged until they can be seen.
  const half = isLarge ? (cellSize - pixel) / 2 : Math.max(cellSize / 2, isDense ? pixel : MIN_SPARSE_HALF_PIXELS * pixel);
  const boxes = centres.map((centre) => toFrame(frame, centre)).map(([x, y]) => [x - half, y - half, x + half, y + half]);
  inBatches(boxes, (batch) => painter.boxes(frame, batch, { fill: isLarge || isDense ? 'expanded-cell' : 'search' }));
}
