// The camera: which part of the world is visible, and the conversion between metres and pixels.
import { clamp } from './geometry.js';

/** @typedef {import('./geometry.js').Point} Point */

const MARGIN_PIXELS = 6;
const MAX_ZOOM = 200;

/** Maps the world (metres, y up) to a viewport (CSS pixels, y down). At zoom 1 the whole world fits. */
export class Camera {
  width = 1;
  height = 1;
  zoom = 1;
  centre = [0.5, 0.5];
  #bounds = [0, 0, 1, 1];

  /** Pixels per metre. */
  get scale() {
    const [x0, y0, x1, y1] = this.#bounds;
    const usable = (/** @type {number} */ pixels) => Math.max(pixels - 2 * MARGIN_PIXELS, 1);
    return this.zoom * Math.min(usable(this.width) / (x1 - x0), usable(this.height) / (y1 - y0));
  }

  /** @param {import('./geometry.js').Bounds} [bounds] */
  fit(bounds = this.#bounds) {
    this.#bounds = bounds;
    this.zoom = 1;
    this.centre = [(bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2];
  }

  /** @param {Point} point */
  toScreen([x, y]) {
    const { scale, centre } = this;
    return [this.width / 2 + (x - centre[0]) * scale, this.height / 2 - (y - centre[1]) * scale];
  }

  /** @param {Point} pixel */
  toWorld([x, y]) {
    const { scale, centre } = this;
    return [centre[0] + (x - this.width / 2) / scale, centre[1] - (y - this.height / 2) / scale];
  }

  /** @param {Point} point The new centre. It is clamped to the world, so that the world always stays in view. */
  lookAt([x, y]) {
    const [x0, y0, x1, y1] = this.#bounds;
    this.centre = [clamp(x, x0, x1), clamp(y, y0, y1)];
  }

  /**
   * Moves the picture by these numbers of pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.lookAt(this.toWorld([this.width / 2 - right, this.height / 2 - down]));
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] The point of the world under this pixel does not move.
   */
  zoomBy(factor, pixel = [this.width / 2, this.height / 2]) {
    const anchor = this.toWorld(pixel);
    this.zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    const moved = this.toScreen(anchor);
    if (this.zoom === 1 && factor < 1) this.fit();
    else this.pan(pixel[0] - moved[0], pixel[1] - moved[1]);
  }
}
