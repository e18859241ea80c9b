// Draws a pane's picture: world, search, path, vehicle and fault. The screen and the exported images both use it.
import { drawCosts } from '../draw/costs.js';
import { cellPose, isGrid } from '../draw/geometry.js';
import { drawAxleTrail, drawOutlines, drawSweep, FORWARD_STYLE, OUTLINE_STYLE, PATH_STYLE, Trajectory } from '../draw/trajectory.js';
import { bodyLength, drawMargin, drawOutline, drawVehicle } from '../draw/vehicle.js';
import { drawExtent, drawGround, drawObstacles } from '../draw/world.js';
import { armOf, tipOf } from './arm.js';
import { drawArm, drawArmOutlines, drawArmSweep, drawLinks, tipProjection } from './arm_drawing.js';
import { optionOf } from './planners.js';
import { eventCountAt } from './search.js';
import { drawSearch, SEARCH_STYLE } from './search_drawing.js';
import { hasVehicle } from './setup.js';
import { drawGoal, drawWaypoints } from './targets.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */

/**
 * @typedef {object} Scene
 * @property {import('../draw/geometry.js').World} world
 * @property {import('./setup.js').Setup} setup
 * @property {import('../draw/vehicle.js').Vehicle} [vehicle]
 * @property {import('./arm.js').Arm} [arm]
 * @property {import('./setup.js').Result} [result]
 * @property {string[]} layers
 * @property {number} searchFraction How much of the search is shown, from 0 to 1.
 * @property {number} [eventCount] How many of its events that is. All, if it is left out.
 * @property {number} [step] The step of the search that is marked, while the user steps through it.
 * @property {number} seconds The time into the drive. Infinity shows the whole trail, with the vehicle at the start.
 */

const RAW_STYLE = { stroke: 'muted', width: 1.5, dash: [4, 4] };
const START_STYLE = { stroke: 'path', width: 2 };
const FAULT_STYLE = { stroke: 'fault', width: 3 };
const DOT_PIXELS = 6;
const FAULT_RING_PIXELS = 13;
/** How much of the ground's colour covers the obstacles that a robot with sight has not seen. */
const UNSEEN_ALPHA = 0.78;
const LINE_ICON = [[[-0.5, 0], [0.5, 0]]];
const TREE_ICON = [[[-0.5, 0], [0, 0], [0.5, 0.4]], [[0, 0], [0.5, 0]], [[0, 0], [0.5, -0.4]]];

/**
 * Each draws its legend icon in a unit square. Links store the keys, so they must not change.
 * A layer with `applies` is offered only if that holds for a pane.
 * @type {{key: string, label: string, draw: (painter: Painter) => void, applies?: (setup: import('./setup.js').Setup, pane: number) => boolean}[]}
 */
export const LAYERS = [
  { key: 'search', label: 'Search', draw: (painter) => painter.lines(TREE_ICON, { ...SEARCH_STYLE, width: 2 }) },
  { key: 'frontier', label: 'Frontier', applies: ({ sources }, pane) => Boolean(sources[pane].search ?? optionOf(sources[pane], 'frontier')), draw: (painter) => painter.box([0, 0], [-0.4, -0.4, 0.4, 0.4], { fill: 'frontier' }) },
  { key: 'raw', label: 'Before smoothing', applies: hasVehicle, draw: (painter) => painter.lines(LINE_ICON, RAW_STYLE) },
  { key: 'trace', label: 'Trail', draw: (painter) => painter.lines(LINE_ICON, FORWARD_STYLE) },
  { key: 'swept', label: 'Swept body', applies: hasVehicle, draw: (painter) => painter.box([0, 0], [-0.5, -0.35, 0.5, 0.35], { fill: 'swept', stroke: 'line' }) },
  { key: 'outlines', label: 'Outlines', applies: hasVehicle, draw: (painter) => painter.box([0, 0], [-0.5, -0.3, 0.5, 0.3], OUTLINE_STYLE) },
];

/**
 * @param {import('./state.js').WorkbenchState} state
 * @param {number} pane
 * @param {Pick<Scene, "searchFraction" | "seconds" | "step">} position
 * @returns {Scene | undefined}
 */
export function sceneOf({ loaded, setup, results, vehicle }, pane, position) {
  if (!loaded || !setup.sources[pane]) return undefined;
  const result = results[pane];
  const arm = armOf(setup);
  const own = hasVehicle(setup, pane) && !arm ? (result?.answer?.vehicle ?? vehicle) : undefined;
  // An answer for an arm with other joints cannot be drawn with this one.
  const fits = result && armOf(result.query.body)?.links.length === arm?.links.length;
  return { world: loaded.world, setup, vehicle: own, arm, layers: setup.layers, ...position, ...(fits && { result, ...positionIn(result.search, position) }) };
}

/**
 * Both panes take the same steps, so the shorter search ends first. A robot that moves during its search does not drive again.
 * @param {import('./search.js').Search} search
 * @param {Pick<Scene, "searchFraction" | "seconds" | "step">} position
 */
function positionIn(search, { searchFraction, seconds, step }) {
  const eventCount = step === undefined ? eventCountAt(search, searchFraction) : (search.stepEnds[step] ?? search.events.length);
  const isOver = step === undefined ? searchFraction === 1 : step >= search.stepEnds.length;
  return { eventCount, searchFraction: isOver ? 1 : Math.min(searchFraction, 0.999), seconds: isOver && search.moveEnds.length > 0 ? Infinity : seconds };
}

/** @param {Scene} scene */
function projectionOf({ arm, setup, result }) {
  /** @type {import('./search_drawing.js').Projection} A trace does not say which leg between waypoints an ellipse belongs to. */
  const plain = { point: (state) => state, lines: (path) => [path], foci: setup.waypoints ? [] : [[setup.start, setup.goal]] };
  return arm ? tipProjection(armOf(result?.query.body ?? {}) ?? arm) : plain;
}

