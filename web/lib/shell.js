// What every page has: the theme switch, icons, a notice and a way to give up.
import { byId, element, setText } from './dom.js';
import { setIcon } from './icons.js';
import { restoreTheme, toggleTheme } from './theme.js';

const FLASH_MS = 4000;

let standingNotice = '';
let flashTimer = 0;

export function setUpShell() {
  restoreTheme();
  byId('theme').addEventListener('click', toggleTheme);
  for (const control of document.querySelectorAll('[data-icon]')) {
    setIcon(control, control.getAttribute('data-icon') ?? '');
  }
}

/** @param {string} notice Shown until another, or an empty one, takes its place. */
export function showStandingNotice(notice) {
  if (notice === standingNotice) return;
  standingNotice = notice;
  setText(byId('notice'), notice);
}

/** @param {string} message Shown for a few seconds. */
export function flash(message) {
  setText(byId('notice'), message);
  clearTimeout(flashTimer);
  flashTimer = window.setTimeout(() => setText(byId('notice'), standingNotice), FLASH_MS);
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
