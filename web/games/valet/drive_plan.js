// Starts a Valet match in which the vehicle drives a plan from the workbench.
import { clamp } from '../../draw/geometry.js';
import { longTimeout, request, resourcePath } from '../../lib/api.js';

/** @typedef {Record<string, any>} Json */

export const DRIVER_AGENTS = ['classic', 'textbook'];

const MAX_SEGMENTS_PER_ORDER = 1024;
const DEFAULT_MATCH_SECONDS = 600;
const MAX_MATCH_SECONDS = 3600;
/** A path from cell to cell stays half a cell clear of obstacles, so a disc of this radius can follow it. */
const POINT_RADIUS_IN_CELLS = 0.4;
const POINT_CELLS_PER_SECOND = 5;
const MAX_POINT_SECONDS = 60;
const MAX_POINT_SPEED = 1000;

/**
 * If no built-in driver would make this plan, the page takes the seat as a remote agent and sends the plan as orders.
 * @type {NonNullable<import('../games.js').FromProblem["startWithPlan"]>}
 */
export async function drivePlan(matchRequest, plan, { isDefault, preset }) {
  // The first driver uses the default planner. Each other driver uses the preset of its own name.
  const agent = (isDefault && DRIVER_AGENTS.find((name) => name === (preset ?? DRIVER_AGENTS[0]))) || 'remote';
  // A second order is accepted only after the first has been driven. So a long path is played at full speed, and then replayed.
  const isLong = agent === 'remote' && plan.segments.length > MAX_SEGMENTS_PER_ORDER;
  const fields = fieldsForPlan(plan);
  const body = { ...matchRequest, ...fields, rules: { .../** @type {Json} */ (matchRequest).rules, ...fields.rules }, ...(isLong && { speed: 'max' }), agents: { driver: { agent } } };
  const { id, seats } = await request('POST', '/v1/matches', body);
  if (agent === 'remote') await sendOrders(`${resourcePath('matches', id)}/seats/driver`, seats.driver.token, plan);
  return { id, tick: isLong ? 0 : undefined };
}

/** @param {Json} plan A grid planner's plan has no vehicle, so a small disc drives it. */
function fieldsForPlan({ vehicle, duration, start, goal, length, cell_size }) {
  if (vehicle) return { rules: { duration: clamp(2 * duration, DEFAULT_MATCH_SECONDS, MAX_MATCH_SECONDS) } };
  const speed = clamp(length / MAX_POINT_SECONDS, POINT_CELLS_PER_SECOND * cell_size, MAX_POINT_SPEED);
  return { vehicle: { type: 'point', radius: POINT_RADIUS_IN_CELLS * cell_size, speed }, start, goal };
}

/**
 * @param {string} seatPath
 * @param {string} token
 * @param {Json} plan
 */
async function sendOrders(seatPath, token, { segments, stats }) {
  const headers = { Authorization: `Bearer ${token}` };
  for (let first = 0; first < segments.length; first += MAX_SEGMENTS_PER_ORDER) {
    const { status, turn } = await request('GET', `${seatPath}/turn?wait=60`, undefined, longTimeout(), headers);
    if (status !== 'your_turn') return;
    const order = { turn, segments: segments.slice(first, first + MAX_SEGMENTS_PER_ORDER), cpu_ms: first === 0 ? stats.cpu_ms : 0 };
    await request('POST', `${seatPath}/orders`, order, longTimeout(), headers);
  }
}
