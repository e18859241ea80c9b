import { blendPoses } from '../../draw/geometry.js';
import { drawAxleTrace, drawOutlines, drawSweep, GOAL_STYLE, PATH_STYLE } from '../../draw/journey.js';
import { drawOutline, drawVehicle } from '../../draw/vehicle.js';
import { drawGround, drawObstacles } from '../../draw/world.js';

/** @typedef {import('../games.js').Painter} Painter */
/** @typedef {import('../games.js').Layers} Layers */
/** @typedef {import('./state.js').ValetState} State */

/**
 * @param {State} state
 * @param {Layers} layers
 * @returns {import('../../draw/stage.js').Backdrop[]}
 */
export function backdrops({ world, route, rules }, layers) {
  const draw = (/** @type {Painter} */ painter) => {
    drawGround(painter, world);
    if (route && layers.has('swept')) drawSweep(painter, route.track, rules.vehicle);
    drawObstacles(painter, world);
    if (route && layers.has('outlines')) drawOutlines(painter, route.track, rules.vehicle);
    if (route && layers.has('path')) painter.lines([route.track.poses], PATH_STYLE);
  };
  return [{ draw, inputs: [route, layers] }];
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Layers} layers
 * @param {import('../games.js').Moment} moment
 */
export function drawScene(painter, { tick, pose, route, rules }, layers, { next, share }) {
  if (route && layers.has('trace')) drawAxleTrace(painter, route.track, rules.vehicle, (tick + share - route.tick) * rules.tick);
  drawVehicle(painter, rules.vehicle, blendPoses(pose, next?.vehicle.pose ?? pose, share), 'driver');
  drawOutline(painter, rules.vehicle, rules.goal, GOAL_STYLE);
}
