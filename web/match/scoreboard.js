import { swatch } from '../draw/stage.js';
import { byId, element, setText } from '../lib/dom.js';
import { formatClock, formatCount, formatCounted, formatEffort } from '../lib/format.js';
import { seatLabel } from '../lib/labels.js';
import { playerName } from '../lib/players.js';

/** @typedef {import('../games/games.js').GameState} GameState */
/** @typedef {import('./player.js').Player} Player */
/** @typedef {(state: GameState) => void} Refresh */

/**
 * Builds the figures around the field.
 * @param {import('../games/games.js').Game} game
 * @param {import('../lib/types.js').Match} match
 * @returns {(player: Player, state: GameState) => void} Brings them up to date.
 */
export function createScoreboard(game, match) {
  const parts = [...game.seats.map((seat) => addSeat(seat, match)), ...game.legend.map(addLegendEntry)];
  byId('shares').hidden = game.seats.length === 1;
  return (player, state) => {
    setText(byId('clock'), formatClock(state.tick * player.match.rules.tick));
    setText(byId('tick'), formatCount(state.tick));
    showStatus(game, player);
    for (const refresh of parts) refresh(state);
  };
}

/**
 * @param {import('../games/games.js').Seat} seat
 * @param {import('../lib/types.js').Match} match
 * @returns {Refresh}
 */
function addSeat({ name, scoring, score: figure }, match) {
  const score = element('span', { class: 'score', id: `score-${name}` });
  const share = element('div', { 'data-seat': name });
  const [time, queries] = [element('b', { id: `planning-${name}` }), element('span', { class: 'muted' })];
  const remark = element('li', { class: 'remark muted', id: `remark-${name}` });
  const rule = element('span', { class: 'muted scoring' }, scoring(match.rules));
  const who = playerName(match, name);
  const heading = element('div', { class: 'who' }, seatLabel(name), element('span', { id: `player-${name}`, title: who }, who));
  byId('seats').append(element('div', { class: 'side', 'data-seat': name }, heading, score, rule));
  byId('shares').append(share);
  byId('planning').append(element('li', {}, seatLabel(name), queries, time), remark);
  return (state) => {
    const { scores, planning } = state;
    setText(score, figure?.(state) ?? scores[name]);
    share.style.flexGrow = String(scores[name]);
    setText(time, formatEffort(planning[name]));
    setText(remark, remarkOn(planning[name]));
    setText(queries, `${formatCount(planning[name].queries)} ${planning[name].queries === 1 ? 'query' : 'queries'}`);
  };
}

/** @param {import('../lib/types.js').Effort} effort */
function remarkOn({ idle_turns, self_reported }) {
  return [idle_turns && formatCounted(idle_turns, 'missed turn'), self_reported && 'self-reported'].filter(Boolean).join(', ');
}

/**
 * @param {import('../games/games.js').LegendEntry} entry
 * @returns {Refresh}
 */
function addLegendEntry({ key, label, draw }) {
  const count = element('b', key ? { id: `count-${key}` } : {});
  byId('legend').append(element('li', {}, swatch(1, draw), label, count));
  return ({ counts }) => setText(count, key ? counts[key] : '');
}

/**
 * @param {import('../games/games.js').Game} game
 * @param {Player} player
 */
function showStatus(game, player) {
  const { match, atEnd } = player;
  const [status, label] = describe(player);
  byId('status').dataset.status = status;
  setText(byId('status'), label);
  const outcome = match.winner ? game.outcome(match) : (match.reason ?? '');
  byId('outcome').dataset.seat = match.winner ?? '';
  setText(byId('outcome'), atEnd ? outcome : '');
}

/** @param {Player} player */
function describe({ match, live, playing, atEnd, broken }) {
  if (atEnd) return [match.status, match.status === 'failed' ? 'Failed' : 'Final'];
  if (broken) return ['failed', 'Offline'];
  if (live) return playing ? ['running', 'Live'] : ['paused', 'Paused'];
  return ['replay', playing ? 'Replay' : 'Replay, paused'];
}
