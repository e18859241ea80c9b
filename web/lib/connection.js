// Whether the daemon answers. A frozen daemon keeps its connections open, so only asking it can tell.
import { request } from './api.js';

const CHECK_EVERY_SECONDS = 2;
const TIMEOUT_MS = 4000;

let answering = true;
/** @type {((answering: boolean) => void)[]} */
const listeners = [];

/** @param {(answering: boolean) => void} listener Called when the daemon stops answering, and when it answers again. */
export function onConnectionChange(listener) {
  listeners.push(listener);
}

/** @param {number} seconds It waits longer while the page is hidden. */
export async function pause(seconds) {
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  if (document.hidden) await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

export async function watchConnection() {
  for (;;) {
    await pause(CHECK_EVERY_SECONDS);
    // A refusal is an answer too.
    const answered = await request('GET', '/healthz', undefined, AbortSignal.timeout(TIMEOUT_MS)).then(() => true, ({ status }) => status !== 0);
    if (answered === answering) continue;
    answering = answered;
    for (const listener of listeners) listener(answering);
  }
}
