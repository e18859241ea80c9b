import { distance } from './geometry.js';

/** @typedef {import('./geometry.js').Point} Point */

/**
 * The points that are still ahead after going so far along a polyline.
 * @param {Point[]} points
 * @param {number} travelled
 */
export function pointsBeyond(points, travelled) {
  let covered = 0;
  for (let index = 1; index < points.length; index++) {
    covered += distance(points[index - 1], points[index]);
    if (covered > travelled) return points.slice(index);
  }
  return [];
}
