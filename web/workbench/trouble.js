import { byId, setText } from '../lib/dom.js';
import { inOwnWords } from './words.js';

/**
 * Runs what the student asked for. If it fails, the reason stays on show until something else is tried.
 * @param {() => unknown} action
 * @param {string} [subject] What the reason is about, such as a file. What the reason quotes is then that file's own text.
 */
export async function attempt(action, subject) {
  byId('trouble').hidden = true;
  try {
    await action();
    return true;
  } catch (error) {
    const problem = /** @type {Error} */ (error);
    setText(byId('trouble-text'), subject ? `${subject}: ${problem.message}` : inOwnWords(problem));
    byId('trouble').hidden = false;
    return false;
  }
}
