// The daemon's messages in the workbench's own labels.
import { explain } from '../lib/messages.js';

/** By field of a request, for those that have no control of their own. */
const LABELS = { start: 'Start', goal: 'Goal', truck_start: 'Start', wumpus_start: 'Goal', path: 'Your path', segments: 'Your path' };

/** @param {string | Error} problem An error, or a text from an answer. */
export function inOwnWords(problem) {
  return explain(problem, document, LABELS);
}
