// Renders the little Markdown that openapi.yaml uses: paragraphs and `code`.
import { element } from '../lib/dom.js';

/** @param {string} text */
export function code(text) {
  return element('code', {}, text);
}

/** @param {string} [text] */
export function inline(text = '') {
  return text.split('`').map((part, index) => (index % 2 ? code(part) : part));
}

/** @param {string} [text] */
export function paragraphs(text = '') {
  return text.split('\n\n').filter(Boolean).map((paragraph) => element('p', {}, ...inline(paragraph)));
}

/**
 * @param {import('../lib/dom.js').Child[][]} parts
 * @param {string} separator
 */
export function joined(parts, separator) {
  return parts.flatMap((part, index) => (index ? [separator, ...part] : part));
}
