// What a button or a form does is done once, however quickly it is pressed again.
import { ApiError } from './api.js';
import { explain } from './messages.js';
import { flash } from './shell.js';

/** The usual limit for the two clicks of a double click. */
const DOUBLE_CLICK_MS = 500;
/** The reader can cancel a navigation, and the page is not told. After this long it works again. */
const LEAVING_MS = 15000;

/** The page's own reason not to do something. */
export class Refusal extends Error {}

/** @type {Map<unknown, {inputCount: number, result: Promise<unknown>}>} By key, the actions that are running or have only just run. */
const runs = new Map();
let inputCount = 0;
/** @type {Promise<unknown> | undefined} Set while the browser loads another page. */
let leaving;

for (const kind of ['input', 'drop']) window.addEventListener(kind, () => inputCount++, { capture: true });

/**
 * Goes to another page. No action starts while it loads.
 * @param {string} address
 */
export function goTo(address) {
  leaving = new Promise((resolve) => {
    // Back can bring this very page back, from the back/forward cache.
    window.addEventListener('pageshow', resolve, { once: true });
    setTimeout(resolve, LEAVING_MS);
  }).then(() => (leaving = undefined));
  location.assign(address);
}

/**
 * Runs an action, unless the one with this key is running or has only just run, or the page is being left.
 * If the reader has typed or chosen something since, it waits for the earlier run and then runs too.
 * @param {unknown} key
 * @param {() => unknown} action If it throws or returns false, it did nothing and can be run again at once.
 * @param {Element | null} [button] Looks disabled meanwhile.
 */
export async function runOnce(key, action, button) {
  const earlier = runs.get(key);
  if (leaving || earlier?.inputCount === inputCount) return;
  const doubleClickEnd = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
  const run = { inputCount, result: Promise.allSettled([earlier?.result]).then(() => leaving ?? action()) };
  runs.set(key, run);
  // Unlike "disabled", this keeps the keyboard's focus.
  button?.setAttribute('aria-disabled', 'true');
  try {
    if ((await run.result) !== false) await (leaving ?? doubleClickEnd);
  } finally {
    if (runs.get(key) === run) runs.delete(key);
    button?.removeAttribute('aria-disabled');
  }
}

/** @param {() => unknown} action If it is refused, the page's notice says why. */
export async function tryTo(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError || error instanceof Refusal)) throw error;
    flash(explain(error));
  }
}

/**
 * Gives a button its action, by the rules of `runOnce` and `tryTo`.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 * @param {unknown} [key] For a button that is built anew while its action runs, as in a table.
 */
export function onAction(button, action, key = button) {
  button.addEventListener('click', (event) => {
    // The first click may have removed a row, so that the second one lands on the next row's button.
    if (event.detail <= 1) tryTo(() => runOnce(key, action, button));
  });
}
