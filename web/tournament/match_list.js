// The list of a tournament's matches. Its filter is in the address, so Back returns to the same list.
import { rowButton } from '../class/common.js';
import { runAndNotify } from '../lib/actions.js';
import { playPath, request } from '../lib/api.js';
import { byId, element, setOptions, setText } from '../lib/dom.js';
import { capitalise, formatCount } from '../lib/format.js';
import { PagedTable } from '../lib/table.js';

/** @typedef {import('./types.js').Match} Match */

/** @type {Record<string, string>} */
const FORFEITS = { timeout: 'out of time', crashed: 'crashed', memory: 'out of memory', bad_answer: 'no valid order' };

export class MatchList {
  #path;
  #seats;
  #isStaff;
  #table;
  /** @type {Map<number, import('./types.js').Entrant>} */
  #entrants = new Map();
  #menus = { entrant: byId('entrant-filter', HTMLSelectElement), round: byId('round-filter', HTMLSelectElement) };
  #query = '';

  /**
   * @param {string} path The tournament's.
   * @param {string[]} seats
   * @param {boolean} isStaff
   */
  constructor(path, seats, isStaff) {
    this.#path = `${path}/matches`;
    this.#seats = seats;
    this.#isStaff = isStaff;
    this.#table = new PagedTable('matches', [
      { title: 'Round', class: 'wide-only', cell: ({ round }) => String(round) },
      ...seats.map((seat) => ({ title: capitalise(seat), class: 'wraps', cell: (/** @type {Match} */ match) => this.#side(match, seat) })),
      { title: 'Points', class: 'number', cell: (match) => seats.map((seat) => formatCount(match.seats[seat].points)).join(' – ') },
      { title: '', cell: ({ id }) => element('div', { class: 'actions' }, element('a', { class: 'button', href: playPath(id) }, 'Watch')) },
    ], 'No such match has been played.');
    for (const menu of Object.values(this.#menus)) {
      menu.addEventListener('change', () => (location.hash = String(new URLSearchParams({ entrant: this.#menus.entrant.value, round: this.#menus.round.value }))));
    }
    window.addEventListener('hashchange', () => runAndNotify(() => this.#showMatches()));
    byId('tables').addEventListener('click', ({ target }) => target instanceof HTMLAnchorElement && byId('match-list').scrollIntoView({ behavior: 'smooth' }));
  }

  /** @param {import('./types.js').Tournament} tournament */
  refresh({ entrants, rounds }) {
    this.#entrants = new Map(entrants.map((entrant) => [entrant.id, entrant]));
    const labels = entrants.map(({ id, name, seat }) => [String(id), this.#seats.length > 1 ? `${name} (${seat})` : name]);
    setOptions(this.#menus.entrant, [['', 'All entrants'], ...labels.sort(([, a], [, b]) => a.localeCompare(b))]);
    setOptions(this.#menus.round, [['', 'All rounds'], ...Array.from({ length: rounds }, (_, index) => [String(index + 1), `Round ${index + 1}`])]);
    return this.#showMatches();
  }

  #showMatches() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    let query = '?limit=10';
    for (const [name, menu] of Object.entries(this.#menus)) {
      const index = Math.max([...menu.options].findIndex(({ value }) => value === wanted.get(name)), 0);
      if (menu.selectedIndex !== index) menu.selectedIndex = index;
      if (menu.value) query += `&${name}=${menu.value}`;
    }
    if (query !== this.#query) this.#table.startAt(this.#path + query);
    this.#query = query;
    return this.#table.refresh();
  }

  /**
   * @param {Match} match
   * @param {string} seat
   */
  #side(match, seat) {
    const { entrant, points, status } = match.seats[seat];
    const { name = '', agent, you } = this.#entrants.get(entrant) ?? {};
    const other = match.seats[this.#seats.find((each) => each !== seat) ?? ''];
    const hasWon = status === 'answered' && other && (other.status !== 'answered' || points > other.points);
    const log = !agent && (you || this.#isStaff) ? rowButton('Log', { id: `${match.id} ${seat}`, name }, () => this.#showLog(match, seat, name)) : '';
    return element('div', {}, element('span', hasWon ? { class: 'seat', 'data-seat': seat } : {}, name), ' ', log,
      status === 'answered' ? '' : element('p', { class: 'error' }, `Forfeit: ${FORFEITS[status] ?? status}`));
  }

  /**
   * @param {Match} match
   * @param {string} seat
   * @param {string} name
   */
  async #showLog({ id, round }, seat, name) {
    const { detail, log } = (await request('GET', `${this.#path}/${id}`)).seats[seat];
    setText(byId('log-title'), `${name}, round ${round}`);
    setText(byId('detail'), detail || (log ? 'The end of what the program printed.' : 'The program printed no log.'));
    setText(byId('log'), log);
    byId('log-dialog', HTMLDialogElement).showModal();
  }
}
