// The dialog that forks a match: it starts a new one from the current tick.
import { onSubmit } from '../lib/actions.js';
import { request, resourcePath } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { capitalise, formatClock, formatCount } from '../lib/format.js';
import { agentOptions, openMatch } from '../lib/matches.js';

/**
 * @param {import('../games/games.js').Game} game
 * @param {import('./player.js').Player} player
 * @returns {import('./shortcuts.js').Shortcut}
 */
export function setUpFork(game, player) {
  const { id, agents, rules } = player.match;
  const menus = game.seats.map((seat) => {
    const options = agentOptions(seat, true);
    const kept = element('option', { value: '' }, `As it is (${agents[seat.name].agent})`);
    const menu = element('select', {}, kept, ...Object.keys(options).map((text) => element('option', {}, text)));
    byId('fork-agents').append(element('label', { class: 'field' }, capitalise(seat.name), menu));
    return () => [seat.name, options[menu.value]];
  });
  let tick = 0;
  const open = () => {
    // A fork from the last tick would be over already, so start from the beginning.
    const isAtEnd = player.match.status === 'finished' && player.tick >= player.match.tick;
    tick = isAtEnd ? 0 : player.tick;
    byId('fork-from-start').hidden = !isAtEnd;
    setText(byId('fork-title'), `Fork from ${formatClock(tick * rules.tick)}, tick ${formatCount(tick)}`);
    byId('fork', HTMLDialogElement).showModal();
  };
  onSubmit(byId('fork-form', HTMLFormElement), async () => {
    const body = { tick, agents: Object.fromEntries(menus.map((chosen) => chosen())), speed: player.speed };
    openMatch(await request('POST', `${resourcePath('matches', id)}/forks`, body));
  });
  byId('show-fork').addEventListener('click', open);
  return { keys: ['k'], help: 'Fork from here', run: open };
}
