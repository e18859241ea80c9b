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
export function backdrops({ world, route, past, rules }, layers) {
  const tracks = [past, route?.track].flatMap((track) => track ?? []);
  const draw = (/** @type {Painter} */ painter) => {
    drawGround(painter, world);
    if (layers.has('swept')) for (const track of tracks) drawSweep(painter, track, rules.vehicle);
    drawObstacles(painter, world);
    if (layers.has('outlines')) for (const track of tracks) drawOutlines(painter, track, rules.vehicle);
    if (route && layers.has('path')) painter.lines([route.track.poses], PATH_STYLE);
  };
  return [{ draw, inputs: [route, past, layers] }];
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Layers} layers
 * @param {import('../games.js').Moment} moment
 */
export function drawScene(painter, { tick, pose, route, past, rules }, layers, { next, share }) {
  const shown = blendPoses(pose, next?.vehicle.pose ?? pose, share);
  drawVehicle(painter, rules.vehicle, shown, 'body');
  drawOutline(painter, rules.vehicle, shown, PATH_STYLE);
  // The body is pale and the trace lies over it, since the last manoeuvre happens where the vehicle then stands.
  if (past && layers.has('trace')) drawAxleTrace(painter, past, rules.vehicle, Infinity);
  if (route && layers.has('trace')) drawAxleTrace(painter, route.track, rules.vehicle, (tick + share - route.tick) * rules.tick);
  drawOutline(painter, rules.vehicle, rules.goal, GOAL_STYLE);
}
