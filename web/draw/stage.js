import { element } from '../lib/dom.js';
import { onThemeChange } from '../lib/theme.js';
import { Camera } from './camera.js';
import { Painter } from './painter.js';
import { themePalette } from './palette.js';
import { CanvasSurface } from './surface.js';

/** @typedef {(painter: Painter) => void} Drawing */
/** @typedef {{draw: Drawing, inputs: unknown[]}} Backdrop What seldom changes, and all that it depends on. */

/** After a stall, motion resumes from where it was instead of leaping. */
const MAX_FRAME_SECONDS = 0.25;

/** A canvas that stays sharp, follows the theme, and draws only when asked to. */
export class Stage {
  #canvas;
  #onFrame;
  #palette = themePalette();
  #pending = false;
  /** @type {number | null} Null while at rest. */
  #lastFrameMs = null;
  /** @type {{canvas: HTMLCanvasElement, inputs: unknown[]}[]} Each holds a backdrop over those before it. */
  #bitmaps = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(seconds: number) => boolean} onFrame Given the time since the last frame; true asks for another.
   * @param {Camera} [camera] Stages of one size may share it.
   */
  constructor(canvas, onFrame, camera = new Camera()) {
    this.camera = camera;
    this.#canvas = canvas;
    this.#onFrame = onFrame;
    new ResizeObserver(() => this.invalidate()).observe(canvas);
    onThemeChange(() => {
      this.#palette = themePalette();
      this.invalidate();
    });
  }

  invalidate() {
    if (this.#pending) return;
    this.#pending = true;
    requestAnimationFrame((ms) => this.#frame(ms));
  }

  /**
   * Paints a frame. Each backdrop is kept as a bitmap until the view, the theme or one of its inputs changes.
   * @param {Drawing} foreground
   * @param {Backdrop[]} [backdrops] From the bottom up.
   */
  paint(foreground, backdrops = []) {
    const { width, height, scale, centre } = this.camera;
    if (this.#canvas.clientWidth === 0) return;
    /** @type {unknown[]} */
    let inputs = [width, height, scale, ...centre, devicePixelRatio, this.#palette];
    backdrops.forEach((backdrop, index) => {
      inputs = [...inputs, ...backdrop.inputs];
      const bitmap = (this.#bitmaps[index] ??= { canvas: element('canvas'), inputs: [] });
      if (inputs.some((input, at) => input !== bitmap.inputs[at])) this.#drawOver(bitmap.canvas, index, backdrop.draw);
      bitmap.inputs = inputs;
    });
    this.#drawOver(this.#canvas, backdrops.length, foreground);
  }

  /** @param {number} ms */
  #frame(ms) {
    this.#pending = false;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width > 0 && height > 0) Object.assign(this.camera, { width, height });
    const moving = this.#onFrame(Math.min((ms - (this.#lastFrameMs ?? ms)) / 1000, MAX_FRAME_SECONDS));
    this.#lastFrameMs = moving ? ms : null;
    if (moving) this.invalidate();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} depth How many backdrops lie beneath.
   * @param {Drawing} draw
   */
  #drawOver(canvas, depth, draw) {
    const context = this.#clear(canvas);
    if (depth > 0) context.drawImage(this.#bitmaps[depth - 1].canvas, 0, 0, this.camera.width, this.camera.height);
    draw(new Painter(new CanvasSurface(context, this.#palette), this.camera));
  }

  /** @param {HTMLCanvasElement} canvas */
  #clear(canvas) {
    const { width, height } = this.camera;
    const [across, down] = [width, height].map((pixels) => Math.ceil(pixels * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.setTransform(across / width, 0, 0, down / height, 0, 0);
    context.clearRect(0, 0, width, height);
    return context;
  }
}

/**
 * A small picture for a legend, made by the code that draws the real thing.
 * @param {number} metres How much of the world it shows, around the origin.
 * @param {Drawing} draw
 */
export function swatch(metres, draw) {
  const canvas = element('canvas', { class: 'swatch', 'aria-hidden': 'true' });
  const stage = new Stage(canvas, () => {
    stage.paint(draw);
    return false;
  });
  stage.camera.fit([-metres / 2, -metres / 2, metres / 2, metres / 2]);
  return canvas;
}
