// Formats numbers, times and names for display, and reads numbers that the user typed.

/** @param {number} seconds */
export function formatClock(seconds) {
  // Allow for rounding: 0.7 × 90 is slightly less than 63 in floating point.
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

/** @param {string[]} notes Empty ones are left out. */
export function joinNotes(...notes) {
  return notes.filter(Boolean).join(' · ');
}

/** @param {number} metres */
export function formatMetres(metres) {
  return `${metres.toFixed(metres < 10 ? 2 : 1)} m`;
}

/**
 * @param {number} count
 * @param {string} noun In the singular. The plural adds an s.
 */
export function formatQuantity(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} value Rounded to four significant digits, without trailing zeros. */
export function formatShort(value) {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/**
 * Reads a typed number, which may have a decimal comma. Other text, and a whole number that is too large to send
 * exactly, is returned unchanged, so that the daemon reports the error.
 * @param {string} text
 */
export function readNumber(text) {
  const value = Number(/^-?(0,\d+|\d+,(\d{1,2}|\d{4,}))$/.test(text) ? text.replace(',', '.') : text);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : text;
}

/** @param {string} instant In the user's time zone, such as "25 Dec, 21:06", with the year if it is not this one. */
export function formatDateTime(instant) {
  const date = new Date(instant);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString('en-GB', { year, day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });
}

/** @param {import('./types.js').PlanningStats} effort */
export function formatPlanningTime({ cpu_ms, self_reported }) {
  return self_reported && cpu_ms === 0 ? 'not given' : formatMilliseconds(cpu_ms);
}

/** @param {string} path */
export function fileName(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}
