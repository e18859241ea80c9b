// Where the vehicle drove under its earlier orders. A snapshot holds only the latest order.
import { Track } from '../../draw/track.js';

/** @typedef {import('../../draw/geometry.js').Pose} Pose */
/** @typedef {import('../../draw/vehicle.js').Vehicle} Vehicle */
/** @typedef {import('../../lib/types.js').Plan} Plan */
/** @typedef {import('../../match/player.js').OpenStream} OpenStream */

/** A Track's timing is not exact. Cutting it a little early keeps it from passing the next order's start. */
const MARGIN_SECONDS = 0.02;

export class DrivingHistory {
  /** @type {Map<number, {from: number, poses: Pose[]}>} By the tick of an order: what was driven since the one before. */
  #parts = new Map();
  /** Every part up to this tick is known. */
  #completeUntil = 0;
  /** @type {Plan | undefined} The latest order that a snapshot has shown. */
  #latest;
  #fetching = false;
  /** @type {{key: string, track: Track | null} | undefined} */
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
   * Learns from the player's own stream, and fetches the orders that came before its snapshot.
   * @type {OpenStream}
   */
  openStream = (range, onEvent, onClose) => {
    const learn = this.#learner();
    return this.#open(range, (kind, data) => {
      learn(kind, data);
      const plan = kind === 'snapshot' && data.plans.driver;
      if (plan && plan.tick > (this.#latest?.tick ?? 0)) this.#latest = plan;
      if (plan) this.#fetchMissing();
      onEvent(kind, data);
    }, onClose);
  };

  /**
   * The way up to an order. It is the same object until that way changes.
   * @param {number} tick The order's.
   * @param {Pose} pose Where the order starts.
   */
  trackUntil(tick, pose) {
    const key = `${tick} ${this.#parts.size}`;
    if (this.#cache?.key === key) return this.#cache.track;
    const lists = [[pose]];
    for (let part = this.#parts.get(tick); part; part = this.#parts.get(part.from)) lists.push(part.poses);
    this.#cache = { key, track: lists.length > 1 ? new Track(lists.reverse().flat(), this.#rules.vehicle) : null };
    return this.#cache.track;
  }

  /** @returns {(kind: string, data: any) => void} Takes the events of one stream, where each order ends the one before. */
  #learner() {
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
    const poses = path.length > 0 ? new Track(path, this.#rules.vehicle).posesUntil(seconds).slice(0, -1) : [];
    this.#parts.set(end, { from: tick, poses });
    if (tick <= this.#completeUntil) this.#completeUntil = Math.max(this.#completeUntil, end);
  }

  #fetchMissing() {
    const latest = this.#latest;
    if (this.#fetching || !latest || latest.tick <= this.#completeUntil) return;
    this.#fetching = true;
    const learn = this.#learner();
    let reached = 0;
    this.#open({ from: this.#completeUntil, to: latest.tick }, (kind, data) => {
      learn(kind, data);
      reached = data.tick ?? reached;
    }, () => {
      this.#fetching = false;
      // If the stream broke off, the next snapshot tries again.
      if (reached < latest.tick) return;
      // A stream ends just before the order that was given at its last tick.
      learn('plan', latest);
      this.#completeUntil = Math.max(this.#completeUntil, latest.tick);
      this.#onChange();
      this.#fetchMissing();
    });
  }
}
