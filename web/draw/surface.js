/**
 * @typedef {object} Style
 * @property {string} [fill] A colour's name in styles/theme.css, without the dashes.
 * @property {string} [stroke]
 * @property {number} [width] Of the stroke, in pixels at any zoom.
 * @property {number[]} [dash] In pixels.
 * @property {number} [alpha]
 */

/** @typedef {Pick<Path2D, "moveTo" | "lineTo" | "closePath" | "rect" | "arc">} Shape */
/** @typedef {[number, number, number, number, number, number]} Matrix A turn, a scaling and a shift. */

/**
 * What a painter paints on, in pixels: a canvas, or an SVG file.
 * @typedef {object} Surface
 * @property {import('./palette.js').Palette} palette
 * @property {(outline?: string) => Shape} shape Empty, or from constant SVG path data.
 * @property {(shape: any, style: Style, matrix?: Matrix) => void} paint
 * @property {(bitmap: HTMLCanvasElement, matrix: Matrix) => void} image
 * @property {(pixel: number[], text: string, colour: string) => void} [label] A canvas only.
 * @property {(shape: any, draw: () => void) => void} clip
 */

/** A bitmap's pixels are blended while they are smaller than this, and are sharp squares beyond. */
export const MAX_BLENDED_PIXELS = 1.5;

const LABEL_FONT = '600 0.85rem sans-serif';
const LABEL_RISE_PIXELS = 7;

/** @type {Map<string, Path2D>} */
const outlines = new Map();

/** @param {Matrix} [matrix] */
export function scaleOf(matrix) {
  return matrix ? Math.hypot(matrix[0], matrix[1]) : 1;
}

/** @implements {Surface} */
export class CanvasSurface {
  #context;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import('./palette.js').Palette} palette
   */
  constructor(context, palette) {
    this.#context = context;
    this.palette = palette;
    context.lineCap = context.lineJoin = 'round';
  }

  /** @param {string} [outline] */
  shape(outline) {
    if (!outline) return new Path2D();
    const path = outlines.get(outline) ?? new Path2D(outline);
    outlines.set(outline, path);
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
   * With a halo, so that it reads over anything.
   * @param {number[]} pixel
   * @param {string} text
   * @param {string} colour
   */
  label([x, y], text, colour) {
    const context = this.#context;
    context.save();
    Object.assign(context, { font: LABEL_FONT, textAlign: 'center', lineWidth: 4 });
    Object.assign(context, { strokeStyle: this.palette('ground'), fillStyle: this.palette(colour) });
    context.strokeText(text, x, y - LABEL_RISE_PIXELS);
    context.fillText(text, x, y - LABEL_RISE_PIXELS);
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
