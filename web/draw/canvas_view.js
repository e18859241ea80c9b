// Runs a canvas: its size, its animation frames, and the bitmaps that cache its backgrounds.
import { element } from '../lib/dom.js';
import { onThemeChange, themePalette } from '../lib/theme.js';
import { Camera } from './camera.js';
import { Painter } from './painter.js';
import { CanvasSurface } from './surface.js';

/** @typedef {(painter: Painter) => void} DrawFunction */
/** @typedef {{draw: DrawFunction, inputs: unknown[]}} Background A part of the picture that rarely changes. It is redrawn when an input changes. */

/** The longest time step. After a delay, the animation continues from where it was and does not jump. */
const MAX_FRAME_SECONDS = 0.25;

/** A canvas that stays sharp, follows the theme, and draws only when asked to. */
export class CanvasView {
  #canvas;
  #onFrame;
  #palette = themePalette();
  #pending = false;
  /** @type {number | null} Null while nothing is animated. */
  #lastFrameMs = null;
  /** @type {{canvas: HTMLCanvasElement, inputs: unknown[]}[]} Each holds one background, drawn over the earlier ones. */
  #bitmaps = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(seconds: number) => boolean} onFrame Gets the seconds since the last frame, and returns true to request another frame.
   * @param {Camera} [camera] Views of the same size may share a camera.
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
   * Paints a frame. Each background is cached as a bitmap until the camera, the theme or one of its inputs changes.
   * @param {DrawFunction} foreground
   * @param {Background[]} [backgrounds] The bottom one comes first.
   */
  paint(foreground, backgrounds = []) {
    const { width, height, scale, centre } = this.camera;
    if (this.#canvas.clientWidth === 0) return;
    /** @type {unknown[]} */
    let inputs = [width, height, scale, ...centre, devicePixelRatio, this.#palette];
    backgrounds.forEach((background, index) => {
      inputs = [...inputs, ...background.inputs];
      const bitmap = (this.#bitmaps[index] ??= { canvas: element('canvas'), inputs: [] });
      if (inputs.some((input, at) => input !== bitmap.inputs[at])) this.#drawOver(bitmap.canvas, index, background.draw);
      bitmap.inputs = inputs;
    });
    this.#drawOver(this.#canvas, backgrounds.length, foreground);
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
   * @param {number} depth How many backgrounds lie under this drawing.
   * @param {DrawFunction} draw
   */
  #drawOver(canvas, depth, draw) {
    const context = this.#clear(canvas);
    if (depth > 0) context.drawImage(this.#bitmaps[depth - 1].canvas, 0, 0, this.camera.width, this.camera.height);
    draw(new Painter(new CanvasSurface(context, this.#palette), this.camera));
  }

  /** @param {HTMLCanvasElement} canvas */
  #clear(canvas) {
    const { width, height } = this.camera;
    const [pixelWidth, pixelHeight] = [width, height].map((pixels) => Math.ceil(pixels * devicePixelRatio));
    if (canvas.width !== pixelWidth || canvas.height !== pixelHeight) Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.setTransform(pixelWidth / width, 0, 0, pixelHeight / height, 0, 0);
    context.clearRect(0, 0, width, height);
    return context;
  }
}

/**
 * A small canvas for a legend, drawn by the same code as the map.
 * @param {number} metres How much of the world it shows, around the origin.
 * @param {DrawFunction} draw
 */
export function legendIcon(metres, draw) {
  const canvas = element('canvas', { class: 'legend-icon', 'aria-hidden': 'true' });
  const canvasView = new CanvasView(canvas, () => {
    canvasView.paint(draw);
    return false;
  });
  canvasView.camera.fit([-metres / 2, -metres / 2, metres / 2, metres / 2]);
  return canvas;
}
