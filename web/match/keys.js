import { byId, element } from '../lib/dom.js';

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys As KeyboardEvent.key, letters in lower case. "Shift+" may go before a named key.
 * @property {string} help
 * @property {(index: number) => void} run Given which of the keys was pressed.
 */

/** @type {Record<string, string>} */
const KEY_CAPS = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/**
 * Binds the shortcuts and lists them in the help dialog.
 * @param {Shortcut[]} shortcuts
 */
export function bindKeys(shortcuts) {
  const dialog = byId('help', HTMLDialogElement);
  const all = [...shortcuts, { keys: ['?'], help: 'This help', run: () => dialog.showModal() }];
  byId('show-help').addEventListener('click', () => dialog.showModal());
  byId('shortcuts').append(...all.map(helpRow));
  document.addEventListener('keydown', (event) => {
    if (document.querySelector('dialog[open]') || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : `${event.shiftKey ? 'Shift+' : ''}${event.key}`;
    const shortcut = all.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(shortcut.keys.indexOf(key));
  });
}

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (key === ' ') return target.matches('button, select, [type=checkbox]');
  return target.matches('select') && key.length > 1;
}

/** @param {Shortcut} shortcut */
function helpRow({ keys, help }) {
  const names = new Set(keys.flatMap((key) => (key.length > 1 ? key.split('+') : [key.toUpperCase()])));
  const caps = [...names].map((name) => element('kbd', {}, KEY_CAPS[name] ?? name));
  return element('div', { class: 'spread' }, element('dt', {}, help), element('dd', {}, ...caps));
}
