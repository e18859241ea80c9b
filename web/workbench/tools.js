// The workbench's toolbar, and what the pointer and the keys do on a map: pan, zoom, paint and erase.
import { fromFrame, isGrid } from '../draw/geometry.js';
import { pixelOf } from '../draw/gestures.js';
import { byId, setText } from '../lib/dom.js';
import { armOf } from './arm.js';
import { brushSquareAt, paintStroke } from './brush.js';
import { runAndShowError } from './errors.js';
import { onArrow } from './markers.js';
import { hasVehicle } from './setup.js';

/** @typedef {import('../draw/geometry.js').Point} Point */

const PAN_PIXELS = 40;
const ZOOM_STEP = 1.5;
/** @type {Record<string, string>} */
const TOOL_HINTS = {
  move: 'Drag S or G to move it, and its knob to turn it.',
  paint: 'Draw on the map to add obstacles.',
  cost: 'Draw to make cells cost more.',
  erase: 'Draw over obstacles or costs to erase.',
};
const ARM_HINT = 'Drag a link, the base, or the tip at S or G.';
const POINT_HINT = 'Drag S or G to move the start or the goal.';

/** Holds the chosen tool and the position of the brush, for both panes. */
export class Tools {
  #tool = 'move';
  /** @type {Point | null} Where the brush hovers. */
  #cursor = null;
  #state;
  #camera;
  #redraw;

  /**
   * @param {import('./state.js').WorkbenchState} state
   * @param {import('../draw/camera.js').Camera} camera
   * @param {() => void} redraw
   */
  constructor(state, camera, redraw) {
    this.#state = state;
    this.#camera = camera;
    this.#redraw = redraw;
    byId('tools').addEventListener('input', ({ target }) => this.#choose(/** @type {HTMLInputElement} */ (target).value));
    byId('undo').addEventListener('click', () => state.undo());
    byId('zoom-out').addEventListener('click', () => this.#changeView(() => camera.zoomBy(1 / ZOOM_STEP)));
    byId('zoom-in').addEventListener('click', () => this.#changeView(() => camera.zoomBy(ZOOM_STEP)));
    byId('fit').addEventListener('click', () => this.#changeView(() => camera.fit()));
    state.addEventListener('change', () => this.#render());
    this.#render();
  }

  get painting() {
    return this.#tool !== 'move';
  }

  /** @param {HTMLCanvasElement} canvas */
  attach(canvas) {
    canvas.addEventListener('pointermove', (event) => this.#hover(this.#camera.toWorld(pixelOf(event))));
    for (const eventName of ['pointerleave', 'blur']) canvas.addEventListener(eventName, () => this.#hover(null));
    onArrow(canvas, (right, up) => this.#step(right, up));
    canvas.addEventListener('keydown', (event) => {
      const button = { '-': 'zoom-out', '+': 'zoom-in', '=': 'zoom-in', 0: 'fit', z: 'undo', ' ': 'play', ',': 'step-back', '.': 'step-forward' }[event.key];
      if (event.key === 'Enter' && this.painting) this.stroke(this.#camera.toScreen(this.#cursor ?? this.#camera.centre)).end();
      if (!button || (button !== 'undo' && (event.ctrlKey || event.metaKey))) return;
      event.preventDefault();
      byId(button).click();
    });
  }

  /**
   * Starts a brush stroke.
   * @param {Point} pixel
   * @returns {import('../draw/gestures.js').DragHandler}
   */
  stroke(pixel) {
    const [state, camera] = [this.#state, this.#camera];
    const before = state.loaded?.world;
    let from = camera.toWorld(pixel);
    const move = (/** @type {Point} */ next) => {
      const [world, to] = [state.loaded?.world, camera.toWorld(next)];
      const cost = this.#tool === 'cost' ? Number(byId('brush-cost', HTMLSelectElement).value) : undefined;
      runAndShowError(() => {
        const painted = world && paintStroke(world, { from, to, scale: camera.scale, erase: this.#tool === 'erase', cost });
        if (painted && painted !== world) state.paint(painted, world === before);
      });
      from = to;
    };
    state.setDragging(true);
    move(pixel);
    return { move, end: () => state.setDragging(false) };
  }

  /** @param {import('../draw/painter.js').Painter} painter */
  drawBrush(painter) {
    if (!this.painting || !this.#cursor || !this.#state.loaded) return;
    const { centre, side } = brushSquareAt(this.#state.loaded.world, this.#cursor, this.#camera.scale);
    painter.box(centre, [-side / 2, -side / 2, side / 2, side / 2], { stroke: 'accent', width: 2 });
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#render();
    this.#redraw();
  }

  /** The tool for costs is offered only where a planner pays them. */
  #render() {
    const { setup, loaded, vehicle, canUndo } = this.#state;
    const hasCosts = loaded !== null && isGrid(loaded.world) && !armOf(setup);
    if (this.#tool === 'cost' && !hasCosts) byId('tools').querySelector('input')?.click();
    byId('undo').hidden = !canUndo;
    byId('cost-tool').hidden = !hasCosts;
    byId('brush-cost').hidden = this.#tool !== 'cost';
    const hasHeading = !loaded || (vehicle?.type !== 'point' && setup.sources.some((_, pane) => hasVehicle(setup, pane)));
    const moveHint = armOf(setup) ? ARM_HINT : hasHeading ? TOOL_HINTS.move : POINT_HINT;
    setText(byId('tool-hint'), this.painting ? TOOL_HINTS[this.#tool] : moveHint);
  }

  /** @param {Point | null} point */
  #hover(point) {
    if (this.painting) this.#changeView(() => (this.#cursor = point));
  }

  /**
   * @param {number} right
   * @param {number} up
   */
  #step(right, up) {
    const [camera, world] = [this.#camera, this.#state.loaded?.world];
    if (!this.painting || !world) return this.#changeView(() => camera.pan(-right * PAN_PIXELS, up * PAN_PIXELS));
    const { centre, side } = brushSquareAt(world, this.#cursor ?? camera.centre, camera.scale);
    this.#hover(fromFrame(centre, [right * side, up * side]));
  }

  /** @param {() => void} change */
  #changeView(change) {
    change();
    this.#redraw();
  }
}
