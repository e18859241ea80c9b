// The workbench's animation clock, and its play, step, timeline, speed and record controls.
import { clamp } from '../draw/geometry.js';
import { byId, setText } from '../lib/dom.js';
import { setIcon } from '../lib/icons.js';
import { Recorder } from '../lib/recorder.js';
import { paneTitle } from './planners.js';
import { eventCountAt, fractionAt } from './search.js';

const SEARCH_SECONDS = 1.5;
/** A search takes longer to watch if it improves its path, or if the robot moves during it. */
const IMPROVING_SEARCH_SECONDS = 4;
const MOVING_SEARCH_SECONDS = 10;
/** The drive is sped up or slowed down, so that its animation lasts between these two times. */
const MIN_DRIVE_SECONDS = 2;
const MAX_DRIVE_SECONDS = 10;
const TIMELINE_STEPS = 1000;

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** One clock for both panes: first the searches grow, then the vehicles drive. */
export class Playback {
  #time = 0;
  #playing = false;
  #fromSearch = true;
  /** @type {number | undefined} How many steps of the searches are shown, while the user steps through them. */
  #step;
  #timeline = byId('timeline', HTMLInputElement);
  #speed = byId('speed', HTMLSelectElement);
  #state;
  #onChange;
  #recorder;

  /**
   * @param {import('./state.js').WorkbenchState} state
   * @param {() => HTMLCanvasElement[]} canvases
   * @param {() => void} onChange
   */
  constructor(state, canvases, onChange) {
    this.#state = state;
    this.#onChange = onChange;
    const captions = () => state.setup.sources.map((_, pane) => paneTitle(state.setup.sources, pane));
    this.#recorder = new Recorder(byId('record'), { name: 'paddock', canvases, captions, onStart: () => this.#seek(0, true) });
    this.#timeline.max = String(TIMELINE_STEPS);
    this.#timeline.addEventListener('input', () => this.#seek((this.#timeline.valueAsNumber / TIMELINE_STEPS) * this.#end, false));
    byId('play').addEventListener('click', () => this.#seek(this.#time < this.#end ? this.#time : 0, !this.#playing));
    byId('step-back').addEventListener('click', () => this.#stepBy(-1));
    byId('step-forward').addEventListener('click', () => this.#stepBy(1));
    state.addEventListener('restart', () => (this.#fromSearch = true));
    state.addEventListener('answer', () => this.#onAnswer());
  }

  get position() {
    const fraction = clamp((this.#time - this.#searchSeconds) / this.#driveSeconds, 0, 1) || 0;
    return { searchFraction: this.#time >= this.#searchSeconds ? 1 : this.#time / this.#searchSeconds, seconds: fraction * this.#longestDrive, step: this.#step };
  }

  /**
   * @param {number} seconds
   * @returns {boolean} Whether the next frame will differ.
   */
  advance(seconds) {
    this.#time = Math.min(this.#time + (this.#playing ? seconds * Number(this.#speed.value) : 0), this.#end);
    if (this.#time === this.#end) {
      this.#playing = false;
      this.#recorder.stop();
    }
    this.#render();
    return this.#playing;
  }

  get #searchSeconds() {
    const { setup, results } = this.#state;
    if (!setup.layers.includes('search')) return 0;
    if (results.some((result) => result?.search.moveEnds.length)) return MOVING_SEARCH_SECONDS;
    return results.some((result) => result?.answer?.progress?.length > 1) ? IMPROVING_SEARCH_SECONDS : SEARCH_SECONDS;
  }

  /** @param {number} steps From a finished search, a step forward begins it again. */
  #stepBy(steps) {
    const { setup, results } = this.#state;
    if (!setup.layers.includes('search')) this.#state.change({ layers: [...setup.layers, 'search'] });
    const [longest] = results.flatMap((result) => result?.search ?? []).sort((a, b) => b.stepEnds.length - a.stepEnds.length);
    if (!longest?.events.length) return;
    const { stepEnds } = longest;
    const { searchFraction } = this.position;
    const shown = searchFraction < 1 ? stepEnds.findLastIndex((end) => end <= eventCountAt(longest, searchFraction)) : steps > 0 ? 0 : stepEnds.length;
    const step = clamp((this.#step ?? shown) + steps, 0, stepEnds.length);
    this.#seek(this.#searchSeconds * fractionAt(longest, stepEnds[step] ?? longest.events.length), false);
    this.#step = step;
  }

  get #longestDrive() {
    return Math.max(0, ...this.#state.results.map((result) => (result?.search.moveEnds.length ? 0 : (result?.trajectory?.seconds ?? 0))));
  }

  get #driveSeconds() {
    return this.#longestDrive > 0 ? clamp(this.#longestDrive, MIN_DRIVE_SECONDS, MAX_DRIVE_SECONDS) : 0;
  }

  get #end() {
    return this.#searchSeconds + this.#driveSeconds;
  }

  /** Restarts the animation. During a drag the whole search and path are shown at once, and the drive starts when the drag ends. */
  #onAnswer() {
    const { isDragging, setup } = this.#state;
    if (isDragging) this.#fromSearch = false;
    if (reducedMotion.matches && !isDragging) this.#seek(this.#end, false);
    else this.#seek(this.#fromSearch ? 0 : this.#searchSeconds, !isDragging);
    if (!setup.sources.some((_, pane) => this.#state.isBusy(pane))) this.#fromSearch = false;
  }

  /**
   * @param {number} time
   * @param {boolean} playing
   */
  #seek(time, playing) {
    [this.#time, this.#playing, this.#step] = [time, playing, undefined];
    this.#onChange();
  }

  #render() {
    const [icon, action] = this.#playing ? ['pause', 'Pause'] : this.#time < this.#end ? ['play', 'Play'] : ['replay', 'Replay'];
    const [play, fraction] = [byId('play'), this.#time / this.#end || 0];
    const { searchFraction, seconds } = this.position;
    const timed = this.#state.results.some((result) => result?.trajectory && result.answer?.duration !== undefined);
    const phase = searchFraction < 1 || this.#longestDrive === 0 ? 'Search' : timed ? `${seconds.toFixed(1)} s` : 'Path';
    setIcon(play, icon);
    play.title = play.ariaLabel = action;
    this.#timeline.value = String(Math.round(fraction * TIMELINE_STEPS));
    this.#timeline.ariaValueText = phase;
    this.#timeline.style.setProperty('--played', String(fraction));
    setText(byId('phase'), phase);
  }
}
