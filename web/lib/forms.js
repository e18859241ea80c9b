// Builds form controls, and a request's body from their values. A control's name is its field's path, such as "rules/density".
import { element } from './dom.js';
import { readNumber } from './format.js';

/** @typedef {import('../games/games.js').Choice} Choice */

/** @param {Choice} choice */
export function choiceControl({ name, label, options }) {
  const menu = element('select', { name }, ...Object.keys(options).map((text) => element('option', {}, text)));
  return element('label', { class: 'field' }, label, menu);
}

/**
 * @param {import('../games/games.js').RuleField} field
 * @param {string} prefix The start of the field's path, such as "rules/".
 */
export function fieldControl(field, prefix) {
  const name = prefix + field.name;
  if (typeof field.default === 'boolean') {
    return element('label', { class: 'check' }, element('input', { type: 'checkbox', name }), field.label);
  }
  const input = element('input', { type: 'text', name, inputmode: 'decimal', placeholder: String(field.default) });
  return element('label', { class: 'field' }, field.unit ? `${field.label} (${field.unit})` : field.label, input);
}

/**
 * Makes the empty fields of the rules show the defaults of the preset that the form has chosen.
 * @param {HTMLFormElement} form
 * @param {import('../games/games.js').RuleField[]} ruleFields
 * @param {Choice[]} choices
 */
export function showPresetDefaults(form, ruleFields, choices) {
  const preset = readControls(form.querySelectorAll('[name="rules/preset"]'), choices).rules?.preset;
  for (const { name, presets, default: usual } of ruleFields) {
    if (presets) form.querySelector(`[name="rules/${name}"]`)?.setAttribute('placeholder', String(presets[preset] ?? usual));
  }
}

/**
 * @param {Iterable<Element>} controls
 * @param {Choice[]} choices They map the labels in the menus to values.
 */
export function readControls(controls, choices) {
  return requestBody(/** @type {HTMLInputElement[]} */ ([...controls]).map(({ name, type, checked, value }) => {
    const choice = choices.find((each) => each.name === name);
    return [name, choice ? choice.options[value] : type === 'checkbox' ? checked : value];
  }));
}

/**
 * Builds a request's body from the values of controls.
 * @param {Iterable<[string, unknown]>} fields By name, such as "rules/density". Blank ones are left out.
 * @returns {Record<string, any>}
 */
export function requestBody(fields) {
  let body = {};
  for (const [name, typed] of fields) {
    const given = typeof typed === 'string' ? typed.trim() : typed;
    if (given) body = withField(body, name, typeof given === 'string' ? readNumber(given) : given);
  }
  return body;
}

/**
 * @param {any} object
 * @param {string} name
 */
export function getField(object, name) {
  return name.split('/').reduce((inner, key) => inner?.[key], object);
}

/**
 * Returns a copy of the object with one nested field set. The value `undefined` removes the field.
 * @param {Record<string, any> | undefined} object
 * @param {string} name
 * @param {unknown} value
 * @returns {Record<string, any>}
 */
export function withField(object, name, value) {
  const [key, ...rest] = name.split('/');
  const copy = { ...object, [key]: rest.length > 0 ? withField(object?.[key], rest.join('/'), value) : value };
  if (copy[key] === undefined) delete copy[key];
  return copy;
}
