import { worldBounds } from '../../draw/geometry.js';
import { Track } from '../../draw/track.js';

/** @typedef {import('../../draw/geometry.js').Pose} Pose */
/** @typedef {import('../../lib/types.js').Plan} Plan */
/** @typedef {{vehicle: string, outcome: string, metres: number, expansions: number}} Result */
/** @typedef {{tick: number, vehicle: {pose: Pose}, result: Result, scores: Record<string, number>}} Sighting */

/**
 * @typedef {object} Setting
 * @property {{tick: number, vehicle: import('../../draw/vehicle.js').Vehicle, start: Pose, goal: Pose}} rules
 * @property {import('../../draw/geometry.js').World} world
 * @property {Record<string, import('../../lib/types.js').Effort>} planning
 * @property {Record<string, Plan>} plans
 */

export class ValetState {
  /** @type {{track: Track, tick: number} | null} The driver's plan, and when it was made. */
  route = null;
  /** @type {Record<string, number>} */
  counts = {};
  #history;

  /**
   * @param {Sighting & Setting} snapshot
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
    if (snapshot.plans.driver) this.#follow(snapshot.plans.driver);
  }

  /** What was driven before the driver's latest order. */
  get past() {
    const plan = this.plans.driver;
    return plan ? this.#history.trackUntil(plan.tick, plan.path[0] ?? this.pose) : null;
  }

  /** @param {Sighting} event */
  applyTick({ tick, vehicle, result, scores }) {
    Object.assign(this, { tick, pose: vehicle.pose, result, scores });
  }

  /** @param {Plan} plan */
  applyPlan(plan) {
    this.plans[plan.seat] = plan;
    this.planning[plan.seat] = plan.planning;
    this.#follow(plan);
  }

  /** @param {Plan} plan */
  #follow({ path, tick }) {
    this.route = path.length > 0 ? { track: new Track(path, this.rules.vehicle), tick } : null;
  }
}
