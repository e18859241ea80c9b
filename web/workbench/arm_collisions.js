// Where an arm touches obstacles: for the picture of configuration space, and to place a new arm.
import { distance, fromFrame, FULL_TURN, gridOrigin, isGrid, longestSide, toGridCoordinates, wrapAngle } from '../draw/geometry.js';
import { distanceToSegment, jointPositions, tipOf } from './arm.js';
import { contains } from './brush.js';
import { mostOpenPlace } from './endpoints.js';

/** @typedef {import('./arm.js').Arm} Arm */
/** @typedef {import('../draw/geometry.js').Point} Point */
/** @typedef {import('../draw/geometry.js').World} World */
/** @typedef {import('../draw/geometry.js').Grid} Grid */

/** The picture of configuration space has this many cells along each side. */
const CELLS_ACROSS = 360;
const CANDIDATE_POSES = 200;

/**
 * @param {Grid} grid
 * @param {number} column
 * @param {number} row
 */
function isBlockedCell({ rows, unknown }, column, row) {
  const symbol = rows[row]?.[column];
  return symbol !== '.' && !(symbol === '?' && unknown === 'free');
}

/**
 * The edges of the obstacles and the wall that the arm can reach. The arm is connected, so if its base is free it can
 * only enter an obstacle through one of these.
 * @param {World} world
 * @param {Arm} arm
 * @returns {Point[][]}
 */
function edgesInReach(world, { base, links, width }) {
  const reach = links.reduce((sum, length) => sum + length, width);
  if (!isGrid(world)) {
    const [x0, y0, x1, y1] = world.bounds;
    const outlines = [[[x0, y0], [x1, y0], [x1, y1], [x0, y1]], ...(world.polygons ?? [])];
    return outlines.flatMap((corners) => corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]])).filter((edge) => distanceToSegment(base, edge) < reach);
  }
  const { rows, cell_size } = world;
  const [[left, right], [top, bottom]] = toGridCoordinates(world, base).map((at, axis) => (
    [Math.max(Math.floor(at - reach / cell_size), 0), Math.min(Math.ceil(at + reach / cell_size), axis ? rows.length : rows[0].length)]));
  const corner = (/** @type {number} */ column, /** @type {number} */ row) => fromFrame(gridOrigin(world), [column * cell_size, (rows.length - row) * cell_size]);
  const edges = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const isBlocked = isBlockedCell(world, column, row);
      if (isBlocked !== isBlockedCell(world, column - 1, row)) edges.push([corner(column, row), corner(column, row + 1)]);
      if (isBlocked !== isBlockedCell(world, column, row - 1)) edges.push([corner(column, row), corner(column + 1, row)]);
    }
  }
  return edges;
}

/**
 * @param {World} world
 * @param {Point} point
 */
function isBlockedPoint(world, point) {
  if (isGrid(world)) {
    const [column, row] = toGridCoordinates(world, point).map(Math.floor);
    return isBlockedCell(world, column, row);
  }
  return point.some((at, axis) => at < world.bounds[axis] || at > world.bounds[axis + 2]) || Boolean(world.polygons?.some((polygon) => contains(polygon, point)));
}

/**
 * Whether two segments come nearer to each other than `gap`.
 * @param {Point[]} first
 * @param {Point[]} second
 * @param {number} gap
 */
function areWithin(first, second, gap) {
  /** @type {(segment: Point[], point: Point) => number} */
  const side = ([a, b], [x, y]) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
  const cross = side(first, second[0]) * side(first, second[1]) < 0 && side(second, first[0]) * side(second, first[1]) < 0;
  return cross || first.some((end) => distanceToSegment(end, second) < gap) || second.some((end) => distanceToSegment(end, first) < gap);
}

/**
 * The configuration space of an arm with two joints, as a grid: x is the first angle and y the second. A cell is "#"
 * if the arm collides at its centre, and "?" beyond a joint's limits.
 * @param {World} world
 * @param {Arm} arm
 * @returns {Grid}
 */
