// What the instructor can change about an assignment, and its extensions.
import { request } from '../lib/api.js';
import { byId, setContent } from '../lib/dom.js';
import { formatInstant, readNumber } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';
import { flash } from '../lib/shell.js';
import { tableOr } from '../lib/table.js';
import { readDeadline, rowButton, tryTo, typeDeadline } from './parts.js';

/** @typedef {import('./types.js').Assignment} Assignment */

/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

/**
 * @param {string} path The assignment's.
 * @param {Assignment} assignment
 * @param {() => Promise<unknown>} refresh
 */
export function setUpTerms(path, { title, deadline, attempts, aliases }, refresh) {
  input('new-title').value = title;
  input('deadline').value = typeDeadline(deadline);
  input('attempt-count').value = String(attempts);
  input('aliases').checked = aliases;
  onSubmit(byId('terms', HTMLFormElement), async () => {
    await request('PATCH', path, {
      title: input('new-title').value.trim(),
      // The input drops the seconds of a deadline that was set through the API.
      deadline: input('deadline').value === typeDeadline(deadline) ? deadline : readDeadline(input('deadline').value),
      attempts: readNumber(input('attempt-count').value),
      aliases: input('aliases').checked,
    });
    flash('Saved.');
    await refresh();
  });
  onSubmit(byId('extend', HTMLFormElement), async () => {
    await request('PUT', `${path}/extensions/${byId('extended', HTMLSelectElement).value}`, { deadline: readDeadline(input('until').value) });
    await refresh();
  });
  byId('delete').addEventListener('click', () => tryTo(async () => {
    if (!confirm('Delete this assignment, with all its submissions and grades? This cannot be undone.')) return;
    await request('DELETE', path);
    location.assign('/class');
  }));
}

/**
 * @param {string} path The assignment's.
 * @param {Assignment} assignment
 * @param {import('./types.js').Student[]} people
 * @param {() => Promise<unknown>} [refresh] Only for a reader who may withdraw them.
 */
export function showExtensions(path, { extensions }, people, refresh) {
  const rows = extensions.map(({ student: id, deadline }) => ({ id, deadline, name: people.find((person) => person.id === id)?.name ?? id }));
  setContent(byId('extensions'), tableOr([
    { title: 'Student', class: 'wraps', cell: ({ name }) => name },
    { title: 'Until', cell: ({ deadline }) => formatInstant(deadline) },
    { title: '', class: 'number', cell: (row) => (refresh ? rowButton('Withdraw', row, () => request('DELETE', `${path}/extensions/${row.id}`).then(refresh)) : '') },
  ], rows, 'Nobody has one.'));
}
