// What every page has: the theme switch, icons, a notice and a way to give up.
import { NO_ANSWER } from './api.js';
import { onConnectionChange, watchConnection } from './connection.js';
import { byId, element, setText } from './dom.js';
import { setIcon } from './icons.js';
import { restoreTheme, toggleTheme } from './theme.js';

const FLASH_MS = 4000;

export const OFFLINE = `${NO_ANSWER} Reconnecting…`;

/** The first that is not empty is on show. */
const notices = { flash: '', offline: '', standing: '' };
let flashTimer = 0;

export function setUpShell() {
  restoreTheme();
  byId('theme').addEventListener('click', toggleTheme);
  for (const control of document.querySelectorAll('[data-icon]')) {
    setIcon(control, control.getAttribute('data-icon') ?? '');
  }
  onConnectionChange((answering) => setNotice('offline', answering ? '' : OFFLINE));
  watchConnection();
}

/**
 * @param {keyof typeof notices} kind
 * @param {string} text
 */
function setNotice(kind, text) {
  notices[kind] = text;
  setText(byId('notice'), notices.flash || notices.offline || notices.standing);
}

/** @param {string} notice Shown until another, or an empty one, takes its place. */
export function showStandingNotice(notice) {
  setNotice('standing', notice);
}

/** @param {string} message Shown for a few seconds. */
export function flash(message) {
  setNotice('flash', message);
  clearTimeout(flashTimer);
  flashTimer = window.setTimeout(() => setNotice('flash', ''), FLASH_MS);
}

/**
 * Replaces the page's content when there is nothing to show and retrying would not help.
 * @param {string} title
 * @param {string} detail
 */
export function showDeadEnd(title, detail) {
  replacePage(title, detail, element('a', { class: 'button primary', href: '/' }, 'Go to the lobby'));
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} wayOn
 */
export function replacePage(title, detail, wayOn) {
  showStandingNotice('');
  document.title = `${title} · Paddock`;
  for (const part of document.querySelectorAll('main, [data-with-main]')) part.setAttribute('hidden', '');
  const content = [element('h1', {}, title), element('p', { class: 'muted' }, detail), wayOn];
  document.body.append(element('section', { class: 'dead-end', role: 'alert' }, ...content));
}

/**
 * @param {string} text
 * @param {string} confirmation
 */
export async function copyText(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    flash(confirmation);
  } catch {
    // Browsers keep the clipboard from plain HTTP, which is how a class reaches a lecturer's laptop.
    prompt('Copy this:', text);
  }
}
