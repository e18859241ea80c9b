// The handles with which the user moves and turns the start, the goal and the waypoints.
import { clamp, distance, fromFrame, toFrame, worldBounds, wrapAngle } from '../draw/geometry.js';
import { bodyBounds, bodyLength } from '../draw/vehicle.js';
import { element } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';

/** @typedef {import('../draw/geometry.js').Point} Point */
/** @typedef {import('../draw/gestures.js').DragHandler} DragHandler */
/** @typedef {import('../draw/vehicle.js').Vehicle} Vehicle */

/** @typedef {"start" | "goal" | number} Place A number is the index of a waypoint. */

/** @type {Record<string, number[]>} The direction of each arrow key, as [right, up]. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const HIT_RADIUS_PIXELS = 22;
const MIN_KNOB_DISTANCE_PIXELS = 40;
const KNOB_GAP_PIXELS = 14;
/** The pin would hide a vehicle that is shorter than this, so it is then drawn this far above it. */
const PIN_OFFSET_PIXELS = 26;
export const KEY_PIXELS = 8;
const KEY_TURN = Math.PI / 36;
const SHIFT_FACTOR = 6;

/**
 * A pin to move the start, the goal or a waypoint, and a knob to turn it. The canvas handles their pointer events, so that
 * zooming also works over them. They are buttons so that the keyboard can reach them.
 */
export class Marker {
  /** @type {Vehicle | undefined} */
  #vehicle;
  #state;
  #camera;
  #place;
  #pin;
  #knob;

