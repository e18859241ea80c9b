// Runs the actions of buttons and forms. A double click runs an action only once, and errors are shown to the user.
import { ApiError } from './api.js';
import { setText } from './dom.js';
import { explainInPageTerms } from './messages.js';
import { showBriefNotice } from './page.js';

/** The usual maximum time between the two clicks of a double click. */
const DOUBLE_CLICK_MS = 500;
/** The page is not told if the user cancels a navigation, so actions are allowed again after this time. */
const NAVIGATION_TIMEOUT_MS = 15000;

/** An error in the user's input that the page itself found. Its message is shown to the user. */
export class UserError extends Error {}

/** @type {Map<unknown, {inputCount: number, result: Promise<unknown>}>} By key, the actions that are running or have only just run. */
const runs = new Map();
let inputCount = 0;
/** @type {Promise<unknown> | undefined} Set while the browser loads another page. */
let navigation;

for (const kind of ['input', 'drop']) window.addEventListener(kind, () => inputCount++, { capture: true });

/**
 * Goes to another page. No action starts while it loads.
 * @param {string} address
 */
export function goTo(address) {
  navigation = new Promise((resolve) => {
    // The Back button can restore this page, with its variables, from the back/forward cache.
    window.addEventListener('pageshow', resolve, { once: true });
    setTimeout(resolve, NAVIGATION_TIMEOUT_MS);
  }).then(() => (navigation = undefined));
  location.assign(address);
}

/**
 * Runs an action, unless the one with this key is running or has only just run, or the page is being left.
 * If the user has changed an input since the earlier run began, the action waits for that run and then runs again.
 * @param {unknown} key
 * @param {() => unknown} action If it throws or returns false, it did nothing and can be run again at once.
 * @param {Element | null} [button] It looks disabled while the action runs.
 */
export async function runOnce(key, action, button) {
  const earlier = runs.get(key);
  if (navigation || earlier?.inputCount === inputCount) return;
  const doubleClickEnd = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
  const run = { inputCount, result: Promise.allSettled([earlier?.result]).then(() => navigation ?? action()) };
  runs.set(key, run);
  // Unlike "disabled", this keeps the keyboard's focus.
  button?.setAttribute('aria-disabled', 'true');
  try {
    if ((await run.result) !== false) await (navigation ?? doubleClickEnd);
  } finally {
    if (runs.get(key) === run) runs.delete(key);
    button?.removeAttribute('aria-disabled');
  }
}

/** @param {() => unknown} action If it throws an ApiError or a UserError, a notice shows the message. */
export async function runAndNotify(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError || error instanceof UserError)) throw error;
    showBriefNotice(explainInPageTerms(error));
  }
}

/**
 * Runs an action when a button is clicked, through `runOnce` and `runAndNotify`.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 * @param {unknown} [key] Identifies the action if the button is rebuilt while it runs, as in a table.
 */
export function onAction(button, action, key = button) {
  button.addEventListener('click', (event) => {
    // Ignore the second click of a double click. If the first removed a row, the second would hit the next row's button.
    if (event.detail <= 1) runAndNotify(() => runOnce(key, action, button));
  });
}

/**
 * Calls `send` through `runOnce` when a form is submitted. An error is shown in the form's alert, and the
 * control of the field that the error points to is marked as invalid.
 * @param {HTMLFormElement} form
 * @param {() => unknown} send
 */
export function onSubmit(form, send) {
  for (const change of ['input', 'reset']) form.addEventListener(change, () => clearFormError(form));
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    clearFormError(form);
    try {
      await runOnce(form, send, form.querySelector('button.primary'));
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof UserError)) throw error;
      showFormError(form, error);
    }
  });
}

/** @param {HTMLFormElement} form */
function alertOf(form) {
  return /** @type {HTMLElement} */ (form.querySelector('[role=alert]'));
}

/** @param {HTMLFormElement} form */
function clearFormError(form) {
  alertOf(form).hidden = true;
  for (const control of form.elements) control.ariaInvalid = null;
}

/**
 * @param {HTMLFormElement} form
 * @param {Error & {pointer?: string}} error
 */
export function showFormError(form, error) {
  setText(alertOf(form), explainInPageTerms(error, form));
  alertOf(form).hidden = false;
  const invalidControl = [...form.elements].find((control) => `/${control.getAttribute('name')}` === error.pointer);
  if (!(invalidControl instanceof HTMLElement)) return;
  invalidControl.ariaInvalid = 'true';
  invalidControl.closest('details')?.setAttribute('open', '');
  invalidControl.focus();
}
