// What every page has: the theme switch, icons, the notice, the error page, and a check that the daemon answers.
// A daemon that hangs keeps its connections open, so the check must send requests.
import { NO_ANSWER, request } from './api.js';
import { byId, element, setText } from './dom.js';
import { setIcon } from './icons.js';
import { restoreTheme, toggleTheme } from './theme.js';

const BRIEF_NOTICE_MS = 4000;

export const OFFLINE = `${NO_ANSWER} Reconnecting…`;

/** The first of these that is not empty is shown. */
const notices = { brief: '', offline: '', lasting: '' };
let briefNoticeTimer = 0;

export function setUpPage() {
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
  setText(byId('notice'), notices.brief || notices.offline || notices.lasting);
}

/** @param {string} notice It stays until it is replaced. An empty one clears it. */
export function showLastingNotice(notice) {
  setNotice('lasting', notice);
}

/** @param {string} message Shown for a few seconds. */
export function showBriefNotice(message) {
  setNotice('brief', message);
  clearTimeout(briefNoticeTimer);
  briefNoticeTimer = window.setTimeout(() => setNotice('brief', ''), BRIEF_NOTICE_MS);
}

/**
 * Replaces the page's content when there is nothing to show and retrying would not help.
 * @param {string} title
 * @param {string} detail
 */
export function showErrorPage(title, detail) {
  replacePage(title, detail, element('a', { class: 'button primary', href: '/' }, 'Go to the lobby'));
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement} nextStep
 */
export function replacePage(title, detail, nextStep) {
  showLastingNotice('');
  document.title = `${title} · Paddock`;
  for (const part of document.querySelectorAll('main, [data-with-main]')) part.setAttribute('hidden', '');
  const content = [element('h1', {}, title), element('p', { class: 'muted' }, detail), nextStep];
  document.body.append(element('section', { class: 'error-page', role: 'alert' }, ...content));
}

const CHECK_EVERY_SECONDS = 2;
const TIMEOUT_MS = 4000;

let answering = true;
/** @type {((answering: boolean) => void)[]} */
const listeners = [];

/** @param {(answering: boolean) => void} listener Called when the daemon stops answering, and when it answers again. */
export function onConnectionChange(listener) {
  listeners.push(listener);
}

/** @param {number} seconds If the page is hidden after that time, it also waits until the page is visible. */
export async function sleepWhileVisible(seconds) {
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  if (document.hidden) await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

export async function watchConnection() {
  for (;;) {
    await sleepWhileVisible(CHECK_EVERY_SECONDS);
    // An error response also shows that the daemon is there.
    const answered = await request('GET', '/healthz', undefined, AbortSignal.timeout(TIMEOUT_MS)).then(() => true, ({ status }) => status !== 0);
    if (answered === answering) continue;
    answering = answered;
    for (const listener of listeners) listener(answering);
  }
}

/**
 * The id in the page's URL. If it is missing, an error page is shown.
 * @param {string} noun
 */
export function idFromAddress(noun) {
  const id = new URLSearchParams(location.search).get('id')?.trim();
  if (!id) showErrorPage(`Which ${noun}?`, `This address names no ${noun}. It should end in ?id= and the ${noun}’s id.`);
  return id;
}

