// Paints and erases obstacles and costs. A world is never modified: a stroke returns a new one, or the same one if nothing changed.
import { cellPose, distance, interpolatePoses, isGrid, longestSide, toGridCoordinates } from '../draw/geometry.js';

/** @typedef {import('../draw/geometry.js').World} World */
/** @typedef {import('../draw/geometry.js').Grid} Grid */
/** @typedef {import('../draw/geometry.js').PolygonWorld} PolygonWorld */
/** @typedef {import('../draw/geometry.js').Point} Point */
/** @typedef {{centre: import('../draw/geometry.js').Pose, side: number}} BrushSquare The square that the brush covers. */

const BRUSH_PIXELS = 14;
/** Every cell's cost is sent with each request. */
const MAX_CELLS_WITH_COSTS = 1e6;
const SQUARES_ACROSS_POLYGON_WORLD = 40;

/**
 * The brush's square at a point. On a grid it covers whole cells, and enough of them to be visible.
 * @param {World} world
 * @param {Point} point
 * @param {number} scale Pixels per metre.
 * @returns {BrushSquare}
 */
export function brushSquareAt(world, point, scale) {
  if (isGrid(world)) {
    const cells = 2 * Math.floor(BRUSH_PIXELS / 2 / (world.cell_size * scale)) + 1;
    return { centre: cellPose(world, toGridCoordinates(world, point).map(Math.floor)), side: cells * world.cell_size };
  }
  const side = 2 ** Math.round(Math.log2(longestSide(world) / SQUARES_ACROSS_POLYGON_WORLD));
  return { centre: [0, 1].map((axis) => (Math.floor(point[axis] / side) + 0.5) * side), side };
}

/**
 * @param {World} world
 * @param {{from: Point, to: Point, scale: number, erase: boolean, cost?: number}} stroke With `cost`, it paints that in place of obstacles.
 * @returns {World}
 */
export function paintStroke(world, { from, to, scale, erase, cost }) {
  const steps = Math.ceil((2 * distance(from, to)) / brushSquareAt(world, to, scale).side);
  let painted = world;
  for (let step = 0; step <= steps; step++) {
    const point = interpolatePoses(to, from, step / (steps || 1));
    const brush = brushSquareAt(world, point, scale);
    if (!isGrid(painted)) painted = erase ? withoutPolygonsAt(painted, point) : withSquare(painted, brush);
    else if (cost) painted = withCosts(painted, brush, cost);
    else painted = erase ? withCosts(withCells(painted, brush, '.'), brush, 1) : withCells(painted, brush, '#');
  }
  return painted;
}

/**
 * Makes the cells that are unknown in `unpainted` free, or unknown again. Painted obstacles stay.
 * @param {Grid} grid
 * @param {Grid} unpainted
 * @param {boolean} free
 * @returns {Grid}
 */
export function withUnknownCells(grid, unpainted, free) {
  const restore = (/** @type {string} */ line, /** @type {number} */ row) =>
    unpainted.rows[row].replace(/\?+|[^?]+/g, (run, column) => {
      const now = line.slice(column, column + run.length);
      return run[0] === '?' ? now.replaceAll('.', '?') : now;
    });
  const rows = grid.rows.map((line, row) => (free ? line.replaceAll('?', '.') : restore(line, row)));
  return rows.every((line, row) => line === unpainted.rows[row]) ? unpainted : { ...grid, rows };
}

/**
 * @param {Grid} grid
 * @param {BrushSquare} brush
 * @param {string} symbol
 */
function withCells(grid, { centre, side }, symbol) {
  const [column, row] = toGridCoordinates(grid, centre).map(Math.floor);
  const reach = Math.floor(side / grid.cell_size / 2);
  const [left, right] = [Math.max(column - reach, 0), Math.min(column + reach + 1, grid.rows[0].length)];
  if (left >= right) return grid;
  const run = symbol.repeat(right - left);
  const changes = (/** @type {string} */ line, /** @type {number} */ index) => Math.abs(index - row) <= reach && !line.startsWith(run, left);
  if (!grid.rows.some(changes)) return grid;
  return { ...grid, rows: grid.rows.map((line, index) => (changes(line, index) ? line.slice(0, left) + run + line.slice(right) : line)) };
}

/**
 * A grid whose costs are all 1 has no `costs`, because some planners refuse a grid with costs.
 * @param {Grid} grid
 * @param {BrushSquare} brush
 * @param {number} cost
 * @returns {Grid}
 */
function withCosts(grid, { centre, side }, cost) {
  const { costs: given, ...plain } = grid;
  if (!given && cost === 1) return grid;
  if (!given && grid.rows.length * grid.rows[0].length > MAX_CELLS_WITH_COSTS) throw new Error(`Costs can be painted on a map of up to ${MAX_CELLS_WITH_COSTS / 1e6} million cells.`);
  /** @type {number[][]} */
  const before = given ?? Array(grid.rows.length).fill(Array(grid.rows[0].length).fill(1));
  const [column, row] = toGridCoordinates(grid, centre).map(Math.floor);
  const reach = Math.floor(side / grid.cell_size / 2);
  const changes = (/** @type {number} */ old, /** @type {number} */ at) => Math.abs(at - column) <= reach && old !== cost;
  const costs = before.map((line, index) => (Math.abs(index - row) <= reach && line.some(changes) ? line.map((old, at) => (changes(old, at) ? cost : old)) : line));
  if (costs.every((line, index) => line === before[index])) return grid;
  return cost === 1 && costs.every((line) => line.every((each) => each === 1)) ? plain : { ...plain, costs };
}

/**
 * @param {PolygonWorld} world
 * @param {BrushSquare} brush
 */
function withSquare(world, { centre: [x, y], side }) {
  const { bounds: [x0, y0, x1, y1], polygons = [] } = world;
  const square = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([right, up]) => [x + (right * side) / 2, y + (up * side) / 2]);
  const isThere = polygons.some((polygon) => polygon.length === 4 && polygon.every((corner, index) => distance(corner, square[index]) === 0));
  return isThere || x < x0 || x > x1 || y < y0 || y > y1 ? world : { ...world, polygons: [...polygons, square] };
}

/**
 * @param {PolygonWorld} world
 * @param {Point} point
 */
function withoutPolygonsAt(world, point) {
  const polygons = world.polygons?.filter((polygon) => !contains(polygon, point));
  return polygons?.length === world.polygons?.length ? world : { ...world, polygons };
}

/**
 * Point-in-polygon test: a ray from a point inside crosses an odd number of edges.
 * @param {Point[]} polygon
 * @param {Point} point
 */
export function contains(polygon, [x, y]) {
  const crossed = polygon.filter(([ax, ay], index) => {
    const [bx, by] = polygon[(index + 1) % polygon.length];
    return ay > y !== by > y && x - ax < ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossed.length % 2 === 1;
}
