import { Refusal, runOnce } from './actions.js';
import { ApiError } from './api.js';
import { setText } from './dom.js';
import { explain } from './messages.js';

/**
 * Sends a form through `send`, by the rules of `runOnce`. A refusal goes into the form's alert, and marks the
 * control whose name is the field at fault.
 * @param {HTMLFormElement} form
 * @param {() => unknown} send
 */
export function onSubmit(form, send) {
  for (const change of ['input', 'reset']) form.addEventListener(change, () => clearRefusal(form));
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    clearRefusal(form);
    try {
      await runOnce(form, send, form.querySelector('button.primary'));
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof Refusal)) throw error;
      showRefusal(form, error);
    }
  });
}

/** @param {HTMLFormElement} form */
function alertOf(form) {
  return /** @type {HTMLElement} */ (form.querySelector('[role=alert]'));
}

/** @param {HTMLFormElement} form */
function clearRefusal(form) {
  alertOf(form).hidden = true;
  for (const control of form.elements) control.ariaInvalid = null;
}

/**
 * @param {HTMLFormElement} form
 * @param {Error & {pointer?: string}} error
 */
function showRefusal(form, error) {
  setText(alertOf(form), explain(error, form));
  alertOf(form).hidden = false;
  const culprit = [...form.elements].find((control) => `/${control.getAttribute('name')}` === error.pointer);
  if (!(culprit instanceof HTMLElement)) return;
  culprit.ariaInvalid = 'true';
  culprit.closest('details')?.setAttribute('open', '');
  culprit.focus();
}
