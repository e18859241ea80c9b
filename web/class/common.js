// Helpers that the pages of a class share.
import { onAction, UserError } from '../lib/actions.js';
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { capitalise, formatDateTime, formatQuantity } from '../lib/format.js';
import { setUpPage, showErrorPage } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { fetchUser, showSignIn } from '../lib/session.js';

/** This is long, because the whole class may have one of these pages open. */
const REFRESH_SECONDS = 4;

/** What to show in place of the score, by the attempt's status. */
export const STATUS_LABELS = { queued: 'Waiting to be marked', playing: 'In play', refused: 'Not counted' };
export const PROGRAM_STATUS_LABELS = { queued: 'Waiting to run', running: 'Running', graded: 'Graded', failed: 'Not built' };

/** @typedef {import('./types.js').Assignment} Assignment */

/**
 * Starts a page, after checking that the user is signed in to a class.
 * @param {(user: import('../lib/session.js').User) => (() => Promise<boolean>) | undefined} setUp Builds the page, and returns the function that refreshes it.
 * @param {string} [missingTitle]
 * @param {number} [seconds] The time between refreshes.
 */
export function runClassPage(setUp, missingTitle, seconds = REFRESH_SECONDS) {
  /** @type {(() => Promise<boolean>) | undefined} */
  let refresh;
  setUpPage();
  poll(async () => {
    const user = await fetchUser();
    if (user.role === 'anyone') showErrorPage('There is no class here', 'To run one, start the daemon with “paddock serve --class”.');
    else if (user.role === 'guest') showSignIn();
    else refresh ??= setUp(user);
    return refresh?.() ?? false;
  }, missingTitle, seconds);
}

/**
 * A button in a row of a table.
 * @param {string} text
 * @param {{id: string, name: string}} subject What the row is about. The id distinguishes rows that look the same.
 * @param {() => unknown} action
 */
export function rowButton(text, { id, name }, action) {
  const button = element('button', { type: 'button', class: 'small', value: id, 'aria-label': `${text}: ${name}` }, text);
  onAction(button, action, `${text} ${id}`);
  return button;
}

/** @param {number | null} score */
export function formatScore(score) {
  return score === null ? '–' : String(Number(score.toFixed(1)));
}

/** @param {string} name Such as "graded-1". */
export function problemTitle(name) {
  return capitalise(name.replace('-', ' '));
}

/** @param {string | null} deadline */
export function formatDeadline(deadline) {
  if (!deadline) return 'No deadline';
  return `${Date.parse(deadline) < Date.now() ? 'Closed' : 'Due'} ${formatDateTime(deadline)}`;
}

/** @param {string | null} instant */
const hasPassed = (instant) => instant !== null && Date.parse(instant) < Date.now();

/** @param {Assignment} assignment True if this user can no longer hand in, not even late. */
export function isClosed({ your_cutoff }) {
  return hasPassed(your_cutoff);
}

/** @param {Assignment} assignment */
export function isUnreleased({ release }) {
  return release !== null && !hasPassed(release);
}

/** @param {Assignment} assignment The note says what it costs to hand in now. It is empty before the deadline. */
export function lateNote({ your_deadline, late_penalty }) {
  if (!hasPassed(your_deadline)) return '';
  const days = Math.ceil((Date.now() - Date.parse(your_deadline ?? '')) / 864e5);
  return late_penalty > 0 ? `It is late, and loses ${formatScore(Math.min(days * late_penalty, 100))}% of its score.` : 'It is marked as late.';
}

/** @param {{late_seconds?: number, given_back?: boolean}} work An attempt or an upload. */
export function remarksOn({ late_seconds = 0, given_back }) {
  const lateness = late_seconds < 3600 ? formatQuantity(Math.ceil(late_seconds / 60), 'minute') : formatQuantity(Math.ceil(late_seconds / 3600), 'hour');
  return [late_seconds > 0 ? `${lateness} late` : '', given_back ? 'Given back' : ''].filter(Boolean);
}

/** @param {string} submit What students hand in. */
export function attemptsLabel(submit) {
  return submit === 'program' ? 'Uploads that count' : 'Attempts at each';
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  if (bytes < 1024) return formatQuantity(bytes, 'byte');
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** @param {File} file A browser cannot read one that has changed on the disk, which would look like a lost connection. */
export async function checkUnchanged(file) {
  await file.slice(0, 1).arrayBuffer().catch((cause) => {
    throw new UserError(`${file.name} has changed since you chose it. Choose it again.`, { cause });
  });
}

/** @param {string} typed A datetime-local input's value, which is in the user's time zone. */
export function readDeadline(typed) {
  return typed ? new Date(typed).toISOString().replace('.000', '') : null;
}

/** @param {string | null} deadline Converted to the value of a datetime-local input. */
export function deadlineInputValue(deadline) {
  if (!deadline) return '';
  const instant = new Date(deadline);
  return new Date(instant.getTime() - 60000 * instant.getTimezoneOffset()).toISOString().slice(0, 16);
}

/** @param {string | null | undefined} deadline If it has passed already, the user is asked to confirm it. Returns false if they cancel. */
export function confirmDeadline(deadline) {
  return !deadline || Date.parse(deadline) > Date.now() || confirm(`${formatDateTime(deadline)} has passed, so no graded work will be taken. Set it all the same?`);
}

/**
 * @param {string} id
 * @param {string} [student] The student whose work the staff want to see.
 */
export function assignmentPage(id, student) {
  return pagePath('assignment', id) + (student ? `&student=${encodeURIComponent(student)}` : '');
}

/**
 * Keeps the warnings about a new assignment until its page has opened. The daemon gives them only once.
 * @param {string} id
 * @param {string} warnings
 */
export function keepWarnings(id, warnings) {
  sessionStorage.setItem(`warnings:${id}`, warnings);
}

/** @param {string} id */
export function takeWarnings(id) {
  const warnings = sessionStorage.getItem(`warnings:${id}`);
  sessionStorage.removeItem(`warnings:${id}`);
  return warnings;
}
