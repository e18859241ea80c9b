// Who sits in a match's seats, and the tokens of those that programs play from.
import { goTo } from './actions.js';
import { pagePath } from './api.js';
import { capitalise } from './format.js';

/** @typedef {Record<string, {url: string, token: string}>} SeatKeys By seat. */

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
 * Goes to a new match's page. The daemon tells its seats' tokens only once, and an address would put them in
 * the browser's history, so they travel in this tab's storage.
 * @param {{id: string, seats?: SeatKeys}} created
 */
export function openMatch({ id, seats }) {
  if (seats) sessionStorage.setItem(`seats:${id}`, JSON.stringify(seats));
  goTo(pagePath('match', id));
}

/**
 * @param {string} id
 * @returns {SeatKeys | null} Null unless this tab created the match.
 */
export function seatKeys(id) {
  return JSON.parse(sessionStorage.getItem(`seats:${id}`) ?? 'null');
}
