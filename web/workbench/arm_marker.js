// The handles with which the user poses an arm at its start or its goal.
import { clamp, distance, worldBounds } from '../draw/geometry.js';
import { element } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';
import { armOf, distanceToSegment, jointPositions, reachFor, tipOf, turnTowards } from './arm.js';
import { HIT_RADIUS_PIXELS, KEY_PIXELS, onArrow, startDrag } from './markers.js';

/** @typedef {import('../draw/geometry.js').Point} Point */
/** @typedef {import('./arm.js').Arm} Arm */

/** A link is farther from the pointer by this much, so that the tip and the base win where they are near. */
const LINK_HANDICAP_PIXELS = 10;

/** A pin at the tip, which the whole arm follows. Dragging a link turns its joint, and dragging the base moves the arm. */
export class ArmMarker {
  #state;
  #camera;
  #endpoint;

  /**
   * @param {import('./state.js').WorkbenchState} state
   * @param {import('../draw/camera.js').Camera} camera
   * @param {"start" | "goal"} endpoint
   */
  constructor(state, camera, endpoint) {
    this.#state = state;
    this.#camera = camera;
    this.#endpoint = endpoint;
    const pin = element('button', { class: 'pin', 'aria-label': `${capitalise(endpoint)}: arrow keys move the arm’s tip` }, endpoint[0].toUpperCase());
    this.element = element('div', { class: `marker ${endpoint}`, hidden: '' }, pin);
    onArrow(pin, (...direction) => this.#reachFor(tipOf(this.#arm, this.#angles).map((at, axis) => at + (direction[axis] * KEY_PIXELS) / camera.scale)));
  }

  place() {
    const [x, y] = this.#camera.toScreen(tipOf(this.#arm, this.#angles));
    this.element.style.translate = `${x}px ${y}px`;
    this.element.hidden = false;
  }

  /** @type {import('./markers.js').Marker["handlesAt"]} */
  handlesAt(pixel) {
    const points = jointPositions(this.#arm, this.#angles).map((point) => this.#camera.toScreen(point));
    /** @type {(pixels: number, follow: (point: Point) => void) => ReturnType<ArmMarker["handlesAt"]>[0]} */
    const handle = (pixels, follow) => ({ pixels, startDrag: () => startDrag(this.#state, this.#camera, follow) });
    return [
      handle(distance(pixel, points[points.length - 1]), (point) => this.#reachFor(point)),
      handle(distance(pixel, points[0]), (point) => this.#moveBase(point)),
      ...this.#arm.links.map((_, link) => handle(distanceToSegment(pixel, points.slice(link, link + 2)) + LINK_HANDICAP_PIXELS,
        (target) => this.#state.change({ [this.#endpoint]: turnTowards(this.#arm, this.#angles, link, target) }))),
    ].filter(({ pixels }) => pixels <= HIT_RADIUS_PIXELS);
  }

  get #arm() {
    return /** @type {Arm} */ (armOf(this.#state.setup));
  }

  get #angles() {
    return this.#state.setup[this.#endpoint];
  }

  /** @param {Point} target */
  #reachFor(target) {
    this.#state.change({ [this.#endpoint]: reachFor(this.#arm, this.#angles, target) });
  }

  /** @param {Point} point */
  #moveBase(point) {
    if (!this.#state.loaded) return;
    const bounds = worldBounds(this.#state.loaded.world);
    this.#state.change({ vehicle: { ...this.#arm, base: point.map((at, axis) => Number(clamp(at, bounds[axis], bounds[axis + 2]).toFixed(3))) } });
  }
}
