// Limits the requests that a pane sends while the user drags: one at a time, and always the newest.

/** An outdated request is aborted once it has run this long. A quicker one may finish, so the picture keeps updating during a drag. */
const ABORT_AFTER_MS = 250;

/**
 * At most one request is in flight. Of those that are submitted meanwhile, only the newest is sent.
 * @template Query
 */
export class RequestQueue {
  /** @type {{controller: AbortController, slow: boolean} | null} */
  #inFlight = null;
  /** @type {Query | null} */
  #waiting = null;
  #send;
  #onOutcome;

  /**
   * @param {(query: Query, signal: AbortSignal) => Promise<any>} send
   * @param {(query: Query, outcome: {answer?: any, error?: Error}) => void} onOutcome
   */
  constructor(send, onOutcome) {
    this.#send = send;
    this.#onOutcome = onOutcome;
  }

  get busy() {
    return this.#inFlight !== null;
  }

  /** @param {Query} query */
  submit(query) {
    this.#waiting = query;
    if (!this.#inFlight) this.#sendWaiting();
    else if (this.#inFlight.slow) this.#inFlight.controller.abort();
  }

  /** Cancels all queries that were submitted so far. Their outcomes are not reported. */
  cancel() {
    this.#waiting = null;
    this.#inFlight?.controller.abort();
  }

  async #sendWaiting() {
    const query = this.#waiting;
    if (query === null) return;
    const inFlight = { controller: new AbortController(), slow: false };
    [this.#inFlight, this.#waiting] = [inFlight, null];
    const timer = setTimeout(() => {
      inFlight.slow = true;
      if (this.#waiting !== null) inFlight.controller.abort();
    }, ABORT_AFTER_MS);
    const outcome = await this.#send(query, inFlight.controller.signal).then((answer) => ({ answer }), (error) => ({ error }));
    clearTimeout(timer);
    this.#inFlight = null;
    this.#sendWaiting();
    if (!inFlight.controller.signal.aborted) this.#onOutcome(query, outcome);
  }
}
