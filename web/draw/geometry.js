/** @typedef {number[]} Point `[x, y]` in metres, y up. */
/** @typedef {number[]} Pose `[x, y, heading]`. */
/** @typedef {number[]} Cell `[column, row]`, row 0 at the top. */
/** @typedef {number[]} Bounds `[x0, y0, x1, y1]`. */
/** @typedef {{cell_size: number, rows: string[], origin?: Pose}} Grid */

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

/**
 * The pose a share of the way from one to another. Headings turn the short way round.
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share
 * @returns {Pose}
 */
export function blendPoses(from, to, share) {
  return from.map((value, index) => {
    const change = to[index] - value;
    return value + share * (index < 2 ? change : change - FULL_TURN * Math.round(change / FULL_TURN));
  });
}

/**
 * Where a point given in a pose's own frame lies in the world.
 * @param {Pose} frame
 * @param {Point} point
 * @returns {Point}
 */
export function fromFrame([x, y, heading], [ahead, left]) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return [x + ahead * cos - left * sin, y + ahead * sin + left * cos];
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
 * @returns {Pose} The cell's centre, turned as the grid is.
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
  const corners = [[0, 0], [width, 0], [width, height], [0, height]].map((at) => fromFrame(gridOrigin(grid), at));
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
