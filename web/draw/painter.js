import { FULL_TURN } from './geometry.js';

/** @typedef {import('./geometry.js').Point} Point */
/** @typedef {import('./geometry.js').Pose} Pose */

/**
 * @typedef {object} Style
 * @property {string} [fill] A colour's name in styles/theme.css, without the dashes.
 * @property {string} [stroke]
 * @property {number} [width] Of the stroke, in pixels at any zoom.
 * @property {number[]} [dash] In pixels.
 * @property {number} [alpha]
 */

/** @type {Map<string, Path2D>} */
const outlines = new Map();

/**
 * Draws shapes given in metres. It alone touches the canvas, and it projects points itself: a canvas
 * holds coordinates in single precision, which is too coarse for a map far from the origin.
 */
export class Painter {
  #context;
  #palette;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import('./camera.js').Camera} camera
   * @param {import('./palette.js').Palette} palette
   */
  constructor(context, camera, palette) {
    this.#context = context;
    this.#palette = palette;
    this.camera = camera;
    context.lineCap = context.lineJoin = 'round';
  }

  /**
   * @param {Point[][]} polylines
   * @param {Style} style
   */
  lines(polylines, style) {
    const path = new Path2D();
    for (const points of polylines) {
      points.forEach((point, index) => {
        const [x, y] = this.camera.toScreen(point);
        if (index === 0) path.moveTo(x, y);
        else path.lineTo(x, y);
      });
    }
    this.#paint(path, style, 1);
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {Style} style
   */
  circle(centre, radius, style) {
    const path = new Path2D();
    const [x, y] = this.camera.toScreen(centre);
    path.arc(x, y, radius * this.camera.scale, 0, FULL_TURN);
    this.#paint(path, style, 1);
  }

  /**
   * @param {Pose} frame
   * @param {import('./geometry.js').Bounds} bounds In that frame.
   * @param {Style} style
   */
  box(frame, [x0, y0, x1, y1], style) {
    const path = new Path2D();
    path.rect(x0, -y1, x1 - x0, y1 - y0);
    this.#paintAt(frame, 1, path, style);
  }

  /**
   * @param {Pose} frame
   * @param {string} outline SVG path data around (0, 0), y down. It is parsed once, so it must be a constant.
   * @param {number} unit Metres per unit of the outline.
   * @param {Style} style
   */
  glyph(frame, outline, unit, style) {
    const path = outlines.get(outline) ?? new Path2D(outline);
    outlines.set(outline, path);
    this.#paintAt(frame, unit, path, style);
  }

  /**
   * @param {import('./geometry.js').Bounds} bounds
   * @param {() => void} draw What it draws outside the bounds is cut off.
   */
  within([x0, y0, x1, y1], draw) {
    const [[left, top], [right, bottom]] = [this.camera.toScreen([x0, y1]), this.camera.toScreen([x1, y0])];
    const path = new Path2D();
    path.rect(left, top, right - left, bottom - top);
    this.#context.save();
    this.#context.clip(path);
    draw();
    this.#context.restore();
  }

  /**
   * @param {Pose} frame
   * @param {number} unit
   * @param {Path2D} path
   * @param {Style} style
   */
  #paintAt(frame, unit, path, style) {
    const [x, y] = this.camera.toScreen(frame);
    const scale = unit * this.camera.scale;
    const [cos, sin] = [scale * Math.cos(frame[2] ?? 0), scale * Math.sin(frame[2] ?? 0)];
    this.#context.save();
    this.#context.transform(cos, -sin, sin, cos, x, y);
    this.#paint(path, style, scale);
    this.#context.restore();
  }

  /**
   * @param {Path2D} path
   * @param {Style} style
   * @param {number} scale Pixels per unit of the path.
   */
  #paint(path, { fill, stroke, width = 1, dash = [], alpha = 1 }, scale) {
    const context = this.#context;
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = this.#palette(fill);
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = this.#palette(stroke);
      context.lineWidth = width / scale;
      context.setLineDash(dash.map((length) => length / scale));
      context.stroke(path);
    }
    context.globalAlpha = 1;
  }
}
