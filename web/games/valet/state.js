// The state of a Valet match at one tick.
import { worldBounds } from '../../draw/geometry.js';
import { Trajectory } from '../../draw/trajectory.js';

/** @typedef {import('../../draw/geometry.js').Pose} Pose */
/** @typedef {import('../../lib/types.js').Plan} Plan */
/** @typedef {{vehicle: string, outcome: string, metres: number, expansions: number}} ValetResult */
/** @typedef {{tick: number, vehicle: {pose: Pose}, result: ValetResult, scores: Record<string, number>}} TickEvent */

/**
 * @typedef {object} SnapshotFields
 * @property {{tick: number, vehicle: import('../../draw/vehicle.js').Vehicle, start: Pose, goal: Pose}} rules
 * @property {import('../../draw/geometry.js').World} world
 * @property {Record<string, import('../../lib/types.js').PlanningStats>} planning
 * @property {Record<string, Plan>} plans
 */

export class ValetState {
  /** @type {{trajectory: Trajectory, tick: number} | null} The driver's plan, and when it was made. */
  planned = null;
  /** @type {Record<string, number>} */
  counts = {};
  #history;

  /**
   * @param {TickEvent & SnapshotFields} snapshot
   * @param {import('./history.js').DrivingHistory} history
   */
  constructor(snapshot, history) {
    this.#history = history;
    this.tick = snapshot.tick;
    this.rules = snapshot.rules;
    this.world = snapshot.world;
    this.bounds = worldBounds(snapshot.world);
    this.pose = snapshot.vehicle.pose;
    this.result = snapshot.result;
    this.scores = snapshot.scores;
    this.planning = snapshot.planning;
    this.plans = snapshot.plans;
    if (snapshot.plans.driver) this.#setPlanned(snapshot.plans.driver);
  }

  /** What was driven before the driver's latest order. */
  get driven() {
    const plan = this.plans.driver;
    return plan ? this.#history.trajectoryUntil(plan.tick, plan.path[0] ?? this.pose) : null;
  }

  /** @param {TickEvent} event */
  applyTick({ tick, vehicle, result, scores }) {
    Object.assign(this, { tick, pose: vehicle.pose, result, scores });
  }

  /** @param {Plan} plan */
  applyPlan(plan) {
    this.plans[plan.seat] = plan;
    this.planning[plan.seat] = plan.planning;
    this.#setPlanned(plan);
  }

  /** @param {Plan} plan */
  #setPlanned({ path, tick }) {
    this.planned = path.length > 0 ? { trajectory: new Trajectory(path, this.rules.vehicle), tick } : null;
  }
}
