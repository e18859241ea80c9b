import { clamp } from '../draw/geometry.js';
import { byId, setText } from '../lib/dom.js';
import { setIcon } from '../lib/icons.js';
import { Recorder } from '../lib/recorder.js';
import { sourceTitle } from './setup.js';

const SEARCH_SECONDS = 1.5;
/** A drive is sped up or slowed down to last between these. */
const MIN_DRIVE_SECONDS = 2;
const MAX_DRIVE_SECONDS = 10;
const TIMELINE_STEPS = 1000;

const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** One clock for both panes: first the searches grow, then the vehicles drive. */
export class Playback {
  #time = 0;
  #playing = false;
  #fromSearch = true;
  #timeline = byId('timeline', HTMLInputElement);
  #speed = byId('speed', HTMLSelectElement);
  #bench;
  #onChange;
  #recorder;

  /**
   * @param {import('./bench.js').Bench} bench
   * @param {() => HTMLCanvasElement[]} canvases
   * @param {() => void} onChange
   */
  constructor(bench, canvases, onChange) {
    this.#bench = bench;
    this.#onChange = onChange;
    const captions = () => bench.setup.sources.map(sourceTitle);
    this.#recorder = new Recorder(byId('record'), { name: 'paddock', canvases, captions, onStart: () => this.#go(0, true) });
    this.#timeline.max = String(TIMELINE_STEPS);
    this.#timeline.addEventListener('input', () => this.#go((this.#timeline.valueAsNumber / TIMELINE_STEPS) * this.#end, false));
    byId('play').addEventListener('click', () => this.#go(this.#time < this.#end ? this.#time : 0, !this.#playing));
    bench.addEventListener('restart', () => (this.#fromSearch = true));
    bench.addEventListener('answer', () => this.#cue());
  }

  get moment() {
    const share = clamp((this.#time - this.#searchSeconds) / this.#driveSeconds, 0, 1) || 0;
    return { searched: this.#time >= this.#searchSeconds ? 1 : this.#time / this.#searchSeconds, seconds: share * this.#longestDrive };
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
    return this.#bench.setup.layers.includes('search') ? SEARCH_SECONDS : 0;
  }

  get #longestDrive() {
    return Math.max(0, ...this.#bench.results.map((result) => result?.track?.seconds ?? 0));
  }

  get #driveSeconds() {
    return this.#longestDrive > 0 ? clamp(this.#longestDrive, MIN_DRIVE_SECONDS, MAX_DRIVE_SECONDS) : 0;
  }

  get #end() {
    return this.#searchSeconds + this.#driveSeconds;
  }

  /** During a drag the whole search and path show at once, and the drive begins on letting go. */
  #cue() {
    const { holding, setup } = this.#bench;
    if (holding) this.#fromSearch = false;
    if (stillness.matches && !holding) this.#go(this.#end, false);
    else this.#go(this.#fromSearch ? 0 : this.#searchSeconds, !holding);
    if (!setup.sources.some((_, pane) => this.#bench.isBusy(pane))) this.#fromSearch = false;
  }

  /**
   * @param {number} time
   * @param {boolean} playing
   */
  #go(time, playing) {
    [this.#time, this.#playing] = [time, playing];
    this.#onChange();
  }

  #render() {
    const [icon, action] = this.#playing ? ['pause', 'Pause'] : this.#time < this.#end ? ['play', 'Play'] : ['replay', 'Replay'];
    const [play, share] = [byId('play'), this.#time / this.#end || 0];
    const { searched, seconds } = this.moment;
    const timed = this.#bench.results.some((result) => result?.track && result.question.body.vehicle);
    const phase = searched < 1 || this.#longestDrive === 0 ? 'Search' : timed ? `${seconds.toFixed(1)} s` : 'Path';
    setIcon(play, icon);
    play.title = play.ariaLabel = action;
    this.#timeline.value = String(Math.round(share * TIMELINE_STEPS));
    this.#timeline.ariaValueText = phase;
    this.#timeline.style.setProperty('--played', String(share));
    setText(byId('phase'), phase);
  }
}
