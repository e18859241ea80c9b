// Points, poses, frames and grids, with the conversions between them.

/** @typedef {number[]} Point `[x, y]` in metres, y up. */
/** @typedef {number[]} Pose `[x, y, heading]`. */
/** @typedef {number[]} Cell `[column, row]`, row 0 at the top. */
/** @typedef {number[]} Bounds `[x0, y0, x1, y1]`. */
/** @typedef {{cell_size: number, rows: string[], origin?: Pose, unknown?: string, costs?: number[][]}} Grid */
/** @typedef {{bounds: Bounds, polygons?: Point[][]}} PolygonWorld */
/** @typedef {Grid | PolygonWorld} World */

export const FULL_TURN = 2 * Math.PI;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/** @param {number} angle Wrapped into the range from -π to π. */
export function wrapAngle(angle) {
  return angle - FULL_TURN * Math.round(angle / FULL_TURN);
}

/**
 * The pose at a fraction of the way between two poses. Headings turn in the shorter direction.
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} fraction
 * @returns {Pose}
 */
export function interpolatePoses(from, to, fraction) {
  return from.map((value, index) => {
    const change = (to[index] ?? value) - value;
    return value + fraction * (index < 2 ? change : wrapAngle(change));
  });
}

/**
 * Converts a point from a pose's local frame to the world frame.
 * @param {Pose} frame
 * @param {Point} point
 * @returns {Point}
 */
export function fromFrame([x, y, heading = 0], [ahead, left]) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return [x + ahead * cos - left * sin, y + ahead * sin + left * cos];
}

/**
 * Converts a point from the world frame to a pose's local frame.
 * @param {Pose} frame
 * @param {Point} point
 */
export function toFrame([x, y, heading = 0], point) {
  return fromFrame([0, 0, -heading], [point[0] - x, point[1] - y]);
}

/** @param {Grid} grid */
export function gridOrigin(grid) {
  return grid.origin ?? [0, 0, 0];
}

/** @param {Grid} grid */
export function gridSize(grid) {
  return [grid.rows[0].length * grid.cell_size, grid.rows.length * grid.cell_size];
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 * @returns {Pose} The cell's centre, with the grid's heading.
 */
export function cellPose(grid, [column, row]) {
  const origin = gridOrigin(grid);
  const local = [(column + 0.5) * grid.cell_size, (grid.rows.length - row - 0.5) * grid.cell_size];
  return [...fromFrame(origin, local), origin[2]];
}

/**
 * @param {Grid} grid
 * @returns {Bounds}
 */
export function gridBounds(grid) {
  const [width, height] = gridSize(grid);
  const corners = [[0, 0], [width, 0], [width, height], [0, height]].map((corner) => fromFrame(gridOrigin(grid), corner));
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/**
 * Converts a point to [column, row], not rounded.
 * @param {Grid} grid
 * @param {Point} point
 */
export function toGridCoordinates(grid, point) {
  const [x, y] = toFrame(gridOrigin(grid), point);
  return [x / grid.cell_size, grid.rows.length - y / grid.cell_size];
}

/**
 * @param {World} world
 * @returns {world is Grid}
 */
export function isGrid(world) {
  return 'rows' in world;
}

/** @param {World} world */
export function worldBounds(world) {
  return isGrid(world) ? gridBounds(world) : world.bounds;
}

/** @param {World} world */
export function longestSide(world) {
  const [x0, y0, x1, y1] = worldBounds(world);
  return Math.max(x1 - x0, y1 - y0);
}

/**
 * The points of a polyline that are still ahead after travelling this distance along it.
 * @param {Point[]} points
 * @param {number} travelled
 */
export function remainingPoints(points, travelled) {
  let covered = 0;
  for (let index = 1; index < points.length; index++) {
    covered += distance(points[index - 1], points[index]);
    if (covered > travelled) return points.slice(index);
  }
  return [];
}
