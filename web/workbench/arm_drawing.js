// Draws an arm in its world, and in configuration space if it has two joints.
import { FULL_TURN, gridBounds, wrapAngle } from '../draw/geometry.js';
import { FORWARD_STYLE, GOAL_STYLE, OUTLINE_STYLE } from '../draw/trajectory.js';
import { jointPositions, statesAlong, tipOf, turnsBetween } from './arm.js';

/** @typedef {import('./arm.js').Arm} Arm */
/** @typedef {import('./arm.js').Angles} Angles */
/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('./search_drawing.js').Projection} Projection */

const MIN_LINK_PIXELS = 3;
const SWEEP_POSES = 400;
const OUTLINE_POSES = 12;
const LIMIT_PIXELS = 22;

/** @type {WeakMap<Angles[], number[][][]>} The tip's curve along each edge of a search, since every frame draws them all. */
const tipCurves = new WeakMap();

/**
 * In the world, a state is drawn at the arm's tip.
 * @param {Arm} arm
 * @returns {Projection}
 */
export function tipProjection(arm) {
  const point = (/** @type {Angles} */ angles) => tipOf(arm, angles);
  const lines = (/** @type {Angles[]} */ path) => {
    const curves = tipCurves.get(path) ?? [statesAlong(arm, path).map(point)];
    tipCurves.set(path, curves);
    return curves;
  };
  return { point, lines, foci: [] };
}

/**
 * In configuration space, a joint without limits leaves at one side and comes back at the other.
 * @param {Arm} arm It has two joints.
 * @param {Angles} start
 * @param {Angles} goal
 * @returns {Projection}
 */
export function configurationProjection(arm, start, goal) {
  const point = (/** @type {Angles} */ angles) => angles.map((angle, joint) => (arm.limits?.[joint] ? angle : wrapAngle(angle)));
  const [across, up] = [0, 1].map((joint) => (arm.limits?.[joint] ? [0] : [0, -FULL_TURN, FULL_TURN]));
  const copies = (/** @type {Angles} */ [x, y]) => across.flatMap((right) => up.map((rise) => [x + right, y + rise]));
  const lines = (/** @type {Angles[]} */ path) => path.slice(1).flatMap((next, index) => {
    const [from, turns] = [point(path[index]), turnsBetween(arm, path[index], next)];
    const starts = from.some((angle, joint) => Math.abs(angle + turns[joint]) > Math.PI) ? copies(from) : [from];
    return starts.map((first) => [first, first.map((angle, joint) => angle + turns[joint])]);
  });
  return { point, lines, foci: copies(point(start)).flatMap((from) => copies(point(goal)).map((to) => [from, to])) };
}

/**
 * @param {Painter} painter
 * @param {Arm} arm
 * @param {Angles} angles
 * @param {import('../draw/surface.js').Style} style Without a width, the links have their true width.
 */
export function drawLinks(painter, arm, angles, style) {
  painter.lines([jointPositions(arm, angles)], { width: Math.max(arm.width * painter.camera.scale, MIN_LINK_PIXELS), ...style });
}

/**
 * @param {import('./setup.js').Motion} trajectory
 * @param {number} intervals
 */
function evenPoses(trajectory, intervals) {
  return Array.from({ length: intervals + 1 }, (_, index) => trajectory.poseAt((trajectory.seconds * index) / intervals));
}

/**
 * @param {Painter} painter
 * @param {import('./setup.js').Motion} trajectory
 * @param {Arm} arm
 */
export function drawArmSweep(painter, trajectory, arm) {
  const poses = evenPoses(trajectory, SWEEP_POSES).map((angles) => jointPositions(arm, angles));
  const style = { fill: 'swept', stroke: 'swept', width: Math.max(arm.width * painter.camera.scale, 1) };
  poses.slice(1).forEach((points, index) => painter.polygons([[...points, ...poses[index].toReversed()]], style));
}

/**
 * @param {Painter} painter
 * @param {import('./setup.js').Motion} trajectory
 * @param {Arm} arm
 */