  /**
   * @param {import('./state.js').WorkbenchState} state
   * @param {import('../draw/camera.js').Camera} camera
   * @param {Place} place
   */
  constructor(state, camera, place) {
    const [name, letter, kind] = typeof place === 'number' ? [`waypoint ${place + 1}`, String(place + 1), 'waypoint'] : [place, place[0].toUpperCase(), place];
    this.#state = state;
    this.#camera = camera;
    this.#place = place;
    this.#pin = element('button', { class: 'pin', 'aria-label': `${capitalise(name)}: arrow keys move it` }, letter);
    this.#knob = element('button', { class: 'knob', 'aria-label': `Heading of ${kind === 'waypoint' ? name : `the ${name}`}: arrow keys turn it` });
    this.element = element('div', { class: `marker ${kind}`, hidden: '' }, this.#pin, this.#knob);
    onArrow(this.#pin, (right, up) => this.#moveTo(fromFrame(this.#pose.slice(0, 2), [right, up].map((direction) => (direction * KEY_PIXELS) / camera.scale))));
    onArrow(this.#knob, (right, up) => this.#turnTo(this.#pose[2] + (up - right) * KEY_TURN));
  }

  /** @param {Vehicle | undefined} vehicle */
  place(vehicle) {
    this.#vehicle = vehicle;
    const [x, y] = this.#camera.toScreen(this.#pose);
    const { style } = this.element;
    style.translate = `${x}px ${y}px`;
    style.setProperty('--knob-distance', `${this.#knobDistancePixels}px`);
    style.setProperty('--pin-offset', `${this.#pinOffsetPixels}px`);
    style.setProperty('--heading', `${-(this.#pose[2] ?? 0)}rad`);
    this.#knob.hidden = !this.#hasHeading;
    this.element.hidden = false;
  }

  /**
   * The handles that a press at this pixel could drag, each with its distance in pixels.
   * @param {Point} pixel
   * @returns {{pixels: number, startDrag: () => DragHandler}[]}
   */
  handlesAt(pixel) {
    const camera = this.#camera;
    const [ahead, left] = toFrame(this.#pose, camera.toWorld(pixel));
    const [x0, y0, x1, y1] = this.#bounds;
    const [x, y] = camera.toScreen(this.#pose);
    const toPin = Math.min(distance(pixel, [x, y]), distance(pixel, [x, y - this.#pinOffsetPixels]));
    const toKnob = this.#hasHeading ? distance([ahead * camera.scale, left * camera.scale], [this.#knobDistancePixels, 0]) : Infinity;
    const onBody = ahead >= x0 && ahead <= x1 && left >= y0 && left <= y1;
    return [
      { pixels: onBody ? Math.min(toPin, HIT_RADIUS_PIXELS) : toPin, startDrag: () => this.#startMoving(pixel) },
      { pixels: toKnob, startDrag: () => this.#startTurning() },
    ].filter(({ pixels }) => pixels <= HIT_RADIUS_PIXELS);
  }

  get #pose() {
    const { setup } = this.#state;
    return typeof this.#place === 'number' ? (setup.waypoints?.[this.#place] ?? setup.goal) : setup[this.#place];
  }

  set #pose(pose) {
    const [state, place] = [this.#state, this.#place];
    state.change(typeof place === 'number' ? { waypoints: state.setup.waypoints?.map((old, index) => (index === place ? pose : old)) } : { [place]: pose });
  }

  get #hasHeading() {
    const isFree = this.#pose.length < 3 || (this.#place === 'goal' && this.#state.setup.anyHeading);
    return this.#vehicle !== undefined && this.#vehicle.type !== 'point' && !isFree;
  }

  get #bounds() {
    const isDrawn = typeof this.#place !== 'number' && (this.#hasHeading || this.#vehicle?.radius);
    return this.#vehicle && isDrawn ? bodyBounds(this.#vehicle) : [0, 0, 0, 0];
  }

  get #pinOffsetPixels() {
    if (!this.#vehicle || typeof this.#place === 'number') return 0;
    return bodyLength(this.#vehicle) * this.#camera.scale < PIN_OFFSET_PIXELS ? PIN_OFFSET_PIXELS : 0;
  }

  get #knobDistancePixels() {
    return Math.max(this.#bounds[2] * this.#camera.scale + KNOB_GAP_PIXELS, MIN_KNOB_DISTANCE_PIXELS);
  }

  /** @param {Point} pixel */
  #startMoving(pixel) {
    const [from, pressed] = [this.#pose, this.#camera.toWorld(pixel)];
    return startDrag(this.#state, this.#camera, (point) => this.#moveTo([0, 1].map((axis) => from[axis] + (point[axis] - pressed[axis]))));
  }

  #startTurning() {
    return startDrag(this.#state, this.#camera, ([x, y]) => this.#turnTo(Math.atan2(y - this.#pose[1], x - this.#pose[0])));
  }

  /** @param {Point} point It is rounded to about one pixel, which keeps the numbers in requests short. */
  #moveTo(point) {
    if (!this.#state.loaded) return;
    const bounds = worldBounds(this.#state.loaded.world);
    const decimals = clamp(Math.ceil(Math.log10(this.#camera.scale)), 0, 6);
    const position = [0, 1].map((axis) => Number(clamp(point[axis], bounds[axis], bounds[axis + 2]).toFixed(decimals)));
    this.#pose = [...position, ...this.#pose.slice(2)];
  }

  /** @param {number} heading It is rounded to a whole degree. A trailer gets the same heading. */
  #turnTo(heading) {
    const degrees = Math.round((wrapAngle(heading) * 180) / Math.PI);
    this.#pose = [...this.#pose.slice(0, 2), Number(((degrees * Math.PI) / 180).toFixed(4))];
  }
}

/**
 * @param {import('./state.js').WorkbenchState} state
 * @param {import('../draw/camera.js').Camera} camera
 * @param {(point: Point) => void} follow
 * @returns {DragHandler}
 */
export function startDrag(state, camera, follow) {
  state.setDragging(true);
  return { move: (pixel) => follow(camera.toWorld(pixel)), end: () => state.setDragging(false) };
}

/**
 * @param {HTMLElement} control
 * @param {(right: number, up: number) => void} step Its arguments are larger while Shift is held.
 */
export function onArrow(control, step) {
  control.addEventListener('keydown', (event) => {
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [right, up] = ARROWS[event.key].map((direction) => (event.shiftKey ? SHIFT_FACTOR * direction : direction));
    step(right, up);
  });
}
