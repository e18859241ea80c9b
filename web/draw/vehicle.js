/** @typedef {{length: number, width: number, rear_overhang: number}} Body */

/**
 * A car-like body, exactly to scale, with a windscreen to show which way it faces.
 * @param {import('./painter.js').Painter} painter
 * @param {Body} body
 * @param {import('./geometry.js').Pose} pose The middle of the rear axle.
 * @param {string} colour
 */
export function drawCar(painter, { length, width, rear_overhang }, pose, colour) {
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