export function drawArmOutlines(painter, trajectory, arm) {
  for (const angles of evenPoses(trajectory, OUTLINE_POSES)) drawLinks(painter, arm, angles, { ...OUTLINE_STYLE, width: 1.5 });
}

/**
 * Draws the arm at its start, at its goal and where it is now, with the tip's trail.
 * @param {Painter} painter
 * @param {import('./scene.js').Scene} scene
 * @param {Arm} arm
 * @param {Angles} now
 */
export function drawArm(painter, { setup, result, layers, seconds }, arm, now) {
  const pixel = 1 / painter.camera.scale;
  if (result?.trajectory && seconds > 0 && layers.includes('trace')) painter.lines([result.trajectory.posesUntil(seconds).map((angles) => tipOf(arm, angles))], { ...FORWARD_STYLE, width: 2.5 });
  drawLinks(painter, arm, setup.start, { stroke: 'body' });
  drawLinks(painter, arm, now, { stroke: 'path' });
  drawLinks(painter, arm, setup.goal, { stroke: 'goal', alpha: 0.3 });
  drawLinks(painter, arm, setup.goal, GOAL_STYLE);
  for (const [angles, stroke] of /** @type {[Angles, string][]} */ ([[setup.goal, 'goal'], [setup.start, 'path'], [now, 'path']])) {
    for (const joint of jointPositions(arm, angles).slice(1, -1)) painter.circle(joint, 4 * pixel, { fill: 'ground', stroke, width: 2 });
  }
  drawLimits(painter, arm, setup.start);
  painter.circle(arm.base, 7 * pixel, { fill: 'text', stroke: 'ground', width: 2 });
}

/**
 * Draws an arc at each joint that has limits, over the directions that its link can take.
 * @param {Painter} painter
 * @param {Arm} arm
 * @param {Angles} angles
 */
function drawLimits(painter, arm, angles) {
  const [points, radius] = [jointPositions(arm, angles), LIMIT_PIXELS / painter.camera.scale];
  arm.limits?.forEach((limit, joint) => {
    if (!limit) return;
    const before = angles.slice(0, joint).reduce((sum, angle) => sum + angle, 0);
    /** @type {Arm} A short link from this joint draws the arc. */
    const pointer = { ...arm, base: points[joint], links: [radius], limits: [limit] };
    painter.polygons([[points[joint], ...statesAlong(pointer, limit.map((angle) => [before + angle])).map((state) => tipOf(pointer, state))]], { fill: 'path', alpha: 0.18 });
  });
}

/**
 * The bounds of the picture of configuration space, with a margin for the names of its axes.
 * @param {import('../draw/geometry.js').Grid} space
 */
export function boundsWithAxes(space) {
  const [x0, y0, x1, y1] = gridBounds(space);
  const margin = 0.13 * (x1 - x0);
  return [x0 - margin, y0 - margin, x1 + margin / 2, y1 + margin];
}

/**
 * @param {Painter} painter
 * @param {import('../draw/geometry.js').Grid} space
 */
export function drawAxes(painter, space) {
  const [x0, y0, x1, y1] = gridBounds(space);
  const pixel = 1 / painter.camera.scale;
  const degrees = (/** @type {number} */ angle) => `${Math.round((angle * 180) / Math.PI)}°`;
  painter.label([(x0 + x1) / 2, y1], 'Configuration space', 'muted');
  for (const [x, text] of /** @type {[number, string][]} */ ([[x0, degrees(x0)], [(x0 + x1) / 2, 'Joint 1'], [x1, degrees(x1)]])) painter.label([x, y0 - 23 * pixel], text, 'muted');
  for (const [y, text] of /** @type {[number, string][]} */ ([[y0, degrees(y0)], [(y0 + y1) / 2, 'Joint'], [(y0 + y1) / 2 - 14 * pixel, '2'], [y1 - 16 * pixel, degrees(y1)]])) painter.label([x0 - 23 * pixel, y], text, 'muted');
}
