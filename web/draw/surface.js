// The interface that a Painter draws on, and its implementation for a canvas. svg.js has the other one.

/**
 * @typedef {object} Style
 * @property {string} [fill] A colour's name in styles/theme.css, without the dashes.
 * @property {string} [stroke]
 * @property {number} [width] The stroke's width, in pixels at any zoom.
 * @property {number[]} [dash] In pixels.
 * @property {number} [alpha]
 */

/** @typedef {Pick<Path2D, "moveTo" | "lineTo" | "closePath" | "rect" | "arc">} Shape */
/** @typedef {[number, number, number, number, number, number]} Matrix A 2D transform: rotation, scale and translation. */

/**
 * What a painter draws on, in pixels: a canvas or an SVG file.
 * @typedef {object} Surface
 * @property {import('../lib/theme.js').Palette} palette
 * @property {(pathData?: string) => Shape} shape Makes an empty shape, or one from constant SVG path data.
 * @property {(shape: any, style: Style, matrix?: Matrix) => void} paint
 * @property {(bitmap: HTMLCanvasElement, matrix: Matrix) => void} image
 * @property {(pixel: number[], text: string, colour: string) => void} [label] Only a canvas has this.
 * @property {(pixel: number[], text: string, size: number) => void} number
 * @property {(shape: any, draw: () => void) => void} clip
 */

/** A bitmap is smoothed while its pixels are smaller than this on the screen. Larger ones are drawn as sharp squares. */
export const MAX_BLENDED_PIXELS = 1.5;

const LABEL_FONT = '600 0.85rem sans-serif';
const LABEL_OFFSET_PIXELS = 7;

/** @type {Map<string, Path2D>} */
const parsedPaths = new Map();

/** @param {Matrix} [matrix] */
export function scaleOf(matrix) {
  return matrix ? Math.hypot(matrix[0], matrix[1]) : 1;
}

/** @implements {Surface} */
export class CanvasSurface {
  #context;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import('../lib/theme.js').Palette} palette
   */
  constructor(context, palette) {
    this.#context = context;
    this.palette = palette;
    context.lineCap = context.lineJoin = 'round';
  }

  /** @param {string} [pathData] */
  shape(pathData) {
    if (!pathData) return new Path2D();
    const path = parsedPaths.get(pathData) ?? new Path2D(pathData);
    parsedPaths.set(pathData, path);
    return path;
  }

  /**
   * @param {Path2D} path
   * @param {Style} style
   * @param {Matrix} [matrix]
   */
  paint(path, { fill, stroke, width = 1, dash = [], alpha = 1 }, matrix) {
    const context = this.#context;
    context.save();
    if (matrix) context.transform(...matrix);
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = this.palette(fill);
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = this.palette(stroke);
      context.lineWidth = width / scaleOf(matrix);
      context.setLineDash(dash.map((length) => length / scaleOf(matrix)));
      context.stroke(path);
    }
    context.restore();
  }

  /**
   * @param {HTMLCanvasElement} bitmap
   * @param {Matrix} matrix
   */
  image(bitmap, matrix) {
    this.#context.save();
    this.#context.transform(...matrix);
    this.#context.imageSmoothingEnabled = scaleOf(matrix) < MAX_BLENDED_PIXELS;
    this.#context.drawImage(bitmap, 0, 0);
    this.#context.restore();
  }

  /**
   * The text gets an outline, so that it is readable on any background.
   * @param {number[]} pixel
   * @param {string} text
   * @param {string} colour
   */
  label([x, y], text, colour) {
    const context = this.#context;
    context.save();
    Object.assign(context, { font: LABEL_FONT, textAlign: 'center', lineWidth: 4 });
    Object.assign(context, { strokeStyle: this.palette('ground'), fillStyle: this.palette(colour) });
    context.strokeText(text, x, y - LABEL_OFFSET_PIXELS);
    context.fillText(text, x, y - LABEL_OFFSET_PIXELS);
    context.restore();
  }

  /** @type {Surface["number"]} */
  number([x, y], text, size) {
    const context = this.#context;
    context.save();
    Object.assign(context, { font: `${size}px sans-serif`, textAlign: 'center', textBaseline: 'middle', fillStyle: this.palette('text') });
    context.fillText(text, x, y);
    context.restore();
  }

  /**
   * @param {Path2D} path
   * @param {() => void} draw
   */
  clip(path, draw) {
    this.#context.save();
    this.#context.clip(path);
    draw();
    this.#context.restore();
  }
}
