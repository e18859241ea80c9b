// A pose as three fields, with its heading in degrees.

/** @typedef {import('../../draw/geometry.js').Pose} Pose */

/** @param {string} title */
export function poseFields(title) {
  return [`${title} x`, `${title} y`, 'Heading (°)'].map((label, index) => ({ name: String(index), label }));
}

/** @param {Pose} pose It may have no heading. */
export function shownPose(pose) {
  return pose.slice(0, 3).map((value, index) => Number(index < 2 ? value.toFixed(4) : ((value * 180) / Math.PI).toFixed(1)));
}

/**
 * The pose after the user has typed in one of its fields. An emptied field changes nothing.
 * @param {Pose} pose
 * @param {string} name
 * @param {unknown} value
 */
export function withCoordinate(pose, name, value) {
  if (value === undefined) return pose;
  if (typeof value !== 'number') throw new Error(`“${value}” is not a number.`);
  return name === '2' ? [...pose.slice(0, 2), (value * Math.PI) / 180] : pose.with(Number(name), value);
}
