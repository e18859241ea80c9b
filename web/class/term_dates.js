// Proposes the dates of a term, in the user's time zone.

/**
 * Each assignment is released as its first day begins, and is due on the day of the next one's release.
 * Days are counted in the calendar, so a deadline keeps its time of day when daylight saving begins or ends.
 * @param {{firstDay: string, time: string, days: number}} term Such as "2027-01-11", "23:59" and 7.
 * @param {number} index The assignment's place in the term, from 0.
 */
export function proposeDates({ firstDay, time, days }, index) {
  const [year, month, day] = firstDay.split('-').map(Number);
  const [hour, minute] = time.split(':').map(Number);
  return {
    release: new Date(year, month - 1, day + index * days).toISOString(),
    deadline: new Date(year, month - 1, day + (index + 1) * days, hour, minute).toISOString(),
  };
}

/** @param {Date} today */
export function nextMonday(today) {
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() + 7 - ((today.getDay() + 6) % 7)).toISOString();
}
