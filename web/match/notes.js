// The notes over the map: the match waits for a program, a seat missed its turn, or a player is hidden.
import { byId, setText } from '../lib/dom.js';
import { capitalise, formatClock } from '../lib/format.js';

/**
 * Sets up the notes.
 * @param {import('../games/games.js').Game} game
 * @returns {(player: import('./player.js').Player, state: import('../games/games.js').GameState) => void} A function that updates them.
 */
export function createNotes(game) {
  const waiting = new WaitingNotice((seat) => {
    const noun = game.seats.find(({ name }) => name === seat)?.noun;
    setText(byId('waiting'), noun ? `Waiting for the ${noun}…` : '');
  });
  return ({ live, disconnected, match }, state) => {
    waiting.update(live && !disconnected ? match.waiting_for : undefined, match.tick);
    const idles = Object.values(state.plans).filter(({ idle }) => idle);
    setText(byId('idling'), idles.map((plan) => explainIdle(plan, match.rules.tick)).join(' '));
    setText(byId('hidden-player'), state.hiddenPlayer ? `The ${state.hiddenPlayer} is hidden in this view.` : '');
  };
}

/** A shorter wait is not shown. */
const SHOW_DELAY_MS = 800;
/** This is longer than the delay above, so that the notice stays during a series of slow turns. */
const HIDE_DELAY_MS = 1300;

/** Shows which seat the match is waiting for, without flickering at each turn. */
export class WaitingNotice {
  #show;
  #wait = '';
  #isLong = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #showTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #hideTimer;

  /** @param {(seat: string | undefined) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /**
   * @param {string | undefined} seat
   * @param {number} tick Distinguishes one wait from the next.
   */
  update(seat, tick) {
    const wait = seat ? `${seat} ${tick}` : '';
    if (wait === this.#wait) return;
    this.#wait = wait;
    clearTimeout(this.#showTimer);
    if (this.#isLong) this.#hideTimer = setTimeout(() => this.#show(undefined), HIDE_DELAY_MS);
    this.#isLong = false;
    if (seat) this.#showTimer = setTimeout(() => this.#showFor(seat), SHOW_DELAY_MS);
  }

  /** @param {string} seat */
  #showFor(seat) {
    clearTimeout(this.#hideTimer);
    this.#isLong = true;
    this.#show(seat);
  }
}

/** @typedef {{seat: string, tick: number, idle?: string}} Idle */

/** @type {Record<string, string>} */
const CAUSES = { absent: 'its program had not connected, or had stopped', late: 'its program ran out of time' };

/**
 * @param {Idle} idle
 * @param {number} tickSeconds
 */
export function explainIdle({ seat, tick, idle = '' }, tickSeconds) {
  return `${capitalise(seat)} idled at ${formatClock(tick * tickSeconds)}: ${CAUSES[idle] ?? idle}.`;
}
