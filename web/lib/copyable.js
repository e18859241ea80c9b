import { element } from './dom.js';
import { setIcon } from './icons.js';
import { copyText } from './shell.js';

/**
 * A text under a title, with a button that copies it.
 * @param {string} title
 * @param {string} text
 */
export function copyable(title, text) {
  const label = `Copy: ${title}`;
  const button = element('button', { type: 'button', class: 'quiet square', 'aria-label': label, title: label });
  setIcon(button, 'copy');
  button.addEventListener('click', () => copyText(text, 'Copied.'));
  const content = element('div', {}, element('p', { class: 'muted' }, title), element('pre', {}, text));
  return element('div', { class: 'command copyable' }, content, button);
}
