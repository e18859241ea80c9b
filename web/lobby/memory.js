// What the reader has chosen in the lobby's form. It is kept in the page's history entry, so that Back and a reload
// bring it back. The browser's own restoring is off: it runs before the game's menus are built.
import { labelOf } from '../lib/messages.js';

/** @typedef {HTMLInputElement} Control Or a menu, which has the same `value`. */

/** @type {Record<string, string | boolean>} */
const chosen = history.state?.chosen ?? {};

/**
 * A game's own controls are remembered for that game. They go by label, since "vehicle" is "vehicles" in a series.
 * @param {Control} control
 */
function keyOf(control) {
  const game = control.closest('[data-game]')?.getAttribute('data-game');
  return game ? `${game}/${labelOf(control)}` : control.name;
}

/** @param {Control} control */
export function remember(control) {
  chosen[keyOf(control)] = control.type === 'checkbox' ? control.checked : control.value;
}

export function saveChoices() {
  history.replaceState({ chosen }, '');
}

/**
 * Gives a control what was chosen for it, if anything was.
 * @param {Control} control
 * @returns {string} The choice, if the menu no longer offers it. Otherwise empty.
 */
export function restore(control) {
  const value = chosen[keyOf(control)];
  if (value === undefined) return '';
  if (typeof value === 'boolean') control.checked = value;
  else if (control.type === 'radio') control.checked = control.value === value;
  else if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) return value;
  else control.value = value;
  return '';
}
