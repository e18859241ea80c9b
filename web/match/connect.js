// How a program takes a remote seat.
import { isOver, resourcePath } from '../lib/api.js';
import { copyable } from '../lib/copyable.js';
import { byId, element, setText } from '../lib/dom.js';
import { seatLabel } from '../lib/labels.js';
import { seatKeys } from '../lib/lineup.js';
import { seatCommand } from '../lib/snippets.js';

/** @typedef {import('../games/games.js').GameState} GameState */

/** @type {(folder: string, file: string) => HTMLElement} */
const fileLink = (folder, file) => element('a', { href: folder + file, download: '' }, file);

class SeatPanel {
  /** Whether its program has taken a turn in this match. */
  hasPlayed = false;
  #status = element('span', { class: 'muted', role: 'status' });
  #seat;
  #firstTick;

  /**
   * @param {import('../games/games.js').Seat} seat
   * @param {import('../lib/lineup.js').SeatKey} key
   */
  constructor({ name, starter }, { url, token, tick }) {
    this.#seat = name;
    this.#firstTick = tick;
    const command = copyable(starter ? 'Run the starter agent, in any folder' : 'Ask for the first turn', seatCommand(url, token, starter));
    const files = starter ? element('p', {}, 'The command fetches ', fileLink('/', 'paddock.py'), ' and ', fileLink('/agents/', starter), ', unless you have them there.') : '';
    const heading = element('div', { class: 'spread' }, seatLabel(name), this.#status);
    this.element = element('section', { class: 'seat-key' }, heading, copyable('Seat URL', url), token ? copyable('Token', token) : '', command, files);
  }

  /**
   * @param {import('../lib/types.js').Match} match
   * @param {GameState} state
   */
  update(match, { plans }) {
    const plan = plans[this.#seat];
    this.hasPlayed ||= plan !== undefined && plan.tick >= this.#firstTick && plan.idle !== 'absent';
    setText(this.#status, isOver(match) ? 'The match is over.' : this.hasPlayed ? 'Your program is playing.' : 'The match waits for your program.');
  }
}

/**
 * Offers the seats whose tokens this tab has, or that are the reader's. The dialog opens by itself if one has no program yet.
 * @param {import('../games/games.js').Game} game
 * @param {import('../lib/types.js').Match} match
 * @param {import('../lib/session.js').Reader} reader
 * @returns {(player: import('./player.js').Player, state: GameState) => void} Brings it up to date.
 */
export function offerSeats(game, match, reader) {
  const keys = seatKeys(match.id);
  const panels = game.seats.flatMap((seat) => {
    const own = { url: `${location.origin}${resourcePath('matches', match.id)}/seats/${seat.name}`, tick: match.forked_from?.tick ?? 0 };
    const key = match.agents[seat.name].student === reader.id ? own : keys?.[seat.name];
    return key ? [new SeatPanel(seat, key)] : [];
  });
  const dialog = byId('connect', HTMLDialogElement);
  byId('seat-keys').append(...panels.map((panel) => panel.element));
  byId('show-connect').addEventListener('click', () => dialog.showModal());
  let isFirstFrame = true;
  return (player, state) => {
    for (const panel of panels) panel.update(player.match, state);
    byId('show-connect').hidden = panels.length === 0 || isOver(player.match);
    if (isFirstFrame && player.live && panels.some((panel) => !panel.hasPlayed)) dialog.showModal();
    isFirstFrame = false;
  };
}
