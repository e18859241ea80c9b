import { byId, setText } from '../lib/dom.js';

/**
 * Runs what the student asked for. If it fails, the reason stays on show until something else is tried.
 * @param {() => unknown} action
 * @param {string} [subject] What the reason is about, such as a file.
 */
export async function attempt(action, subject) {
  byId('trouble').hidden = true;
  try {
    await action();
    return true;
  } catch (error) {
    setText(byId('trouble-text'), `${subject ? `${subject}: ` : ''}${/** @type {Error} */ (error).message}`);
    byId('trouble').hidden = false;
    return false;
  }
}
