// What the pages of one match and of one series share.
import { GAMES } from '../games/games.js';
import { showDeadEnd } from './shell.js';

/**
 * The id in the page's address. Without one, the page ends.
 * @param {string} noun
 */
export function idFromAddress(noun) {
  const id = new URLSearchParams(location.search).get('id')?.trim();
  if (!id) showDeadEnd(`Which ${noun}?`, `This address names no ${noun}. It should end in ?id= and the ${noun}’s id.`);
  return id;
}

/**
 * Ends the page if the game is newer than it.
 * @param {{game: string}} matchOrSeries
 * @returns {import('../games/games.js').Game | undefined}
 */
export function gameOf({ game }) {
  if (!GAMES[game]) showDeadEnd('Unknown game', `This page cannot show “${game}”. Reloading it may help.`);
  return GAMES[game];
}
