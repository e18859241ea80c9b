import { element } from './dom.js';
import { capitalise } from './format.js';

/** @param {string} seat */
export function seatLabel(seat) {
  return element('span', { class: 'seat', 'data-seat': seat }, capitalise(seat));
}

/**
 * The winner once there is one, and the status until then.
 * @param {string} status
 * @param {string | null} winner
 */
export function resultLabel(status, winner) {
  return winner ? seatLabel(winner) : element('span', { class: 'badge', 'data-status': status }, capitalise(status));
}

/**
 * Such as "246 – 254", in the seats' colours.
 * @param {Record<string, number>} bySeat
 */
export function tallyLabel(bySeat) {
  const parts = Object.entries(bySeat).map(([seat, count]) =>
    element('span', { class: 'seat', 'data-seat': seat }, element('span', { class: 'unseen' }, `${seat} `), String(count)),
  );
  return element('span', {}, ...parts.flatMap((part) => [' – ', part]).slice(1));
}
