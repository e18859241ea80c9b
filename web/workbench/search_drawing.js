// Draws a search: its cells, frontier, trees, roadmap and ellipse, and what a robot with sight has seen.
import { distance, fromFrame, FULL_TURN, gridOrigin, isGrid, toFrame } from '../draw/geometry.js';
import { drawRoadmap } from '../draw/roadmap.js';
import { FORWARD_STYLE, PATH_STYLE } from '../draw/trajectory.js';
import { eventsOfStep, searchAfter } from './search.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('../draw/geometry.js').Point} Point */
/** @typedef {import('../draw/surface.js').Style} Style */
/** @typedef {import('./search.js').TraceEvent} TraceEvent */
/** @typedef {import('./scene.js').Scene} Scene */

/**
 * How a robot's states appear in a picture.
 * @typedef {object} Projection
 * @property {(state: number[]) => Point} point
 * @property {(path: number[][]) => Point[][]} lines
 * @property {Point[][]} foci The pairs of start and goal around which the informed ellipse is drawn.
 */

export const SEARCH_STYLE = { stroke: 'search', width: 1.25, alpha: 0.85 };
const DENSE_SEARCH_STYLE = { width: 1, alpha: 0.5 };
const REWIRE_STYLE = { stroke: 'drawing-purple', width: 2.5 };
const REMOVED_STYLE = { stroke: 'fault', width: 1.25, dash: [3, 4], alpha: 0.7 };
const INVALID_STYLE = { stroke: 'fault', width: 2.5 };
const ELLIPSE_STYLE = { stroke: 'drawing-purple', width: 2 };
const STEP_STYLE = { stroke: 'accent', width: 3 };
/** One shape that crosses itself thousands of times is far slower to draw than many small shapes. */
const SHAPES_PER_BATCH = 100;
const DOT_PIXELS = 2;
const RING_PIXELS = 7;
/** A tree with more edges than this is drawn with thinner lines, and without dots. */
const MAX_SPARSE_ITEMS = 600;
/** Half the side of the smallest square, when few cells were expanded. */
const MIN_SPARSE_HALF_PIXELS = 3;
/** Only the latest samples and rewires are marked, because all of them would hide the tree. */
const RECENT_EVENTS = 25;
/** The frontier's f values are written in cells of at least this size, or beside at most this many states. */
const MIN_LABELLED_CELL_PIXELS = 18;
const MAX_LABELLED_STATES = 40;
const ELLIPSE_CORNERS = 96;

/**
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {Projection} projection
 */
export function drawSearch(painter, scene, projection) {
  const { result, eventCount, searchFraction, step } = scene;
  if (!result) return;
  const { events } = result.search;
  const search = searchAfter(events.slice(0, eventCount));
  // This goes by all the events, so that the style does not change during the animation.
  const isDense = events.filter(({ type }) => type !== 'sample' && type !== 'open').length > MAX_SPARSE_ITEMS;
  const pointsOf = (/** @type {TraceEvent[]} */ some) => some.flatMap(({ state }) => (state ? [projection.point(state)] : []));
  const linesOf = (/** @type {TraceEvent[]} */ some) => some.flatMap(({ path }) => (path ? projection.lines(path) : []));

  drawSearchOfCells(painter, scene, search, isDense);
  drawRoadmap(painter, { nodes: pointsOf(search.roadmapNodes), edges: linesOf(search.roadmapEdges).map((path) => ({ path })) });
  inBatches(linesOf(search.removedEdges), (batch) => painter.lines(batch, REMOVED_STYLE));
  for (const fromGoal of [false, true]) {
    const [nodes, colour] = [search.tree.filter((event) => Boolean(event.from_goal) === fromGoal), fromGoal ? 'search-from-goal' : 'search'];
    inBatches(linesOf(nodes), (batch) => painter.lines(batch, { ...SEARCH_STYLE, stroke: colour, ...(isDense && DENSE_SEARCH_STYLE) }));
    drawDots(painter, pointsOf(nodes.filter(({ path }) => !isDense || !path)), { fill: colour });
  }
  inBatches(linesOf(search.invalid), (batch) => painter.lines(batch, INVALID_STYLE));
  drawFrontierOfStates(painter, search.frontier.filter(({ cell }) => !cell), projection);
  const cost = search.ellipse?.cost;
  if (cost) painter.polygons(projection.foci.map(([start, goal]) => ellipseAround(start, goal, cost)), ELLIPSE_STYLE);
  if (searchFraction === 1) return;

  const stepEvents = eventsOfStep(result.search, step ?? 0);
  drawDots(painter, pointsOf(search.samples.slice(-RECENT_EVENTS)), { fill: 'muted', alpha: 0.6 });
  painter.lines(linesOf(step === undefined ? search.rewires.slice(-RECENT_EVENTS) : stepEvents.filter(({ type }) => type === 'rewire')), REWIRE_STYLE);
  painter.lines(linesOf(search.path ? [search.path] : []), PATH_STYLE);
  if (search.moves.length > 0) painter.lines([[scene.result?.answer?.start, ...pointsOf(search.moves)]], FORWARD_STYLE);
  const marked = stepEvents.filter(({ type }) => ['sample', 'expand', 'node', 'remove'].includes(type));
  painter.lines(linesOf(marked), STEP_STYLE);
  for (const point of pointsOf(marked)) painter.circle(point, RING_PIXELS / painter.camera.scale, STEP_STYLE);
}

