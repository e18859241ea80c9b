// The notice that a match waits for a program.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WaitingNotice } from '../../web/match/notes.js';

/** Gives a function that lets time pass. Node 18's own mock timers lose one when one that has fired is cleared. */
function fakeClock(t) {
  const timers = new Set();
  let now = 0;
  t.mock.method(globalThis, 'setTimeout', (fire, ms) => {
    const timer = { fire, due: now + ms };
    timers.add(timer);
    return timer;
  });
  t.mock.method(globalThis, 'clearTimeout', (timer) => timers.delete(timer));
  return (ms) => {
    now += ms;
    for (const timer of [...timers].sort((a, b) => a.due - b.due)) if (timer.due <= now && timers.delete(timer)) timer.fire();
  };
}

/** The changes to the notice during turns of these lengths, and for 5 s after them. */
function changesOver(t, turnsMs) {
  const pass = fakeClock(t);
  const shown = [undefined];
  const notice = new WaitingNotice((seat) => seat !== shown.at(-1) && shown.push(seat));
  turnsMs.forEach((ms, tick) => {
    for (let waited = 0; waited < ms; waited += 50) {
      notice.update('truck', tick);
      pass(50);
    }
    notice.update(undefined, tick);
    pass(100);
  });
  pass(5000);
  return shown.slice(1);
}

test('quick turns raise no notice, however many', (t) => {
  assert.deepEqual(changesOver(t, Array(50).fill(300)), []);
});

test('one notice stays during a series of slow turns', (t) => {
  assert.deepEqual(changesOver(t, [1000, 4000, 900, 50, 2000]), ['truck', undefined]);
});

test('the notice goes while the turns are quick', (t) => {
  assert.deepEqual(changesOver(t, [1000, ...Array(20).fill(100), 1000]), ['truck', undefined, 'truck', undefined]);
});
