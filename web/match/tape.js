/** The state on show, and the events that have arrived but are not yet due. */
export class Tape {
  /** @type {{kind: string, data: {tick: number}}[]} */
  #queue = [];
  #createState;

  /**
   * @param {import('./player.js').Surroundings["createState"]} createState
   * @param {{tick: number}} snapshot
   */
  constructor(createState, snapshot) {
    this.#createState = createState;
    this.state = createState(snapshot);
    /** The moment on show, in ticks and parts of one. */
    this.cursor = snapshot.tick;
    /** The last tick that has arrived. */
    this.head = snapshot.tick;
  }

  /**
   * @param {string} kind
   * @param {{tick: number}} data
   */
  push(kind, data) {
    // A window starts where the last one ended, so its snapshot is no news.
    if (kind === 'snapshot' && data.tick === this.head) return;
    this.#queue.push({ kind, data });
    this.head = Math.max(this.head, data.tick);
  }

  /** @param {number} ticks It goes no further than the head. */
  advance(ticks) {
    this.cursor = Math.min(this.cursor + ticks, this.head);
    const early = this.#queue.findIndex(({ data }) => data.tick > this.cursor);
    for (const { kind, data } of this.#queue.splice(0, early < 0 ? Infinity : early)) this.#apply(kind, data);
  }

  /** What to interpolate towards. There is nothing across a gap in a live stream. */
  between() {
    const upcoming = this.#queue[0];
    if (upcoming?.kind !== 'tick') return { next: undefined, share: 0 };
    return { next: upcoming.data, share: this.cursor - this.state.tick };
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
