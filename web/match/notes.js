import { byId, setText } from '../lib/dom.js';
import { explainIdle } from './idles.js';
import { WaitingNotice } from './waiting.js';

/**
 * The lines over the field that say why something is missing from it or stands still.
 * @param {import('../games/games.js').Game} game
 * @returns {(player: import('./player.js').Player, state: import('../games/games.js').GameState) => void} Brings them up to date.
 */
export function createNotes(game) {
  const waiting = new WaitingNotice((seat) => {
    const noun = game.seats.find(({ name }) => name === seat)?.noun;
    setText(byId('waiting'), noun ? `Waiting for the ${noun}…` : '');
  });
  return ({ live, broken, match }, state) => {
    waiting.update(live && !broken ? match.waiting_for : undefined, match.tick);
    const idles = Object.values(state.plans).filter(({ idle }) => idle);
    setText(byId('idling'), idles.map((plan) => explainIdle(plan, match.rules.tick)).join(' '));
    setText(byId('veil'), state.hidden ? `The ${state.hidden} is hidden in this view.` : '');
  };
}
