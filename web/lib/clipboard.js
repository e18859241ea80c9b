// Copies text to the clipboard.
import { element } from './dom.js';
import { setIcon } from './icons.js';
import { showBriefNotice } from './page.js';

/**
 * An element with a title, a text and a button that copies the text.
 * @param {string} title
 * @param {string} text
 */
export function copyableText(title, text) {
  const label = `Copy: ${title}`;
  const button = element('button', { type: 'button', class: 'quiet square', 'aria-label': label, title: label });
  setIcon(button, 'copy');
  button.addEventListener('click', () => copyText(text, 'Copied.'));
  const content = element('div', {}, element('p', { class: 'muted' }, title), element('pre', {}, text));
  return element('div', { class: 'command copyable' }, content, button);
}

/**
 * @param {string} text
 * @param {string} confirmation
 */
export async function copyText(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    showBriefNotice(confirmation);
  } catch {
    // Browsers block the clipboard on plain HTTP, which a class may use to reach the instructor's laptop.
    prompt('Copy this:', text);
  }
}
