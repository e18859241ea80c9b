// What students call the parts of a pose, in a table's header or as the keys of JSON objects.

/** @typedef {import('./setup.js').Source} Source */

const NAMES = {
  x: /^(p|pos|position|pose|rear|axle|world)?x(pos|position|coord|coordinate)?$/,
  y: /^(p|pos|position|pose|rear|axle|world)?y(pos|position|coord|coordinate)?$/,
  heading: /^(heading|theta[0]?|th|yaw|psi|angle|orientation|h|θ|ψ)$/,
  trailer: /^(trailer(heading|theta|yaw|angle)?|(heading|theta|yaw)(trailer|t)|theta[12]|phi|φ)$/,
  column: /^(col|column)$/,
  row: /^row$/,
};
const UNIT = /[\s_([]+(m|metres|meters|px|pixels|rad|radians|deg|degrees|°)[)\]]?$/;

/**
 * @typedef {object} Layout
 * @property {number[]} indices Of the columns that make up a pose or a cell, in its order.
 * @property {boolean} cells
 * @property {boolean} degrees
 */

/**
 * @param {string[]} header
 * @returns {Layout | undefined} None unless it names both coordinates.
 */
export function layoutOf(header) {
  const labels = header.map((label) => label.slice(0, 80).toLowerCase().trim());
  const names = labels.map((label) => label.replace(UNIT, '').replace(/[^\p{L}\d]/gu, ''));
  const [x, y, heading, trailer, column, row] = Object.values(NAMES).map((pattern) => names.findIndex((name) => pattern.test(name)));
  if (x < 0 || y < 0) return column < 0 || row < 0 ? undefined : { indices: [column, row], cells: true, degrees: false };
  // Alone, phi or theta1 is the vehicle's own heading.
  const angles = [heading, trailer].filter((index) => index >= 0 && (index === heading || heading >= 0 || !names[index].includes('trailer')));
  return { indices: [x, y, ...angles], cells: false, degrees: /deg|°/.test(labels[angles[0]] ?? '') };
}

/**
 * @param {number[][]} rows Each in the layout's order.
 * @param {Omit<Layout, "indices">} layout
 * @returns {Source}
 */
export function pathSource(rows, { cells, degrees }) {
  if (cells) return { path: rows.map((cell) => ({ cell })) };
  return degrees ? { path: rows, path_frame: { angles: 'degrees' } } : { path: rows };
}
