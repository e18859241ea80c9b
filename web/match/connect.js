// How a program takes a remote seat.
import { isOver, resourcePath } from '../lib/api.js';
import { copyable } from '../lib/copyable.js';
import { byId, element } from '../lib/dom.js';
import { seatLabel } from '../lib/labels.js';
import { seatKeys } from '../lib/lineup.js';
import { seatCommand } from '../lib/snippets.js';

/** @type {(folder: string, file: string) => HTMLElement} */
const fileLink = (folder, file) => element('a', { href: folder + file, download: '' }, file);

/**
 * @param {import('../games/games.js').Seat} seat
 * @param {{url: string, token?: string}} key Without a token, the student's own opens the seat.
 */
function seatPanel({ name, starter }, { url, token }) {
  const command = copyable(starter ? 'Run the starter agent' : 'Ask for the first turn', seatCommand(url, token, starter));
  const files = starter ? [element('p', {}, 'Save ', fileLink('/', 'paddock.py'), ' and ', fileLink('/agents/', starter), ' in one folder, and run that there.')] : [];
  return element('section', { class: 'seat-key' }, seatLabel(name), copyable('Seat URL', url), token ? copyable('Token', token) : '', command, ...files);
}

/**
 * Offers the seats whose tokens this tab has, or that are the reader's, and shows them at once until play begins.
 * @param {import('../games/games.js').Game} game
 * @param {import('../lib/types.js').Match} match
 * @param {import('../lib/session.js').Reader} reader
 */
export function offerSeats(game, match, reader) {
  const keys = seatKeys(match.id);
  const panels = game.seats.flatMap((seat) => {
    const own = { url: `${location.origin}${resourcePath('matches', match.id)}/seats/${seat.name}` };
    const key = match.agents[seat.name].student === reader.id ? own : keys?.[seat.name];
    return key ? [seatPanel(seat, key)] : [];
  });
  if (panels.length === 0 || isOver(match)) return;
  const dialog = byId('connect', HTMLDialogElement);
  byId('seat-keys').append(...panels);
  byId('show-connect').hidden = false;
  byId('show-connect').addEventListener('click', () => dialog.showModal());
  if (match.tick === (match.forked_from?.tick ?? 0)) dialog.showModal();
}
