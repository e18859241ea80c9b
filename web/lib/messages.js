// The daemon writes its messages for programmers. These functions reword them for the reader of a page.
import { formatInstant } from './format.js';

/** @type {[RegExp, string][]} Advice that only a program can follow, and what takes its place. */
const API_ADVICE = [
  [/ (GET|POST) [^.]*\/v1\/[^.]*\./g, ''],
  [/ Send it as \{.*?\}\./g, ''],
  [/ [^.]*"fix"[^.]*\./g, ''],
  [/, or [^.,]* with "\w+": \w+/g, ''],
  [/^.*"Authorization: Bearer TOKEN", or sign in.*$/, 'You are not signed in, or your token has been revoked. Reload the page to sign in.'],
];
/** Not one in quotes, which is an example or was typed. */
const UTC_TIME = /(?<!")\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?Z/g;
/** Not after "the text", which is what the reader typed. */
const QUOTED_NAME = /(?<!the text )"(\w+)"/g;

/**
 * Puts times in the reader's time zone, and leaves out advice about the API.
 * @param {string} text
 */
export function reword(text) {
  return API_ADVICE.reduce((rest, [advice, instead]) => rest.replace(advice, instead), text).replace(UTC_TIME, formatInstant);
}

/** @param {Element} control Its label, without a unit or a remark. */
export function labelOf(control) {
  const nodes = [...(/** @type {HTMLInputElement} */ (control).labels?.[0]?.childNodes ?? [])];
  const text = nodes.filter((node) => node instanceof Text).map((node) => node.data).join('');
  return (control.ariaLabel ?? text).split(/ \(|,/)[0].trim();
}

/**
 * The control for a field. Of several with the same last name, such as "length" and "trailer/length", the nearest to the fault.
 * @param {ParentNode} scope
 * @param {string} field
 * @param {string} pointer
 */
function controlOf(scope, field, pointer) {
  const nameOf = (/** @type {Element} */ control) => `/${control.getAttribute('name')}`;
  const named = [...scope.querySelectorAll(`[name="${field}"], [name$="/${field}"]`)].sort((a, b) => nameOf(b).length - nameOf(a).length);
  return named.find((control) => pointer.includes(nameOf(control).slice(0, -field.length))) ?? named.at(-1);
}

/**
 * A message in the page's own words. A field that it quotes becomes the label of the control with that name, and a
 * value becomes the text of the menu's option.
 * @param {string | (Error & {pointer?: string})} problem An error, or a text from an answer. An error that points at
 *   no field is about something else, such as a file, and keeps what it quotes.
 * @param {ParentNode} [scope] Holds the controls.
 * @param {Record<string, string>} [labels] By field, for those that have no control.
 */
export function explain(problem, scope = document, labels = {}) {
  const { message, pointer } = typeof problem === 'string' ? { message: reword(problem), pointer: '' } : problem;
  if (pointer === undefined) return message;
  return message.replace(QUOTED_NAME, (quoted, name) => {
    const control = controlOf(scope, name, pointer);
    const given = Object.hasOwn(labels, name) && labels[name];
    const label = given || (control ? labelOf(control) : scope.querySelector(`option[value="${name}"]`)?.textContent);
    return label ? `“${label}”` : quoted;
  }).replace(/the text "(.*?)"/g, '“$1”');
}
