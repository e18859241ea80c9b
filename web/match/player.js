// Plays a match, live or as a replay: it fetches events, buffers them, and decides which tick to show. It uses no DOM.
import { clamp } from '../draw/geometry.js';
import { isOver } from '../lib/api.js';

/** @typedef {import('../lib/types.js').Match} Match */
/** @typedef {import('../lib/types.js').Speed} Speed */
/** @typedef {{from: number, to: number} | null} Range */
/** @typedef {(range: Range, onEvent: (kind: string, data: any) => void, onClose: () => void) => () => void} OpenStream */

/**
 * @typedef {object} PlayerOptions
 * @property {OpenStream} openStream
 * @property {(snapshot: any) => import('../games/games.js').GameState} createState
 * @property {number} defaultSpeed The replay speed for a match that was played at "max".
 * @property {() => void} onChange
 */

const WINDOW_SECONDS = 4;
const MIN_WINDOW_TICKS = 200;
const MAX_WINDOW_TICKS = 5000;
const MAX_REPLAY_SPEED = 10000;
const MAX_IDLES = 1000;

/**
 * Owns the page's one event stream. While live, it stays slightly behind the daemon. In a replay it
 * keeps its own time, and fetches the ticks ahead in windows of a few seconds.
 */
export class Player {
  /** @type {TickBuffer | null} Null until the first snapshot. */
  buffer = null;
  live = false;
  /** A stream was cut. No new one is opened until `update` is called, which shows that the daemon answers. */
  disconnected = false;
  /** @type {Map<string, import('./notes.js').Idle>} The missed turns, in the order in which they were received. */
  idles = new Map();
  #replaying = false;
  #suspended = false;
  /** @type {number | null} The tick to jump to, until its snapshot arrives. */
  #seekTarget = null;
  /** @type {{close: () => void, seeking: boolean} | null} */
  #stream = null;
  #smoother = new RateSmoother();
  #options;

  /**
   * @param {Match} match
   * @param {PlayerOptions} options
   */
  constructor(match, options) {
    this.match = match;
    /** @type {Speed} */
    this.replaySpeed = match.speed === 'max' ? options.defaultSpeed : match.speed;
    this.#options = options;
  }

  get tick() {
    return this.#seekTarget ?? this.buffer?.state.tick ?? this.match.tick;
  }

  get playing() {
    return this.live ? this.match.status !== 'paused' : this.#replaying;
  }

  get speed() {
    return this.live ? this.match.speed : this.replaySpeed;
  }

  get atEnd() {
    return isOver(this.match) && this.#seekTarget === null && this.buffer?.state.tick === this.match.tick;
  }

  /** True if no stream keeps `match` up to date, so the page must poll it. */
  get needsUpdate() {
    if (this.disconnected) return true;
    return isOver(this.match) ? this.match.status === 'finished' && !this.match.winner : !this.live;
  }

  /** @param {Match} match */
  update(match) {
    if (match.tick >= this.match.tick) this.match = match;
    this.disconnected = false;
    this.#changed();
  }

  /** Call this when the daemon stops answering, because its stream may stay open. */
  disconnect() {
    this.#close();
    this.disconnected = true;
    this.#changed();
  }

  /** Goes live or, if the match is over, to its end. */
  goLive() {
    if (isOver(this.match)) return this.seek(this.match.tick);
    this.#close();
    this.live = true;
    this.#replaying = false;
    this.#seekTarget = null;
    this.#changed();
  }

