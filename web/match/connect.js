// How a program takes a remote seat.
import { copyable } from '../lib/copyable.js';
import { byId, element } from '../lib/dom.js';
import { seatLabel } from '../lib/labels.js';
import { seatKeys } from '../lib/lineup.js';
import { seatCommand } from '../lib/snippets.js';

/** @param {string} file */
const fileLink = (file) => element('a', { href: `/${file}`, download: '' }, file);

/**
 * @param {import('../games/games.js').Seat} seat
 * @param {{url: string, token: string}} key
 */
function seatPanel({ name, starter }, { url, token }) {
  const command = copyable(starter ? 'Run the starter agent' : 'Ask for the first turn', seatCommand(url, token, starter));
  const files = starter ? [element('p', {}, 'Save ', fileLink('paddock.py'), ' and ', fileLink(starter), ' in one folder, and run that there.')] : [];
  return element('section', { class: 'seat-key' }, seatLabel(name), copyable('Seat URL', url), copyable('Token', token), command, ...files);
}

/**
 * Offers the seats' tokens, if this tab has them, and shows them at once while a program has yet to play.
 * @param {import('../games/games.js').Game} game
 * @param {import('../lib/types.js').Match} match
 */
export function offerSeats(game, match) {
  const keys = seatKeys(match.id);
  if (!keys) return;
  const dialog = byId('connect', HTMLDialogElement);
  byId('seat-keys').append(...game.seats.filter(({ name }) => keys[name]).map((seat) => seatPanel(seat, keys[seat.name])));
  byId('show-connect').hidden = false;
  byId('show-connect').addEventListener('click', () => dialog.showModal());
  if (match.tick === (match.forked_from?.tick ?? 0)) dialog.showModal();
}
