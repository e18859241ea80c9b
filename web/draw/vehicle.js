// Draws vehicles and trailers to scale.
import { fromFrame } from './geometry.js';

/** @typedef {import('./painter.js').Painter} Painter */
/** @typedef {import('./geometry.js').Pose} Pose */
/** @typedef {{length: number, width: number, rear_overhang?: number}} Rectangle Without `rear_overhang`, it is centred on its pose. */
/** @typedef {Rectangle & {radius?: number, footprint?: number[][]}} Body A disc if it has `radius`, and a polygon if it has `footprint`. */
/** @typedef {Body & {hitch_to_axle: number, hitch_offset?: number}} Trailer */
/** @typedef {{speed?: number, turn_rate?: number, turning_radius?: number}} Motion */
/** @typedef {Body & Motion & {type: string, trailer?: Trailer}} Vehicle */

/**
 * Draws a car's body to scale, with a windscreen that shows which way it faces.
 * @param {Painter} painter
 * @param {Rectangle} body
 * @param {Pose} pose The middle of the rear axle.
 * @param {string} colour
 */
export function drawCar(painter, { length, width, rear_overhang = length / 2 }, pose, colour) {
  /** @type {(back: number, front: number, widthFraction: number) => number[]} A box on the body. The arguments are fractions of its length and width. */
  const part = (back, front, widthFraction) => {
    const side = (widthFraction * width) / 2;
    return [back * length - rear_overhang, -side, front * length - rear_overhang, side];
  };
  painter.box(pose, part(0, 1, 1), { stroke: 'ground', width: 3 });
  painter.box(pose, part(0, 1, 1), { fill: colour });
  painter.box(pose, part(0.72, 0.87, 0.76), { fill: 'ground' });
  painter.box(pose, part(0.08, 0.6, 0.36), { fill: 'ground', alpha: 0.4 });
}

/**
 * The pose of the trailer's axle.
 * @param {Trailer} trailer
 * @param {Pose} pose The truck's pose. Its fourth number is the trailer's heading.
 */
export function trailerPose({ hitch_to_axle, hitch_offset = 0 }, pose) {
  const heading = pose[3] ?? pose[2] ?? 0;
  const hitch = fromFrame(pose, [-hitch_offset, 0]);
  return [...fromFrame([...hitch, heading], [-hitch_to_axle, 0]), heading];
}

/** @param {Body} body */
export function isRectangle({ radius, footprint }) {
  return radius === undefined && !footprint;
}

/** @param {Body} body The result is its bounding box, in the frame of its pose. */
export function bodyBounds({ radius = 0, length = 2 * radius, width = 2 * radius, rear_overhang = length / 2, footprint }) {
  if (footprint) return [Math.min, Math.max].flatMap((extreme) => [0, 1].map((axis) => extreme(...footprint.map((vertex) => vertex[axis]))));
  return [-rear_overhang, -width / 2, length - rear_overhang, width / 2];
}

/** @param {Body} body */
export function bodyLength(body) {
  const [back, , front] = bodyBounds(body);
  return front - back;
}

/**
 * @param {Painter} painter
 * @param {Body} body
 * @param {Pose} pose
 * @param {import('./surface.js').Style} style
 */
function drawBody(painter, body, pose, style) {
  if (body.radius !== undefined) painter.circle(fromFrame(pose, [body.radius - (body.rear_overhang ?? body.radius), 0]), body.radius, style);
  else if (body.footprint) painter.polygons([body.footprint.map((vertex) => fromFrame(pose, vertex))], style);
  else painter.box(pose, bodyBounds(body), style);
}

/**
 * Draws the band around the vehicle that must stay free. Draw the vehicle over it.
 * @param {Painter} painter
 * @param {Vehicle} vehicle
 * @param {Pose} pose
 * @param {number} margin
 */
export function drawMargin(painter, vehicle, pose, margin) {
  const style = { stroke: 'path', alpha: 0.22, width: 2 * margin * painter.camera.scale };
  drawBody(painter, vehicle, pose, style);
  if (vehicle.trailer) drawBody(painter, vehicle.trailer, trailerPose(vehicle.trailer, pose), style);
}

/**
 * Draws all the parts that can collide, in one style.
 * @param {Painter} painter
 * @param {Vehicle} vehicle
 * @param {Pose} pose
 * @param {import('./surface.js').Style} style
 */
export function drawOutline(painter, vehicle, pose, style) {
  drawBody(painter, vehicle, pose, style);
  if (!vehicle.trailer) return;
  const axle = trailerPose(vehicle.trailer, pose);
  drawBody(painter, vehicle.trailer, axle, style);
  if (style.stroke) painter.lines([drawbar(vehicle.trailer, axle)], style);
}

/**
 * Draws any type of vehicle to scale.
 * @param {Painter} painter
 * @param {Vehicle} vehicle
 * @param {Pose} pose
 * @param {string} colour
 */
export function drawVehicle(painter, vehicle, pose, colour) {
  if (vehicle.trailer) drawTrailer(painter, vehicle.trailer, trailerPose(vehicle.trailer, pose), colour);
  if (isRectangle(vehicle)) return drawCar(painter, vehicle, pose, colour);
  drawBody(painter, vehicle, pose, { fill: colour, stroke: 'ground' });
  // A dot shows which way it faces.
  const [back, right, front, left] = bodyBounds(vehicle);
  painter.circle(fromFrame(pose, [back + 0.775 * (front - back), (left + right) / 2]), 0.1 * Math.min(front - back, left - right), { fill: 'ground' });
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
 * The line from the front of the trailer to the hitch.
 * @param {Trailer} trailer
 * @param {Pose} axle
 */
function drawbar(trailer, axle) {
  return [Math.min(bodyBounds(trailer)[2], trailer.hitch_to_axle), trailer.hitch_to_axle].map((ahead) => fromFrame(axle, [ahead, 0]));
}
