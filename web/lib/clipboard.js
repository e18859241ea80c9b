// Copies text to the clipboard.
import { element, setText } from './dom.js';
import { setIcon } from './icons.js';
import { showBriefNotice } from './page.js';
import { followShell } from './shell.js';

/**
 * An element with a title, a text and a button that copies the text.
 * @param {string} title
 * @param {string} text
 */
export function copyableText(title, text) {
  const label = `Copy: ${title}`;
  const button = element('button', { type: 'button', class: 'quiet square', 'aria-label': label, title: label });
  setIcon(button, 'copy');
  const shown = element('pre', {}, text);
  button.addEventListener('click', () => copyText(shown.textContent ?? '', 'Copied.'));
  const content = element('div', {}, element('p', { class: 'muted' }, title), shown);
  return element('div', { class: 'command copyable' }, content, button);
}

/**
 * A `copyableText` whose text is a command for the shell that the user has chosen.
 * @param {string} title
 * @param {(shell: import('./snippets.js').Shell) => string} write
 */
export function copyableCommand(title, write) {
  const copyable = copyableText(title, '');
  followShell((shell) => setText(copyable.getElementsByTagName('pre')[0], write(shell)));
  return copyable;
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
