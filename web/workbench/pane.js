import { attachGestures, pixelOf } from '../draw/gestures.js';
import { Stage } from '../draw/stage.js';
import { element, setText } from '../lib/dom.js';
import { Marker } from './markers.js';
import { complaintOf, omissionOf, summaryOf } from './report.js';
import { backdrops, drawForeground, sceneOf } from './scene.js';
import { sourceTitle } from './setup.js';

/**
 * What the panes share.
 * @typedef {object} Studio
 * @property {import('./bench.js').Bench} bench
 * @property {import('../draw/camera.js').Camera} camera
 * @property {import('./playback.js').Playback} playback
 * @property {import('./tools.js').Tools} tools
 * @property {() => void} redraw
 */

/** In shares of the map's height, the preferred first. */
const BANNER_PLACES = [0.03, 0.97, 0.3, 0.7];
const ENOUGH_ROOM = 0.25;

/** One map with one path on it, and a few words about that path. */
export class Pane {
  canvas = element('canvas', { tabindex: '0', role: 'application', 'aria-label': 'The map. Arrow keys pan, or move the brush; Enter paints.' });
  #title = element('h2');
  #summary = element('p', { class: 'summary' });
  #complaint = element('span');
  #fix = element('button', { class: 'primary' }, 'Read it that way');
  #banner = element('div', { class: 'banner', role: 'status', hidden: '' }, this.#complaint, this.#fix);
  #omission = element('p', { class: 'omission', hidden: '' });
  #studio;
  #index;
  #markers;

  /**
   * @param {Studio} studio
   * @param {number} index
   * @param {(seconds: number) => boolean} onFrame Called before it draws; true asks for another frame.
   */
  constructor(studio, index, onFrame) {
    const { bench, camera, tools, redraw } = studio;
    this.#studio = studio;
    this.#index = index;
    this.#markers = [new Marker(bench, camera, 'start'), new Marker(bench, camera, 'goal')];
    const view = element('div', { class: 'view' }, this.canvas, ...this.#markers.map((marker) => marker.element), this.#omission, this.#banner);
    this.element = element('section', { class: 'pane', hidden: '' }, element('header', {}, this.#title, this.#summary), view);
    this.stage = new Stage(this.canvas, (seconds) => {
      const moving = onFrame(seconds);
      this.#paint();
      return moving;
    }, camera);
    attachGestures(this.canvas, camera, redraw, (event) => this.#claim(pixelOf(event)));
    tools.attach(this.canvas);
    this.canvas.addEventListener('pointermove', (event) => this.#showCursor(pixelOf(event)));
    this.#fix.addEventListener('click', () => this.#followHint());
    bench.addEventListener('change', () => this.#describe());
  }

  #paint() {
    const { bench, playback, tools } = this.#studio;
    const scene = sceneOf(bench, this.#index, playback.moment);
    if (!scene) return;
    for (const marker of this.#markers) marker.place(scene.vehicle);
    this.#placeBanner(scene);
    this.stage.paint((painter) => {
      drawForeground(painter, scene);
      tools.drawBrush(painter);
    }, backdrops(scene));
  }

  /** @param {import('./scene.js').Scene} scene The words keep clear of its start, goal and fault. */
  #placeBanner({ setup, result }) {
    const { camera } = this.#studio;
    const heights = [setup.start, setup.goal, result?.answer?.fault?.pose ?? setup.start].map((pose) => camera.toScreen(pose)[1] / camera.height);
    const room = (/** @type {number} */ place) => Math.min(ENOUGH_ROOM, ...heights.map((height) => Math.abs(height - place)));
    this.#banner.style.setProperty('--place', String(BANNER_PLACES.reduce((best, place) => (room(place) > room(best) ? place : best))));
  }

  #describe() {
    const { bench } = this.#studio;
    const [source, result] = [bench.setup.sources[this.#index], bench.results[this.#index]];
    this.element.hidden = !source;
    if (!source) return;
    this.element.ariaBusy = String(bench.isBusy(this.#index));
    this.element.ariaLabel = sourceTitle(source);
    setText(this.#title, sourceTitle(source));
    setText(this.#summary, summaryOf(result));
    setText(this.#complaint, complaintOf(result));
    this.#banner.hidden = !complaintOf(result);
    setText(this.#omission, omissionOf(result));
    this.#omission.hidden = !omissionOf(result) || !bench.setup.layers.includes('search');
    this.#fix.hidden = !result?.answer?.fix;
  }

  /** The page's own start and goal are always in the daemon's frame, so any frame is the path's alone. */
  #followHint() {
    const { bench } = this.#studio;
    const source = bench.setup.sources[this.#index];
    const { frame, path_frame = frame, segments } = bench.results[this.#index]?.answer?.fix ?? {};
    bench.setSource(this.#index, segments ? { segments } : { ...source, path_frame });
  }

  /** @param {number[]} pixel */
  #markerAt(pixel) {
    return this.#markers.flatMap((marker) => marker.holds(pixel)).sort((a, b) => a.pixels - b.pixels)[0];
  }

  /** @param {number[]} pixel */
  #claim(pixel) {
    const { tools } = this.#studio;
    return tools.painting ? () => tools.stroke(pixel) : this.#markerAt(pixel)?.take;
  }

  /** @param {number[]} pixel */
  #showCursor(pixel) {
    this.canvas.style.cursor = this.#studio.tools.painting ? 'crosshair' : this.#markerAt(pixel) ? 'move' : '';
  }
}
