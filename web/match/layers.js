// The checkboxes that switch the layers of a match's picture on and off.
import { request } from '../lib/api.js';
import { byId, element } from '../lib/dom.js';
import { showBriefNotice } from '../lib/page.js';

/** @typedef {import('../games/games.js').Layer} Layer */

/** A checkbox for each of a game's layers. */
export class LayerSwitches {
  /** @type {import('../games/games.js').Layers} Each change makes a new Map, so that a cache can compare it by identity. */
  shown = new Map();
  /** @type {import('./shortcuts.js').Shortcut[]} */
  shortcuts = [];
  #matchPath;
  #onChange;

  /**
   * @param {Layer[]} layers
   * @param {string} matchPath
   * @param {() => void} onChange
   */
  constructor(layers, matchPath, onChange) {
    this.#matchPath = matchPath;
    this.#onChange = onChange;
    for (const layer of layers) this.#add(layer);
  }

  /** @param {Layer} layer */
  #add({ key, label, shortcut, on, resource }) {
    const box = element('input', { type: 'checkbox' });
    const hint = element('kbd', { 'aria-hidden': 'true' }, shortcut.toUpperCase());
    byId('layers').append(element('label', { class: 'check' }, box, label, hint));
    /** @type {unknown} */
    let data;
    box.addEventListener('change', async () => {
      try {
        if (resource && box.checked) data ??= await request('GET', `${this.#matchPath}/${resource}`);
      } catch (error) {
        box.checked = false;
        showBriefNotice(`${label}: ${/** @type {Error} */ (error).message}`);
      }
      this.#show(key, box.checked, data);
    });
    this.shortcuts.push({ keys: [shortcut], help: label, run: () => box.click() });
    if (on) box.click();
  }

  /**
   * @param {string} key
   * @param {boolean} on
   * @param {unknown} data
   */
  #show(key, on, data) {
    this.shown = new Map(this.shown).set(key, data);
    if (!on) this.shown.delete(key);
    this.#onChange();
  }
}
