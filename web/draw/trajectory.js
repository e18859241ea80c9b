// A path with times, and the ways to draw it: the axle's trail, the swept area and the body's outlines.
import { clamp, distance, fromFrame, interpolatePoses, toFrame, wrapAngle } from './geometry.js';
import { bodyLength, drawOutline, isRectangle, trailerPose } from './vehicle.js';

/** @typedef {import('./geometry.js').Pose} Pose */
/** @typedef {import('./vehicle.js').Vehicle} Vehicle */
/** @typedef {import('./painter.js').Painter} Painter */

/** An arc is drawn as straight pieces that each turn at most this much. */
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
  // The chord of an arc is 2r·sin(turn / 2) long, and its direction is the heading halfway along the arc.
  const between = Array.from({ length: pieces - 1 }, (_, index) => {
    const fraction = (index + 1) / pieces;
    const chord = (distance(from, to) * Math.sin((fraction * turn) / 2)) / Math.sin(turn / 2);
    const point = fromFrame([from[0], from[1], bearing - ((1 - fraction) * turn) / 2], [chord, 0]);
    return [...point, ...interpolatePoses(from, to, fraction).slice(2)];
  });
  return [...between, to];
}

/** A list of poses, with the time at which the vehicle reaches each. */
export class Trajectory {
  /** When each pose is reached, in seconds. */
  #times = [0];
  #canReverse;

  /**
   * @param {Pose[]} path At least one pose.
   * @param {Vehicle} [vehicle] Without a vehicle, the speed is 5 m/s.
   */
  constructor(path, vehicle) {
    const { speed = 5, turn_rate = 0, turning_radius = 0 } = vehicle ?? {};
    this.#canReverse = vehicle !== undefined && vehicle.type !== 'point';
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
    const fraction = (seconds - this.#times[next - 1]) / (this.#times[next] - this.#times[next - 1]);
    return interpolatePoses(this.poses[next - 1], this.poses[next], Math.max(fraction, 0) || 0);
  }

  /** @param {number} seconds */
  posesUntil(seconds) {
    return [...this.poses.slice(0, this.#firstAfter(seconds)), this.poseAt(seconds)];
  }

  /** @param {number} intervals How many equal time intervals. The result includes the first and the last pose. */
  evenPoses(intervals) {
    return Array.from({ length: intervals + 1 }, (_, index) => this.poseAt((this.seconds * index) / intervals));
  }

  /**
   * The poses up to this time, split at each change between forward and reverse.
   * @param {number} seconds
   */
  partsByGearUntil(seconds) {
    const poses = this.posesUntil(seconds);
    const parts = [{ reverse: false, poses: [poses[0]] }];
    for (let index = 1; index < poses.length; index++) {
      const part = parts[parts.length - 1];
      const [ahead] = toFrame(poses[index - 1], poses[index]);
      const reverse = this.#canReverse && (ahead === 0 ? part.reverse : ahead < 0);
      if (reverse === part.reverse) part.poses.push(poses[index]);
      else parts.push({ reverse, poses: [poses[index - 1], poses[index]] });
    }
    return parts;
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

export const PATH_STYLE = { stroke: 'path', width: 1.5 };
export const FORWARD_STYLE = { stroke: 'path', width: 3.5 };
export const REVERSE_STYLE = { stroke: 'reverse', width: 3.5, dash: [5, 6] };
export const TRAILER_STYLE = { stroke: 'path', width: 2.5, dash: [0.1, 5] };
export const OUTLINE_STYLE = { stroke: 'path', alpha: 0.6 };
export const GOAL_STYLE = { stroke: 'goal', width: 2.5, dash: [6, 5] };

const SWEEP_PIXELS = 2;
const MAX_SWEEP_POSES = 1200;
const MAX_OUTLINES = 60;

/**
 * Draws the trail of the rear axle up to this time, and that of a trailer's axle.
 * @param {Painter} painter
 * @param {Trajectory} trajectory
 * @param {Vehicle | undefined} vehicle
 * @param {number} seconds
 */
export function drawAxleTrail(painter, trajectory, vehicle, seconds) {
  const trailer = vehicle?.trailer;
  if (trailer) painter.lines([trajectory.posesUntil(seconds).map((pose) => trailerPose(trailer, pose))], TRAILER_STYLE);
  const parts = trajectory.partsByGearUntil(seconds);
  painter.lines(parts.filter((part) => !part.reverse).map((part) => part.poses), FORWARD_STYLE);
  painter.lines(parts.filter((part) => part.reverse).map((part) => part.poses), REVERSE_STYLE);
}

/**
 * Draws the area that the body sweeps. The colour is opaque, so call this before drawing the obstacles.
 * @param {Painter} painter
 * @param {Trajectory} trajectory
 * @param {Vehicle} vehicle
 */
export function drawSweep(painter, trajectory, vehicle) {
  const metres = trajectory.seconds * (vehicle.speed ?? 1);
  const count = clamp(Math.ceil((metres * painter.camera.scale) / SWEEP_PIXELS), 1, MAX_SWEEP_POSES);
  const poses = trajectory.evenPoses(count);
  const maxGap = isRectangle(vehicle) ? Math.min(vehicle.length, vehicle.trailer?.length ?? Infinity) / 2 : 0;
  let lastDrawn = poses[0];
  poses.forEach((pose, index) => {
    if (index > 0 && index < count && isCoveredByNeighbours(lastDrawn, pose, poses[index + 1], maxGap)) return;
    drawOutline(painter, vehicle, pose, { fill: 'swept' });
    lastDrawn = pose;
  });
}

/**
 * Whether the bodies at `from` and `to` together cover the body at `via`, so that it need not be drawn.
 * @param {number[]} from
 * @param {number[]} via
 * @param {number[]} to
 * @param {number} maxGap The largest distance between `from` and `to` that leaves no gap.
 */
function isCoveredByNeighbours(from, via, to, maxGap) {
  const isParallel = to.every((angle, index) => index < 2 || Math.abs(angle - from[index]) < 1e-3);
  return isParallel && distance(from, via) < distance(from, to) && distance(from, to) < maxGap;
}

/**
 * Draws the body's outline at equal intervals, a little more than one body length apart.
 * @param {Painter} painter
 * @param {Trajectory} trajectory
 * @param {Vehicle} vehicle
 */
export function drawOutlines(painter, trajectory, vehicle) {
  const count = clamp(Math.round((0.8 * trajectory.metres) / bodyLength(vehicle)) || 0, 4, MAX_OUTLINES);
  for (const pose of trajectory.evenPoses(count)) drawOutline(painter, vehicle, pose, OUTLINE_STYLE);
}
