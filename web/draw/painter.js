// Draws shapes that are given in metres, on a canvas or into SVG.
import { FULL_TURN } from './geometry.js';

/** @typedef {import('./geometry.js').Point} Point */
/** @typedef {import('./geometry.js').Pose} Pose */
/** @typedef {import('./geometry.js').Bounds} Bounds */
/** @typedef {import('./surface.js').Style} Style */

/**
 * It converts points to pixels itself, because a canvas holds coordinates in single precision,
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
    this.#surface.paint(this.#toShape(polylines, false), style);
  }

  /**
   * @param {Point[][]} polygons Two polygons with opposite winding leave a hole where they overlap.
   * @param {Style} style
   */
  polygons(polygons, style) {
    this.#surface.paint(this.#toShape(polygons, true), style);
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
   * @param {Bounds} bounds In the coordinates of `frame`.
   * @param {Style} style
   */
  box(frame, bounds, style) {
    this.boxes(frame, [bounds], style);
  }

  /**
   * Draws the boxes as one shape, so that no gaps show between them.
   * @param {Pose} frame
   * @param {Bounds[]} boxes In the coordinates of `frame`.
   * @param {Style} style
   */
  boxes(frame, boxes, style) {
    const shape = this.#surface.shape();
    for (const [x0, y0, x1, y1] of boxes) shape.rect(x0, -y1, x1 - x0, y1 - y0);
    this.#surface.paint(shape, style, this.#matrix(frame, 1));
  }

  /**
   * @param {Pose} frame
   * @param {string} pathData SVG path data around (0, 0), y down. It is parsed once, so it must be a constant.
   * @param {number} unit Metres per unit of the path data.
   * @param {Style} style
   */
  svgPath(frame, pathData, unit, style) {
    this.#surface.paint(this.#surface.shape(pathData), style, this.#matrix(frame, unit));
  }

  /**
   * @param {Point} point The text is drawn just above it, at the same size at any zoom.
   * @param {string} text
   * @param {string} colour
   */
  label(point, text, colour) {
    this.#surface.label?.(this.camera.toScreen(point), text, colour);
  }

  /**
   * @param {Point} centre
   * @param {string} text A formatted number. It is not escaped in SVG.
   * @param {number} size In pixels.
   */
  number(centre, text, size) {
    this.#surface.number(this.camera.toScreen(centre), text, size);
  }

  /**
   * @param {Pose} corner The pose of the bitmap's top left corner.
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
  clipTo([x0, y0, x1, y1], draw) {
    this.#surface.clip(this.#toShape([[[x0, y0], [x1, y0], [x1, y1], [x0, y1]]], true), draw);
  }

  /**
   * @param {Point[][]} polylines
   * @param {boolean} closed
   */
  #toShape(polylines, closed) {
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
