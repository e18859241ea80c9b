// Saves an assignment as a file, and loads one with new dates.
import { goTo, showFormError, UserError } from '../lib/actions.js';
import { ApiError, longTimeout, request, resourcePath, send } from '../lib/api.js';
import { byId, element } from '../lib/dom.js';
import { download, onFilesChosen } from '../lib/files.js';
import { formatQuantity, joinNotes } from '../lib/format.js';
import { explainInPageTerms } from '../lib/messages.js';
import { assignmentPage, checkUnchanged, confirmDeadline, keepWarnings, readDeadline } from './common.js';
import { showFormDialog } from './form_dialog.js';
import { KINDS } from './kinds.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {{title: string, kind: string, worlds: string[], handout?: string, starter?: string}} Content */

/** @param {Assignment} assignment The name needs no quotes in a shell. */
export function fileNameOf({ title }) {
  const words = title.normalize('NFKD').toLowerCase().replace(/\p{M}/gu, '').match(/[a-z\d]+/g) ?? ['assignment'];
  return `${words.join('-').slice(0, 40)}.paddock.json`;
}

/** @param {Assignment} assignment */
export async function saveAssignment(assignment) {
  const response = await send('GET', `${resourcePath('assignments', assignment.id)}/file`, undefined, longTimeout());
  download(await response.blob(), fileNameOf(assignment));
}

/**
 * @param {File} file
 * @param {Record<string, string | boolean | null>} options Those that are not set are left out.
 */
function postFile(file, options) {
  const query = new URLSearchParams(Object.entries(options).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
  return checkUnchanged(file).then(() => request('POST', `/v1/assignment-files?${query}`, file, longTimeout()));
}

/**
 * @param {File} file
 * @param {Content} content
 * @param {boolean} edited
 */
async function askForDates(file, { title, kind, worlds, handout, starter }, edited) {
  /** @type {{assignments: Assignment[]}} */
  const { assignments } = await request('GET', '/v1/assignments');
  const isRepeated = assignments.some((other) => other.title === title);
  const dateField = (/** @type {string} */ label, /** @type {string} */ name) => element('label', { class: 'field full' }, label, element('input', { type: 'datetime-local', name }));
  showFormDialog({
    title,
    note: `${joinNotes(KINDS[kind]?.title ?? kind, handout ? 'handout' : '', starter ? 'starter program' : '', worlds.length > 0 ? formatQuantity(worlds.length, 'world') : '')}. A file has no dates: give new ones, in your time zone.`,
    fields: [
      ...(isRepeated ? [element('p', { class: 'field full' }, 'The class has an assignment with this title already. Loading adds a second one.')] : []),
      dateField('Hidden from students before, or blank to show it at once', 'release'),
      dateField('Deadline, or blank for none', 'deadline'),
      element('p', { class: 'muted while-sending' }, 'Drawing trial problems. With a trailer, this takes several seconds.'),
    ],
    action: 'Load the assignment',
  }, async (typed) => {
    const [release, deadline] = [typed?.release, typed?.deadline].map((text) => readDeadline(text ?? ''));
    if (!confirmDeadline(deadline)) throw new UserError('Choose a later deadline.');
    /** @type {Assignment} */
    const { id, warnings = [] } = await postFile(file, { release, deadline, edited });
    keepWarnings(id, warnings.map((warning) => explainInPageTerms(warning)).join(' '));
    goTo(assignmentPage(id));
  });
}

/**
 * @param {File} file
 * @returns {Promise<void>}
 */
async function preview(file, edited = false) {
  try {
    await askForDates(file, await postFile(file, { preview: true, edited }), edited);
  } catch (error) {
    if (!(error instanceof ApiError || error instanceof UserError)) throw error;
    const hasChanged = error instanceof ApiError && error.pointer === '/checksum';
    if (hasChanged && confirm(`${file.name} has changed since it was saved. Did you edit it yourself? If not, it is damaged, so choose Cancel.`)) return preview(file, true);
    // The names in the message are the file's members, and not this page's fields. So it gets no pointer.
    showFormError(byId('load-form', HTMLFormElement), new UserError(`${file.name} was not loaded. ${error.message}`));
  }
}

export function setUpLoading() {
  const form = byId('load-form', HTMLFormElement);
  onFilesChosen('assignment-file', ([file]) => {
    form.querySelector('[role=alert]')?.setAttribute('hidden', '');
    preview(file);
  });
}
