// The dialogs in which staff override a score, give an attempt back, mark a report and regrade.
import { request } from '../lib/api.js';
import { readNumber } from '../lib/format.js';
import { fieldControl, getField, requestBody } from '../lib/forms.js';
import { problemTitle } from './common.js';
import { numberField, showFormDialog, textField } from './form_dialog.js';
import { displayNameOf } from './people.js';

/** @typedef {() => Promise<unknown>} Refresh */

/** @type {import('../games/games.js').RuleField[]} */
const PROGRAM_LIMITS = [{ name: 'cpu_seconds', label: 'CPU time', unit: 's', default: 10 }, { name: 'memory_mb', label: 'Memory', unit: 'MB', default: 1024 }];

/**
 * @param {string} assignmentPath
 * @param {string} student
 * @param {{name?: string, override?: import('./types.js').Override | null}} subject A problem or, without a name, the whole grade.
 * @param {Refresh} refresh
 */
export function askForOverride(assignmentPath, student, { name, override }, refresh) {
  const path = `${assignmentPath}/overrides/${encodeURIComponent(student)}${name ? `?problem=${name}` : ''}`;
  showFormDialog({
    title: `${name ? problemTitle(name) : 'The grade'} of ${displayNameOf(student)}`,
    note: 'Your score replaces the computed one, also after later attempts. The student sees your reason.',
    fields: [numberField('Score, of 100', 'score', override?.score), textField('Reason', 'reason', override?.reason, { required: '' })],
    action: 'Override',
    undo: override ? 'Use the computed score' : undefined,
  }, (values) => request(values ? 'PUT' : 'DELETE', path, values && { score: readNumber(values.score), reason: values.reason }).then(refresh));
}

/**
 * Gives an attempt back, or undoes that.
 * @param {string} path Of the attempt or the upload.
 * @param {boolean} isGivenBack
 * @param {Refresh} refresh
 */
export function askToGiveBack(path, isGivenBack, refresh) {
  if (isGivenBack) return request('DELETE', `${path}/given-back`).then(refresh);
  return showFormDialog({
    title: 'Give this attempt back',
    note: 'The student gets one more attempt. The score of this one still counts.',
    fields: [textField('Reason, for the log', 'reason')],
    action: 'Give it back',
  }, (values) => request('PUT', `${path}/given-back`, { reason: values?.reason || undefined }).then(refresh));
}

/**
 * @param {string} assignmentPath
 * @param {string} student
 * @param {Refresh} refresh
 */
export async function askForReportMarks(assignmentPath, student, refresh) {
  const path = `${assignmentPath}/reports/${encodeURIComponent(student)}`;
  const { report_weight } = await request('GET', assignmentPath);
  const { score, comment } = await request('GET', path);
  showFormDialog({
    title: `The report of ${displayNameOf(student)}`,
    note: report_weight > 0 ? `It makes ${report_weight}% of the grade. The student sees the marks and your comment.` : 'The student sees the marks and your comment. They count only once the settings give the report a share of the grade.',
    fields: [numberField('Marks, of 100', 'score', score), textField('Comment', 'comment', comment)],
    action: 'Save the marks',
    undo: score === null ? undefined : 'Remove the marks',
  }, (values) => request(values ? 'PUT' : 'DELETE', path, values && { score: readNumber(values.score), comment: values.comment }).then(refresh));
}

/**
 * Only the edited settings are sent, so that an old tab does not undo another's regrade.
 * @param {string} assignmentPath
 * @param {import('./kinds.js').Kind} kind
 * @param {import('./types.js').Assignment} assignment
 * @param {Refresh} refresh
 */
export function askToRegrade(assignmentPath, kind, { settings }, refresh) {
  const fields = [...kind.fields.filter(({ name }) => /^(tolerance|weights)\//.test(name)), ...(settings.submit === 'program' ? PROGRAM_LIMITS : [])];
  const shown = (/** @type {string} */ name) => String(Number(getField(settings, name).toPrecision(4)));
  showFormDialog({
    title: 'Regrade',
    note: 'All work is marked again, and grades may go up or down. Overrides stay.',
    fields: [
      ...fields.map(({ name, label, unit }) => numberField(unit ? `${label} (${unit})` : label, name, shown(name))),
      ...(settings.scoring === 1 && kind.answerForm ? [fieldControl({ name: 'scoring', label: 'Change to the newer formula, which is kinder to a near miss', default: false }, '')] : []),
      textField('Reason, for the log', 'reason'),
    ],
    action: 'Regrade all work',
  }, ({ reason, scoring, ...typed } = {}) => {
    const changes = requestBody(Object.entries(typed).filter(([name, value]) => value !== shown(name)));
    return request('POST', `${assignmentPath}/regrade`, { ...changes, scoring: scoring && 2, reason: reason || undefined }).then(refresh);
  });
}
