// Chooses a start and a goal where a map has none, and moves one to where the vehicle fits. It uses a coarse copy of the world.
import { cellPose, distance, fromFrame, isGrid, toGridCoordinates } from '../draw/geometry.js';
import { bodyBounds, trailerPose } from '../draw/vehicle.js';
import { contains } from './brush.js';

/** @typedef {import('../draw/geometry.js').World} World */
/** @typedef {{columns: number, free: boolean[], blockSize: number, pointAt: (index: number) => number[], isFreeAt: (point: number[]) => boolean}} CoarseGrid The world in coarse blocks, with a blocked border. */

const BLOCKS_ACROSS_GRID = 128;
const BLOCKS_ACROSS_POLYGONS = 32;
const SAMPLES_ACROSS_VEHICLE = 8;
const MAX_SAMPLES_ALONG_VEHICLE = 200;

/**
 * @param {number} columns
 * @param {number} rows
 * @param {(column: number, row: number) => boolean} isFree
 * @param {(column: number, row: number) => number[]} centre
 * @param {(point: number[]) => number[]} coordinatesOf Converts a point to [column, row], not rounded.
 * @returns {CoarseGrid}
 */
function withBlockedBorder(columns, rows, isFree, centre, coordinatesOf) {
  const block = (/** @type {number} */ index) => [(index % (columns + 2)) - 1, Math.floor(index / (columns + 2)) - 1];
  const free = Array.from({ length: (columns + 2) * (rows + 2) }, (_, index) => {
    const [column, row] = block(index);
    return column >= 0 && column < columns && row >= 0 && row < rows && isFree(column, row);
  });
  const isFreeAt = (/** @type {number[]} */ point) => {
    const [column, row] = coordinatesOf(point).map(Math.floor);
    return column >= 0 && column < columns && Boolean(free[(row + 1) * (columns + 2) + column + 1]);
  };
  const blockSize = Math.min(distance(centre(0, 0), centre(1, 0)), distance(centre(0, 0), centre(0, 1)));
  return { columns: columns + 2, free, blockSize, pointAt: (index) => centre(block(index)[0], block(index)[1]), isFreeAt };
}

/** @param {World} world */
function coarseGridOf(world) {
  if (isGrid(world)) {
    const { rows } = world;
    const side = Math.ceil(Math.max(rows.length, rows[0].length) / BLOCKS_ACROSS_GRID);
    const blocks = world.unknown === 'free' ? /#/ : /[#?]/;
    const sizes = [rows[0].length, rows.length];
    // A block that the map's edge cuts is left out, since its centre may lie outside. A narrow map keeps its one block.
    const [across, down] = sizes.map((size) => Math.max(1, Math.floor(size / side)));
    return withBlockedBorder(across, down,
      (column, row) => !rows.slice(row * side, (row + 1) * side).some((line) => blocks.test(line.slice(column * side, (column + 1) * side))),
      (column, row) => cellPose(world, [column, row].map((at, axis) => at * side + (Math.min(side, sizes[axis]) >> 1))),
      (point) => toGridCoordinates(world, point).map((at) => at / side));
  }
  const [x0, y0, x1, y1] = world.bounds;
  /** @type {(column: number, row: number) => number[]} */
  const centre = (column, row) => [x0 + ((column + 0.5) * (x1 - x0)) / BLOCKS_ACROSS_POLYGONS, y1 - ((row + 0.5) * (y1 - y0)) / BLOCKS_ACROSS_POLYGONS];
  return withBlockedBorder(BLOCKS_ACROSS_POLYGONS, BLOCKS_ACROSS_POLYGONS, (...block) => !world.polygons?.some((polygon) => contains(polygon, centre(...block))), centre,
    ([x, y]) => [(x - x0) / (x1 - x0), (y1 - y) / (y1 - y0)].map((fraction) => fraction * BLOCKS_ACROSS_POLYGONS));
}

/**
 * Breadth-first search through the open blocks.
 * @param {number[]} sources
 * @param {boolean[]} open
 * @param {number} columns
 * @returns {Map<number, number>} The number of steps to each block that was reached, the nearest first.
 */
function breadthFirstSteps(sources, open, columns) {
  const steps = new Map(sources.map((index) => [index, 0]));
  for (const [index, count] of steps) {
    for (const next of [index - 1, index + 1, index - columns, index + columns]) {
      if (open[next] && !steps.has(next)) steps.set(next, count + 1);
    }
  }
  return steps;
}

