// The picture of configuration space, beside the world of an arm with two joints.
import { CanvasView } from '../draw/canvas_view.js';
import { distance, gridBounds } from '../draw/geometry.js';
import { attachGestures, pixelOf } from '../draw/gestures.js';
import { FORWARD_STYLE } from '../draw/trajectory.js';
import { drawGround, drawObstacles } from '../draw/world.js';
import { element } from '../lib/dom.js';
import { armOf, withinLimits } from './arm.js';
import { configurationSpace } from './arm_collisions.js';
import { boundsWithAxes, configurationProjection, drawAxes } from './arm_drawing.js';
import { HIT_RADIUS_PIXELS, startDrag } from './markers.js';
import { drawAnswer, poseNow } from './scene.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('./arm.js').Arm} Arm */

const ENDPOINTS = /** @type {const} */ (['start', 'goal']);
const DOT_PIXELS = 6;

/** @type {{world: unknown, arm: Arm, margin: number, space: import('../draw/geometry.js').Grid} | undefined} Both panes show the same space. */
let latest;

/** Each point is a pose of the arm. The start and the goal can be dragged here too. */
export class ConfigurationView {
  canvas = element('canvas', { role: 'img', 'aria-label': 'Configuration space: the first joint’s angle across, and the second’s upwards' });
  #pins = ENDPOINTS.map((endpoint) => element('div', { class: `marker ${endpoint}`, 'aria-hidden': 'true' }, element('span', { class: 'pin' }, endpoint[0].toUpperCase())));
  element = element('div', { class: 'view configurations' }, this.canvas, ...this.#pins);
  #fittedBounds = '';
  #state;

  /**
   * @param {import('./state.js').WorkbenchState} state
   * @param {() => import('./scene.js').Scene | undefined} currentScene
   */
  constructor(state, currentScene) {
    this.#state = state;
    this.canvasView = new CanvasView(this.canvas, () => {
      const scene = currentScene();
      if (scene?.arm?.links.length === 2) this.#paint(scene, scene.arm);
      return false;
    });
    attachGestures(this.canvas, this.canvasView.camera, () => this.canvasView.invalidate(), (event) => this.#findDragHandler(pixelOf(event)));
  }

  /**
   * @param {import('./scene.js').Scene} scene
   * @param {Arm} arm
   */
  #paint(scene, arm) {
    const { world, setup, result, layers, seconds } = scene;
    const margin = Math.max(Number(setup.margin) || 0, 0);
    if (latest?.world !== world || latest.arm !== arm || latest.margin !== margin) {
      latest = { world, arm, margin, space: configurationSpace(world, { ...arm, width: arm.width + 2 * margin }) };
    }
    const [{ space }, { camera }] = [latest, this.canvasView];
    const bounds = gridBounds(space);
    if (String(bounds) !== this.#fittedBounds) camera.fit(boundsWithAxes(space));
    this.#fittedBounds = String(bounds);
    const projection = configurationProjection(arm, setup.start, setup.goal);
    ENDPOINTS.forEach((endpoint, index) => (this.#pins[index].style.translate = camera.toScreen(projection.point(setup[endpoint])).map((at) => `${at}px`).join(' ')));
    const drawSpace = (/** @type {Painter} */ painter) => {
      drawGround(painter, { bounds });
      drawObstacles(painter, space);
      drawAxes(painter, space);
    };
    this.canvasView.paint((painter) => painter.clipTo(bounds, () => {
      if (result?.trajectory && seconds > 0 && layers.includes('trace')) painter.lines(projection.lines(result.trajectory.posesUntil(seconds)), FORWARD_STYLE);
      painter.circle(projection.point(poseNow(scene)), DOT_PIXELS / camera.scale, { fill: 'path' });
    }), [
      { draw: drawSpace, inputs: [space] },
      { draw: (painter) => painter.clipTo(bounds, () => drawAnswer(painter, scene, projection)), inputs: [result, layers, scene.eventCount, scene.searchFraction === 1, scene.step] },
    ]);
  }

  /** @param {number[]} pixel */
  #findDragHandler(pixel) {
    const [state, { camera }] = [this.#state, this.canvasView];
    const arm = armOf(state.setup);
    if (!arm) return undefined;
    const { point } = configurationProjection(arm, state.setup.start, state.setup.goal);
    const endpoint = ENDPOINTS.find((each) => distance(pixel, camera.toScreen(point(state.setup[each]))) <= HIT_RADIUS_PIXELS);
    return endpoint && (() => startDrag(state, camera, (angles) => state.change({ [endpoint]: withinLimits(arm, angles) })));
  }
}
