import { ApiError } from './api.js';
import { setText } from './dom.js';

/** The page's own reason not to send a form. */
export class Refusal extends Error {}

/**
 * Sends a form through `send`, one request at a time. A refusal goes into the form's alert, and marks the
 * control whose name is the field at fault.
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} send
 */
export function onSubmit(form, send) {
  for (const change of ['input', 'reset']) form.addEventListener(change, () => clearRefusal(form));
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const button = form.querySelector('button.primary');
    clearRefusal(form);
    button?.setAttribute('disabled', '');
    try {
      await send();
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof Refusal)) throw error;
      showRefusal(form, error);
    } finally {
      button?.removeAttribute('disabled');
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
function showRefusal(form, { message, pointer }) {
  setText(alertOf(form), message);
  alertOf(form).hidden = false;
  const culprit = [...form.elements].find((control) => `/${control.getAttribute('name')}` === pointer);
  if (!(culprit instanceof HTMLElement)) return;
  culprit.ariaInvalid = 'true';
  culprit.closest('details')?.setAttribute('open', '');
  culprit.focus();
}
