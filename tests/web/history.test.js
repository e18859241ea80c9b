// How Valet collects the path that was driven under earlier orders.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DrivingHistory } from '../../web/games/valet/history.js';

const RULES = { tick: 1, vehicle: { type: 'point', speed: 1 } };
/** Each order plans 20 m along x from where the vehicle stands, and is replaced after 5 m. */
const plan = (tick) => ({ seat: 'driver', tick, path: Array.from({ length: 21 }, (_, metres) => [tick + metres, 0, 0]) });
const snapshot = (tick) => ({ tick, plans: tick > 0 ? { driver: plan(5 * Math.floor((tick - 1) / 5)) } : {} });

function setUp() {
  const streams = [];
  const history = new DrivingHistory(RULES, (range, send, close) => streams.push({ range, send, close }), () => {});
  const seek = (tick) => {
    history.openStream({ from: tick, to: tick }, () => {}, () => {});
    streams.at(-1).send('snapshot', snapshot(tick));
  };
  const answer = ({ range, send, close }, last = range.to) => {
    send('snapshot', snapshot(range.from));
    for (let tick = range.from; tick < last; tick++) {
      if (tick % 5 === 0) send('plan', plan(tick));
      send('tick', { tick: tick + 1 });
    }
    close();
  };
  const drivenUntil = (tick) => history.trajectoryUntil(tick, [tick, 0, 0])?.metres;
  return { history, streams, seek, answer, drivenUntil };
}

test('orders that are seen as they come need no request, and count as far as they were driven', () => {
  const { history, streams, seek, answer, drivenUntil } = setUp();
  history.openStream({ from: 0, to: 22 }, () => {}, () => {});
  answer(streams[0]);
  seek(18);
  assert.deepEqual([0, 5, 20].map(drivenUntil), [undefined, 5, 20]);
  assert.equal(streams.length, 2);
});

test('a jump fetches only the orders that are missing, one request at a time', () => {
  const { streams, seek, answer, drivenUntil } = setUp();
  seek(12);
  seek(33);
  assert.equal(streams.length, 3);
  answer(streams[1]);
  answer(streams[3]);
  assert.deepEqual([streams[1].range, streams[3].range, streams.length], [{ from: 0, to: 10 }, { from: 10, to: 30 }, 4]);
  assert.deepEqual([10, 30].map(drivenUntil), [10, 30]);
});

test('a request that is cut leaves no wrong path, and the next snapshot asks for the rest', () => {
  const { streams, seek, answer, drivenUntil } = setUp();
  seek(33);
  answer(streams[1], 12);
  assert.deepEqual([drivenUntil(30), streams.length], [undefined, 2]);
  seek(33);
  answer(streams[3]);
  assert.deepEqual([streams[3].range, drivenUntil(30)], [{ from: 10, to: 30 }, 30]);
});
