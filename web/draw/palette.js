import { element } from '../lib/dom.js';

/** @typedef {(name: string) => string} Palette */

/**
 * The current theme's colours in a form that a canvas takes. Make a new one when the theme changes.
 * @param {string} [scheme] "light" or "dark", in place of the page's.
 * @returns {Palette}
 */
export function themePalette(scheme = '') {
  /** @type {Record<string, string>} */
  const colours = {};
  return (name) => (colours[name] ??= resolve(name, scheme));
}

/**
 * @param {string} name
 * @param {string} scheme
 */
function resolve(name, scheme) {
  // light-dark() is resolved only where it is used as a colour.
  const probe = document.body.appendChild(element('span', { hidden: '' }));
  probe.style.colorScheme = scheme;
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
