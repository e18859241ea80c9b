// The text around a match's map: clock, status, scores, planning times and legend.
import { legendIcon } from '../draw/canvas_view.js';
import { byId, element, setText } from '../lib/dom.js';
import { capitalise, formatClock, formatCount, formatPlanningTime, formatQuantity } from '../lib/format.js';
import { playerName, seatLabel } from '../lib/labels.js';

/** @typedef {import('../games/games.js').GameState} GameState */
/** @typedef {import('./player.js').Player} Player */
/** @typedef {(state: GameState) => void} Refresh */

/**
 * Builds the scoreboard.
 * @param {import('../games/games.js').Game} game
 * @param {import('../lib/types.js').Match} match
 * @returns {(player: Player, state: GameState) => void} A function that updates it.
 */
export function createScoreboard(game, match) {
  const parts = [...game.seats.map((seat) => addSeat(seat, match)), ...game.legend.map(addLegendEntry)];
  byId('score-bars').hidden = game.seats.length === 1;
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
function addSeat({ name, scoring, score: formatScore }, match) {
  const score = element('span', { class: 'score', id: `score-${name}` });
  const bar = element('div', { 'data-seat': name });
  const [time, queries] = [element('b', { id: `planning-${name}` }), element('span', { class: 'muted' })];
  const note = element('li', { class: 'planning-note muted', id: `planning-note-${name}` });
  const rule = element('span', { class: 'muted scoring' }, scoring(match.rules));
  const who = playerName(match, name);
  const heading = element('div', { class: 'seat-heading' }, seatLabel(name), element('span', { id: `player-${name}`, title: who }, who));
  byId('seats').append(element('div', { class: 'seat-score', 'data-seat': name }, heading, score, rule));
  byId('score-bars').append(bar);
  byId('planning').append(element('li', {}, seatLabel(name), queries, time), note);
  return (state) => {
    const { scores, planning } = state;
    setText(score, formatScore?.(state) ?? scores[name]);
    bar.style.flexGrow = String(scores[name]);
    const { hidden, queries: count } = planning[name];
    setText(time, hidden ? '' : formatPlanningTime(planning[name]));
    setText(note, planningNote(planning[name]));
    setText(queries, hidden ? 'hidden' : `${formatCount(count)} ${count === 1 ? 'query' : 'queries'}`);
  };
}

/** @param {import('../lib/types.js').PlanningStats} effort */
function planningNote({ idle_turns, self_reported }) {
  return [idle_turns && formatQuantity(idle_turns, 'missed turn'), self_reported && 'self-reported'].filter(Boolean).join(', ');
}

/**
 * @param {import('../games/games.js').LegendEntry} entry
 * @returns {Refresh}
 */
function addLegendEntry({ key, label, draw }) {
  const count = element('b', key ? { id: `count-${key}` } : {});
  byId('legend').append(element('li', {}, legendIcon(1, draw), label, count));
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
  const forfeits = Object.entries(match.tournament?.seats ?? {}).filter(([, side]) => side.status !== 'answered').map(([seat]) => `${capitalise(seat)} forfeits`).join(', ');
  const outcome = forfeits || (match.winner ? game.outcome(match) : (match.reason ?? ''));
  byId('outcome').dataset.seat = forfeits ? '' : (match.winner ?? '');
  setText(byId('outcome'), atEnd ? outcome : '');
}

/** @param {Player} player */
function describe({ match, live, playing, atEnd, disconnected }) {
  if (atEnd) return [match.status, match.status === 'failed' ? 'Failed' : 'Final'];
  if (disconnected) return ['failed', 'Offline'];
  if (live) return playing ? ['running', 'Live'] : ['paused', 'Paused'];
  return ['replay', playing ? 'Replay' : 'Replay, paused'];
}
