// Controls that are named after a request's fields, and the request that they make.
import { element } from './dom.js';
import { readNumber } from './format.js';
import { withField } from './nested.js';

/** @typedef {import('../games/games.js').Choice} Choice */

/** @param {Choice} choice */
export function choiceControl({ name, label, options }) {
  const menu = element('select', { name }, ...Object.keys(options).map((text) => element('option', {}, text)));
  return element('label', { class: 'field' }, label, menu);
}

/**
 * @param {import('../games/games.js').RuleField} field
 * @param {string} prefix Of its name in the request, such as "rules/".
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
 * @param {Iterable<Element>} controls
 * @param {Choice[]} choices What the menus among them stand for.
 */
export function readControls(controls, choices) {
  return requestBody(/** @type {HTMLInputElement[]} */ ([...controls]).map(({ name, type, checked, value }) => {
    const choice = choices.find((each) => each.name === name);
    return [name, choice ? choice.options[value] : type === 'checkbox' ? checked : value];
  }));
}

/**
 * From what was typed or chosen to a request.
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
