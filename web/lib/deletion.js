// Deleting a match or a series.
import { onAction } from './actions.js';
import { request, resourcePath } from './api.js';
import { element } from './dom.js';
import { setIcon } from './icons.js';

/** @typedef {{id: string, owner: string | null, series?: string | null, attempt?: {problem: string}}} Subject */

/**
 * A round goes only with its series, and the match of a graded attempt stays.
 * @param {import('./session.js').Reader} reader
 * @param {Subject} subject
 */
function mayDelete({ id, role }, { owner, series, attempt }) {
  const isInCharge = role === 'anyone' || role === 'instructor' || (role === 'student' && owner === id);
  return isInCharge && !series && !attempt?.problem.startsWith('graded');
}

/**
 * Nothing for a reader who may not delete it.
 * @param {import('./session.js').Reader} reader
 * @param {"matches" | "series"} collection
 * @param {Subject} subject
 * @param {string} title
 * @param {() => unknown} onDeleted
 * @returns {import('./dom.js').Child}
 */
export function deleteButton(reader, collection, subject, title, onDeleted) {
  if (!mayDelete(reader, subject)) return '';
  const label = `Delete ${title}`;
  const button = element('button', { type: 'button', class: 'quiet square delete', value: subject.id, 'aria-label': label, title: label });
  setIcon(button, 'delete');
  onAction(button, async () => {
    if (!confirm(`${label}${collection === 'series' ? ', with all its rounds' : ''}? This cannot be undone.`)) return false;
    await request('DELETE', resourcePath(collection, subject.id));
    return onDeleted();
  }, subject.id);
  return button;
}
