/** A wait shorter than this is not worth a word. */
const PATIENCE_MS = 800;
/** Longer than the patience, so that the notice stands through a run of slow turns. */
const LINGER_MS = 1300;

/** Says whom the match is waiting for, without flickering at each turn. */
export class WaitingNotice {
  #show;
  #wait = '';
  #isLong = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #rise;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #fall;

  /** @param {(seat: string | undefined) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /**
   * @param {string | undefined} seat
   * @param {number} tick Tells one wait from the next.
   */
  update(seat, tick) {
    const wait = seat ? `${seat} ${tick}` : '';
    if (wait === this.#wait) return;
    this.#wait = wait;
    clearTimeout(this.#rise);
    if (this.#isLong) this.#fall = setTimeout(() => this.#show(undefined), LINGER_MS);
    this.#isLong = false;
    if (seat) this.#rise = setTimeout(() => this.#raise(seat), PATIENCE_MS);
  }

  /** @param {string} seat */
  #raise(seat) {
    clearTimeout(this.#fall);
    this.#isLong = true;
    this.#show(seat);
  }
}
