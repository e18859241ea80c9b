import { ApiError } from './api.js';
import { setText } from './dom.js';

/**
 * Sends a form through `send`, one request at a time. A refusal goes into the form's alert, and marks the
 * control whose name is the field at fault.
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} send
 */
export function onSubmit(form, send) {
  form.addEventListener('input', () => clearRefusal(form));
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (form.querySelector('button.primary'));
    clearRefusal(form);
    button.disabled = true;
    try {
      await send();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      showRefusal(form, error);
    } finally {
      button.disabled = false;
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
 * @param {ApiError} error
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
