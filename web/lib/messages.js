// Rewords the daemon's messages, which are written for programmers, for the user of a page.
import { formatDateTime } from './format.js';

/** @type {[RegExp, string][]} Patterns of advice that only a program can follow, each with its replacement. */
const API_ADVICE = [
  [/ (GET|POST) [^.]*\/v1\/[^.]*\./g, ''],
  [/ Send it as \{.*?\}\./g, ''],
  [/ [^.]*"fix"[^.]*\./g, ''],
  [/, or [^.,]* with "\w+": \w+/g, ''],
  [/^.*"Authorization: Bearer TOKEN", or sign in.*$/, 'You are not signed in, or your token has been revoked. Reload the page to sign in.'],
];
/** A time in UTC. One in quotes is skipped, because it is an example or the user's own input. */
const UTC_TIME = /(?<!")\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?Z/g;
/** A name in quotes. After "the text" it is skipped, because there it is the user's own input. */
const QUOTED_NAME = /(?<!the text )"(\w+)"/g;

/**
 * Puts times in the user's time zone, and leaves out advice about the API.
 * @param {string} text
 */
export function rewordMessage(text) {
  return API_ADVICE.reduce((rest, [advice, instead]) => rest.replace(advice, instead), text).replace(UTC_TIME, formatDateTime);
}

/** @param {Element} control The result is its label, without a unit or a note after a comma. */
export function controlLabel(control) {
  const nodes = [...(/** @type {HTMLInputElement} */ (control).labels?.[0]?.childNodes ?? [])];
  const text = nodes.filter((node) => node instanceof Text).map((node) => node.data).join('');
  return (control.ariaLabel ?? text).split(/ \(|,/)[0].trim();
}

/**
 * Finds a field's control. If several match, such as "length" and "trailer/length", the error's pointer decides.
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
 * Rewords a message with the page's labels. A quoted field name becomes the label of its control, and a quoted
 * value becomes the text of its menu option.
 * @param {string | (Error & {pointer?: string})} problem An error, or a text from an answer. An error without a
 *   pointer is not about a field (it may be about a file), so its message is not changed.
 * @param {ParentNode} [scope] The element that holds the controls.
 * @param {Record<string, string>} [labels] Labels for fields that have no control, by field name.
 */
export function explainInPageTerms(problem, scope = document, labels = {}) {
  const { message, pointer } = typeof problem === 'string' ? { message: rewordMessage(problem), pointer: '' } : problem;
  if (pointer === undefined) return message;
  return message.replace(QUOTED_NAME, (quoted, name) => {
    const control = controlOf(scope, name, pointer);
    const given = Object.hasOwn(labels, name) && labels[name];
    const label = given || (control ? controlLabel(control) : scope.querySelector(`option[value="${name}"]`)?.textContent);
    return label ? `“${label}”` : quoted;
  }).replace(/the text "(.*?)"/g, '“$1”');
}
