/** @param {number} seconds */
export function formatClock(seconds) {
  // A product such as 0.7 × 90 falls a hair short of the whole number that it means.
  const whole = Math.floor(seconds + 1e-6);
  const twoDigits = (/** @type {number} */ value) => String(value).padStart(2, '0');
  return `${twoDigits(Math.floor(whole / 60))}:${twoDigits(whole % 60)}`;
}

/** @param {number} value */
export function formatCount(value) {
  return Math.round(value).toLocaleString('en-US');
}

/** @param {number} ms */
export function formatMilliseconds(ms) {
  if (ms >= 999.5) return `${(ms / 1000).toFixed(2)} s`;
  return `${ms.toFixed(ms >= 99.95 ? 0 : 1)} ms`;
}

/** @param {number | "max"} speed */
export function formatSpeed(speed) {
  return speed === 'max' ? 'Max' : `${speed}×`;
}

/** @param {string} word */
export function capitalise(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string} winner A seat, or "draw". */
export function formatOutcome(winner) {
  return winner === 'draw' ? 'Draw' : `${capitalise(winner)} wins`;
}
