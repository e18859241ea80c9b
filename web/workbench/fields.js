// The input fields and menus of the workbench's panels.
import { element } from '../lib/dom.js';
import { formatShort, readNumber } from '../lib/format.js';
import { getField } from '../lib/forms.js';

/** @typedef {{name: string, label: string, options?: string[], flag?: boolean, list?: boolean, help?: string}} Field A menu if it has `options`, a checkbox if `flag` is set, several numbers if `list` is, and otherwise one number. */

/** A group of controls for the fields of an object. An empty control means the default, which it shows in grey. */
export class Fields {
  element = element('div', { class: 'fields' });
  /** @type {Field[]} */
  #fields = [];
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  #controls = [];
  #path;
  #onChange;

  /**
   * @param {string} path The object's path in the request. Error messages use it to find a field's label.
   * @param {(name: string, value: string | number | boolean | undefined) => void} onChange
   */
  constructor(path, onChange) {
    this.#path = path;
    this.#onChange = onChange;
  }

  /**
   * @param {Field[]} fields The controls are rebuilt only if this list has changed.
   * @param {unknown} values
   * @param {unknown} [defaults]
   */
  show(fields, values, defaults) {
    if (JSON.stringify(fields) !== JSON.stringify(this.#fields)) this.#build(fields);
    fields.forEach(({ name, options, flag }, index) => {
      const [control, value, fallback] = [this.#controls[index], getField(values, name), getField(defaults, name)];
      if (options) control.value = value ?? fallback ?? options[0];
      else if (flag) Object.assign(control, { checked: Boolean(value ?? fallback) });
      else if (control !== document.activeElement) control.value = String(value ?? '');
      if (!options && !flag) control.setAttribute('placeholder', typeof fallback === 'number' ? formatShort(fallback) : typeof fallback === 'string' ? fallback : '');
    });
  }

  /** @param {Field[]} fields */
  #build(fields) {
    this.#fields = fields;
    this.#controls = fields.map(controlFor);
    this.element.replaceChildren(...fields.map(({ name, label, flag, list, help }, index) => {
      const control = this.#controls[index];
      control.name = this.#path ? `${this.#path}/${name}` : name;
      control.addEventListener('change', () => this.#onChange(name, list ? control.value : valueOf(control)));
      const row = flag ? element('label', { class: 'check' }, control, label) : element('label', { class: list ? 'field list' : 'field' }, label, control);
      if (!help) return row;
      control.ariaDescription = help;
      return element('div', { class: 'explained' }, row, element('p', {}, help));
    }));
  }
}

/** @param {Field} field */
function controlFor({ options, flag }) {
  if (options) return element('select', {}, ...options.map((value) => element('option', { value }, value.replaceAll('_', ' '))));
  return element('input', flag ? { type: 'checkbox' } : { type: 'text', autocomplete: 'off' });
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function valueOf(control) {
  if (control instanceof HTMLInputElement && control.type === 'checkbox') return control.checked;
  return control.value.trim() ? readNumber(control.value.trim()) : undefined;
}

/** @param {string} text Numbers with spaces, commas or brackets between them. */
export function readList(text) {
  // A comma is a decimal comma only in a list that has spaces, and no other commas or points.
  const hasDecimalCommas = /\s/.test(text) && !/,\s|[.[\]()]/.test(text);
  return text.replaceAll('−', '-').split(hasDecimalCommas ? /[\s;]+/ : /[\s;,[\]()]+/).filter(Boolean).map((word) => {
    const number = readNumber(word);
    if (typeof number !== 'number') throw new Error(`“${word}” is not a number.`);
    return number;
  });
}

/**
 * Fills a menu. It is not touched if nothing has changed, because it may be open.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} entries Each has a value, its label and perhaps the name of its group. A group's entries are adjacent.
 * @param {string} chosen
 */
export function showMenu(menu, entries, chosen) {
  /** @type {HTMLElement[]} */
  const items = [];
  entries.forEach(([value, label, group], index) => {
    if (group && group !== entries[index - 1]?.[2]) items.push(element('optgroup', { label: group }));
    const option = element('option', { value }, label);
    if (group) items[items.length - 1].append(option);
    else items.push(option);
  });
  if (menu.children.length !== items.length || items.some((item, index) => !item.isEqualNode(menu.children[index]))) menu.replaceChildren(...items);
  if (menu.value !== chosen) menu.value = chosen;
}
