/** A stale request that has run this long is given up. A quicker one may land, which keeps a drag's picture moving. */
const PATIENCE_MS = 250;

/**
 * Keeps one request in flight. Of those that come meanwhile, only the newest is sent.
 * @template Question
 */
export class Asker {
  /** @type {{controller: AbortController, slow: boolean} | null} */
  #flight = null;
  /** @type {Question | null} */
  #waiting = null;
  #send;
  #onReply;

  /**
   * @param {(question: Question, signal: AbortSignal) => Promise<any>} send
   * @param {(question: Question, reply: {answer?: any, error?: Error}) => void} onReply
   */
  constructor(send, onReply) {
    this.#send = send;
    this.#onReply = onReply;
  }

  get busy() {
    return this.#flight !== null;
  }

  /** @param {Question} question */
  ask(question) {
    this.#waiting = question;
    if (!this.#flight) this.#sendWaiting();
    else if (this.#flight.slow) this.#flight.controller.abort();
  }

  /** No reply comes to anything asked so far. */
  cancel() {
    this.#waiting = null;
    this.#flight?.controller.abort();
  }

  async #sendWaiting() {
    const question = this.#waiting;
    if (question === null) return;
    const flight = { controller: new AbortController(), slow: false };
    [this.#flight, this.#waiting] = [flight, null];
    const timer = setTimeout(() => {
      flight.slow = true;
      if (this.#waiting !== null) flight.controller.abort();
    }, PATIENCE_MS);
    const reply = await this.#send(question, flight.controller.signal).then((answer) => ({ answer }), (error) => ({ error }));
    clearTimeout(timer);
    this.#flight = null;
    this.#sendWaiting();
    if (!flight.controller.signal.aborted) this.#onReply(question, reply);
  }
}