/**
 * The points whose distances to the two foci add up to `cost`. Empty if there are none.
 * @param {Point} from
 * @param {Point} to
 * @param {number} cost
 */
export function ellipseAround(from, to, cost) {
  if (cost < distance(from, to)) return [];
  const frame = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, Math.atan2(to[1] - from[1], to[0] - from[0])];
  const [major, minor] = [cost / 2, Math.sqrt(cost ** 2 - distance(from, to) ** 2) / 2];
  const angles = Array.from({ length: ELLIPSE_CORNERS }, (_, index) => (FULL_TURN * index) / ELLIPSE_CORNERS);
  return angles.map((angle) => fromFrame(frame, [major * Math.cos(angle), minor * Math.sin(angle)]));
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
 * @param {Point[]} points
 * @param {Style} style
 */
function drawDots(painter, points, style) {
  for (const point of points) painter.circle(point, DOT_PIXELS / painter.camera.scale, style);
}

/** @param {TraceEvent} event The result has three digits, so that it fits in a cell. */
function labelOf({ f }) {
  return typeof f === 'number' ? f.toFixed(f < 9.995 ? 2 : f < 99.95 ? 1 : 0) : '∞';
}

/**
 * @param {Painter} painter
 * @param {TraceEvent[]} frontier
 * @param {Projection} projection
 */
function drawFrontierOfStates(painter, frontier, projection) {
  for (const event of frontier) {
    const point = projection.point(event.state ?? []);
    painter.circle(point, (2 * DOT_PIXELS) / painter.camera.scale, { fill: 'frontier', stroke: 'search-from-goal' });
    if (frontier.length <= MAX_LABELLED_STATES) painter.label(point, labelOf(event), 'text');
  }
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {ReturnType<typeof searchAfter>} search
 * @param {boolean} isDense
 */
function drawSearchOfCells(painter, { world, result }, { cells, earlierCells, frontier, obstacles, invalid }, isDense) {
  const cellSize = result?.answer?.cell_size;
  if (!result || !cellSize) return;
  const frame = isGrid(world) ? gridOrigin(world) : world.bounds.slice(0, 2);
  const { camera } = painter;
  const pixel = 1 / camera.scale;
  /** @type {(events: TraceEvent[], half: number, style: Style) => void} */
  const drawSquares = (events, half, style) => {
    const boxes = events.map(({ state = [] }) => toFrame(frame, state)).map(([x, y]) => [x - half, y - half, x + half, y + half]);
    inBatches(boxes, (batch) => painter.boxes(frame, batch, style));
  };
  const isLarge = cellSize > 2 * MIN_SPARSE_HALF_PIXELS * pixel;
  // Large cells get a gap between them. Small ones are enlarged until they can be seen.
  const visibleHalf = isLarge ? (cellSize - pixel) / 2 : Math.max(cellSize / 2, isDense ? pixel : MIN_SPARSE_HALF_PIXELS * pixel);
  // The shade of a cell's cost stays visible around a smaller square.
  const half = isLarge && 'costs' in world ? 0.6 * visibleHalf : visibleHalf;
  const fill = isLarge || isDense ? 'expanded-cell' : 'search';
  drawSquares(earlierCells, half, { fill, alpha: 0.35 });
  drawSquares(cells, half, { fill });
  drawSquares(frontier, visibleHalf, { fill: 'frontier' });
  drawSquares(obstacles, cellSize / 2, { fill: 'obstacle' });
  drawSquares(invalid, visibleHalf, { fill: 'fault' });
  // The cell that should have come first.
  const other = invalid.length > 0 && result.search.events.find(({ cell }) => String(cell) === String(result.answer?.search?.other_cell));
  if (other) drawSquares([other], visibleHalf, { ...INVALID_STYLE, dash: [3, 3] });
  inBatches(cells.flatMap(({ path }) => (path ? [path] : [])), (batch) => painter.lines(batch, { ...SEARCH_STYLE, ...DENSE_SEARCH_STYLE }));
  if (cellSize < MIN_LABELLED_CELL_PIXELS * pixel) return;
  for (const event of frontier) {
    const [x, y] = camera.toScreen(event.state ?? []);
    if (x > 0 && y > 0 && x < camera.width && y < camera.height) painter.number(event.state ?? [], labelOf(event), Math.min(0.39 * cellSize * camera.scale, 16));
  }
}
