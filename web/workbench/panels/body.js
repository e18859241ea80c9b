// The fields for the shape of a vehicle's body: a rectangle, a circle or a polygon.
import { bodyBounds } from '../../draw/vehicle.js';
import { readList } from '../fields.js';

/** @typedef {import('../setup.js').Json} Json */

const SHAPE = { name: 'shape', label: 'Shape', options: ['rectangle', 'circle', 'polygon'] };
const OVERHANG = { name: 'rear_overhang', label: 'Rear overhang (m)' };
/** @type {Record<string, import('../fields.js').Field[]>} */
const FIELDS = {
  rectangle: [{ name: 'length', label: 'Length (m)' }, { name: 'width', label: 'Width (m)' }, OVERHANG],
  circle: [{ name: 'radius', label: 'Radius (m)' }, OVERHANG],
  polygon: [{ name: 'footprint', label: 'Corners (m)', list: true, help: 'x and y of each corner, in order. x is ahead of the pose, and y to its left.' }],
};

/** @param {Json} vehicle As a request gives it. */
export function shapeOf({ radius, footprint }) {
  return footprint ? 'polygon' : radius === undefined ? 'rectangle' : 'circle';
}

/** @param {Json} vehicle */
export function bodyFields(vehicle) {
  return [SHAPE, ...FIELDS[shapeOf(vehicle)]];
}

/**
 * The vehicle with another shape. A circle is as wide as the body was, and a polygon is its box with a pointed nose.
 * @param {Json} given The vehicle as a request gives it.
 * @param {import('../../draw/vehicle.js').Vehicle} vehicle With all its dimensions.
 * @param {string} shape
 */
export function withShape(given, vehicle, shape) {
  const bare = Object.fromEntries(Object.entries(given).filter(([key]) => !Object.values(FIELDS).flat().some(({ name }) => name === key)));
  const [back, right, front, left] = bodyBounds(vehicle);
  const round = (/** @type {number} */ metres) => Number(metres.toPrecision(3));
  if (shape === 'rectangle') return bare;
  if (shape === 'circle') return { ...bare, radius: round((left - right) / 2) };
  const shoulder = front - (front - back) / 4;
  return { ...bare, footprint: [[back, right], [shoulder, right], [front, (left + right) / 2], [shoulder, left], [back, left]].map((corner) => corner.map(round)) };
}

/** @param {string} text The result is undefined if it is empty. */
export function readFootprint(text) {
  const numbers = readList(text);
  if (numbers.length === 0) return undefined;
  if (numbers.length % 2 === 1) throw new Error(`Give two numbers for each corner, x and y. There are ${numbers.length} numbers.`);
  return Array.from({ length: numbers.length / 2 }, (_, corner) => numbers.slice(2 * corner, 2 * corner + 2));
}

/** @param {unknown} footprint */
export function footprintText(footprint) {
  return Array.isArray(footprint) ? footprint.map((corner) => String(corner).replace(',', ' ')).join(', ') : '';
}
