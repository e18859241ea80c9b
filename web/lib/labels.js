// The names and coloured labels of vehicles, seats, players and results.
import { element } from './dom.js';
import { capitalise, formatClock } from './format.js';

/** @type {Record<string, string>} By preset. */
export const VEHICLE_NAMES = {
  point: 'Point',
  diff_drive: 'Differential drive',
  car: 'Car',
  trailer: 'Truck and trailer',
  firetruck: 'Fire truck',
};

/**
 * @param {string} seat
 * @param {string} [text] Shown in place of the seat's name.
 */
export function seatLabel(seat, text = capitalise(seat)) {
  return element('span', { class: 'seat', 'data-seat': seat }, text);
}

/**
 * A label with the winner or, until there is one, with the status.
 * @param {string} status
 * @param {string | null} winner
 * @param {string} [text] Shown in place of the winner's name.
 */
export function resultLabel(status, winner, text) {
  return winner ? seatLabel(winner, text) : element('span', { class: 'badge', 'data-status': status }, capitalise(status));
}

/**
 * A label such as "246 – 254", in the seats' colours.
 * @param {Record<string, number>} bySeat
 */
export function scoresLabel(bySeat) {
  const parts = Object.entries(bySeat).map(([seat, count]) =>
    element('span', { class: 'seat', 'data-seat': seat }, element('span', { class: 'visually-hidden' }, `${seat} `), String(count)),
  );
  return element('span', {}, ...parts.flatMap((part) => [' – ', part]).slice(1));
}

/** @typedef {Pick<import('./types.js').Series, "agents" | "names" | "owner"> & Pick<import('./types.js').Match, "tournament">} MatchOrSeries The fields that both have. */

/**
 * The name of the student or the agent in a seat.
 * @param {MatchOrSeries} match
 * @param {string} seat
 */
export function playerName(match, seat) {
  const { agent, student } = match.agents?.[seat] ?? { agent: '' };
  if (student) return match.names?.[student] ?? 'A student';
  return agent === 'remote' ? (match.tournament?.seats[seat].name ?? 'Remote program') : capitalise(agent);
}

/**
 * @param {MatchOrSeries} match
 * @param {{id: string}} user
 */
export function hasSeat({ agents = {} }, user) {
  return Object.values(agents).some(({ student }) => student === user.id);
}

/**
 * "Started by NAME" if a student started it and does not play in it. Otherwise empty.
 * @param {MatchOrSeries} match
 */
export function ownerNote(match) {
  const { owner, names } = match;
  return owner && names?.[owner] && !hasSeat(match, { id: owner }) ? `Started by ${names[owner]}` : '';
}

/** @param {import('./types.js').Match} match The note says whether it is a fork, an attempt, an import or a tournament's. Otherwise it is empty. */
export function originNote({ forked_from, imported, attempt, tournament, rules }) {
  if (tournament) return `${tournament.title}, round ${tournament.round}`;
  if (forked_from) return `Fork at ${formatClock(forked_from.tick * rules.tick)}`;
  if (attempt) return `Attempt at ${attempt.problem.replace('-', ' ')}`;
  return imported ? 'Imported' : '';
}
