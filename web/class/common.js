// Helpers that the pages of a class share.
import { onAction } from '../lib/actions.js';
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { capitalise, formatDateTime } from '../lib/format.js';
import { setUpPage, showErrorPage } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { fetchUser, showSignIn } from '../lib/session.js';

/** This is long, because the whole class may have one of these pages open. */
const REFRESH_SECONDS = 4;

/** What to show in place of the score, by the attempt's status. */
export const STATUS_LABELS = { queued: 'Waiting to be marked', playing: 'In play', refused: 'Not counted' };

/**
 * Starts a page, after checking that the user is signed in to a class.
 * @param {(user: import('../lib/session.js').User) => (() => Promise<boolean>) | undefined} setUp Builds the page, and returns the function that refreshes it.
 * @param {string} [missingTitle]
 */
export function runClassPage(setUp, missingTitle) {
  /** @type {(() => Promise<boolean>) | undefined} */
  let refresh;
  setUpPage();
  poll(async () => {
    const user = await fetchUser();
    if (user.role === 'anyone') showErrorPage('There is no class here', 'To run one, start the daemon with “paddock serve --class”.');
    else if (user.role === 'guest') showSignIn();
    else refresh ??= setUp(user);
    return refresh?.() ?? false;
  }, missingTitle, REFRESH_SECONDS);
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
