// Formatting, reading forms, and rewording messages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatClock, formatMilliseconds } from '../../web/lib/format.js';
import { requestBody } from '../../web/lib/forms.js';
import { rewordMessage } from '../../web/lib/messages.js';
import { nextSpeed } from '../../web/lib/speeds.js';

test('times are rounded as people expect', () => {
  assert.deepEqual([0, 59.9, 0.7 * 90, 3600].map(formatClock), ['00:00', '00:59', '01:03', '60:00']);
  assert.deepEqual([0.94, 99.96, 999.7].map(formatMilliseconds), ['0.9 ms', '100 ms', '1.00 s']);
});

test('speeds step from any value and stop at the ends', () => {
  assert.deepEqual([7, 1000, 'max'].map((speed) => nextSpeed(speed, 1)), [10, 'max', 'max']);
  assert.deepEqual([7, 1, 'max'].map((speed) => nextSpeed(speed, -1)), [5, 1, 1000]);
});

test('a form becomes a request: blanks left out, zero and decimal commas kept', () => {
  const fields = { seed: ' 0 ', speed: 'max', 'rules/density': '0,125', 'rules/rows': '', 'rules/relight': true, 'rules/douse_all': false };
  assert.deepEqual(requestBody(Object.entries(fields)), { seed: 0, speed: 'max', rules: { density: 0.125, relight: true } });
});

test('what is not plainly a number goes as text, for the daemon to refuse', () => {
  for (const seed of ['1,000', '9007199254740993', 'Infinity', 'ten']) assert.deepEqual(requestBody([['seed', seed]]), { seed });
});

test('advice that only a program can follow is left out of a message', () => {
  const messages = {
    'There is no such attempt. GET /v1/attempts lists them.': 'There is no such attempt.',
    'Read with a scale of 0.5, it passes. To have it read so, put what "fix" holds into the request.': 'Read with a scale of 0.5, it passes.',
    'Change those, or play the first lot as it is with "solvable": false.': 'Change those.',
    'It has been revoked. Send it as {"token": "…"}.': 'It has been revoked.',
    'A time such as "2027-01-15T22:59:00Z".': 'A time such as "2027-01-15T22:59:00Z".',
  };
  assert.deepEqual(Object.keys(messages).map(rewordMessage), Object.values(messages));
});
