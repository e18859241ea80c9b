// The playback speeds that the menus offer.
import { element } from './dom.js';
import { formatSpeed } from './format.js';

/** @typedef {import('./types.js').Speed} Speed */

/** @type {Speed[]} */
const SPEEDS = [1, 2, 5, 10, 30, 60, 120, 300, 1000, 'max'];

/** @param {Speed} speed */
const rank = (speed) => (speed === 'max' ? Infinity : speed);

/** @param {string} text */
export function parseSpeed(text) {
  return text === 'max' ? text : Number(text);
}

/**
 * The next higher or lower speed in the menu.
 * @param {Speed} speed
 * @param {1 | -1} direction
 */
export function nextSpeed(speed, direction) {
  const inOrder = direction > 0 ? SPEEDS : [...SPEEDS].reverse();
  return inOrder.find((other) => direction * (rank(other) - rank(speed)) > 0) ?? speed;
}

/**
 * Fills a menu with the usual speeds and selects `speed`. That is added if needed, since the API allows any speed.
 * @param {HTMLSelectElement} menu
 * @param {Speed} speed
 */
export function showSpeed(menu, speed) {
  if (menu.value === String(speed)) return;
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => rank(a) - rank(b));
  menu.replaceChildren(...speeds.map((each) => element('option', { value: String(each) }, formatSpeed(each))));
  menu.value = String(speed);
}
