// A second opinion on an arm's motion. It takes small steps through plain formulas, with none of Paddock's code.
import assert from 'node:assert/strict';

const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
const turns = ({ limits }, from, to) => from.map((angle, i) => (limits?.[i] ? to[i] - angle : wrap(to[i] - angle)));
const side = ([ax, ay], [bx, by], [x, y]) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));

function pointToSegment([x, y], [ax, ay], [bx, by]) {
  const t = Math.min(1, Math.max(0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)));
  return Math.sqrt((x - ax - t * (bx - ax)) ** 2 + (y - ay - t * (by - ay)) ** 2);
}

function segmentToSegment(a, b, c, d) {
  if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
  return Math.min(pointToSegment(a, c, d), pointToSegment(b, c, d), pointToSegment(c, a, b), pointToSegment(d, a, b));
}

/** Negative if a link overlaps a polygon's edge, the wall or another link. */
export function armClearance({ world, vehicle: { base, links, width } }, angles) {
  const joints = [base];
  let heading = 0;
  for (const [i, length] of links.entries()) {
    heading += angles[i];
    joints.push([joints[i][0] + length * Math.cos(heading), joints[i][1] + length * Math.sin(heading)]);
  }
  const [left, bottom, right, top] = world.bounds;
  let least = Math.min(...joints.flatMap(([x, y]) => [x - left, right - x, y - bottom, top - y])) - width / 2;
  for (let i = 0; i < links.length; i++) {
    for (const polygon of world.polygons) {
      for (let k = 0; k < polygon.length; k++) least = Math.min(least, segmentToSegment(joints[i], joints[i + 1], polygon[k], polygon.at(k - 1)) - width / 2);
    }
    for (let j = 0; j < i - 1; j++) least = Math.min(least, segmentToSegment(joints[i], joints[i + 1], joints[j], joints[j + 1]) - width);
  }
  return least;
}

/** The least clearance along a path. No point moves more than `step` metres between two samples. */
export function armPathClearance(request, path, step) {
  const reach = request.vehicle.links.reduce((sum, length) => sum + length);
  let least = armClearance(request, path[0]);
  for (let i = 1; i < path.length; i++) {
    const change = turns(request.vehicle, path[i - 1], path[i]);
    const count = Math.ceil((reach * change.reduce((sum, turn) => sum + Math.abs(turn), 0)) / step);
    for (let k = 1; k <= count; k++) least = Math.min(least, armClearance(request, path[i - 1].map((angle, j) => angle + (change[j] * k) / count)));
  }
  return least;
}

export const armPathLength = (vehicle, path) => path.slice(1).reduce((sum, state, i) => sum + Math.hypot(...turns(vehicle, path[i], state)), 0);

export function assertArmPathIsSound(request, path, label = '') {
  const { vehicle, start, goal } = request;
  assert.ok(armPathLength(vehicle, [start, path[0]]) < 1e-9 && armPathLength(vehicle, [goal, path.at(-1)]) < 1e-9, `${label} misses an end`);
  const isWithinLimits = (angle, i) => !vehicle.limits?.[i] || (angle >= vehicle.limits[i][0] - 1e-9 && angle <= vehicle.limits[i][1] + 1e-9);
  assert.ok(path.every((state) => state.every(isWithinLimits)), `${label} passes a joint's limit`);
  assert.ok(armPathClearance(request, path, 0.03) > -1e-6, `${label} collides`);
}
