// The shell for which the pages write their commands. It follows the visitor's system until they choose one.
import { element } from './dom.js';

/** @typedef {import('./snippets.js').Shell} Shell */

const STORAGE_KEY = 'paddock.shell';
const changes = new EventTarget();
let shell = storedShell() ?? (navigator.userAgent.includes('Windows') ? 'powershell' : 'posix');

/** @returns {Shell | undefined} */
function storedShell() {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    return stored === 'posix' || stored === 'powershell' ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Shell} chosen */
function chooseShell(chosen) {
  shell = chosen;
  changes.dispatchEvent(new Event('change'));
  try {
    localStorage.setItem(STORAGE_KEY, shell);
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }
}

export function currentShell() {
  return shell;
}

/** @param {(shell: Shell) => void} show Called now, and whenever another shell is chosen. */
export function followShell(show) {
  changes.addEventListener('change', () => show(shell));
  show(shell);
}

/** The menu that chooses the shell for all commands. */
export function shellMenu() {
  const menu = element('select', { class: 'shell-menu', 'aria-label': 'Shell', title: 'The shell for which commands are written', autocomplete: 'off' },
    element('option', { value: 'posix' }, 'bash, zsh'),
    element('option', { value: 'powershell' }, 'PowerShell'));
  // The menu may stand in a form, but it is not one of that form's fields.
  menu.addEventListener('input', (event) => event.stopPropagation());
  menu.addEventListener('change', () => chooseShell(/** @type {Shell} */ (menu.value)));
  followShell((chosen) => (menu.value = chosen));
  return menu;
}
