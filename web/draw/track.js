import { blendPoses, distance, fromFrame, toFrame, wrapAngle } from './geometry.js';

/** @typedef {import('./geometry.js').Pose} Pose */
/** @typedef {import('./vehicle.js').Vehicle} Vehicle */

/** An arc looks round in pieces that turn this much. */
const RADIANS_PER_PIECE = 0.1;

/**
 * The poses after `from` up to `to`, along the arc that their headings imply.
 * @param {Pose} from
 * @param {Pose} to
 * @returns {Pose[]}
 */
export function arcTo(from, to) {
  const turn = wrapAngle(to[2] - from[2]);
  const pieces = Math.ceil(Math.abs(turn) / RADIANS_PER_PIECE);
  if (!(pieces > 1)) return [to];
  const bearing = Math.atan2(to[1] - from[1], to[0] - from[0]);
  // A chord is 2r·sin(turn / 2) long, and points halfway through its turn.
  const between = Array.from({ length: pieces - 1 }, (_, index) => {
    const share = (index + 1) / pieces;
    const chord = (distance(from, to) * Math.sin((share * turn) / 2)) / Math.sin(turn / 2);
    const point = fromFrame([from[0], from[1], bearing - ((1 - share) * turn) / 2], [chord, 0]);
    return [...point, ...blendPoses(from, to, share).slice(2)];
  });
  return [...between, to];
}

/** A list of poses as motion in time. */
export class Track {
  /** When each pose is reached, in seconds. */
  #times = [0];
  #steers;

  /**
   * @param {Pose[]} path At least one.
   * @param {Vehicle} [vehicle] Without one, a dot moves at the presets' usual speed.
   */
  constructor(path, vehicle) {
    const { speed = 5, turn_rate = 0, turning_radius = 0 } = vehicle ?? {};
    this.#steers = vehicle !== undefined && vehicle.type !== 'point';
    this.poses = turning_radius > 0 ? path.flatMap((pose, index) => (index > 0 ? arcTo(path[index - 1], pose) : [pose])) : path;
    this.metres = 0;
    for (let index = 1; index < this.poses.length; index++) {
      const [from, to] = [this.poses[index - 1], this.poses[index]];
      const turning = turn_rate > 0 ? Math.abs(wrapAngle(to[2] - from[2])) / turn_rate : 0;
      this.metres += distance(from, to);
      this.#times.push(this.#times[index - 1] + Math.max(distance(from, to) / speed, turning || 0));
    }
    this.seconds = this.#times[this.#times.length - 1];
  }

  /** @param {number} seconds */
  poseAt(seconds) {
    const next = this.#firstAfter(seconds);
    if (next === this.poses.length) return this.poses[next - 1];
    const share = (seconds - this.#times[next - 1]) / (this.#times[next] - this.#times[next - 1]);
    return blendPoses(this.poses[next - 1], this.poses[next], Math.max(share, 0) || 0);
  }

  /** @param {number} seconds */
  posesUntil(seconds) {
    return [...this.poses.slice(0, this.#firstAfter(seconds)), this.poseAt(seconds)];
  }

  /** @param {number} intervals Of equal time; both ends are among the poses. */
  evenPoses(intervals) {
    return Array.from({ length: intervals + 1 }, (_, index) => this.poseAt((this.seconds * index) / intervals));
  }

  /**
   * The way so far, cut wherever the gear changes.
   * @param {number} seconds
   */
  legsUntil(seconds) {
    const poses = this.posesUntil(seconds);
    const legs = [{ reverse: false, poses: [poses[0]] }];
    for (let index = 1; index < poses.length; index++) {
      const leg = legs[legs.length - 1];
      const [ahead] = toFrame(poses[index - 1], poses[index]);
      const reverse = this.#steers && (ahead === 0 ? leg.reverse : ahead < 0);
      if (reverse === leg.reverse) leg.poses.push(poses[index]);
      else legs.push({ reverse, poses: [poses[index - 1], poses[index]] });
    }
    return legs;
  }

  /** @param {number} seconds */
  #firstAfter(seconds) {
    let [low, high] = [1, this.#times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#times[middle] > seconds) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
