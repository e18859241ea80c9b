// The table of an assignment's attempts, or of its uploads.
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { formatDateTime, formatQuantity } from '../lib/format.js';
import { explainInPageTerms } from '../lib/messages.js';
import { PagedTable } from '../lib/table.js';
import { formatScore, problemTitle, PROGRAM_STATUS_LABELS, remarksOn, STATUS_LABELS } from './common.js';
import { displayNameOf } from './people.js';

/** @typedef {import('./types.js').Attempt} Attempt */
/** @typedef {import('./types.js').Program} Program */

/**
 * @param {string} words
 * @param {Attempt | Program} work
 */
function withBadges(words, work) {
  const badges = remarksOn(work).map((remark) => element('span', { class: 'badge' }, remark));
  if ('matches_our_path' in work && work.matches_our_path) badges.push(element('span', { class: 'badge error' }, 'Same as our path'));
  return element('span', {}, words, ...badges.flatMap((badge) => [' ', badge]));
}

/** @param {Attempt} attempt */
function resultOf({ status, match, points, fault }) {
  return status !== 'marked' ? STATUS_LABELS[status] : match ? formatQuantity(points ?? 0, 'point') : explainInPageTerms(fault ?? 'Valid');
}

/** @type {import('../lib/table.js').Column<Attempt>[]} */
const ATTEMPT_COLUMNS = [
  { title: 'Problem', cell: ({ id, problem }) => element('a', { href: pagePath('attempt', id) }, problemTitle(problem)) },
  { title: 'Sent', class: 'wide-only muted', cell: ({ created_at }) => formatDateTime(created_at) },
  { title: 'Result', class: 'wraps', cell: (attempt) => withBadges(resultOf(attempt), attempt) },
  { title: 'Score', class: 'number', cell: ({ score }) => formatScore(score) },
];

/** @type {import('../lib/table.js').Column<Program>[]} */
const PROGRAM_COLUMNS = [
  { title: 'Sent', class: 'wraps', cell: ({ id, created_at }) => element('a', { href: pagePath('program', id) }, formatDateTime(created_at)) },
  { title: 'Status', class: 'wraps', cell: (program) => withBadges(program.status === 'graded' && !program.graded ? 'Practice only' : PROGRAM_STATUS_LABELS[program.status], program) },
  { title: 'Practice', class: 'number', cell: ({ practice_score }) => formatScore(practice_score) },
  { title: 'Score', class: 'number', cell: ({ score }) => formatScore(score) },
];

/** @type {import('../lib/table.js').Column<Attempt | Program>} */
const STUDENT_COLUMN = { title: 'Student', class: 'wraps', cell: ({ student, name }) => displayNameOf(student, name) };

/**
 * @param {boolean} takesPrograms
 * @param {boolean} withStudents
 * @param {string} filter Query parameters, starting with "&".
 */
export function submissionsTable(takesPrograms, withStudents, filter) {
  const first = withStudents ? [STUDENT_COLUMN] : [];
  return takesPrograms
    ? new PagedTable('programs', [...first, ...PROGRAM_COLUMNS], 'Nothing has been uploaded.', filter)
    : new PagedTable('attempts', [...first, ...ATTEMPT_COLUMNS], 'Nothing has been submitted.', filter);
}
