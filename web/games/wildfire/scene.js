// Draws a Wildfire match.
import { drawCells } from '../../draw/cells.js';
import { cellPose, distance, interpolatePoses, remainingPoints } from '../../draw/geometry.js';
import { drawRoadmap } from '../../draw/roadmap.js';
import { drawCar } from '../../draw/vehicle.js';
import { drawGround } from '../../draw/world.js';
import { drawCell, drawWumpus } from './sprites.js';

/** @typedef {import('../../draw/painter.js').Painter} Painter */
/** @typedef {import('./state.js').WildfireState} State */
/** @typedef {import('../../draw/geometry.js').Pose} Pose */

export const SPREAD_STYLE = { stroke: 'burning', width: 2, dash: [5, 5] };
export const REACH_STYLE = { stroke: 'truck', width: 1.5 };

/** The Wumpus has no size in the rules, so it is enlarged until it is easy to see. */
const MIN_WUMPUS_PIXELS = 15;
const WUMPUS_CELLS = 1.4;

/**
 * @param {State} state
 * @param {import('../games.js').Layers} layers
 * @returns {import('../../draw/canvas_view.js').Background[]}
 */
export function backgrounds(state, layers) {
  const roadmap = layers.get('roadmap');
  const drawFloor = (/** @type {Painter} */ painter) => {
    drawGround(painter, state.world);
    drawCells(painter, state.world, [['?', 'unknown']]);
    if (roadmap) drawRoadmap(painter, roadmap);
  };
  return [
    { draw: drawFloor, inputs: [roadmap] },
    { draw: (painter) => painter.clipTo(state.bounds, () => drawTrees(painter, state)), inputs: [state, state.changeCount] },
  ];
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {import('../games.js').Layers} layers
 * @param {import('../games.js').Interpolation} interpolation
 */
export function drawScene(painter, state, layers, { next, fraction, moving }) {
  const now = state.tick + fraction;
  const truck = interpolatePoses(state.truck.pose, (next ?? state).truck.pose, fraction);
  const wumpus = wumpusPosition(state, moving ? now : Infinity);
  if (layers.has('radii')) painter.clipTo(state.bounds, () => drawRadii(painter, state, truck, now));
  if (layers.has('paths')) drawTruckPlan(painter, state, truck, now);
  if (layers.has('paths') && wumpus) drawWumpusPlan(painter, state, wumpus);
  drawDousing(painter, state, truck);
  drawCar(painter, state.truckBody, truck, 'truck');
  if (wumpus) drawWumpus(painter, wumpus, wumpusSize(painter, state));
}

/**
 * In the rules a step takes no time. It is drawn as a smooth move that lasts until the Wumpus's next action.
 * @param {State} state
 * @param {number} now
 */
function wumpusPosition({ wumpus, world, rules }, now) {
  if (!wumpus) return null;
  const fraction = Math.min(((now - wumpus.steppedAt) * rules.tick) / rules.wumpus_action_time, 1);
  return interpolatePoses(cellPose(world, wumpus.from), cellPose(world, wumpus.cell), fraction);
}

/**
 * @param {Painter} painter
 * @param {State} state
 */
function wumpusSize({ camera }, { world }) {
  const wanted = Math.max(WUMPUS_CELLS * world.cell_size, MIN_WUMPUS_PIXELS / camera.scale);
  return Math.max(wanted / Math.sqrt(camera.zoom), world.cell_size);
}

/**
 * @param {Painter} painter
 * @param {State} state
 */
function drawTrees(painter, { cells, world }) {
  for (const { cell, state } of cells.values()) {
    if (state === 'burning') painter.circle(cellPose(world, cell), 1.1 * world.cell_size, { fill: 'burning', alpha: 0.16 });
  }
  for (const { cell, state } of cells.values()) drawCell(painter, cellPose(world, cell), world.cell_size, state);
}

/**
 * A fire that is about to spread far gets a ring, which fills as its time runs out.
 * @param {Painter} painter
 * @param {State} state
 * @param {Pose} truck
 * @param {number} now
 */
function drawRadii(painter, { cells, world, rules }, truck, now) {
  for (const { cell, lit_tick, lit_by } of cells.values()) {
    if (lit_tick === undefined || (lit_by !== 'wumpus' && !rules.chain_spread)) continue;
    const fraction = ((now - lit_tick) * rules.tick) / rules.spread_delay;
    if (fraction >= 1) continue;
    painter.circle(cellPose(world, cell), fraction * rules.spread_radius, { fill: 'burning', alpha: 0.1 });
    painter.circle(cellPose(world, cell), rules.spread_radius, SPREAD_STYLE);
  }
  painter.circle(truck, rules.douse_radius, { fill: 'truck', alpha: 0.12 });
  painter.circle(truck, rules.douse_radius, REACH_STYLE);
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Pose} truck
 * @param {number} now
 */
function drawTruckPlan(painter, state, truck, now) {
  const plan = state.plans.truck;
  if (!plan) return;
  const ahead = remainingPoints(plan.path, (now - plan.tick) * state.rules.tick * state.rules.truck_speed);
  painter.lines([[truck, ...ahead]], { stroke: 'truck', width: 2.5, alpha: 0.8 });
  if (plan.target && state.stateOf(plan.target) === 'burning') drawTarget(painter, state, plan.target, 'truck');
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Pose} position
 */
function drawWumpusPlan(painter, state, position) {
  const plan = state.plans.wumpus;
  if (!plan || !state.wumpus) return;
  const cellCentre = cellPose(state.world, state.wumpus.cell);
  const step = plan.path.findIndex((point) => distance(point, cellCentre) < state.world.cell_size / 2);
  // The line starts at the far end, so that its dots do not move as the near end shortens.
  if (step >= 0) painter.lines([[position, ...plan.path.slice(step)].reverse()], { stroke: 'wumpus', width: 3.5, dash: [0.1, 7] });
  if (plan.target && state.stateOf(plan.target) === 'intact') drawTarget(painter, state, plan.target, 'wumpus');
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {number[]} cell
 * @param {string} seat
 */
function drawTarget(painter, { world }, cell, seat) {
  const half = 0.62 * world.cell_size;
  painter.box(cellPose(world, cell), [-half, -half, half, half], { stroke: seat, width: 2.5 });
}

/**
 * Draws a jet of water, and fills the cell as the truck puts out its fire.
 * @param {Painter} painter
 * @param {State} state
 * @param {Pose} truck
 */
function drawDousing(painter, state, truck) {
  const size = state.world.cell_size;
  for (const { cell, progress } of state.truck.dousing ?? []) {
    const centre = cellPose(state.world, cell);
    painter.box(centre, [-size / 2, -size / 2, size / 2, (progress - 0.5) * size], { fill: 'truck', alpha: 0.8 });
    painter.lines([[truck, centre]], { stroke: 'extinguished-symbol', width: 3, dash: [2, 5] });
  }
}
