import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WaitingNotice } from '../../web/match/waiting.js';

/** The changes to the notice while turns that last so long follow one another, and then the match runs on. */
function changesOver(t, turnsMs) {
  t.mock.timers.enable();
  const shown = [undefined];
  const notice = new WaitingNotice((seat) => seat !== shown.at(-1) && shown.push(seat));
  turnsMs.forEach((ms, tick) => {
    for (let waited = 0; waited < ms; waited += 50) {
      notice.update('truck', tick);
      t.mock.timers.tick(50);
    }
    notice.update(undefined, tick);
    t.mock.timers.tick(100);
  });
  t.mock.timers.tick(5000);
  return shown.slice(1);
}

test('quick turns raise no notice, however many', (t) => {
  assert.deepEqual(changesOver(t, Array(50).fill(300)), []);
});

test('one notice stands through a run of slow turns', (t) => {
  assert.deepEqual(changesOver(t, [1000, 4000, 900, 50, 2000]), ['truck', undefined]);
});

test('the notice goes while the turns are quick', (t) => {
  assert.deepEqual(changesOver(t, [1000, ...Array(20).fill(100), 1000]), ['truck', undefined, 'truck', undefined]);
});
