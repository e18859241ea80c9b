// The dialog that tells the user how to connect a program to a remote seat.
import { isOver, resourcePath } from '../lib/api.js';
import { copyableCommand, copyableText } from '../lib/clipboard.js';
import { byId, element, setText } from '../lib/dom.js';
import { fileName } from '../lib/format.js';
import { seatLabel } from '../lib/labels.js';
import { storedSeats } from '../lib/matches.js';
import { showInstallCommand } from '../lib/python_client.js';
import { followShell, shellMenu } from '../lib/shell.js';
import { seatCommand, setTokenCommand } from '../lib/snippets.js';

/** @typedef {import('../games/games.js').GameState} GameState */

/** @param {string} path */
const fileLink = (path) => element('a', { href: path, download: '' }, fileName(path));

class SeatPanel {
  /** Whether its program has taken a turn in this match. */
  hasPlayed = false;
  #status = element('span', { class: 'muted', role: 'status' });
  #seat;
  #firstTick;

  /**
   * @param {import('../games/games.js').Seat} seat
   * @param {import('../lib/matches.js').SeatAccess} access
   */
  constructor({ name, starter }, { url, token, tick }) {
    this.#seat = name;
    this.#firstTick = tick;
    const command = copyableCommand(starter ? 'Run the starter agent, in any folder' : 'Ask for the first turn', (shell) => seatCommand(shell, url, token, starter));
    const files = starter ? element('p', {}, 'The command fetches ', fileLink('/paddock.py'), ' and ', fileLink(starter), ', unless you have them there.') : '';
    const heading = element('div', { class: 'split-row' }, seatLabel(name), this.#status);
    this.element = element('section', { class: 'seat-panel' }, heading, copyableText('Seat URL', url), token ? copyableText('Token', token) : '', command, files);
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
 * Lists the seats whose tokens this tab has, and the user's own. The dialog opens by itself if a seat has no program yet.
 * @param {import('../games/games.js').Game} game
 * @param {import('../lib/types.js').Match} match
 * @param {import('../lib/session.js').User} user
 * @returns {(player: import('./player.js').Player, state: GameState) => void} A function that updates the dialog.
 */
export function setUpConnectDialog(game, match, user) {
  const stored = storedSeats(match.id);
  const panels = game.seats.flatMap((seat) => {
    const own = { url: `${location.origin}${resourcePath('matches', match.id)}/seats/${seat.name}`, tick: match.forked_from?.tick ?? 0 };
    const access = match.agents[seat.name].student === user.id ? own : stored?.[seat.name];
    return access ? [new SeatPanel(seat, access)] : [];
  });
  const dialog = byId('connect', HTMLDialogElement);
  byId('seat-panels').append(...panels.map((panel) => panel.element));
  byId('shell').append(shellMenu());
  followShell((shell) => setText(byId('set-token'), setTokenCommand(shell)));
  if (panels.length > 0) showInstallCommand(byId('install'), 'For a program of your own, install the Python client');
  byId('show-connect').addEventListener('click', () => dialog.showModal());
  let isFirstFrame = true;
  return (player, state) => {
    for (const panel of panels) panel.update(player.match, state);
    byId('show-connect').hidden = panels.length === 0 || isOver(player.match);
    if (isFirstFrame && player.live && panels.some((panel) => !panel.hasPlayed)) dialog.showModal();
    isFirstFrame = false;
  };
}