export function configurationSpace(world, arm) {
  const ranges = [0, 1].map((joint) => arm.limits?.[joint] ?? [-Math.PI, Math.PI]);
  const side = Math.max(FULL_TURN, ...ranges.map(([low, high]) => high - low));
  const [origin, cellSize] = [ranges.map(([low, high]) => (low + high - side) / 2), side / CELLS_ACROSS];
  const [firsts, seconds] = origin.map((low) => Array.from({ length: CELLS_ACROSS }, (_, index) => low + (index + 0.5) * cellSize));
  const [edges, isBaseBlocked, radius] = [edgesInReach(world, arm), isBlockedPoint(world, arm.base), arm.width / 2];
  const columns = firsts.map((first) => {
    const [base, elbow] = jointPositions(arm, [first, 0]);
    const isBlocked = new Uint8Array(CELLS_ACROSS);
    if (isBaseBlocked || edges.some((edge) => areWithin([base, elbow], edge, radius))) return isBlocked.fill(1);
    for (const edge of edges) {
      const gap = distanceToSegment(elbow, edge);
      if (gap >= arm.links[1] + radius) continue;
      // The second link can only touch the edge while it points between the edge's ends, or a little to the side.
      const [from, to] = edge.map(([x, y]) => Math.atan2(y - elbow[1], x - elbow[0]) - first);
      const [middle, spread] = [from + wrapAngle(to - from) / 2, Math.abs(wrapAngle(to - from)) / 2 + Math.asin(radius / gap)];
      for (let index = 0; index < CELLS_ACROSS; index++) {
        if (isBlocked[index] || Math.abs(wrapAngle(seconds[index] - middle)) > spread) continue;
        isBlocked[index] = Number(areWithin([elbow, tipOf(arm, [first, seconds[index]])], edge, radius));
      }
    }
    return isBlocked;
  });
  const isInRange = (/** @type {number[]} */ angles) => angles.every((angle, joint) => angle >= ranges[joint][0] && angle <= ranges[joint][1]);
  const rows = seconds.map((second, row) => firsts.map((first, column) => (isInRange([first, second]) ? '.#'[columns[column][row]] : '?')).join(''));
  return { cell_size: cellSize, origin: [...origin, 0], rows: rows.reverse() };
}

/**
 * A start and a goal for an arm: two evenly bent poses that are free, with their tips far apart.
 * @param {World} world
 * @param {Arm} arm
 */
export function suggestAngles(world, arm) {
  const [edges, joints] = [edgesInReach(world, arm), arm.links.length];
  // The whole arm bends by less than half a turn, so it cannot touch itself.
  const candidates = Array.from({ length: CANDIDATE_POSES }, (_, index) => arm.links.map((_length, joint) => (
    Number((joint === 0 ? wrapAngle(2.4 * index) : ((-1) ** index * (0.6 + (2.4 * index) / CANDIDATE_POSES)) / (joints - 1)).toFixed(2)))));
  const free = candidates.filter((angles) => {
    const points = jointPositions(arm, angles);
    return arm.links.every((_, link) => !edges.some((edge) => areWithin(points.slice(link, link + 2), edge, arm.width)));
  });
  const start = free[0] ?? candidates[0];
  const gap = (/** @type {number[]} */ angles) => distance(tipOf(arm, start), tipOf(arm, angles));
  return { start, goal: free.reduce((best, angles) => (gap(angles) > gap(best) ? angles : best), free[0] ?? candidates[1]) };
}

/**
 * An arm in the most open part of a world, long enough to reach the nearest obstacles, with its start and goal.
 * @param {World} world
 * @param {number} joints
 */
export function suggestArm(world, joints) {
  const { point, clearance } = mostOpenPlace(world);
  const reach = Math.min(1.2 * clearance, 0.4 * longestSide(world));
  const round = (/** @type {number} */ metres) => Number(metres.toPrecision(2));
  /** @type {Arm} */
  const vehicle = { type: 'arm', base: point.slice(0, 2).map((at) => Number(at.toFixed(3))), links: Array(joints).fill(round(reach / joints)), width: round(reach / 60) };
  return { vehicle, ...suggestAngles(world, vehicle) };
}
