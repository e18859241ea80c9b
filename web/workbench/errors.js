// Shows the errors of the user's actions in the workbench, reworded with the page's labels.
import { GAMES } from '../games/games.js';
import { byId, setText } from '../lib/dom.js';
import { explainInPageTerms } from '../lib/messages.js';

/**
 * Runs an action, and returns whether it succeeded. An error stays visible until the next action.
 * @param {() => unknown} action
 */
export async function runAndShowError(action) {
  byId('page-error').hidden = true;
  try {
    await action();
    return true;
  } catch (error) {
    setText(byId('page-error-text'), explainInWorkbenchTerms(/** @type {Error} */ (error)));
    byId('page-error').hidden = false;
    return false;
  }
}

/** Labels for the request's fields that have no control of their own. */
const LABELS = Object.assign({ start: 'Start', goal: 'Goal', path: 'Your path', segments: 'Your path' }, ...Object.values(GAMES).map((game) => game.fromProblem?.fieldLabels));

/** @param {string | Error} problem An error, or a text from an answer. */
export function explainInWorkbenchTerms(problem) {
  return explainInPageTerms(problem, document, LABELS);
}
