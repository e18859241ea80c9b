import { fromFrame } from '../draw/geometry.js';
import { pixelOf } from '../draw/gestures.js';
import { byId, setText } from '../lib/dom.js';
import { dabAt, paintStroke } from './brush.js';
import { onArrow } from './markers.js';
import { attempt } from './trouble.js';

/** @typedef {import('../draw/geometry.js').Point} Point */

const PAN_PIXELS = 40;
const ZOOM_STEP = 1.5;
/** @type {Record<string, string>} */
const ADVICE = {
  move: 'Drag S or G to move the start or the goal, and a knob to turn it.',
  paint: 'Draw on the map to add obstacles.',
  erase: 'Draw over obstacles to remove them.',
};

/** The toolbar, and what pointers and keys do on a map away from its markers. */
export class Tools {
  #tool = 'move';
  /** @type {Point | null} Where the brush hovers. */
  #cursor = null;
  #bench;
  #camera;
  #redraw;

  /**
   * @param {import('./bench.js').Bench} bench
   * @param {import('../draw/camera.js').Camera} camera
   * @param {() => void} redraw
   */
  constructor(bench, camera, redraw) {
    this.#bench = bench;
    this.#camera = camera;
    this.#redraw = redraw;
    byId('tools').addEventListener('input', ({ target }) => this.#choose(/** @type {HTMLInputElement} */ (target).value));
    byId('undo').addEventListener('click', () => bench.undo());
    byId('zoom-out').addEventListener('click', () => this.#look(() => camera.zoomBy(1 / ZOOM_STEP)));
    byId('zoom-in').addEventListener('click', () => this.#look(() => camera.zoomBy(ZOOM_STEP)));
    byId('fit').addEventListener('click', () => this.#look(() => camera.fit()));
    bench.addEventListener('change', () => (byId('undo').hidden = !bench.canUndo));
    this.#choose('move');
  }

  get painting() {
    return this.#tool !== 'move';
  }

  /** @param {HTMLCanvasElement} canvas */
  attach(canvas) {
    canvas.addEventListener('pointermove', (event) => this.#hover(this.#camera.toWorld(pixelOf(event))));
    for (const leaving of ['pointerleave', 'blur']) canvas.addEventListener(leaving, () => this.#hover(null));
    onArrow(canvas, (right, up) => this.#step(right, up));
    canvas.addEventListener('keydown', (event) => {
      const button = { '-': 'zoom-out', '+': 'zoom-in', '=': 'zoom-in', 0: 'fit', z: 'undo', ' ': 'play' }[event.key];
      if (event.key === 'Enter' && this.painting) this.stroke(this.#camera.toScreen(this.#cursor ?? this.#camera.centre)).end();
      if (!button || (button !== 'undo' && (event.ctrlKey || event.metaKey))) return;
      event.preventDefault();
      byId(button).click();
    });
  }

  /**
   * Puts the brush down.
   * @param {Point} pixel
   * @returns {import('../draw/gestures.js').Grip}
   */
  stroke(pixel) {
    const [bench, camera] = [this.#bench, this.#camera];
    const before = bench.chart?.world;
    let from = camera.toWorld(pixel);
    const move = (/** @type {Point} */ next) => {
      const [world, to] = [bench.chart?.world, camera.toWorld(next)];
      const painted = world && paintStroke(world, { from, to, scale: camera.scale, erase: this.#tool === 'erase' });
      if (painted && painted !== world) attempt(() => bench.paint(painted, world === before));
      from = to;
    };
    bench.hold(true);
    move(pixel);
    return { move, end: () => bench.hold(false) };
  }

  /** @param {import('../draw/painter.js').Painter} painter */
  drawBrush(painter) {
    if (!this.painting || !this.#cursor || !this.#bench.chart) return;
    const { centre, side } = dabAt(this.#bench.chart.world, this.#cursor, this.#camera.scale);
    painter.box(centre, [-side / 2, -side / 2, side / 2, side / 2], { stroke: 'accent', width: 2 });
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    setText(byId('advice'), ADVICE[tool]);
    this.#redraw();
  }

  /** @param {Point | null} point */
  #hover(point) {
    if (this.painting) this.#look(() => (this.#cursor = point));
  }

  /**
   * @param {number} right
   * @param {number} up
   */
  #step(right, up) {
    const [camera, world] = [this.#camera, this.#bench.chart?.world];
    if (!this.painting || !world) return this.#look(() => camera.pan(-right * PAN_PIXELS, up * PAN_PIXELS));
    const { centre, side } = dabAt(world, this.#cursor ?? camera.centre, camera.scale);
    this.#hover(fromFrame(centre, [right * side, up * side]));
  }

  /** @param {() => void} change */
  #look(change) {
    change();
    this.#redraw();
  }
}
