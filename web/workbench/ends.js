// A start and a goal for a map that comes without any: roomy, connected and far apart.
import { cellPose, distance, isGrid } from '../draw/geometry.js';
import { contains } from './brush.js';

/** @typedef {import('../draw/geometry.js').World} World */
/** @typedef {{columns: number, free: boolean[], pointAt: (index: number) => number[]}} Sketch Its rim is never free. */

const BLOCKS_ACROSS_GRID = 128;
const BLOCKS_ACROSS_POLYGONS = 32;

/**
 * @param {number} columns
 * @param {number} rows
 * @param {(column: number, row: number) => boolean} isFree
 * @param {(column: number, row: number) => number[]} centre
 * @returns {Sketch}
 */
function rimmed(columns, rows, isFree, centre) {
  const block = (/** @type {number} */ index) => [(index % (columns + 2)) - 1, Math.floor(index / (columns + 2)) - 1];
  const free = Array.from({ length: (columns + 2) * (rows + 2) }, (_, index) => {
    const [column, row] = block(index);
    return column >= 0 && column < columns && row >= 0 && row < rows && isFree(column, row);
  });
  return { columns: columns + 2, free, pointAt: (index) => centre(block(index)[0], block(index)[1]) };
}

/** @param {World} world */
function sketchOf(world) {
  if (isGrid(world)) {
    const { rows } = world;
    const side = Math.ceil(Math.max(rows.length, rows[0].length) / BLOCKS_ACROSS_GRID);
    const blocks = world.unknown === 'free' ? /#/ : /[#?]/;
    return rimmed(Math.ceil(rows[0].length / side), Math.ceil(rows.length / side),
      (column, row) => !rows.slice(row * side, (row + 1) * side).some((line) => blocks.test(line.slice(column * side, (column + 1) * side))),
      (column, row) => cellPose(world, [column, row].map((at) => at * side + (side >> 1))));
  }
  const [x0, y0, x1, y1] = world.bounds;
  /** @type {(column: number, row: number) => number[]} */
  const centre = (column, row) => [x0 + ((column + 0.5) * (x1 - x0)) / BLOCKS_ACROSS_POLYGONS, y1 - ((row + 0.5) * (y1 - y0)) / BLOCKS_ACROSS_POLYGONS];
  return rimmed(BLOCKS_ACROSS_POLYGONS, BLOCKS_ACROSS_POLYGONS, (...block) => !world.polygons?.some((polygon) => contains(polygon, centre(...block))), centre);
}

/**
 * Breadth first through the blocks that are open.
 * @param {number[]} seeds
 * @param {boolean[]} open
 * @param {number} columns
 * @returns {Map<number, number>} Steps by block, the nearest first.
 */
function flood(seeds, open, columns) {
  const steps = new Map(seeds.map((index) => [index, 0]));
  for (const [index, count] of steps) {
    for (const next of [index - 1, index + 1, index - columns, index + columns]) {
      if (open[next] && !steps.has(next)) steps.set(next, count + 1);
    }
  }
  return steps;
}

/**
 * Both face from the start towards the goal.
 * @param {World} world
 * @param {number} reach From the vehicle's pose to its farthest corner.
 */
export function suggestEnds(world, reach) {
  const { columns, free, pointAt } = sketchOf(world);
  const room = flood([...free.keys()].filter((index) => !free[index]), free, columns);
  const [roomiest, most] = [...room].pop() ?? [0, 0];
  const block = Math.min(distance(pointAt(0), pointAt(1)), distance(pointAt(0), pointAt(columns)));
  const hasRoom = (/** @type {number} */ index, /** @type {number} */ metres) => Number(room.get(index)) >= Math.min(metres / block + 0.5, 0.75 * most);
  const passable = free.map((isFree, index) => isFree && hasRoom(index, reach / 2));
  // Room is counted along the axes, which overstates it on a diagonal.
  const farthestFrom = (/** @type {number} */ from) => [...flood([from], passable, columns).keys()].findLast((index) => hasRoom(index, 2 * reach)) ?? from;
  const goal = farthestFrom(roomiest);
  const [from, to] = [pointAt(farthestFrom(goal)), pointAt(goal)];
  const pose = (/** @type {number[]} */ [x, y]) => [x, y, Math.atan2(to[1] - from[1], to[0] - from[0])].map((value) => Number(value.toFixed(3)));
  return { start: pose(from), goal: pose(to) };
}
