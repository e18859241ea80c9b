// The geometry of a planar arm, for drawing and dragging it. The daemon alone decides whether a motion is free.
import { clamp, distance, wrapAngle } from '../draw/geometry.js';

/** @typedef {import('../draw/geometry.js').Point} Point */
/** @typedef {{type: "arm", base: Point, links: number[], width: number, limits?: (number[] | null)[]}} Arm */
/** @typedef {number[]} Angles One for each joint: the first from +x, each other from the link before. */

export const MAX_JOINTS = 20;
/** A motion is drawn in pieces over which the joints together turn at most this much. */
const RADIANS_PER_PIECE = 0.12;
const MAX_PIECES = 200;
const REACH_ROUNDS = 80;

/** @param {{vehicle?: any}} setup A setup or a request. @returns {Arm | undefined} */
export function armOf({ vehicle }) {
  return vehicle?.type === 'arm' ? vehicle : undefined;
}

/**
 * Forward kinematics: the base, each later joint, and the tip.
 * @param {Arm} arm
 * @param {Angles} angles
 */
export function jointPositions({ base, links }, angles) {
  const points = [base];
  let heading = 0;
  links.forEach((length, joint) => {
    heading += angles[joint];
    points.push([points[joint][0] + length * Math.cos(heading), points[joint][1] + length * Math.sin(heading)]);
  });
  return points;
}

/**
 * @param {Arm} arm
 * @param {Angles} angles
 */
export function tipOf(arm, angles) {
  return jointPositions(arm, angles)[arm.links.length];
}

/**
 * How far each joint turns in a straight motion. One without limits goes the short way round.
 * @param {Arm} arm
 * @param {Angles} from
 * @param {Angles} to
 */
export function turnsBetween({ limits }, from, to) {
  return from.map((angle, joint) => (limits?.[joint] ? to[joint] - angle : wrapAngle(to[joint] - angle)));
}

/**
 * States along a path, close enough together to be joined by lines. No angle jumps by a full turn.
 * @param {Arm} arm
 * @param {Angles[]} path
 */
export function statesAlong(arm, path) {
  const states = path.slice(0, 1);
  for (const to of path.slice(1)) {
    const from = states[states.length - 1];
    const turns = turnsBetween(arm, from, to);
    const pieces = clamp(Math.ceil(turns.reduce((sum, turn) => sum + Math.abs(turn), 0) / RADIANS_PER_PIECE), 1, MAX_PIECES);
    for (let piece = 1; piece <= pieces; piece++) states.push(from.map((angle, joint) => angle + (turns[joint] * piece) / pieces));
  }
  return states;
}

/**
 * Brings each angle within its limits, or between -π and π if it has none.
 * @param {Arm} arm
 * @param {Angles} angles
 */
export function withinLimits({ limits }, angles) {
  return angles.map((angle, joint) => {
    const [rounded, limit] = [Number((limits?.[joint] ? angle : wrapAngle(angle)).toFixed(4)), limits?.[joint]];
    return limit ? clamp(rounded, limit[0], limit[1]) : rounded;
  });
}

/**
 * Turns one joint so that its link points at a target.
 * @param {Arm} arm
 * @param {Angles} angles
 * @param {number} joint
 * @param {Point} target
 */
export function turnTowards(arm, angles, joint, target) {
  const points = jointPositions(arm, angles);
  const bearing = (/** @type {Point} */ [x, y]) => Math.atan2(y - points[joint][1], x - points[joint][0]);
  return withinLimits(arm, angles.with(joint, angles[joint] + wrapAngle(bearing(target) - bearing(points[joint + 1]))));
}

/**
 * Inverse kinematics by damped least squares: it repeats Δq = Jᵀ (J Jᵀ + λ² I)⁻¹ e, where e leads from the tip to the target.
 * @param {Arm} arm
 * @param {Angles} angles
 * @param {Point} target
 */
export function reachFor(arm, angles, target) {
  const last = arm.links.length - 1;
  const reach = arm.links.reduce((sum, length) => sum + length);
  // A straight arm cannot find a nearer point on its own line, so it is bent a little first.
  let result = angles[last] === 0 ? angles.with(last, 0.1) : angles;
  for (let round = 0; round < REACH_ROUNDS; round++) {
    const points = jointPositions(arm, result);
    const [tipX, tipY] = points[last + 1];
    const [ex, ey] = [target[0] - tipX, target[1] - tipY];
    const columns = points.slice(0, -1).map(([x, y]) => [y - tipY, tipX - x]);
    // More damping for a far target keeps the arm from shaking when that is out of reach.
    const damping = reach * (Math.hypot(ex, ey) + 0.01 * reach);
    const [xx, xy, yy] = columns.reduce(([a, b, c], [x, y]) => [a + x * x, b + x * y, c + y * y], [damping, 0, damping]);
    const [fx, fy] = [yy * ex - xy * ey, xx * ey - xy * ex].map((value) => value / (xx * yy - xy * xy));
    result = withinLimits(arm, result.map((angle, joint) => angle + columns[joint][0] * fx + columns[joint][1] * fy));
  }
  return result;
}

/**
 * @param {Point} point
 * @param {Point[]} segment
 */
export function distanceToSegment(point, [a, b]) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = clamp(((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
  return distance(point, [a[0] + along * dx, a[1] + along * dy]);
}

/** An arm's path with times. It moves at one radian a second in joint space. */
export class ArmTrajectory {
  #times = [0];

  /**
   * @param {Angles[]} path
   * @param {Arm} arm
   */
  constructor(path, arm) {
    this.poses = statesAlong(arm, path);
    this.poses.slice(1).forEach((to, index) => this.#times.push(this.#times[index] + Math.hypot(...turnsBetween(arm, this.poses[index], to))));
    this.seconds = this.#times[this.#times.length - 1];
  }

  /** @param {number} seconds */
  posesUntil(seconds) {
    const next = this.#times.findIndex((time) => time > seconds);
    if (next < 0) return this.poses;
    const fraction = (seconds - this.#times[next - 1]) / (this.#times[next] - this.#times[next - 1]);
    return [...this.poses.slice(0, next), this.poses[next - 1].map((angle, joint) => angle + fraction * (this.poses[next][joint] - angle))];
  }

  /** @param {number} seconds */
  poseAt(seconds) {
    return this.posesUntil(seconds).slice(-1)[0];
  }
}
