// A vehicle's way: where it is to go, where it has been and what it sweeps.
import { clamp, distance } from './geometry.js';
import { drawOutline, trailerPose } from './vehicle.js';

/** @typedef {import('./painter.js').Painter} Painter */
/** @typedef {import('./track.js').Track} Track */
/** @typedef {import('./vehicle.js').Vehicle} Vehicle */

export const PATH_STYLE = { stroke: 'driver', width: 1.5 };
export const FORWARD_STYLE = { stroke: 'driver', width: 3.5 };
export const REVERSE_STYLE = { stroke: 'reverse', width: 3.5, dash: [5, 6] };
export const TRAILER_STYLE = { stroke: 'driver', width: 2.5, dash: [0.1, 5] };
export const OUTLINE_STYLE = { stroke: 'driver', alpha: 0.6 };
export const GOAL_STYLE = { stroke: 'goal', width: 2.5, dash: [6, 5] };

const SWEEP_PIXELS = 2;
const MAX_SWEEP_POSES = 1200;
const MAX_OUTLINES = 60;

/**
 * The trace of the rear axle, and of a trailer's.
 * @param {Painter} painter
 * @param {Track} track
 * @param {Vehicle | undefined} vehicle
 * @param {number} seconds
 */
export function drawAxleTrace(painter, track, vehicle, seconds) {
  const trailer = vehicle?.trailer;
  if (trailer) painter.lines([track.posesUntil(seconds).map((pose) => trailerPose(trailer, pose))], TRAILER_STYLE);
  const legs = track.legsUntil(seconds);
  painter.lines(legs.filter((leg) => !leg.reverse).map((leg) => leg.poses), FORWARD_STYLE);
  painter.lines(legs.filter((leg) => leg.reverse).map((leg) => leg.poses), REVERSE_STYLE);
}

/**
 * The colour is opaque, so that overlaps do not add up. Draw it before the obstacles.
 * @param {Painter} painter
 * @param {Track} track
 * @param {Vehicle} vehicle
 */
export function drawSweep(painter, track, vehicle) {
  const metres = track.seconds * (vehicle.speed ?? 1);
  const count = clamp(Math.ceil((metres * painter.camera.scale) / SWEEP_PIXELS), 1, MAX_SWEEP_POSES);
  const poses = track.evenPoses(count);
  const stride = vehicle.type === 'point' ? 0 : Math.min(vehicle.length, vehicle.trailer?.length ?? Infinity) / 2;
  let drawn = poses[0];
  poses.forEach((pose, index) => {
    if (index > 0 && index < count && isStraightOn(drawn, pose, poses[index + 1], stride)) return;
    drawOutline(painter, vehicle, pose, { fill: 'swept' });
    drawn = pose;
  });
}

/**
 * Whether the bodies at two poses cover that at a pose between them.
 * @param {number[]} from
 * @param {number[]} via
 * @param {number[]} to
 * @param {number} stride The farthest that they may be apart.
 */
function isStraightOn(from, via, to, stride) {
  const isParallel = to.every((angle, index) => index < 2 || Math.abs(angle - from[index]) < 1e-3);
  return isParallel && distance(from, via) < distance(from, to) && distance(from, to) < stride;
}

/**
 * The body at even intervals of a little more than its own length.
 * @param {Painter} painter
 * @param {Track} track
 * @param {Vehicle} vehicle
 */
export function drawOutlines(painter, track, vehicle) {
  const length = vehicle.type === 'point' ? 2 * vehicle.radius : vehicle.length;
  const count = clamp(Math.round((0.8 * track.metres) / length) || 0, 4, MAX_OUTLINES);
  for (const pose of track.evenPoses(count)) drawOutline(painter, vehicle, pose, OUTLINE_STYLE);
}
