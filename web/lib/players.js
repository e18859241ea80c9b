// Who plays a match or a series, and where a match came from, in words.
import { capitalise, formatClock } from './format.js';

/** @typedef {Pick<import('./types.js').Series, "agents" | "names" | "owner">} Lineup A match or a series. */

/**
 * A student's name, or the agent's.
 * @param {Lineup} lineup
 * @param {string} seat
 */
export function playerName(lineup, seat) {
  const { agent, student } = lineup.agents?.[seat] ?? { agent: '' };
  if (student) return lineup.names?.[student] ?? 'A student';
  return agent === 'remote' ? 'Remote program' : capitalise(agent);
}

/**
 * @param {Lineup} lineup
 * @param {{id: string}} reader
 */
export function isSeated({ agents = {} }, reader) {
  return Object.values(agents).some(({ student }) => student === reader.id);
}

/**
 * Empty unless a student started it who has no seat in it.
 * @param {Lineup} lineup
 */
export function ownerNote(lineup) {
  const { owner, names } = lineup;
  return owner && names?.[owner] && !isSeated(lineup, { id: owner }) ? `Started by ${names[owner]}` : '';
}

/** @param {import('./types.js').Match} match Empty for an original. */
export function originNote({ forked_from, imported, attempt, rules }) {
  if (forked_from) return `Fork at ${formatClock(forked_from.tick * rules.tick)}`;
  if (attempt) return `Attempt at ${attempt.problem.replace('-', ' ')}`;
  return imported ? 'Imported' : '';
}
