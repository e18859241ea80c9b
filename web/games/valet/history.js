// Collects the path that the vehicle drove under its earlier orders. A snapshot holds only the latest order.
import { Trajectory } from '../../draw/trajectory.js';

/** @typedef {import('../../draw/geometry.js').Pose} Pose */
/** @typedef {import('../../draw/vehicle.js').Vehicle} Vehicle */
/** @typedef {import('../../lib/types.js').Plan} Plan */
/** @typedef {import('../../match/player.js').OpenStream} OpenStream */

/** A Trajectory's times are approximate. Each is cut this much early, so that it does not pass the start of the next order. */
const MARGIN_SECONDS = 0.02;

export class DrivingHistory {
  /** @type {Map<number, {from: number, poses: Pose[]}>} By the tick of an order: the poses driven since the previous order. */
  #parts = new Map();
  /** Every part up to this tick is known. */
  #completeUntil = 0;
  /** @type {Plan | undefined} The latest order that a snapshot has shown. */
  #latest;
  #fetching = false;
  /** @type {{key: string, trajectory: Trajectory | null} | undefined} */
  #cache;
  #open;
  #onChange;
  #rules;

  /**
   * @param {{tick: number, vehicle: Vehicle}} rules
   * @param {OpenStream} openStream
   * @param {() => void} onChange
   */
  constructor(rules, openStream, onChange) {
    this.#rules = rules;
    this.#open = openStream;
    this.#onChange = onChange;
  }

  /**
   * Opens the player's stream and records its orders. It also fetches the orders from before the stream's snapshot.
   * @type {OpenStream}
   */
  openStream = (range, onEvent, onClose) => {
    const listen = this.#createListener();
    return this.#open(range, (kind, data) => {
      listen(kind, data);
      const plan = kind === 'snapshot' && data.plans.driver;
      if (plan && plan.tick > (this.#latest?.tick ?? 0)) this.#latest = plan;
      if (plan) this.#fetchMissing();
      onEvent(kind, data);
    }, onClose);
  };

  /**
   * The trajectory driven before an order. The same object is returned until it changes, so that callers can cache by it.
   * @param {number} tick The tick of the order.
   * @param {Pose} pose Where the order starts.
   */
  trajectoryUntil(tick, pose) {
    const key = `${tick} ${this.#parts.size}`;
    if (this.#cache?.key === key) return this.#cache.trajectory;
    const lists = [[pose]];
    for (let part = this.#parts.get(tick); part; part = this.#parts.get(part.from)) lists.push(part.poses);
    this.#cache = { key, trajectory: lists.length > 1 ? new Trajectory(lists.reverse().flat(), this.#rules.vehicle) : null };
    return this.#cache.trajectory;
  }

  /** @returns {(kind: string, data: any) => void} A listener for the events of one stream. Each new order ends the previous one. */
  #createListener() {
    /** @type {Plan | undefined} */
    let current;
    return (kind, data) => {
      if (kind === 'plan' && current && current.tick < data.tick) this.#add(current, data.tick);
      if (kind === 'plan') current = data;
      if (kind === 'snapshot') current = data.plans.driver;
    };
  }

  /**
   * @param {Plan} plan
   * @param {number} end The tick of the next order.
   */
  #add({ path, tick }, end) {
    const seconds = (end - tick) * this.#rules.tick - MARGIN_SECONDS;
    const poses = path.length > 0 ? new Trajectory(path, this.#rules.vehicle).posesUntil(seconds).slice(0, -1) : [];
    this.#parts.set(end, { from: tick, poses });
    if (tick <= this.#completeUntil) this.#completeUntil = Math.max(this.#completeUntil, end);
  }

  #fetchMissing() {
    const latest = this.#latest;
    if (this.#fetching || !latest || latest.tick <= this.#completeUntil) return;
    this.#fetching = true;
    const listen = this.#createListener();
    let reached = 0;
    this.#open({ from: this.#completeUntil, to: latest.tick }, (kind, data) => {
      listen(kind, data);
      reached = data.tick ?? reached;
    }, () => {
      this.#fetching = false;
      // If the stream was cut, the next snapshot tries again.
      if (reached < latest.tick) return;
      // A stream ends just before the order that was given at its last tick.
      listen('plan', latest);
      this.#completeUntil = Math.max(this.#completeUntil, latest.tick);
      this.#onChange();
      this.#fetchMissing();
    });
  }
}
