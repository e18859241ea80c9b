// Draws a pane's picture: world, search, path, vehicle and fault. The screen and the exported images both use it.
import { cellPose, isGrid } from '../draw/geometry.js';
import { drawAxleTrail, drawOutlines, drawSweep, FORWARD_STYLE, GOAL_STYLE, OUTLINE_STYLE, PATH_STYLE } from '../draw/trajectory.js';
import { drawOutline, drawVehicle } from '../draw/vehicle.js';
import { drawExtent, drawGround, drawObstacles } from '../draw/world.js';
import { drawSearch, SEARCH_STYLE } from './search.js';
import { hasVehicle } from './setup.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */

/**
 * @typedef {object} Scene
 * @property {import('../draw/geometry.js').World} world
 * @property {import('./setup.js').Setup} setup
 * @property {import('../draw/vehicle.js').Vehicle} [vehicle]
 * @property {import('./setup.js').Result} [result]
 * @property {string[]} layers
 * @property {number} searchFraction How much of the search is shown, from 0 to 1.
 * @property {number} seconds The time into the drive. Infinity shows the whole trail, with the vehicle at the start.
 */

const RAW_STYLE = { stroke: 'muted', width: 1.5, dash: [4, 4] };
const START_STYLE = { stroke: 'path', width: 2 };
const FAULT_STYLE = { stroke: 'fault', width: 3 };
const DOT_PIXELS = 6;
const FAULT_RING_PIXELS = 13;
const LINE_ICON = [[[-0.5, 0], [0.5, 0]]];
const TREE_ICON = [[[-0.5, 0], [0, 0], [0.5, 0.4]], [[0, 0], [0.5, 0]], [[0, 0], [0.5, -0.4]]];

/** @type {{key: string, label: string, draw: (painter: Painter) => void}[]} Each draws its legend icon in a unit square. Links store the keys, so they must not change. */
export const LAYERS = [
  { key: 'search', label: 'Search', draw: (painter) => painter.lines(TREE_ICON, { ...SEARCH_STYLE, width: 2 }) },
  { key: 'raw', label: 'Before smoothing', draw: (painter) => painter.lines(LINE_ICON, RAW_STYLE) },
  { key: 'trace', label: 'Axle trail', draw: (painter) => painter.lines(LINE_ICON, FORWARD_STYLE) },
  { key: 'swept', label: 'Swept body', draw: (painter) => painter.box([0, 0], [-0.5, -0.35, 0.5, 0.35], { fill: 'swept', stroke: 'line' }) },
  { key: 'outlines', label: 'Outlines', draw: (painter) => painter.box([0, 0], [-0.5, -0.3, 0.5, 0.3], OUTLINE_STYLE) },
];

/**
 * @param {import('./state.js').WorkbenchState} state
 * @param {number} pane
 * @param {{searchFraction: number, seconds: number}} position
 * @returns {Scene | undefined}
 */
export function sceneOf({ loaded, setup, results, vehicle }, pane, position) {
  if (!loaded || !setup.sources[pane]) return undefined;
  const result = results[pane];
  const own = hasVehicle(setup, pane) ? (result?.answer?.vehicle ?? vehicle) : undefined;
  return { world: loaded.world, setup, vehicle: own, result, layers: setup.layers, ...position };
}

/**
 * @param {Scene} scene
 * @returns {import('../draw/canvas_view.js').Background[]}
 */
export function backgrounds(scene) {
  const { world, result, layers, searchFraction } = scene;
  const swept = searchFraction === 1 && layers.includes('swept') ? result?.trajectory : undefined;
  const drawWorld = (/** @type {Painter} */ painter) => {
    drawGround(painter, world);
    if (swept && scene.vehicle) drawSweep(painter, swept, scene.vehicle);
    drawObstacles(painter, world);
  };
  return [
    { draw: drawWorld, inputs: [world, swept] },
    { draw: (painter) => drawAnswer(painter, scene), inputs: [result, layers, searchFraction] },
  ];
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 */
function drawAnswer(painter, { world, vehicle, result, layers, searchFraction }) {
  if (result?.answer && layers.includes('search')) drawSearch(painter, world, result.answer, searchFraction);
  if (!result?.trajectory || searchFraction < 1) return;
  if (result.rawTrajectory && layers.includes('raw')) painter.lines([result.rawTrajectory.poses], RAW_STYLE);
  if (vehicle && layers.includes('outlines')) drawOutlines(painter, result.trajectory, vehicle);
  painter.lines([result.trajectory.poses], PATH_STYLE);
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function drawForeground(painter, scene) {
  const { setup, vehicle, result, layers, seconds } = scene;
  const trajectory = result?.trajectory;
  const pose = trajectory && seconds > 0 && seconds < Infinity ? trajectory.poseAt(seconds) : setup.start;
  const dot = DOT_PIXELS / painter.camera.scale;
  const drawTrail = () => trajectory && seconds > 0 && layers.includes('trace') && drawAxleTrail(painter, trajectory, vehicle, seconds);
  if (vehicle) {
    drawOutline(painter, vehicle, setup.start, START_STYLE);
    if ((vehicle.length ?? 2 * vehicle.radius) < 2 * dot) painter.circle(pose, 1.5 * dot, { fill: 'path', alpha: 0.25 });
    drawVehicle(painter, vehicle, pose, 'body');
    drawOutline(painter, vehicle, pose, PATH_STYLE);
    // The trail is drawn over the body, which would otherwise hide the last manoeuvre.
    drawTrail();
    drawOutline(painter, vehicle, setup.goal, GOAL_STYLE);
  } else {
    drawTrail();
    painter.circle(setup.start, dot, { fill: 'ground', ...START_STYLE });
    painter.circle(setup.goal, 1.5 * dot, { stroke: 'goal', width: 2.5 });
    painter.circle(pose, dot, { fill: 'path' });
  }
  if (result?.answer?.fault) drawFault(painter, scene, result.answer.fault);
}

/**
 * Highlights the vehicle at the first fault, and the obstacle that it hits.
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {import('./setup.js').Json} fault
 */
function drawFault(painter, { world, vehicle }, { pose, obstacle }) {
  const hitStyle = { ...FAULT_STYLE, fill: 'fault', alpha: 0.55 };
  if (obstacle?.kind === 'wall') drawExtent(painter, world, FAULT_STYLE);
  else if (obstacle?.cell && isGrid(world)) painter.box(cellPose(world, obstacle.cell), [-1, -1, 1, 1].map((side) => (side * world.cell_size) / 2), hitStyle);
  else if (obstacle?.kind === 'polygon' && !isGrid(world)) painter.polygons([world.polygons?.[obstacle.polygon] ?? []], hitStyle);
  if (vehicle) drawOutline(painter, vehicle, pose, FAULT_STYLE);
  painter.circle(pose, FAULT_RING_PIXELS / painter.camera.scale, FAULT_STYLE);
}
