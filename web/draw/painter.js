import { FULL_TURN } from './geometry.js';

/** @typedef {import('./geometry.js').Point} Point */
/** @typedef {import('./geometry.js').Pose} Pose */
/** @typedef {import('./geometry.js').Bounds} Bounds */
/** @typedef {import('./surface.js').Style} Style */

/**
 * Draws shapes given in metres. It projects points itself: a canvas holds coordinates in single precision,
 * which is too coarse for a map far from the origin.
 */
export class Painter {
  #surface;

  /**
   * @param {import('./surface.js').Surface} surface
   * @param {import('./camera.js').Camera} camera
   */
  constructor(surface, camera) {
    this.#surface = surface;
    this.palette = surface.palette;
    this.camera = camera;
  }

  /**
   * @param {Point[][]} polylines
   * @param {Style} style
   */
  lines(polylines, style) {
    this.#surface.paint(this.#trace(polylines, false), style);
  }

  /**
   * @param {Point[][]} polygons Where two that wind in opposite ways overlap, there is a hole.
   * @param {Style} style
   */
  polygons(polygons, style) {
    this.#surface.paint(this.#trace(polygons, true), style);
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {Style} style
   */
  circle(centre, radius, style) {
    const shape = this.#surface.shape();
    const [x, y] = this.camera.toScreen(centre);
    shape.arc(x, y, radius * this.camera.scale, 0, FULL_TURN);
    this.#surface.paint(shape, style);
  }

  /**
   * @param {Pose} frame
   * @param {Bounds} bounds In that frame.
   * @param {Style} style
   */
  box(frame, bounds, style) {
    this.boxes(frame, [bounds], style);
  }

  /**
   * As one shape, so that no seams show between them.
   * @param {Pose} frame
   * @param {Bounds[]} boxes In that frame.
   * @param {Style} style
   */
  boxes(frame, boxes, style) {
    const shape = this.#surface.shape();
    for (const [x0, y0, x1, y1] of boxes) shape.rect(x0, -y1, x1 - x0, y1 - y0);
    this.#surface.paint(shape, style, this.#matrix(frame, 1));
  }

  /**
   * @param {Pose} frame
   * @param {string} outline SVG path data around (0, 0), y down. It is parsed once, so it must be a constant.
   * @param {number} unit Metres per unit of the outline.
   * @param {Style} style
   */
  glyph(frame, outline, unit, style) {
    this.#surface.paint(this.#surface.shape(outline), style, this.#matrix(frame, unit));
  }

  /**
   * @param {Point} point The text stands just above it, the same size at any zoom.
   * @param {string} text
   * @param {string} colour
   */
  label(point, text, colour) {
    this.#surface.label?.(this.camera.toScreen(point), text, colour);
  }

  /**
   * @param {Pose} corner The top left one.
   * @param {HTMLCanvasElement} bitmap
   * @param {number} unit Metres per pixel of the bitmap.
   */
  bitmap(corner, bitmap, unit) {
    this.#surface.image(bitmap, this.#matrix(corner, unit));
  }

  /**
   * @param {Bounds} bounds
   * @param {() => void} draw What it draws outside the bounds is cut off.
   */
  within([x0, y0, x1, y1], draw) {
    this.#surface.clip(this.#trace([[[x0, y0], [x1, y0], [x1, y1], [x0, y1]]], true), draw);
  }

  /**
   * @param {Point[][]} polylines
   * @param {boolean} closed
   */
  #trace(polylines, closed) {
    const shape = this.#surface.shape();
    for (const points of polylines) {
      points.forEach((point, index) => {
        const [x, y] = this.camera.toScreen(point);
        if (index === 0) shape.moveTo(x, y);
        else shape.lineTo(x, y);
      });
      if (closed) shape.closePath();
    }
    return shape;
  }

  /**
   * @param {Pose} frame
   * @param {number} unit
   * @returns {import('./surface.js').Matrix}
   */
  #matrix(frame, unit) {
    const [x, y] = this.camera.toScreen(frame);
    const scale = unit * this.camera.scale;
    const [cos, sin] = [scale * Math.cos(frame[2] ?? 0), scale * Math.sin(frame[2] ?? 0)];
    return [cos, -sin, sin, cos, x, y];
  }
}
