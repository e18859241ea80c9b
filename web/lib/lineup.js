// Who sits in a match's seats, and the tokens of those that programs play from.
import { goTo } from './actions.js';
import { pagePath } from './api.js';
import { capitalise } from './format.js';

/**
 * @typedef {object} SeatKey
 * @property {string} url
 * @property {string} [token] Without one, the student's own opens the seat.
 * @property {number} tick When the seat was given out. A fork's earlier orders are the original's.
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
 * Goes to a new match's page. The daemon tells its seats' tokens only once, and an address would put them in
 * the browser's history, so they travel in this tab's storage.
 * @param {{id: string, tick?: number, seats?: Record<string, Omit<SeatKey, "tick">>}} created
 */
export function openMatch({ id, tick = 0, seats = {} }) {
  const keys = Object.entries(seats).filter(([, { token }]) => token).map(([seat, key]) => [seat, { ...key, tick }]);
  if (keys.length > 0) sessionStorage.setItem(`seats:${id}`, JSON.stringify(Object.fromEntries(keys)));
  goTo(pagePath('match', id));
}

/**
 * @param {string} id
 * @returns {Record<string, SeatKey> | null} By seat. Null unless this tab created the match.
 */
export function seatKeys(id) {
  return JSON.parse(sessionStorage.getItem(`seats:${id}`) ?? 'null');
}
