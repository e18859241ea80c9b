// The match player, with simulated event streams.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Player, RateSmoother } from '../../web/match/player.js';

const FRAME = 1 / 60;

/** A player whose streams the test answers, and whose state asserts that it gets every tick in order. */
function playerOf(changes) {
  const match = { status: 'finished', winner: 'truck', speed: 10, tick: 12000, rules: { tick: 0.1 }, ...changes };
  const streams = [];
  const openStream = (range, send, end) => {
    assert.ok(streams.every(({ open }) => !open), 'a second stream');
    const stream = { range, send, open: true, end: () => ((stream.open = false), end()) };
    streams.push(stream);
    return () => (stream.open = false);
  };
  const createState = ({ tick }) => ({ tick, applyTick(event) { assert.equal(event.tick, ++this.tick); } });
  const snapshot = (tick) => streams.at(-1).send('snapshot', { tick, status: match.status, speed: 10, latest_tick: match.tick });
  const answer = () => {
    const { range, send, end, open } = streams.at(-1);
    if (!open) return;
    snapshot(range.from);
    for (let tick = range.from + 1; tick <= range.to; tick++) send('tick', { tick });
    end();
  };
  return { player: new Player(match, { openStream, createState, onChange() {} }), streams, snapshot, answer };
}

test('a replay shows every tick, at its speed, across windows', () => {
  for (const speed of [5, 120, 1000]) {
    const { player, answer } = playerOf();
    player.seek(0);
    answer();
    player.setReplaySpeed(speed);
    player.toggleReplay();
    let frames = 0;
    for (; player.playing && frames < 1e5; frames++) {
      answer();
      player.advance(FRAME);
    }
    assert.equal(player.tick, 12000);
    assert.ok(Math.abs(frames - 1200 / speed / FRAME) <= 1, `${frames} frames at ${speed}`);
  }
});

test('a fast drag fetches only its latest position', () => {
  const { player, streams, answer } = playerOf();
  for (const tick of [10, 20, 30, 99999]) player.seek(tick);
  assert.equal(player.atEnd, false, 'the result is announced before the last tick is shown');
  answer();
  answer();
  assert.deepEqual(streams.map(({ range }) => range.from), [10, 12000]);
  assert.deepEqual([player.buffer.state.tick, player.atEnd], [12000, true]);
});

test('a replay that catches up with a running match goes live', () => {
  const { player, streams, answer } = playerOf({ status: 'running', tick: 50 });
  player.seek(0);
  answer();
  player.toggleReplay();
  answer();
  player.advance(1);
  assert.equal(player.live, true);
  assert.equal(streams.at(-1).range, null);
});

test('live, a fresh snapshot bridges skipped ticks, and a broken stream waits for the daemon', () => {
  const { player, streams, snapshot } = playerOf({ status: 'running', tick: 500 });
  player.goLive();
  snapshot(10);
  snapshot(499);
  streams[0].send('tick', { tick: 500 });
  streams[0].end();
  while (player.advance(FRAME));
  assert.deepEqual([player.tick, player.disconnected, streams.length], [500, true, 1]);
  player.update(player.match);
  assert.deepEqual([player.disconnected, streams.length], [false, 2]);
});

test('ticks that arrive ten times a second come out at an even pace', () => {
  for (const perBurst of [1, 10, 1000]) {
    const smoother = new RateSmoother();
    let behind = 0;
    for (let frame = 0; frame < 300; frame++) {
      if (frame % 6 === 0) behind += perBurst;
      const step = smoother.step(behind, FRAME, true);
      behind -= step;
      if (frame > 120) assert.ok(Math.abs(step / (perBurst / 6) - 1) < 0.05, `${step} in frame ${frame}`);
    }
  }
});

test('a live match that waits for a program comes to rest on its latest tick', () => {
  const { player, streams, snapshot } = playerOf({ status: 'running', winner: null, tick: 0 });
  player.goLive();
  snapshot(0);
  streams[0].send('tick', { tick: 1 });
  streams[0].send('status', { status: 'running', speed: 10, latest_tick: 1, waiting_for: 'truck' });
  const moving = Array.from({ length: 30 }, () => player.advance(FRAME));
  assert.deepEqual([player.tick, moving.at(-1)], [1, false]);
});
