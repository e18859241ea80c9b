// Shows the grade sheet of the whole class, or of one assignment.
import { onAction } from '../lib/actions.js';
import { request } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { downloadFrom } from '../lib/files.js';
import { tableOrMessage } from '../lib/table.js';
import { assignmentPage, formatScore } from './common.js';
import { displayNameOf } from './people.js';
import { prefersSemicolons } from './tokens_csv.js';

/** @typedef {{id: string, name: string, grades: number[], overridden: boolean[], total?: number | null, flagged: number}} Row */

/** The query that asks for each form of the sheet. */
const FORMATS = {
  'Spreadsheet': 'separator=comma',
  'Spreadsheet with semicolons': 'separator=semicolon',
  'Canvas': 'format=canvas',
  'Moodle': 'format=moodle',
  'Blackboard': 'format=blackboard',
  'Brightspace': 'format=brightspace',
};

/** @type {import('../lib/table.js').Column<Row>} */
const FLAGGED_COLUMN = { title: 'Same as our path', class: 'number wraps', cell: ({ flagged }) => (flagged ? element('b', { class: 'error' }, String(flagged)) : '–') };

/**
 * @param {string} [assignment] The assignment's id. Without it, all assignments are shown.
 * @returns {() => Promise<void>} A function that refreshes the sheet.
 */
export function setUpGrades(assignment) {
  const query = new URLSearchParams(assignment ? { assignment } : {});
  const format = byId('sheet-format', HTMLSelectElement);
  format.append(...Object.entries(FORMATS).map(([title, value]) => element('option', { value }, title)));
  format.selectedIndex = prefersSemicolons() ? 1 : 0;
  onAction(byId('save-grades'), () => {
    // A course system works out its own total.
    const total = !assignment && !format.value.startsWith('format=') ? '&total=true' : '';
    setText(byId('sheet-error'), '');
    return downloadFrom(`/v1/grades.csv?${format.value}&${query}${total}`, (message) => setText(byId('sheet-error'), message));
  });
  return async () => {
    /** @type {{columns: {id: string, title: string}[], students: Row[]}} */
    const { columns, students } = await request('GET', `/v1/grades?${query}`);
    const grade = (/** @type {Row} */ row, /** @type {number} */ index) =>
      element('a', { href: assignmentPage(assignment ?? columns[index].id, row.id), ...(row.overridden[index] && { title: 'Overridden' }) }, formatScore(row.grades[index]), row.overridden[index] ? '*' : '');
    // The columns of problems are titled by number, so that the table fits beside the settings.
    const titles = columns.map(({ title }, index) => (assignment && index < columns.length - 1 ? `#${index + 1}` : title));
    setContent(byId('grade-sheet'), tableOrMessage([
      { title: 'Student', class: 'wraps', cell: ({ id, name }) => displayNameOf(id, name) },
      ...titles.map((title, index) => ({ title, class: 'number wraps', cell: (/** @type {Row} */ row) => grade(row, index) })),
      ...(assignment ? [] : [{ title: 'Total', class: 'number', cell: (/** @type {Row} */ { total = null }) => formatScore(total) }]),
      ...(students.some(({ flagged }) => flagged) ? [FLAGGED_COLUMN] : []),
    ], students, 'There is nobody to grade yet.'));
  };
}
