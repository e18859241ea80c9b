// One of the workbench's two panes: a map with one planner's path, or the user's own, and a summary of it.
import { CanvasView } from '../draw/canvas_view.js';
import { attachGestures, pixelOf } from '../draw/gestures.js';
import { element, setText } from '../lib/dom.js';
import { armOf, tipOf } from './arm.js';
import { ArmMarker } from './arm_marker.js';
import { ConfigurationView } from './configuration_view.js';
import { Marker } from './markers.js';
import { paneTitle, sourceTitle } from './planners.js';
import { errorTextOf, stepNoteOf, summaryOf, truncationNoteOf } from './report.js';
import { backgrounds, drawForeground, sceneOf } from './scene.js';

/**
 * The objects that both panes share.
 * @typedef {object} PaneContext
 * @property {import('./state.js').WorkbenchState} state
 * @property {import('../draw/camera.js').Camera} camera
 * @property {import('./playback.js').Playback} playback
 * @property {import('./tools.js').Tools} tools
 * @property {() => void} redraw
 */

/** Fractions of the map's height, in order of preference. */
const BANNER_POSITIONS = [0.03, 0.97, 0.3, 0.7];
const ENOUGH_DISTANCE = 0.25;

/** Draws the pane, and passes its pointer events to the markers and the tools. */
export class Pane {
  canvas = element('canvas', { tabindex: '0', role: 'application', 'aria-label': 'The map. Arrow keys pan, or move the brush; Enter paints.' });
  #title = element('h2');
  #summary = element('p', { class: 'summary' });
  #errorText = element('span');
  #fix = element('button', { class: 'primary' }, 'Read it that way');
  #banner = element('div', { class: 'banner', role: 'status', hidden: '' }, this.#errorText, this.#fix);
  #truncationNote = element('p', { class: 'truncation-note', hidden: '' });
  #stepNote = element('p', { class: 'step-note', role: 'status' });
  #view = element('div', { class: 'view' });
  #views = element('div', { class: 'views' }, this.#view);
  #context;
  #index;
  #poseMarkers;
  #armMarkers;
  /** @type {Marker[]} */
  #waypointMarkers = [];
  #configurations;