/** @param {Scene} scene The result is where its robot is: on its path, at its latest move, or at the start. */
export function poseNow({ setup, result, seconds, eventCount }) {
  const { events = [], moveEnds = [] } = result?.search ?? {};
  if (result?.trajectory && seconds > 0 && seconds < Infinity) return result.trajectory.poseAt(seconds);
  return events[(moveEnds.findLast((end) => end <= (eventCount ?? Infinity)) ?? 0) - 1]?.state ?? setup.start;
}

/**
 * @param {Scene} scene
 * @returns {import('../draw/canvas_view.js').Background[]}
 */
export function backgrounds(scene) {
  const { world, result, layers, searchFraction, vehicle, arm } = scene;
  const hasSight = layers.includes('search') && sightOf(result) > 0;
  const swept = searchFraction === 1 && layers.includes('swept') ? result?.trajectory : undefined;
  const drawWorld = (/** @type {Painter} */ painter) => {
    drawGround(painter, world);
    if (isGrid(world)) drawCosts(painter, world);
    if (swept instanceof Trajectory && vehicle) drawSweep(painter, swept, vehicle);
    if (swept && arm) drawArmSweep(painter, swept, arm);
    drawObstacles(painter, world);
    if (hasSight) drawExtent(painter, world, { fill: 'ground', alpha: UNSEEN_ALPHA });
  };
  const drawOverWorld = (/** @type {Painter} */ painter) => {
    drawAnswer(painter, scene, projectionOf(scene));
    const outlined = searchFraction === 1 && layers.includes('outlines') ? result?.trajectory : undefined;
    if (outlined instanceof Trajectory && vehicle) drawOutlines(painter, outlined, vehicle);
    if (outlined && arm) drawArmOutlines(painter, outlined, arm);
  };
  return [
    { draw: drawWorld, inputs: [world, swept, hasSight] },
    { draw: drawOverWorld, inputs: [result, layers, scene.eventCount, searchFraction === 1, scene.step] },
  ];
}

/** @param {import('./setup.js').Result} [result] How far its robot sees, in metres. It is 0 if the robot knows the whole map. */
function sightOf(result) {
  return result?.answer?.trace?.options?.sight * result?.answer?.cell_size || 0;
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {import('./search_drawing.js').Projection} projection
 */
export function drawAnswer(painter, scene, projection) {
  const { result, layers, searchFraction } = scene;
  if (layers.includes('search')) drawSearch(painter, scene, projection);
  if (!result?.trajectory || searchFraction < 1) return;
  if (result.rawTrajectory && layers.includes('raw')) painter.lines(projection.lines(result.rawTrajectory.poses), RAW_STYLE);
  painter.lines(projection.lines(result.trajectory.poses), PATH_STYLE);
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function drawForeground(painter, scene) {
  const { setup, vehicle, arm, result, layers, seconds } = scene;
  const [trajectory, pose] = [result?.trajectory, poseNow(scene)];
  const dot = DOT_PIXELS / painter.camera.scale;
  const drawTrail = () => trajectory instanceof Trajectory && seconds > 0 && layers.includes('trace') && drawAxleTrail(painter, trajectory, vehicle, seconds);
  if (arm) {
    drawArm(painter, scene, arm, pose);
  } else if (vehicle) {
    drawOutline(painter, vehicle, setup.start, START_STYLE);
    if (bodyLength(vehicle) < 2 * dot) painter.circle(pose, 1.5 * dot, { fill: 'path', alpha: 0.25 });
    if (Number(setup.margin) > 0) drawMargin(painter, vehicle, pose, Number(setup.margin));
    drawVehicle(painter, vehicle, pose, 'body');
    drawOutline(painter, vehicle, pose, PATH_STYLE);
    // The trail is drawn over the body, which would otherwise hide the last manoeuvre.
    drawTrail();
    drawGoal(painter, scene, vehicle);
  } else {
    drawTrail();
    painter.circle(setup.start, dot, { fill: 'ground', ...START_STYLE });
    painter.circle(setup.goal, 1.5 * dot, { stroke: 'goal', width: 2.5 });
    painter.circle(pose, dot, { fill: 'path' });
    if (sightOf(result) > 0 && scene.searchFraction < 1) painter.circle(pose, sightOf(result), { ...PATH_STYLE, dash: [3, 4] });
  }
  drawWaypoints(painter, scene);
  if (result?.answer?.fault) drawFault(painter, scene, result.answer.fault);
}

/**
 * Highlights the vehicle at the first fault, and the obstacle that it hits.
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {import('./setup.js').Json} fault
 */
function drawFault(painter, { world, vehicle, arm }, { pose, obstacle }) {
  const hitStyle = { ...FAULT_STYLE, fill: 'fault', alpha: 0.55 };
  if (obstacle?.kind === 'wall') drawExtent(painter, world, FAULT_STYLE);
  else if (obstacle?.cell && isGrid(world)) painter.box(cellPose(world, obstacle.cell), [-1, -1, 1, 1].map((side) => (side * world.cell_size) / 2), hitStyle);
  else if (obstacle?.kind === 'polygon' && !isGrid(world)) painter.polygons([world.polygons?.[obstacle.polygon] ?? []], hitStyle);
  if (vehicle) drawOutline(painter, vehicle, pose, FAULT_STYLE);
  if (arm) drawLinks(painter, arm, pose, { stroke: 'fault' });
  painter.circle(arm ? tipOf(arm, pose) : pose, FAULT_RING_PIXELS / painter.camera.scale, FAULT_STYLE);
}
