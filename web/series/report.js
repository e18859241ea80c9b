// Builds the results of a series: the summary cards, the table of rounds, and the chart of planning time.
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { formatMilliseconds } from '../lib/format.js';
import { playerName, seatLabel } from '../lib/labels.js';
import { table } from '../lib/table.js';

/** @typedef {import('../lib/types.js').Series} Series */
/** @typedef {import('../lib/types.js').Match} Match */
/** @typedef {import('../games/games.js').Game} Game */

/**
 * @param {Game} game
 * @param {Series} series
 */
export function summaryCards(game, series) {
  return element('div', { class: 'summary-cards' }, ...game.summaryCards(series).map((summary) => card(summary, playerName(series, summary.seat))));
}

/**
 * @param {import('../games/games.js').SummaryCard} summary
 * @param {string} player
 */
function card({ title, seat, count, unit, statistics }, player) {
  const total = element('p', { class: 'wins muted' }, element('b', {}, count), ` ${unit}`);
  const head = element('div', { class: 'split-row' }, element('div', {}, element('h2', {}, seatLabel(seat, title)), element('p', { class: 'player' }, player)), total);
  const items = statistics.map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value)));
  return element('section', { class: 'card summary-card', 'data-seat': seat }, head, element('dl', { class: 'statistics' }, ...items));
}

/**
 * @param {Game} game
 * @param {Series} series
 */
export function roundsTable(game, { rounds }) {
  /** @type {(seat: {name: string}) => import('../lib/table.js').Column<Match>} */
  const cpuColumn = ({ name }) => ({ title: `${name} CPU`, class: 'number', cell: (round) => formatMilliseconds(round.planning[name].cpu_ms) });
  /** @type {import('../lib/table.js').Column<Match>[]} */
  const columns = [
    { title: 'Round', cell: (round, index) => element('a', { href: pagePath('match', round.id) }, `Round ${index + 1}`) },
    ...game.roundColumns,
    ...game.seats.map(cpuColumn),
    { title: 'Seed', class: 'number', cell: (round) => String(round.seed) },
  ];
  return table(columns, rounds);
}

/**
 * A bar chart. Each bar has a text label, so that it can be read without colour and by a screen reader.
 * @param {Game} game
 * @param {Series} series
 */
export function planningChart(game, { rounds }) {
  const longest = Math.max(0, ...rounds.flatMap((round) => game.seats.map(({ name }) => round.planning[name].cpu_ms)));
  const groups = rounds.map((round, index) => {
    const bars = game.seats.map(({ name }) => bar(name, round.planning[name].cpu_ms, longest));
    return element('li', {}, element('span', { class: 'muted' }, `Round ${index + 1}`), ...bars);
  });
  return element('ul', { class: 'chart' }, ...groups);
}

/**
 * @param {string} seat
 * @param {number} ms
 * @param {number} longest
 */
function bar(seat, ms, longest) {
  const node = element('div', { class: 'bar', 'data-seat': seat }, seatLabel(seat), formatMilliseconds(ms));
  node.style.setProperty('--fraction', String(longest > 0 ? ms / longest : 0));
  return node;
}
