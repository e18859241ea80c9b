// What the pages of a class share.
import { onAction } from '../lib/actions.js';
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { capitalise, formatInstant } from '../lib/format.js';
import { poll } from '../lib/poll.js';
import { identify, showSignIn } from '../lib/session.js';
import { setUpShell, showDeadEnd } from '../lib/shell.js';

/** A whole class may have one of these pages open. */
const REFRESH_SECONDS = 4;

/** By status, what stands in place of an attempt's score. */
export const UNMARKED = { queued: 'Waiting to be marked', playing: 'In play', refused: 'Not counted' };

/**
 * Starts a page once it is known that the reader belongs to a class.
 * @param {(reader: import('./types.js').Reader) => (() => Promise<boolean>) | undefined} setUp Gives the step that keeps it current.
 * @param {string} [missingTitle]
 */
export function runClassPage(setUp, missingTitle) {
  /** @type {(() => Promise<boolean>) | undefined} */
  let refresh;
  setUpShell();
  poll(async () => {
    const reader = await identify();
    if (reader.role === 'anyone') showDeadEnd('There is no class here', 'To run one, start the daemon with “paddock serve --class”.');
    else if (reader.role === 'onlooker') showSignIn();
    else refresh ??= setUp(reader);
    return refresh?.() ?? false;
  }, missingTitle, REFRESH_SECONDS);
}

/**
 * A button in a row of a table.
 * @param {string} text
 * @param {{id: string, name: string}} subject The id keeps two rows that look alike from passing for each other.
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
  return `${Date.parse(deadline) < Date.now() ? 'Closed' : 'Due'} ${formatInstant(deadline)}`;
}

/** @param {string} typed A datetime-local input's value, which is in the reader's time zone. */
export function readDeadline(typed) {
  return typed ? new Date(typed).toISOString().replace('.000', '') : null;
}

/** @param {string | null} deadline As a datetime-local input takes it. */
export function typeDeadline(deadline) {
  if (!deadline) return '';
  const instant = new Date(deadline);
  return new Date(instant.getTime() - 60000 * instant.getTimezoneOffset()).toISOString().slice(0, 16);
}

/** @param {string | null | undefined} deadline Asks before one that has passed is set. False means no. */
export function confirmDeadline(deadline) {
  return !deadline || Date.parse(deadline) > Date.now() || confirm(`${formatInstant(deadline)} has passed, so no graded work will be taken. Set it all the same?`);
}

/**
 * @param {string} id
 * @param {string} [student] Whose work the staff want to see.
 */
export function assignmentPage(id, student) {
  return pagePath('assignment', id) + (student ? `&student=${encodeURIComponent(student)}` : '');
}
