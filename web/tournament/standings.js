// A tournament's tables, one for each seat that students play, and its winners.
import { intervalPlot } from '../class/interval_plot.js';
import { displayNamesOf } from '../class/same_names.js';
import { element } from '../lib/dom.js';
import { capitalise, formatQuantity } from '../lib/format.js';
import { table } from '../lib/table.js';

/** @typedef {import('./types.js').Entrant} Entrant */

const MEAN_RATING = 1500;
/** More joint winners than this are counted, and not named. */
const MOST_NAMED = 8;

/**
 * Gives each entrant the name to show.
 * @param {Entrant[]} entrants
 * @returns {Entrant[]}
 */
export function withDisplayNames(entrants) {
  const idOf = (/** @type {Entrant} */ { student, name }) => student ?? name;
  // A student may play both seats.
  const people = new Map(entrants.filter(({ agent }) => !agent).map((entrant) => [idOf(entrant), entrant.name]));
  const names = displayNamesOf([...people].map(([id, name]) => ({ id, name })));
  return entrants.map((entrant) => ({ ...entrant, name: entrant.agent ? `Paddock’s ${entrant.agent}` : (names.get(idOf(entrant)) ?? '') }));
}

/** @param {Entrant[]} entrants The result has a list for each seat that students play. */
export function bySeat(entrants) {
  const seats = new Set(entrants.filter(({ agent }) => !agent).map(({ seat }) => seat));
  return [...seats].map((seat) => entrants.filter((entrant) => entrant.seat === seat));
}

/** @param {Entrant[]} entrants Those of one seat. */
export function standingsCard(entrants) {
  const { seat } = entrants[0];
  const ends = entrants.flatMap(({ rating, low, high }) => (rating === null ? [] : [low ?? rating, high ?? rating]));
  const scale = { least: Math.min(...ends) - 30, most: Math.max(...ends) + 30, reference: MEAN_RATING };
  /** @type {import('../lib/table.js').Column<Entrant>[]} */
  const columns = [
    { title: '#', cell: ({ rank }) => String(rank ?? '–') },
    { title: capitalise(seat), class: 'wraps', cell: ({ id, name, agent, you }) => element('span', {}, element('a', { href: `#entrant=${id}`, title: 'Show the matches', class: agent ? 'built-in' : '' }, name), ' ', you ? element('span', { class: 'badge you' }, 'You') : '') },
    { title: 'Rating', class: 'number', cell: ({ rating }) => element('b', {}, rating?.toFixed(0) ?? '–') },
    { title: '95%', class: 'muted margin', cell: ({ low, high }) => (low === null || high === null ? '' : `± ${((high - low) / 2).toFixed(0)}`) },
    { title: '', class: 'wide-only plot', cell: ({ rating, low, high }) => (rating === null ? '' : intervalPlot({ mean: rating, low, high }, scale)) },
    { title: 'Won', class: 'number wide-only', cell: ({ wins, matches }) => (matches > 0 ? `${wins} of ${matches}` : '–') },
  ];
  if (entrants.some(({ forfeits }) => forfeits > 0)) columns.push({ title: 'Forfeits', class: 'number muted wide-only', cell: ({ forfeits }) => String(forfeits || '') });
  return element('section', { class: 'card standings', 'data-seat': seat }, element('div', { class: 'scroller' }, table(columns, entrants)));
}

/** @param {string[]} names */
const listOf = (names) => new Intl.ListFormat('en-GB').format(names);

/**
 * The winner is the best student, also if a built-in agent is better.
 * @param {Entrant[]} entrants Those of one seat, with the best first.
 */
export function winnerCard(entrants) {
  const students = entrants.filter(({ agent }) => !agent);
  const [{ seat, rank }] = students;
  const winners = students.filter((student) => student.rank === rank).map(({ name }) => name);
  const agentsWhere = (/** @type {(difference: number) => boolean} */ test) => listOf(entrants.filter((other) => other.agent && test(Number(other.rank) - Number(rank))).map(({ name }) => name));
  const [ahead, level] = [agentsWhere((difference) => difference < 0), agentsWhere((difference) => difference === 0)];
  return element('section', { class: 'card winner' },
    element('h2', {}, winners.length > 1 ? `Best ${seat}: a tie` : `Best ${seat}`),
    element('b', { class: winners.length > 1 ? 'several' : '' }, winners.length > MOST_NAMED ? formatQuantity(winners.length, 'student') : listOf(winners)),
    element('p', { class: 'muted' }, ahead ? `Only ${ahead} did better` : level ? `As good as ${level}` : 'Ahead of all Paddock’s agents'));
}
