// What the pages about matches and series share: choosing agents, opening a new match, and deleting.
import { GAMES } from '../games/games.js';
import { goTo, onAction } from './actions.js';
import { pagePath, request, resourcePath } from './api.js';
import { element } from './dom.js';
import { capitalise } from './format.js';
import { setIcon } from './icons.js';
import { showErrorPage } from './page.js';

/**
 * @typedef {object} SeatAccess
 * @property {string} url
 * @property {string} [token] If it is missing, the student's own token is used.
 * @property {number} tick The tick at which the seat was created. A fork's orders before that come from the original match.
 */

const REMOTE_OPTIONS = { Remote: { agent: 'remote' }, 'Remote, untimed': { agent: 'remote', untimed: true } };

/**
 * A seat's entries for a request's "agents", by label.
 * @param {import('../games/games.js').Seat} seat
 * @param {boolean} withRemote
 * @returns {Record<string, object>}
 */
export function agentOptions({ agents }, withRemote) {
  return { ...Object.fromEntries(agents.map((agent) => [capitalise(agent), { agent }])), ...(withRemote && REMOTE_OPTIONS) };
}

/**
 * Goes to a new match's page. The daemon sends the seats' tokens only once. They are kept in this tab's
 * session storage, because a URL would put them in the browser's history.
 * @param {{id: string, tick?: number, seats?: Record<string, Omit<SeatAccess, "tick">>}} created
 */
export function openMatch({ id, tick = 0, seats = {} }) {
  const withTokens = Object.entries(seats).filter(([, { token }]) => token).map(([seat, access]) => [seat, { ...access, tick }]);
  if (withTokens.length > 0) sessionStorage.setItem(`seats:${id}`, JSON.stringify(Object.fromEntries(withTokens)));
  goTo(pagePath('match', id));
}

/**
 * @param {string} id
 * @returns {Record<string, SeatAccess> | null} By seat. Null unless this tab created the match.
 */
export function storedSeats(id) {
  return JSON.parse(sessionStorage.getItem(`seats:${id}`) ?? 'null');
}

/** @typedef {{id: string, owner: string | null, series?: string | null, attempt?: {problem: string}, tournament?: object}} Deletable */

/**
 * A round can be deleted only with its series, and a tournament's match with that. The match of a graded attempt cannot be deleted.
 * @param {import('./session.js').User} user
 * @param {Deletable} item
 */
function mayDelete({ id, role }, { owner, series, attempt, tournament }) {
  const isAllowed = role === 'anyone' || role === 'instructor' || (role === 'student' && owner === id);
  return isAllowed && !series && !tournament && !attempt?.problem.startsWith('graded');
}

/**
 * A delete button, or an empty string if the user may not delete the item.
 * @param {import('./session.js').User} user
 * @param {"matches" | "series"} collection
 * @param {Deletable} item
 * @param {string} title
 * @param {() => unknown} onDeleted
 * @returns {import('./dom.js').Child}
 */
export function deleteButton(user, collection, item, title, onDeleted) {
  if (!mayDelete(user, item)) return '';
  const label = `Delete ${title}`;
  const button = element('button', { type: 'button', class: 'quiet square delete', value: item.id, 'aria-label': label, title: label });
  setIcon(button, 'delete');
  onAction(button, async () => {
    if (!confirm(`${label}${collection === 'series' ? ', with all its rounds' : ''}? This cannot be undone.`)) return false;
    await request('DELETE', resourcePath(collection, item.id));
    return onDeleted();
  }, item.id);
  return button;
}

/**
 * Looks up the game. If this version of the page does not know it, an error page is shown.
 * @param {{game: string}} matchOrSeries
 * @returns {import('../games/games.js').Game | undefined}
 */
export function gameOf({ game }) {
  if (!GAMES[game]) showErrorPage('Unknown game', `This page cannot show “${game}”. Reloading it may help.`);
  return GAMES[game];
}
