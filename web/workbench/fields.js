import { element } from '../lib/dom.js';
import { formatBrief, readNumber } from '../lib/format.js';
import { fieldOf } from '../lib/nested.js';

/** @typedef {{name: string, label: string, options?: string[], flag?: boolean}} Field A number, unless it is a choice or a flag. */

/** A group of controls for the fields of an object. An empty one stands for its default, and shows it. */
export class Fields {
  element = element('div', { class: 'fields' });
  /** @type {Field[]} */
  #fields = [];
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  #controls = [];
  #path;
  #onChange;

  /**
   * @param {string} path Where the object is in a request, so that an error about a field can give its label.
   * @param {(name: string, value: string | number | boolean | undefined) => void} onChange
   */
  constructor(path, onChange) {
    this.#path = path;
    this.#onChange = onChange;
  }

  /**
   * @param {Field[]} fields Built anew only when this is another list.
   * @param {unknown} values
   * @param {unknown} [defaults]
   */
  show(fields, values, defaults) {
    if (fields !== this.#fields) this.#build(fields);
    fields.forEach(({ name, options, flag }, index) => {
      const [control, value, fallback] = [this.#controls[index], fieldOf(values, name), fieldOf(defaults, name)];
      if (options) control.value = value ?? options[0];
      else if (flag) Object.assign(control, { checked: Boolean(value ?? fallback) });
      else if (control !== document.activeElement) control.value = String(value ?? '');
      if (!options && !flag) control.setAttribute('placeholder', typeof fallback === 'number' ? formatBrief(fallback) : '');
    });
  }

  /** @param {Field[]} fields */
  #build(fields) {
    this.#fields = fields;
    this.#controls = fields.map(controlFor);
    this.element.replaceChildren(...fields.map(({ name, label, flag }, index) => {
      const control = this.#controls[index];
      control.name = `${this.#path}/${name}`;
      control.addEventListener('change', () => this.#onChange(name, valueOf(control)));
      return flag ? element('label', { class: 'check' }, control, label) : element('label', { class: 'field' }, label, control);
    }));
  }
}

/** @param {Field} field */
function controlFor({ options, flag }) {
  if (options) return element('select', {}, ...options.map((value) => element('option', { value }, value.replace('_', ' '))));
  return element('input', flag ? { type: 'checkbox' } : { type: 'text', autocomplete: 'off' });
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function valueOf(control) {
  if (control instanceof HTMLInputElement && control.type === 'checkbox') return control.checked;
  return control.value.trim() ? readNumber(control.value.trim()) : undefined;
}

/**
 * Leaves a menu alone if nothing differs, since it may be open.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} entries Each a value and its label.
 * @param {string} chosen
 */
export function showMenu(menu, entries, chosen) {
  const options = entries.map(([value, label]) => element('option', { value }, label));
  if (menu.length !== options.length || options.some((option, index) => !option.isEqualNode(menu.options[index]))) menu.replaceChildren(...options);
  if (menu.value !== chosen) menu.value = chosen;
}
