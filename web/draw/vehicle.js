import { fromFrame } from './geometry.js';

/** @typedef {import('./painter.js').Painter} Painter */
/** @typedef {import('./geometry.js').Pose} Pose */
/** @typedef {{length: number, width: number, rear_overhang?: number}} Body Centred on its pose if it has no overhang. */
/** @typedef {Body & {hitch_to_axle: number, hitch_offset?: number}} Trailer */
/** @typedef {{speed?: number, turn_rate?: number, turning_radius?: number}} Motion */
/** @typedef {Body & Motion & {type: string, radius: number, trailer?: Trailer}} Vehicle A point has a radius and no body. */

/**
 * A car-like body, exactly to scale, with a windscreen to show which way it faces.
 * @param {Painter} painter
 * @param {Body} body
 * @param {Pose} pose The middle of the rear axle.
 * @param {string} colour
 */
export function drawCar(painter, { length, width, rear_overhang = length / 2 }, pose, colour) {
  /** @type {(back: number, front: number, breadth: number) => number[]} In shares of the body. */
  const part = (back, front, breadth) => {
    const side = (breadth * width) / 2;
    return [back * length - rear_overhang, -side, front * length - rear_overhang, side];
  };
  painter.box(pose, part(0, 1, 1), { stroke: 'ground', width: 3 });
  painter.box(pose, part(0, 1, 1), { fill: colour });
  painter.box(pose, part(0.72, 0.87, 0.76), { fill: 'ground' });
  painter.box(pose, part(0.08, 0.6, 0.36), { fill: 'ground', alpha: 0.4 });
}

/**
 * Where a trailer's axle stands.
 * @param {Trailer} trailer
 * @param {Pose} pose The truck's, with the trailer's heading fourth.
 */
export function trailerPose({ hitch_to_axle, hitch_offset = 0 }, pose) {
  const heading = pose[3] ?? pose[2] ?? 0;
  const hitch = fromFrame(pose, [-hitch_offset, 0]);
  return [...fromFrame([...hitch, heading], [-hitch_to_axle, 0]), heading];
}

/** @param {Body} body */
export function bodyBounds({ length, width, rear_overhang = length / 2 }) {
  return [-rear_overhang, -width / 2, length - rear_overhang, width / 2];
}

/**
 * All that can collide, in one style.
 * @param {Painter} painter
 * @param {Vehicle} vehicle
 * @param {Pose} pose
 * @param {import('./surface.js').Style} style
 */
export function drawOutline(painter, vehicle, pose, style) {
  if (vehicle.type === 'point') return painter.circle(pose, vehicle.radius, style);
  painter.box(pose, bodyBounds(vehicle), style);
  if (!vehicle.trailer) return;
  const axle = trailerPose(vehicle.trailer, pose);
  painter.box(axle, bodyBounds(vehicle.trailer), style);
  if (style.stroke) painter.lines([drawbar(vehicle.trailer, axle)], style);
}

/**
 * Any vehicle, exactly to scale.
 * @param {Painter} painter
 * @param {Vehicle} vehicle
 * @param {Pose} pose
 * @param {string} colour
 */
export function drawVehicle(painter, vehicle, pose, colour) {
  if (vehicle.type === 'point') {
    painter.circle(pose, vehicle.radius, { fill: colour, stroke: 'ground' });
    painter.circle(fromFrame(pose, [0.55 * vehicle.radius, 0]), 0.2 * vehicle.radius, { fill: 'ground' });
    return;
  }
  if (vehicle.trailer) drawTrailer(painter, vehicle.trailer, trailerPose(vehicle.trailer, pose), colour);
  drawCar(painter, vehicle, pose, colour);
}

/**
 * @param {Painter} painter
 * @param {Trailer} trailer
 * @param {Pose} axle
 * @param {string} colour
 */
function drawTrailer(painter, trailer, axle, colour) {
  painter.lines([drawbar(trailer, axle)], { stroke: colour, width: 3 });
  painter.box(axle, bodyBounds(trailer), { fill: colour });
  painter.box(axle, bodyBounds(trailer).map((side) => side - (Math.sign(side) * trailer.width) / 8), { fill: 'ground', alpha: 0.4 });
}

/**
 * From the trailer's nose to the hitch.
 * @param {Trailer} trailer
 * @param {Pose} axle
 */
function drawbar(trailer, axle) {
  return [Math.min(bodyBounds(trailer)[2], trailer.hitch_to_axle), trailer.hitch_to_axle].map((ahead) => fromFrame(axle, [ahead, 0]));
}
