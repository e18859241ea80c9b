// One pane's picture, on the screen and in a figure alike.
import { cellPose, isGrid } from '../draw/geometry.js';
import { drawAxleTrace, drawOutlines, drawSweep, FORWARD_STYLE, GOAL_STYLE, OUTLINE_STYLE, PATH_STYLE } from '../draw/journey.js';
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
 * @property {import('./result.js').Result} [result]
 * @property {string[]} layers
 * @property {number} searched The share of the search that is on show.
 * @property {number} seconds Of the drive. Infinity shows the whole trace, and the vehicle at the start, where it hides least.
 */

const RAW_STYLE = { stroke: 'muted', width: 1.5, dash: [4, 4] };
const START_STYLE = { stroke: 'driver', width: 2 };
const FAULT_STYLE = { stroke: 'fault', width: 3 };
const DOT_PIXELS = 6;
const FAULT_RING_PIXELS = 13;
const STROKE = [[[-0.5, 0], [0.5, 0]]];
const TWIG = [[[-0.5, 0], [0, 0], [0.5, 0.4]], [[0, 0], [0.5, 0]], [[0, 0], [0.5, -0.4]]];

/** @type {{key: string, label: string, draw: (painter: Painter) => void}[]} Each with its mark, in a unit square. */
export const LAYERS = [
  { key: 'search', label: 'Search', draw: (painter) => painter.lines(TWIG, { ...SEARCH_STYLE, width: 2 }) },
  { key: 'raw', label: 'Before smoothing', draw: (painter) => painter.lines(STROKE, RAW_STYLE) },
  { key: 'trace', label: 'Axle trace', draw: (painter) => painter.lines(STROKE, FORWARD_STYLE) },
  { key: 'swept', label: 'Swept body', draw: (painter) => painter.box([0, 0], [-0.5, -0.35, 0.5, 0.35], { fill: 'swept', stroke: 'line' }) },
  { key: 'outlines', label: 'Outlines', draw: (painter) => painter.box([0, 0], [-0.5, -0.3, 0.5, 0.3], OUTLINE_STYLE) },
];

/**
 * @param {import('./bench.js').Bench} bench
 * @param {number} pane
 * @param {{searched: number, seconds: number}} moment
 * @returns {Scene | undefined}
 */
export function sceneOf({ chart, setup, results, vehicle }, pane, moment) {
  if (!chart || !setup.sources[pane]) return undefined;
  const result = results[pane];
  const own = hasVehicle(setup, pane) ? (result?.answer?.vehicle ?? vehicle) : undefined;
  return { world: chart.world, setup, vehicle: own, result, layers: setup.layers, ...moment };
}

/**
 * @param {Scene} scene
 * @returns {import('../draw/stage.js').Backdrop[]}
 */
export function backdrops(scene) {
  const { world, result, layers, searched } = scene;
  const swept = searched === 1 && layers.includes('swept') ? result?.track : undefined;
  const drawWorld = (/** @type {Painter} */ painter) => {
    drawGround(painter, world);
    if (swept && scene.vehicle) drawSweep(painter, swept, scene.vehicle);
    drawObstacles(painter, world);
  };
  return [
    { draw: drawWorld, inputs: [world, swept] },
    { draw: (painter) => drawAnswer(painter, scene), inputs: [result, layers, searched] },
  ];
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 */
function drawAnswer(painter, { world, vehicle, result, layers, searched }) {
  if (result && layers.includes('search')) drawSearch(painter, world, result, searched);
  if (!result?.track || searched < 1) return;
  if (result.rawTrack && layers.includes('raw')) painter.lines([result.rawTrack.poses], RAW_STYLE);
  if (vehicle && layers.includes('outlines')) drawOutlines(painter, result.track, vehicle);
  painter.lines([result.track.poses], PATH_STYLE);
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function drawForeground(painter, scene) {
  const { setup, vehicle, result, layers, seconds } = scene;
  const track = result?.track;
  const pose = track && seconds > 0 && seconds < Infinity ? track.poseAt(seconds) : setup.start;
  const dot = DOT_PIXELS / painter.camera.scale;
  const drawTrace = () => track && seconds > 0 && layers.includes('trace') && drawAxleTrace(painter, track, vehicle, seconds);
  if (vehicle) {
    drawOutline(painter, vehicle, setup.start, START_STYLE);
    if ((vehicle.length ?? 2 * vehicle.radius) < 2 * dot) painter.circle(pose, 1.5 * dot, { fill: 'driver', alpha: 0.25 });
    drawVehicle(painter, vehicle, pose, 'body');
    drawOutline(painter, vehicle, pose, PATH_STYLE);
    // Over the body, which would hide the last manoeuvre.
    drawTrace();
    drawOutline(painter, vehicle, setup.goal, GOAL_STYLE);
  } else {
    drawTrace();
    painter.circle(setup.start, dot, { fill: 'ground', ...START_STYLE });
    painter.circle(setup.goal, 1.5 * dot, { stroke: 'goal', width: 2.5 });
    painter.circle(pose, dot, { fill: 'driver' });
  }
  if (result?.answer?.fault) drawFault(painter, scene, result.answer.fault);
}

/**
 * The vehicle where it first does wrong, and what it hits.
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {import('./setup.js').Json} fault
 */
function drawFault(painter, { world, vehicle }, { pose, obstacle }) {
  const struck = { ...FAULT_STYLE, fill: 'fault', alpha: 0.55 };
  if (obstacle?.kind === 'wall') drawExtent(painter, world, FAULT_STYLE);
  else if (obstacle?.cell && isGrid(world)) painter.box(cellPose(world, obstacle.cell), [-1, -1, 1, 1].map((side) => (side * world.cell_size) / 2), struck);
  else if (obstacle?.kind === 'polygon' && !isGrid(world)) painter.polygons([world.polygons?.[obstacle.polygon] ?? []], struck);
  if (vehicle) drawOutline(painter, vehicle, pose, FAULT_STYLE);
  painter.circle(pose, FAULT_RING_PIXELS / painter.camera.scale, FAULT_STYLE);
}