  /** @param {number} tick The tick to show, paused. */
  seek(tick) {
    // Dragging the timeline seeks faster than the daemon answers. Let the current seek finish, so that the picture keeps updating.
    if (!this.#stream?.seeking) this.#close();
    this.live = false;
    this.#replaying = false;
    this.#seekTarget = clamp(Math.round(tick), 0, this.match.tick);
    this.#changed();
  }

  playFromStart() {
    this.seek(0);
    this.toggleReplay();
  }

  toggleReplay() {
    if (this.atEnd) this.seek(0);
    this.#replaying = !this.#replaying;
    this.#changed();
  }

  /** @param {Speed} speed */
  setReplaySpeed(speed) {
    this.replaySpeed = speed;
    this.#changed();
  }

  /** @param {boolean} suspended While suspended, the player has no open stream. */
  suspend(suspended) {
    this.#suspended = suspended;
    if (suspended) this.#close();
    this.#changed();
  }

  /**
   * Advances the time by one frame.
   * @param {number} seconds
   * @returns {boolean} Whether the next frame will differ.
   */
  advance(seconds) {
    const { buffer, match } = this;
    if (!buffer || this.#seekTarget !== null) return false;
    const moreToCome = match.status === 'running' && !match.waiting_for && !this.disconnected;
    if (this.live) buffer.advance(this.#smoother.step(buffer.lastTick - buffer.position, seconds, moreToCome));
    else buffer.advance(this.#replaying ? this.#replayRate() * seconds : 0);
    if (this.atEnd) this.live = this.#replaying = false;
    if (this.#replaying && buffer.position >= match.tick) this.goLive();
    this.#request();
    return (this.live || this.#replaying) && buffer.position < buffer.lastTick;
  }

  #replayRate() {
    return (this.replaySpeed === 'max' ? MAX_REPLAY_SPEED : this.replaySpeed) / this.match.rules.tick;
  }

  #changed() {
    this.#request();
    this.#options.onChange();
  }

  /** Opens whichever stream is needed next, if any. */
  #request() {
    if (this.#stream || this.disconnected || this.#suspended) return;
    const { buffer, match } = this;
    if (this.live) {
      if (!isOver(match) || buffer?.lastTick !== match.tick) this.#open(null);
    } else if (this.#seekTarget !== null) {
      this.#open({ from: this.#seekTarget, to: this.#seekTarget });
    } else if (this.#replaying && buffer && buffer.lastTick < match.tick) {
      const size = clamp(Math.ceil(this.#replayRate() * WINDOW_SECONDS), MIN_WINDOW_TICKS, MAX_WINDOW_TICKS);
      if (buffer.lastTick - buffer.position < size / 2) this.#open({ from: buffer.lastTick, to: Math.min(buffer.lastTick + size, match.tick) });
    }
  }

  /** @param {Range} range */
  #open(range) {
    const seeking = range !== null && range.from === range.to;
    let needsBuffer = range === null || seeking;
    let complete = false;
    const onEvent = (/** @type {string} */ kind, /** @type {any} */ data) => {
      this.#updateMatch(kind, data);
      if (kind === 'snapshot' && needsBuffer) this.#load(data);
      else if (kind !== 'status' && kind !== 'end') this.buffer?.push(kind, data);
      needsBuffer &&= kind !== 'snapshot';
      complete ||= kind === 'end' || (range !== null && data.tick === range.to);
      this.#options.onChange();
    };
    const onClose = () => {
      this.#stream = null;
      this.disconnected = !complete;
      this.#changed();
    };
    this.#stream = { seeking, close: this.#options.openStream(range, onEvent, onClose) };
  }

  /** @param {{tick: number}} snapshot */
  #load(snapshot) {
    this.buffer = new TickBuffer(this.#options.createState, snapshot);
    if (this.#seekTarget === snapshot.tick) this.#seekTarget = null;
  }

  /**
   * Updates `match` and the list of missed turns from an event.
   * @param {string} kind
   * @param {any} data
   */
  #updateMatch(kind, data) {
    const { status, speed, waiting_for, latest_tick } = data;
    if (kind === 'end') this.match = data;
    else if (kind === 'tick') this.match.tick = Math.max(this.match.tick, data.tick);
    else if (kind !== 'plan') Object.assign(this.match, { status, speed, waiting_for, tick: latest_tick });
    for (const { seat, tick, idle } of data.idle ? [data] : (data.idles ?? [])) {
      if (this.idles.size < MAX_IDLES) this.idles.set(`${seat} ${tick}`, { seat, tick, idle });
    }
  }

  #close() {
    this.#stream?.close();
    this.#stream = null;
  }
}

/** Holds the current state, and the events that have arrived but are not applied yet. */
export class TickBuffer {
  /** @type {{kind: string, data: {tick: number}}[]} */
  #queue = [];
  #createState;

  /**
   * @param {PlayerOptions["createState"]} createState
   * @param {{tick: number}} snapshot
   */
  constructor(createState, snapshot) {
    this.#createState = createState;
    this.state = createState(snapshot);
    /** The time that is shown, in ticks. It can lie between two ticks. */
    this.position = snapshot.tick;
    /** The last tick that has arrived. */
    this.lastTick = snapshot.tick;
  }

  /**
   * @param {string} kind
   * @param {{tick: number}} data
   */
  push(kind, data) {
    // A window starts where the previous one ended, so its snapshot can be skipped.
    if (kind === 'snapshot' && data.tick === this.lastTick) return;
    this.#queue.push({ kind, data });
    this.lastTick = Math.max(this.lastTick, data.tick);
  }

  /** @param {number} ticks The position stops at the last tick that has arrived. */
  advance(ticks) {
    this.position = Math.min(this.position + ticks, this.lastTick);
    const firstNotDue = this.#queue.findIndex(({ data }) => data.tick > this.position);
    for (const { kind, data } of this.#queue.splice(0, firstNotDue < 0 ? Infinity : firstNotDue)) this.#apply(kind, data);
  }

  /** The next tick's event, and the fraction of the way to it. There is none if a live stream skipped ticks. */
  interpolation() {
    const upcoming = this.#queue[0];
    if (upcoming?.kind !== 'tick') return { next: undefined, fraction: 0 };
    return { next: upcoming.data, fraction: this.position - this.state.tick };
  }

  /**
   * @param {string} kind
   * @param {any} data
   */
  #apply(kind, data) {
    if (kind === 'snapshot') this.state = this.#createState(data);
    else if (kind === 'tick') this.state.applyTick(data);
    else this.state.applyPlan(data);
  }
}

const LAG_SECONDS = 0.3;
/** A quarter of the lag gives critical damping: the fastest settling without overshoot. */
const EASING_SECONDS = LAG_SECONDS / 4;
const MIN_SETTLING_RATE = 10;

/**
 * Turns ticks that arrive in bursts into smooth motion, at any speed. The shown position follows the
 * newest tick like a mass on a damped spring.
 */
export class RateSmoother {
  /** Ticks per second. */
  #rate = 0;

  /**
   * @param {number} behind Ticks that have arrived and are not yet shown.
   * @param {number} seconds The time since the last frame.
   * @param {boolean} moreToCome If false, the rate does not slow down before the last tick.
   * @returns {number} Ticks to show in this frame.
   */
  step(behind, seconds, moreToCome) {
    const eased = this.#rate + (behind / LAG_SECONDS - this.#rate) * (1 - Math.exp(-seconds / EASING_SECONDS));
    this.#rate = moreToCome ? eased : Math.max(eased, this.#rate, MIN_SETTLING_RATE);
    const ticks = this.#rate * seconds;
    if (ticks < behind) return ticks;
    this.#rate = 0;
    return behind;
  }
}
