import { clamp } from '../draw/geometry.js';
import { isOver } from '../lib/api.js';
import { Pacer } from './pacer.js';
import { Tape } from './tape.js';

/** @typedef {import('../lib/types.js').Match} Match */
/** @typedef {import('../lib/types.js').Speed} Speed */
/** @typedef {{from: number, to: number} | null} Range */
/** @typedef {(range: Range, onEvent: (kind: string, data: any) => void, onClose: () => void) => () => void} OpenStream */

/**
 * @typedef {object} Surroundings
 * @property {OpenStream} openStream
 * @property {(snapshot: any) => import('../games/games.js').GameState} createState
 * @property {number} watchableSpeed For the replay of a match that was played at full speed.
 * @property {() => void} onChange
 */

const WINDOW_SECONDS = 4;
const MIN_WINDOW_TICKS = 200;
const MAX_WINDOW_TICKS = 5000;
const MAX_REPLAY_SPEED = 10000;
const MAX_IDLES = 1000;

/**
 * Decides which tick is on show, and holds the page's one stream. Live, it trails the daemon. Otherwise it
 * keeps its own time and fetches windows of ticks ahead of it.
 */
export class Player {
  /** @type {Tape | null} Null until the first snapshot. */
  tape = null;
  live = false;
  /** A stream broke off. Nothing more is asked for until `update` shows that the daemon is there. */
  broken = false;
  /** @type {Map<string, import('./idles.js').Idle>} The missed turns heard of so far, in that order. */
  idles = new Map();
  #replaying = false;
  #suspended = false;
  /** @type {number | null} A tick whose snapshot has yet to arrive. */
  #sought = null;
  /** @type {{close: () => void, seeking: boolean} | null} */
  #stream = null;
  #pacer = new Pacer();
  #surroundings;

  /**
   * @param {Match} match
   * @param {Surroundings} surroundings
   */
  constructor(match, surroundings) {
    this.match = match;
    /** @type {Speed} */
    this.replaySpeed = match.speed === 'max' ? surroundings.watchableSpeed : match.speed;
    this.#surroundings = surroundings;
  }

  get tick() {
    return this.#sought ?? this.tape?.state.tick ?? this.match.tick;
  }

  get playing() {
    return this.live ? this.match.status !== 'paused' : this.#replaying;
  }

  get speed() {
    return this.live ? this.match.speed : this.replaySpeed;
  }

  get atEnd() {
    return isOver(this.match) && this.#sought === null && this.tape?.state.tick === this.match.tick;
  }

  /** Whether only asking the daemon can keep `match` up to date. */
  get needsUpdate() {
    if (this.broken) return true;
    return isOver(this.match) ? this.match.status === 'finished' && !this.match.winner : !this.live;
  }

  /** @param {Match} match */
  update(match) {
    if (match.tick >= this.match.tick) this.match = match;
    this.broken = false;
    this.#changed();
  }

  /** The daemon has stopped answering, though its stream may still be open. */
  disconnect() {
    this.#close();
    this.broken = true;
    this.#changed();
  }

  /** Goes to the present: live, or the end of a match that is over. */
  goLive() {
    if (isOver(this.match)) return this.seek(this.match.tick);
    this.#close();
    this.live = true;
    this.#replaying = false;
    this.#sought = null;
    this.#changed();
  }

  /** @param {number} tick Shown paused. */
  seek(tick) {
    // A drag asks faster than the daemon answers. Letting each answer land keeps the picture moving.
    if (!this.#stream?.seeking) this.#close();
    this.live = false;
    this.#replaying = false;
    this.#sought = clamp(Math.round(tick), 0, this.match.tick);
    this.#changed();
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

  /** @param {boolean} suspended While so, it holds no connection. */
  suspend(suspended) {
    this.#suspended = suspended;
    if (suspended) this.#close();
    this.#changed();
  }

  /**
   * Moves time on by one frame.
   * @param {number} seconds
   * @returns {boolean} Whether the next frame will differ.
   */
  advance(seconds) {
    const { tape, match } = this;
    if (!tape || this.#sought !== null) return false;
    const moreToCome = match.status === 'running' && !match.waiting_for && !this.broken;
    if (this.live) tape.advance(this.#pacer.step(tape.head - tape.cursor, seconds, moreToCome));
    else tape.advance(this.#replaying ? this.#replayRate() * seconds : 0);
    if (this.atEnd) this.live = this.#replaying = false;
    if (this.#replaying && tape.cursor >= match.tick) this.goLive();
    this.#request();
    return (this.live || this.#replaying) && tape.cursor < tape.head;
  }

  #replayRate() {
    return (this.replaySpeed === 'max' ? MAX_REPLAY_SPEED : this.replaySpeed) / this.match.rules.tick;
  }

  #changed() {
    this.#request();
    this.#surroundings.onChange();
  }

  /** Opens whichever stream is needed next, if any. */
  #request() {
    if (this.#stream || this.broken || this.#suspended) return;
    const { tape, match } = this;
    if (this.live) {
      if (!isOver(match) || tape?.head !== match.tick) this.#open(null);
    } else if (this.#sought !== null) {
      this.#open({ from: this.#sought, to: this.#sought });
    } else if (this.#replaying && tape && tape.head < match.tick) {
      const size = clamp(Math.ceil(this.#replayRate() * WINDOW_SECONDS), MIN_WINDOW_TICKS, MAX_WINDOW_TICKS);
      if (tape.head - tape.cursor < size / 2) this.#open({ from: tape.head, to: Math.min(tape.head + size, match.tick) });
    }
  }

  /** @param {Range} range */
  #open(range) {
    const seeking = range !== null && range.from === range.to;
    let needsTape = range === null || seeking;
    let complete = false;
    const onEvent = (/** @type {string} */ kind, /** @type {any} */ data) => {
      this.#note(kind, data);
      if (kind === 'snapshot' && needsTape) this.#load(data);
      else if (kind !== 'status' && kind !== 'end') this.tape?.push(kind, data);
      needsTape &&= kind !== 'snapshot';
      complete ||= kind === 'end' || (range !== null && data.tick === range.to);
      this.#surroundings.onChange();
    };
    const onClose = () => {
      this.#stream = null;
      this.broken = !complete;
      this.#changed();
    };
    this.#stream = { seeking, close: this.#surroundings.openStream(range, onEvent, onClose) };
  }

  /** @param {{tick: number}} snapshot */
  #load(snapshot) {
    this.tape = new Tape(this.#surroundings.createState, snapshot);
    if (this.#sought === snapshot.tick) this.#sought = null;
  }

  /**
   * Keeps `match` current with what an event says of the present.
   * @param {string} kind
   * @param {any} data
   */
  #note(kind, data) {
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
