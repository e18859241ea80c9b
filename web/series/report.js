import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { formatCount, formatMilliseconds } from '../lib/format.js';
import { resultLabel, seatLabel } from '../lib/labels.js';
import { table } from '../lib/table.js';

/** @typedef {import('../lib/types.js').Series} Series */
/** @typedef {import('../lib/types.js').Match} Match */
/** @typedef {import('../games/games.js').Game} Game */

/**
 * A card for each seat.
 * @param {Game} game
 * @param {Series} series
 */
export function standings(game, series) {
  const cards = game.seats.map(({ name }) => {
    const wins = series.wins[name];
    const count = element('p', { class: 'wins muted' }, element('b', {}, String(wins)), wins === 1 ? ' win' : ' wins');
    const head = element('div', { class: 'spread' }, element('h2', {}, seatLabel(name)), count);
    return element('section', { class: 'card standing', 'data-seat': name }, head, figures(series.totals[name]));
  });
  return element('div', { class: 'standings' }, ...cards);
}

/** @param {import('../lib/types.js').Totals} totals */
function figures({ points, cpu_ms, points_per_cpu_second }) {
  const entries = [
    ['Points', formatCount(points)],
    ['Planning time', formatMilliseconds(cpu_ms)],
    ['Points per CPU-second', points_per_cpu_second === null ? '–' : formatCount(points_per_cpu_second)],
  ];
  const items = entries.map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value)));
  return element('dl', { class: 'figures' }, ...items);
}

/**
 * @param {Game} game
 * @param {Series} series
 */
export function roundsTable(game, { rounds }) {
  /** @type {(suffix: string, text: (round: Match, seat: string) => string) => import('../lib/table.js').Column<Match>[]} */
  const perSeat = (suffix, text) =>
    game.seats.map(({ name }) => ({ title: name + suffix, class: 'number', cell: (round) => text(round, name) }));
  /** @type {import('../lib/table.js').Column<Match>[]} */
  const columns = [
    { title: 'Round', cell: (round, index) => element('a', { href: pagePath('match', round.id) }, `Round ${index + 1}`) },
    { title: 'Winner', cell: (round) => resultLabel(round.status, round.winner) },
    ...perSeat('', (round, seat) => String(round.scores[seat])),
    ...game.roundColumns,
    ...perSeat(' CPU', (round, seat) => formatMilliseconds(round.planning[seat].cpu_ms)),
    { title: 'Seed', class: 'number', cell: (round) => String(round.seed) },
  ];
  return table(columns, rounds);
}

/**
 * Bars from zero on one scale, each labelled, so that they read without colour and to a screen reader.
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
  node.style.setProperty('--share', String(longest > 0 ? ms / longest : 0));
  return node;
}
