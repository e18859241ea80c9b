// Draws a Valet match.
import { interpolatePoses } from '../../draw/geometry.js';
import { drawAxleTrail, drawOutlines, drawSweep, GOAL_STYLE, PATH_STYLE } from '../../draw/trajectory.js';
import { drawOutline, drawVehicle } from '../../draw/vehicle.js';
import { drawGround, drawObstacles } from '../../draw/world.js';

/** @typedef {import('../../draw/painter.js').Painter} Painter */
/** @typedef {import('../games.js').Layers} Layers */
/** @typedef {import('./state.js').ValetState} State */

/**
 * @param {State} state
 * @param {Layers} layers
 * @returns {import('../../draw/canvas_view.js').Background[]}
 */
export function backgrounds({ world, planned, driven, rules }, layers) {
  const trajectories = [driven, planned?.trajectory].flatMap((trajectory) => trajectory ?? []);
  const draw = (/** @type {Painter} */ painter) => {
    drawGround(painter, world);
    if (layers.has('swept')) for (const trajectory of trajectories) drawSweep(painter, trajectory, rules.vehicle);
    drawObstacles(painter, world);
    if (layers.has('outlines')) for (const trajectory of trajectories) drawOutlines(painter, trajectory, rules.vehicle);
    if (planned && layers.has('path')) painter.lines([planned.trajectory.poses], PATH_STYLE);
  };
  return [{ draw, inputs: [planned, driven, layers] }];
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Layers} layers
 * @param {import('../games.js').Interpolation} interpolation
 */
export function drawScene(painter, { tick, pose, planned, driven, rules }, layers, { next, fraction }) {
  const shown = interpolatePoses(pose, next?.vehicle.pose ?? pose, fraction);
  drawVehicle(painter, rules.vehicle, shown, 'body');
  drawOutline(painter, rules.vehicle, shown, PATH_STYLE);
  // The trail is drawn over the body, which would otherwise hide the last manoeuvre.
  if (driven && layers.has('trace')) drawAxleTrail(painter, driven, rules.vehicle, Infinity);
  if (planned && layers.has('trace')) drawAxleTrail(painter, planned.trajectory, rules.vehicle, (tick + fraction - planned.tick) * rules.tick);
  drawOutline(painter, rules.vehicle, rules.goal, GOAL_STYLE);
}
