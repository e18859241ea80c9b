import { clamp, distance, fromFrame, toFrame, worldBounds, wrapAngle } from '../draw/geometry.js';
import { bodyBounds } from '../draw/vehicle.js';
import { element } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';

/** @typedef {import('../draw/geometry.js').Point} Point */
/** @typedef {import('../draw/gestures.js').Grip} Grip */
/** @typedef {import('../draw/vehicle.js').Vehicle} Vehicle */

/** @type {Record<string, number[]>} Right and up. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const REACH_PIXELS = 22;
const MIN_ARM_PIXELS = 40;
const KNOB_GAP_PIXELS = 14;
/** A pin would hide a vehicle shorter than this, so it stands this far above it. */
const LIFT_PIXELS = 26;
const KEY_PIXELS = 8;
const KEY_TURN = Math.PI / 36;
const SHIFT_FACTOR = 6;

/**
 * The handles of a start or a goal: a pin to move it and a knob to turn it. Pointers reach them through the
 * canvas, so that a pinch or the wheel works over them too; the keyboard reaches them as buttons.
 */
export class Marker {
  /** @type {Vehicle | undefined} */
  #vehicle;
  #bench;
  #camera;
  #end;
  #pin;
  #knob;

  /**
   * @param {import('./bench.js').Bench} bench
   * @param {import('../draw/camera.js').Camera} camera
   * @param {"start" | "goal"} end
   */
  constructor(bench, camera, end) {
    this.#bench = bench;
    this.#camera = camera;
    this.#end = end;
    this.#pin = element('button', { class: 'pin', 'aria-label': `${capitalise(end)}: arrow keys move it` }, end[0].toUpperCase());
    this.#knob = element('button', { class: 'knob', 'aria-label': `Heading of the ${end}: arrow keys turn it` });
    this.element = element('div', { class: `marker ${end}`, hidden: '' }, this.#pin, this.#knob);
    onArrow(this.#pin, (right, up) => this.#moveTo(fromFrame(this.#pose.slice(0, 2), [right, up].map((way) => (way * KEY_PIXELS) / camera.scale))));
    onArrow(this.#knob, (right, up) => this.#turnTo(this.#pose[2] + (up - right) * KEY_TURN));
  }

  /** @param {Vehicle | undefined} vehicle */
  place(vehicle) {
    this.#vehicle = vehicle;
    const [x, y] = this.#camera.toScreen(this.#pose);
    const { style } = this.element;
    style.translate = `${x}px ${y}px`;
    style.setProperty('--arm', `${this.#armPixels}px`);
    style.setProperty('--lift', `${this.#liftPixels}px`);
    style.setProperty('--heading', `${-this.#pose[2]}rad`);
    this.#knob.hidden = !this.#turns;
    this.element.hidden = false;
  }

  /**
   * What a press here could take hold of, and how near that is.
   * @param {Point} pixel
   * @returns {{pixels: number, take: () => Grip}[]}
   */
  holds(pixel) {
    const camera = this.#camera;
    const [ahead, left] = toFrame(this.#pose, camera.toWorld(pixel));
    const [x0, y0, x1, y1] = this.#bounds;
    const [x, y] = camera.toScreen(this.#pose);
    const toPin = Math.min(distance(pixel, [x, y]), distance(pixel, [x, y - this.#liftPixels]));
    const toKnob = this.#turns ? distance([ahead * camera.scale, left * camera.scale], [this.#armPixels, 0]) : Infinity;
    const onBody = ahead >= x0 && ahead <= x1 && left >= y0 && left <= y1;
    return [
      { pixels: onBody ? Math.min(toPin, REACH_PIXELS) : toPin, take: () => this.#moving(pixel) },
      { pixels: toKnob, take: () => this.#turning() },
    ].filter(({ pixels }) => pixels <= REACH_PIXELS);
  }

  get #pose() {
    return this.#bench.setup[this.#end];
  }

  get #turns() {
    return this.#vehicle !== undefined && this.#vehicle.type !== 'point';
  }

  get #bounds() {
    const radius = this.#vehicle?.radius ?? 0;
    return this.#vehicle && this.#turns ? bodyBounds(this.#vehicle) : [-radius, -radius, radius, radius];
  }

  get #liftPixels() {
    const [back, , front] = this.#bounds;
    return this.#vehicle && (front - back) * this.#camera.scale < LIFT_PIXELS ? LIFT_PIXELS : 0;
  }

  get #armPixels() {
    return Math.max(this.#bounds[2] * this.#camera.scale + KNOB_GAP_PIXELS, MIN_ARM_PIXELS);
  }

  /** @param {Point} pixel */
  #moving(pixel) {
    const [from, held] = [this.#pose, this.#camera.toWorld(pixel)];
    return this.#grip((point) => this.#moveTo([0, 1].map((axis) => from[axis] + (point[axis] - held[axis]))));
  }

  #turning() {
    return this.#grip(([x, y]) => this.#turnTo(Math.atan2(y - this.#pose[1], x - this.#pose[0])));
  }

  /**
   * @param {(point: Point) => void} follow
   * @returns {Grip}
   */
  #grip(follow) {
    this.#bench.hold(true);
    return { move: (pixel) => follow(this.#camera.toWorld(pixel)), end: () => this.#bench.hold(false) };
  }

  /** @param {Point} point Rounded to a tenth of a pixel or so, which keeps requests readable. */
  #moveTo(point) {
    if (!this.#bench.chart) return;
    const bounds = worldBounds(this.#bench.chart.world);
    const decimals = clamp(Math.ceil(Math.log10(this.#camera.scale)), 0, 6);
    const position = [0, 1].map((axis) => Number(clamp(point[axis], bounds[axis], bounds[axis + 2]).toFixed(decimals)));
    this.#bench.change({ [this.#end]: [...position, ...this.#pose.slice(2)] });
  }

  /** @param {number} heading Rounded to a degree. A trailer comes into line. */
  #turnTo(heading) {
    const degrees = Math.round((wrapAngle(heading) * 180) / Math.PI);
    this.#bench.change({ [this.#end]: [...this.#pose.slice(0, 2), Number(((degrees * Math.PI) / 180).toFixed(4))] });
  }
}

/**
 * @param {HTMLElement} control
 * @param {(right: number, up: number) => void} step Given larger steps with Shift.
 */
export function onArrow(control, step) {
  control.addEventListener('keydown', (event) => {
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [right, up] = ARROWS[event.key].map((way) => (event.shiftKey ? SHIFT_FACTOR * way : way));
    step(right, up);
  });
}
