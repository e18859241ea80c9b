// Playing the problem on show as a match.
import { GAMES } from '../../games/games.js';
import { goTo } from '../../lib/actions.js';
import { pagePath, patiently, request, resourcePath } from '../../lib/api.js';
import { byId } from '../../lib/dom.js';
import { isWrittenOut, sourceKey } from '../setup.js';
import { actionButton, storeWorld } from './share.js';

/** @typedef {import('../bench.js').Bench} Bench */
/** @typedef {import('../setup.js').Json} Json */

/** @type {Record<string, string>} By planner, the built-in driver that plans with it. */
const DRIVERS = { hybrid_astar: 'classic', textbook: 'textbook' };
const MAX_SEGMENTS_PER_ORDER = 1024;
const USUAL_MATCH_SECONDS = 600;
const MAX_MATCH_SECONDS = 3600;
/** A path from cell to cell stays half a cell clear of obstacles, so a disc of this radius can follow it. */
const POINT_RADIUS_IN_CELLS = 0.4;
const POINT_CELLS_PER_SECOND = 5;
const MAX_POINT_SECONDS = 60;
const MAX_POINT_SPEED = 1000;

/** @param {Bench} bench */
export function setUpMatches(bench) {
  for (const [name, { fromProblem }] of Object.entries(GAMES)) {
    const button = actionButton(fromProblem.label, 'play', () => startMatch(bench, name));
    button.disabled = true;
    byId('matches').append(button);
    bench.addEventListener('change', () => (button.disabled = !bench.chart || !fromProblem.fields(bench.setup, bench.chart.world)));
  }
}

/**
 * @param {Bench} bench
 * @param {string} game
 */
async function startMatch(bench, game) {
  const plan = GAMES[game].coursework.takesPaths ? await solvedPlan(bench) : undefined;
  const { setup, chart } = bench;
  if (!chart) return;
  const world = isWrittenOut(setup) ? await storeWorld(chart) : setup.world;
  const body = { game, speed: GAMES[game].speed, world, ...GAMES[game].fromProblem.fields(setup, chart.world) };
  if (plan) await drive({ ...body, ...fieldsToSuit(plan) }, setup.sources[0], plan);
  else goTo(pagePath('match', (await request('POST', '/v1/matches', body)).id));
}

/**
 * The first pane's plan. Without one, the match would end before it began.
 * @param {Bench} bench
 */
async function solvedPlan(bench) {
  while (bench.isBusy(0)) await new Promise((resolve) => bench.addEventListener('change', resolve, { once: true }));
  const plan = bench.results[0]?.answer;
  if (plan?.status !== 'solved') throw new Error('The planner has found no path, so there is nothing to drive.');
  return plan;
}

/** @param {Json} plan A grid planner's has no vehicle, so a small disc drives it. */
function fieldsToSuit({ vehicle, duration, start, goal, length, cell_size }) {
  if (vehicle) return { rules: { duration: Math.min(Math.max(2 * duration, USUAL_MATCH_SECONDS), MAX_MATCH_SECONDS) } };
  const speed = Math.min(Math.max(POINT_CELLS_PER_SECOND * cell_size, length / MAX_POINT_SECONDS), MAX_POINT_SPEED);
  return { vehicle: { type: 'point', radius: POINT_RADIUS_IN_CELLS * cell_size, speed }, start, goal };
}

/**
 * If no built-in driver plans as the pane does, this page takes the seat and orders the path on show.
 * @param {Json} body The request for the match.
 * @param {import('../setup.js').Source} source
 * @param {Json} plan
 */
async function drive(body, source, plan) {
  const seat = GAMES[body.game].seats[0].name;
  const hasOwnOptions = Object.keys(source.options ?? {}).some((name) => name !== 'preset' && name !== 'max_trace');
  const agent = (!hasOwnOptions && DRIVERS[sourceKey(source)]) || 'remote';
  // A second order is taken only when the first has been driven. Such a match is played at once, and watched afterwards.
  const isLong = agent === 'remote' && plan.segments.length > MAX_SEGMENTS_PER_ORDER;
  const { id, seats } = await request('POST', '/v1/matches', { ...body, ...(isLong && { speed: 'max' }), agents: { [seat]: { agent } } });
  if (agent === 'remote') await sendOrders(`${resourcePath('matches', id)}/seats/${seat}`, seats[seat].token, plan);
  goTo(pagePath('match', id, isLong ? 0 : undefined));
}

/**
 * @param {string} seatPath
 * @param {string} token
 * @param {Json} plan
 */
async function sendOrders(seatPath, token, { segments, stats }) {
  const headers = { Authorization: `Bearer ${token}` };
  for (let first = 0; first < segments.length; first += MAX_SEGMENTS_PER_ORDER) {
    const { status, turn } = await request('GET', `${seatPath}/turn?wait=60`, undefined, patiently(), headers);
    if (status !== 'your_turn') return;
    const order = { turn, segments: segments.slice(first, first + MAX_SEGMENTS_PER_ORDER), cpu_ms: first === 0 ? stats.cpu_ms : 0 };
    await request('POST', `${seatPath}/orders`, order, patiently(), headers);
  }
}
