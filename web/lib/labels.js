import { element } from './dom.js';
import { capitalise } from './format.js';

/**
 * @param {string} seat
 * @param {string} [text] In place of its name.
 */
export function seatLabel(seat, text = capitalise(seat)) {
  return element('span', { class: 'seat', 'data-seat': seat }, text);
}

/**
 * The winner once there is one, and the status until then.
 * @param {string} status
 * @param {string | null} winner
 * @param {string} [text] In place of the winner's name.
 */
export function resultLabel(status, winner, text) {
  return winner ? seatLabel(winner, text) : element('span', { class: 'badge', 'data-status': status }, capitalise(status));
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