/**
 * The point that is farthest from all obstacles, and roughly how far that is.
 * @param {World} world
 */
export function mostOpenPlace(world) {
  const { columns, free, blockSize, pointAt } = coarseGridOf(world);
  const [index, steps] = [...breadthFirstSteps([...free.keys()].filter((each) => !free[each]), free, columns)].pop() ?? [0, 0];
  return { point: pointAt(index), clearance: Math.max(steps, 1) * blockSize };
}

/**
 * Finds a start and a goal that are connected, far apart and clear of obstacles. Both face from the start towards the goal.
 * @param {World} world
 * @param {number} vehicleRadius The distance from the vehicle's pose to its farthest corner.
 */
export function suggestEndpoints(world, vehicleRadius) {
  const { columns, free, blockSize, pointAt } = coarseGridOf(world);
  const clearance = breadthFirstSteps([...free.keys()].filter((index) => !free[index]), free, columns);
  const [clearest, maxClearance] = [...clearance].pop() ?? [0, 0];
  const hasClearance = (/** @type {number} */ index, /** @type {number} */ metres) => Number(clearance.get(index)) >= Math.min(metres / blockSize + 0.5, 0.75 * maxClearance);
  const passable = free.map((isFree, index) => isFree && hasClearance(index, vehicleRadius / 2));
  // Clearance is a Manhattan distance, which is too large on a diagonal, so ask for twice the radius.
  const farthestFrom = (/** @type {number} */ from) => [...breadthFirstSteps([from], passable, columns).keys()].findLast((index) => hasClearance(index, 2 * vehicleRadius)) ?? from;
  const goal = farthestFrom(clearest);
  const [from, to] = [pointAt(farthestFrom(goal)), pointAt(goal)];
  const pose = (/** @type {number[]} */ [x, y]) => [x, y, Math.atan2(to[1] - from[1], to[0] - from[0])].map((value) => Number(value.toFixed(3)));
  return { start: pose(from), goal: pose(to) };
}

/**
 * The bounding box of the vehicle with its trailer straight, in the vehicle's frame.
 * @param {import('../draw/vehicle.js').Vehicle} vehicle
 */
function boxAround(vehicle) {
  const { trailer } = vehicle;
  const [back, right, front, left] = bodyBounds(vehicle);
  const halfWidth = Math.max(left, -right);
  if (!trailer) return { back, front, halfWidth };
  return { back: Math.min(back, trailerPose(trailer, [0, 0, 0])[0] + bodyBounds(trailer)[0]), front, halfWidth: Math.max(halfWidth, trailer.width / 2) };
}

/**
 * The nearest pose at which the vehicle fits, with the same heading or turned by right angles. Undefined if there is none.
 * @param {World} world
 * @param {import('../draw/vehicle.js').Vehicle} vehicle
 * @param {number[]} pose
 * @param {number} [margin]
 */
export function nearestFreePose(world, vehicle, pose, margin = 0) {
  const { free, blockSize, pointAt, isFreeAt } = coarseGridOf(world);
  const box = boxAround(vehicle);
  const [back, front, halfWidth] = [box.back - margin, box.front + margin, box.halfWidth + margin];
  const spacing = Math.max(Math.min(blockSize / 2, (2 * halfWidth) / SAMPLES_ACROSS_VEHICLE), Math.max(front - back, halfWidth) / MAX_SAMPLES_ALONG_VEHICLE);
  // The samples extend a little beyond the box, so that an obstacle's corner cannot enter it between two samples.
  const samplesOver = (/** @type {number} */ low, /** @type {number} */ high) => {
    const gaps = Math.ceil((high - low) / spacing) + 1;
    return Array.from({ length: gaps + 1 }, (_, index) => low - spacing / 2 + ((high - low + spacing) * index) / gaps);
  };
  const samples = samplesOver(-halfWidth, halfWidth).flatMap((y) => samplesOver(back, front).map((x) => [x, y]));
  const positions = [...free.keys()].filter((index) => free[index]).map(pointAt).sort((a, b) => distance(a, pose) - distance(b, pose));
  const poses = positions.flatMap(([x, y]) => [0, 2, 1, -1].map((quarters) => [x, y, pose[2] + (quarters * Math.PI) / 2]));
  return poses.find((candidate) => samples.every((sample) => isFreeAt(fromFrame(candidate, sample))));
}
