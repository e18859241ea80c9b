// Requests at and far past the stated limits, to a daemon with 2 GB to spare. Past one, the refusal is quick.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ownDaemon } from '../support/matches.js';
import { capMemory } from './caps.js';

async function cappedDaemon(t) {
  const daemon = await ownDaemon(t, { args: ['--workers', '1'] });
  capMemory(daemon, 2e9);
  return daemon;
}

const times = (count, item) => Array.from({ length: count }, (_, i) => (typeof item === 'function' ? item(i) : item));
const grid = (columns, rows) => ({ cell_size: 1, rows: times(rows, '.'.repeat(columns)) });
const triangles = (count) => ({ bounds: [0, 0, 1000, 1000], polygons: times(count, (i) => [[i % 900, 500], [i % 900, 501], [1 + (i % 900), 501]]) });
const open = { world: grid(50, 50), vehicle: 'car', start: [10, 10, 0], goal: [40, 40, 0] };
const wildfire = (rules, more) => ({ game: 'wildfire', paused: true, rules, ...more });
const replay = (orders) => ({ format: 'paddock-replay', version: 1, game: 'valet', seed: 1, agents: {}, tick: 0, digest: '0'.repeat(16),
  world: grid(50, 50), rules: { vehicle: 'car', start: [25, 25, 0], goal: [40, 40, 0] }, orders });
const circling = { tick: 0, seat: 'driver', segments: times(1024, { length: 600, curvature: 0.3 }) };

const CASES = [
  ['the largest grid', '/v1/worlds?rows=false', () => grid(16384, 8192), 201, 20],
  ['a larger grid', '/v1/worlds', () => grid(16384, 8193), 422, 20],
  ['a longer row', '/v1/worlds', () => grid(16385, 1), 422],
  ['the most polygons', '/v1/worlds', () => triangles(20000), 201],
  ['more polygons', '/v1/worlds', () => triangles(20001), 422],
  ['more vertices', '/v1/worlds', () => ({ bounds: [0, 0, 9, 9], polygons: [times(200001, [1, 1])] }), 422],
  ['more problems', '/v1/worlds', () => ({ world: grid(2, 2), problems: times(100001, {}) }), 422],
  ['more values', '/v1/worlds', () => `[${'0,'.repeat(5e6)}0]`, 422],
  ['deeper nesting', '/v1/plans', () => '['.repeat(1e6), 400],
  ['a larger body', '/v1/plans', () => ' '.repeat(33 << 20), 413],
  ['a larger small body', '/v1/steer', () => ' '.repeat(17 << 10), 413],
  ['a larger generated world', '/v1/plans', () => ({ ...open, world: { generator: 'wildfire', columns: 513 } }), 422],
  ['the longest outlines for the smallest vehicle', '/v1/plans', () => ({ ...open, world: { ...triangles(20000), bounds: [0, 0, 1e6, 1e6] }, vehicle: { type: 'point', radius: 0.001 } }), 200, 35],
  ['more expansions', '/v1/plans', () => ({ ...open, options: { max_expansions: 2000001 } }), 422],
  ['the largest roadmap', '/v1/plans', () => ({ ...open, planner: 'prm', options: { samples: 20000, neighbours: 50, trace: true } }), 200, 35],
  ['a larger roadmap', '/v1/plans', () => ({ ...open, planner: 'prm', options: { samples: 20001 } }), 422],
  ['the finest step', '/v1/plans', () => ({ ...open, options: { step: 1e-4 } }), 200],
  ['the finest raster', '/v1/plans', () => ({ world: triangles(9), start: [1, 1], goal: [900, 900], options: { cell_size: 1e-4 } }), 422],
  ['the most poses', '/v1/checks', () => ({ ...open, path: times(200000, (i) => [10 + i / 1e4, 10, 0]) }), 200, 35],
  ['more poses', '/v1/checks', () => ({ ...open, path: times(200001, [10, 10, 0]) }), 422],
  ['a longer path', '/v1/checks', () => ({ ...open, segments: times(2, { length: 6e5, curvature: 0.3 }) }), 422],
  ['a larger field', '/v1/matches', () => wildfire({}, { world: grid(513, 513) }), 422],
  ['a longer match', '/v1/matches', () => wildfire({ duration: 36000, tick: 0.01 }), 422],
  ['a wider spread', '/v1/matches', () => wildfire({ spread_radius: 161 }), 422],
  ['more rounds', '/v1/series', () => ({ game: 'valet', rounds: 201 }), 422],
  ['a replay of endless circles', '/v1/replays', () => replay(times(400, circling)), 422, 35],
  ['a replay of more orders', '/v1/replays', () => replay(times(200000, { tick: 0, seat: 'driver' })), 422, 10],
];

for (const [name, path, body, status, seconds = 3] of CASES) {
  test(`${name}: ${status} within ${seconds} s of the daemon's CPU`, async (t) => {
    const daemon = await cappedDaemon(t);
    const used = async () => (await daemon.metrics()).process_cpu_seconds_total;
    const began = await used();
    const answer = await daemon.post(path, body());
    const spent = (await used()) - began;
    t.diagnostic(`${spent.toFixed(2)} s: ${answer.body.detail ?? answer.body.status ?? ''}`);
    assert.equal(answer.status, status, answer.text.slice(0, 300));
    assert.ok(spent < seconds);
  });
}
