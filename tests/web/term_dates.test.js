// The proposed dates of a term, where clocks change.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextMonday, proposeDates } from '../../web/class/term_dates.js';

test('deadlines keep their time of day, and releases their day', () => {
  const cases = [
    // Clocks go forward on 14 March.
    ['America/New_York', '2027-03-08', '23:59', 0, '2027-03-08T05:00', '2027-03-16T03:59'],
    // Clocks go back on 31 October.
    ['Europe/Berlin', '2027-10-11', '09:00', 2, '2027-10-24T22:00', '2027-11-01T08:00'],
    // 02:30 does not exist on 28 March, so the deadline is 03:30.
    ['Europe/Berlin', '2027-03-21', '02:30', 0, '2027-03-20T23:00', '2027-03-28T01:30'],
    ['Pacific/Auckland', '2027-12-27', '17:00', 1, '2028-01-02T11:00', '2028-01-10T04:00'],
  ];
  for (const [zone, firstDay, time, index, release, deadline] of cases) {
    process.env.TZ = zone;
    assert.deepEqual(proposeDates({ firstDay, time, days: 7 }, index), { release: `${release}:00.000Z`, deadline: `${deadline}:00.000Z` });
  }
});

test('the term begins on the next Monday', () => {
  process.env.TZ = 'UTC';
  for (let day = 4; day <= 10; day++) assert.equal(nextMonday(new Date(2027, 0, day, 23)), '2027-01-11T00:00:00.000Z');
});
