// The state of a Pursuit match at one tick.
import { gridBounds } from '../../draw/geometry.js';

/** @typedef {import('../../draw/geometry.js').Cell} Cell */
/** @typedef {import('../../lib/types.js').Plan} Plan */
/** @typedef {import('../../draw/costs.js').GridWithCosts} Grid */
/** @typedef {{outcome: string, cost: number, teleports_used: number}} PursuitResult */
/** @typedef {{cell: Cell, blocked?: boolean, cost?: number}} SeenCell */
/** @typedef {{preset: string, sight: number, chasers: number, start: Cell, goal?: Cell, route?: Cell[]}} Rules */

/**
 * @typedef {object} TickEvent The fields that both a tick event and a snapshot have.
 * @property {number} tick
 * @property {{cell: Cell}} robot
 * @property {{cell: Cell}} [target]
 * @property {Cell[]} chasers
 * @property {Cell[]} wrecks
 * @property {PursuitResult} result
 * @property {Record<string, number>} scores
 */

/**
 * @typedef {object} SnapshotFields
 * @property {number | null} seed Null for a user who may see only what the robot sees.
 * @property {Rules} rules
 * @property {Grid} world
 * @property {Grid} [known] In fog: what the robot has seen.
 * @property {Record<string, import('../../lib/types.js').PlanningStats>} planning
 * @property {Record<string, Plan>} plans
 */

export class PursuitState {
  /** @param {TickEvent & SnapshotFields} snapshot */
  constructor(snapshot) {
    this.tick = snapshot.tick;
    this.rules = snapshot.rules;
    this.world = snapshot.world;
    this.bounds = gridBounds(snapshot.world);
    this.known = snapshot.known;
    this.isVeiled = snapshot.seed === null && snapshot.known !== undefined;
    this.hiddenPlayer = this.isVeiled ? 'unexplored ground' : undefined;
    /** @type {TickEvent} */
    this.latest = snapshot;
    this.scores = snapshot.scores;
    this.planning = snapshot.planning;
    this.plans = snapshot.plans;
  }

  /** @returns {Record<string, number>} */
  get counts() {
    return { chasers: this.latest.chasers.length, wrecks: this.latest.wrecks.length };
  }

  /** @param {TickEvent & {seen?: SeenCell[]}} event */
  applyTick(event) {
    Object.assign(this, { tick: event.tick, scores: event.scores, latest: event });
    if (this.known && event.seen?.length) this.known = withSeenCells(this.known, event.seen);
  }

  /** @param {Plan} plan */
  applyPlan(plan) {
    this.plans[plan.seat] = plan;
    this.planning[plan.seat] = plan.planning;
  }
}

/**
 * It copies the rows that change, because pictures are cached by their identity.
 * @param {Grid} known
 * @param {SeenCell[]} seen
 * @returns {Grid}
 */
function withSeenCells(known, seen) {
  const rows = [...known.rows];
  let costs = known.costs && [...known.costs];
  for (const { cell: [column, row], blocked, cost } of seen) {
    rows[row] = rows[row].slice(0, column) + (blocked ? '#' : '.') + rows[row].slice(column + 1);
    if (!cost) continue;
    costs ??= rows.map((line) => Array(line.length).fill(1));
    costs[row] = costs[row].map((old, index) => (index === column ? cost : old));
  }
  return { ...known, rows, costs };
}