  /**
   * @param {PaneContext} context
   * @param {number} index
   * @param {(seconds: number) => boolean} onFrame Called before each frame is drawn. It returns true to request another frame.
   */
  constructor(context, index, onFrame) {
    const { state, camera, tools, redraw } = context;
    this.#context = context;
    this.#index = index;
    this.#poseMarkers = [new Marker(state, camera, 'start'), new Marker(state, camera, 'goal')];
    this.#armMarkers = [new ArmMarker(state, camera, 'start'), new ArmMarker(state, camera, 'goal')];
    this.#configurations = new ConfigurationView(state, () => sceneOf(state, index, context.playback.position));
    this.#view.append(this.canvas, this.#truncationNote, this.#stepNote, this.#banner);
    this.element = element('section', { class: 'pane', hidden: '' }, element('header', {}, this.#title, this.#summary), this.#views);
    this.canvasView = new CanvasView(this.canvas, (seconds) => {
      const moving = onFrame(seconds);
      this.#paint();
      return moving;
    }, camera);
    attachGestures(this.canvas, camera, redraw, (event) => this.#findDragHandler(pixelOf(event)));
    tools.attach(this.canvas);
    this.canvas.addEventListener('pointermove', (event) => this.#showCursor(pixelOf(event)));
    this.#fix.addEventListener('click', () => this.#applyFix());
    state.addEventListener('change', () => this.#updateText());
  }

  get #markers() {
    return armOf(this.#context.state.setup) ? this.#armMarkers : [...this.#poseMarkers, ...this.#waypointMarkers];
  }

  /** Puts into the page the markers and the views that the robot needs. */
  #arrange() {
    this.#arrangeWaypoints();
    const [markers, { element: configurations }] = [this.#markers, this.#configurations];
    if (!markers[0].element.isConnected) {
      for (const marker of [...this.#poseMarkers, ...this.#armMarkers]) marker.element.remove();
      this.canvas.after(...markers.map((marker) => marker.element));
    }
    if (armOf(this.#context.state.setup)?.links.length !== 2) configurations.remove();
    else if (!configurations.isConnected) this.#views.append(configurations);
  }

  #arrangeWaypoints() {
    const [{ state, camera }, markers] = [this.#context, this.#waypointMarkers];
    const count = state.setup.waypoints?.length ?? 0;
    for (const marker of markers.splice(count)) marker.element.remove();
    while (markers.length < count) {
      const marker = new Marker(state, camera, markers.length);
      markers.push(marker);
      this.#truncationNote.before(marker.element);
    }
  }

  #paint() {
    const { state, playback, tools } = this.#context;
    const scene = sceneOf(state, this.#index, playback.position);
    if (!scene) return;
    for (const marker of this.#markers) marker.place(scene.vehicle);
    this.#placeBanner(scene);
    setText(this.#stepNote, stepNoteOf(scene));
    if (this.#configurations.element.isConnected) this.#configurations.canvasView.invalidate();
    this.canvasView.paint((painter) => {
      drawForeground(painter, scene);
      tools.drawBrush(painter);
    }, backgrounds(scene));
  }

  /** @param {import('./scene.js').Scene} scene The banner is placed where it does not cover this scene's start, goal or fault. */
  #placeBanner({ setup, result, arm }) {
    const { camera } = this.#context;
    const heights = [setup.start, setup.goal, result?.answer?.fault?.pose ?? setup.start].map((pose) => camera.toScreen(arm ? tipOf(arm, pose) : pose)[1] / camera.height);
    const distanceToPoses = (/** @type {number} */ place) => Math.min(ENOUGH_DISTANCE, ...heights.map((height) => Math.abs(height - place)));
    this.#banner.style.setProperty('--position', String(BANNER_POSITIONS.reduce((best, place) => (distanceToPoses(place) > distanceToPoses(best) ? place : best))));
  }

  #updateText() {
    const { state } = this.#context;
    const [source, result] = [state.setup.sources[this.#index], state.results[this.#index]];
    this.element.hidden = !source;
    if (!source) return;
    this.#arrange();
    this.element.ariaBusy = String(state.isBusy(this.#index));
    this.element.ariaLabel = sourceTitle(source);
    setText(this.#title, paneTitle(state.setup.sources, this.#index));
    setText(this.#summary, summaryOf(result, state.loaded?.world));
    setText(this.#errorText, errorTextOf(result));
    this.#banner.hidden = !errorTextOf(result);
    setText(this.#truncationNote, truncationNoteOf(result));
    this.#truncationNote.hidden = !truncationNoteOf(result) || !state.setup.layers.includes('search');
    this.#fix.hidden = !result?.answer?.fix;
  }

  /** Merges the daemon's fix into the path, unchanged. A fix for an earlier request is ignored, since it was not tried on this one. */
  #applyFix() {
    const { state } = this.#context;
    if (!state.isBusy(this.#index)) state.setSource(this.#index, { ...state.setup.sources[this.#index], ...state.results[this.#index]?.answer?.fix });
  }

  /** @param {number[]} pixel */
  #markerAt(pixel) {
    return this.#markers.flatMap((marker) => marker.handlesAt(pixel)).sort((a, b) => a.pixels - b.pixels)[0];
  }

  /** @param {number[]} pixel */
  #findDragHandler(pixel) {
    const { tools } = this.#context;
    return tools.painting ? () => tools.stroke(pixel) : this.#markerAt(pixel)?.startDrag;
  }

  /** @param {number[]} pixel */
  #showCursor(pixel) {
    this.canvas.style.cursor = this.#context.tools.painting ? 'crosshair' : this.#markerAt(pixel) ? 'move' : '';
  }
}
