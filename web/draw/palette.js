import { element } from '../lib/dom.js';

/** @typedef {(name: string) => string} Palette */

/**
 * The current theme's colours in a form that a canvas takes. Make a new one when the theme changes.
 * @returns {Palette}
 */
export function themePalette() {
  /** @type {Record<string, string>} */
  const colours = {};
  return (name) => (colours[name] ??= resolve(name));
}

/** @param {string} name */
function resolve(name) {
  // light-dark() is resolved only where it is used as a colour.
  const probe = document.body.appendChild(element('span', { hidden: '' }));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
