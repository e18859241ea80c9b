// The light and dark themes: switching between them, and reading their colours for a canvas.
import { element } from './dom.js';

const STORAGE_KEY = 'paddock.theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

export function restoreTheme() {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored) root.dataset.theme = stored;
  } catch {
    // Storage is blocked: follow the system.
  }
}

export function toggleTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === 'dark' : systemDark.matches;
  root.dataset.theme = dark ? 'light' : 'dark';
  try {
    localStorage.setItem(STORAGE_KEY, root.dataset.theme);
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  systemDark.addEventListener('change', listener);
  new MutationObserver(listener).observe(root, { attributeFilter: ['data-theme'] });
}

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
  // Reading the variable itself would give the text "light-dark(…)". It is resolved only when an element uses it as a colour.
  const probe = document.body.appendChild(element('span', { hidden: '' }));
  probe.style.colorScheme = scheme;
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/**
 * Adds a game's colours to those of styles/theme.css. An element with data-seat="NAME" gets the colour NAME as --seat.
 * @param {Record<string, string[]>} colours The light and the dark value, by name.
 * @param {string[]} seats
 */
export function addColours(colours, seats) {
  for (const [name, [light, dark]] of Object.entries(colours)) root.style.setProperty(`--${name}`, `light-dark(${light}, ${dark})`);
  const sheet = new CSSStyleSheet();
  for (const seat of seats) sheet.insertRule(`[data-seat="${seat}"] { --seat: var(--${seat}); }`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
