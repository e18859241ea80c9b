// Draws where a vehicle must go: its goal, with the tolerance, and its waypoints.
import { GOAL_STYLE } from '../draw/trajectory.js';
import { drawOutline } from '../draw/vehicle.js';
import { TOLERANCE } from '../lib/tolerance.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('./scene.js').Scene} Scene */

const RING_PIXELS = 9;
const RING_STYLE = { stroke: 'goal', width: 2 };

/**
 * A goal of any heading is a ring. Its outline has the heading that the path ends with.
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {import('../draw/vehicle.js').Vehicle} vehicle
 */
export function drawGoal(painter, { setup, result, searchFraction }, vehicle) {
  const { goal, anyHeading, arrive, tolerance } = setup;
  const radius = Number(tolerance?.position ?? TOLERANCE.position);
  if (arrive && radius > 0) painter.circle(goal, radius, { fill: 'goal', alpha: 0.2 });
  if (!anyHeading) return drawOutline(painter, vehicle, goal, GOAL_STYLE);
  painter.circle(goal, RING_PIXELS / painter.camera.scale, RING_STYLE);
  const end = searchFraction === 1 && result?.trajectory?.poses.at(-1);
  if (end) drawOutline(painter, vehicle, [...goal.slice(0, 2), ...end.slice(2)], GOAL_STYLE);
}

/**
 * On the page, each waypoint's pin covers this. An exported image has no pins.
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function drawWaypoints(painter, { setup: { waypoints = [] } }) {
  waypoints.forEach((waypoint, index) => {
    painter.circle(waypoint, RING_PIXELS / painter.camera.scale, { ...RING_STYLE, fill: 'ground' });
    painter.number(waypoint, String(index + 1), 1.2 * RING_PIXELS);
  });
}
