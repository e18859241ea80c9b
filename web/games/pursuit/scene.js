// Draws a Pursuit match.
import { drawCells } from '../../draw/cells.js';
import { drawCosts } from '../../draw/costs.js';
import { cellPose, distance, interpolatePoses } from '../../draw/geometry.js';
import { drawGround, drawObstacles } from '../../draw/world.js';

/** @typedef {import('../../draw/painter.js').Painter} Painter */
/** @typedef {import('../../draw/geometry.js').Cell} Cell */
/** @typedef {import('../../draw/geometry.js').Pose} Pose */
/** @typedef {import('../games.js').Layers} Layers */
/** @typedef {import('./state.js').PursuitState} State */
/** @typedef {(painter: Painter, centre: Pose, size: number) => void} Sprite */

export const PLAN_STYLE = { stroke: 'robot', width: 2.5, alpha: 0.8 };
export const ROUTE_STYLE = { stroke: 'goal', width: 2.5, dash: [0.1, 5] };

/** A sprite is enlarged to this, so that it can be seen on a large grid. */
const MIN_SPRITE_PIXELS = 14;

/** @type {Sprite} */
export function drawRobot(painter, centre, size) {
  painter.circle(centre, size / 2, { fill: 'robot', stroke: 'ground', width: 1.5 });
}

/** @type {Sprite} */
export function drawGoal(painter, centre, size) {
  painter.circle(centre, 0.55 * size, { stroke: 'goal', width: 3 });
  painter.circle(centre, size / 5, { fill: 'goal' });
}

/** @type {Sprite} */
export function drawChaser(painter, [x, y], size) {
  const half = 0.6 * size;
  painter.polygons([[[x - half, y], [x, y + half], [x + half, y], [x, y - half]]], { fill: 'chaser', stroke: 'ground', width: 1 });
}

/** @type {Sprite} */
export function drawWreck(painter, [x, y], size) {
  const half = size / 2;
  const arm = 0.3 * size;
  painter.box([x, y], [-half, -half, half, half], { fill: 'wreck' });
  painter.lines([[[x - arm, y - arm], [x + arm, y + arm]], [[x - arm, y + arm], [x + arm, y - arm]]], { stroke: 'chaser', width: 1.5 });
}

/**
 * @param {State} state
 * @param {Layers} layers
 * @returns {import('../../draw/canvas_view.js').Background[]}
 */
export function backgrounds({ world, known, isVeiled }, layers) {
  const showsFog = isVeiled || layers.has('fog');
  const shown = known && showsFog ? known : world;
  const draw = (/** @type {Painter} */ painter) => {
    drawGround(painter, world);
    drawCosts(painter, shown);
    drawObstacles(painter, shown);
    if (shown === known) drawCells(painter, shown, [['?', 'fog']]);
  };
  return [{ draw, inputs: [shown] }];
}

/**
 * Where something is between two ticks. A jump of more than one step is not drawn as a move.
 * @param {State} state
 * @param {Cell} cell
 * @param {Cell | undefined} next
 * @param {number} fraction
 */
function between({ world }, cell, next, fraction) {
  return interpolatePoses(cellPose(world, cell), cellPose(world, next && distance(cell, next) < 2 ? next : cell), fraction);
}

/**
 * @param {Painter} painter
 * @param {State} state
 * @param {Layers} layers
 * @param {import('../games.js').Interpolation} interpolation
 */
export function drawScene(painter, state, layers, { next, fraction }) {
  const { world, rules, latest, tick, plans } = state;
  const size = Math.max(world.cell_size, MIN_SPRITE_PIXELS / painter.camera.scale);
  const robot = between(state, latest.robot.cell, next?.robot.cell, fraction);
  const goal = between(state, latest.target?.cell ?? rules.goal ?? rules.start, next?.target?.cell, fraction);
  for (const cell of latest.wrecks) drawWreck(painter, cellPose(world, cell), world.cell_size);
  // The line starts at the far end, so that its dots do not move as the near end shortens.
  if (rules.route && layers.has('route')) painter.lines([[goal, ...rules.route.slice(tick + 1).map((cell) => cellPose(world, cell))].reverse()], ROUTE_STYLE);
  if (plans.robot && layers.has('path')) painter.lines([[robot, ...plans.robot.path.slice(tick - plans.robot.tick + 1)]], PLAN_STYLE);
  if (rules.sight > 0 && layers.has('fog')) painter.clipTo(state.bounds, () => painter.circle(robot, rules.sight * world.cell_size, { stroke: 'robot', width: 1, dash: [4, 4] }));
  drawGoal(painter, goal, size);
  drawRobot(painter, robot, size);
  // Chasers keep their order, so they can be paired from tick to tick unless one of them crashes.
  const later = next?.chasers.length === latest.chasers.length ? next.chasers : [];
  latest.chasers.forEach((cell, index) => drawChaser(painter, between(state, cell, later[index], fraction), size));
}
