// Shows the grade sheet of the whole class, or of one assignment.
import { onAction } from '../lib/actions.js';
import { request } from '../lib/api.js';
import { byId, element, setContent } from '../lib/dom.js';
import { downloadFrom } from '../lib/files.js';
import { tableOrMessage } from '../lib/table.js';
import { assignmentPage, formatScore } from './common.js';
import { displayNameOf } from './people.js';
import { prefersSemicolons } from './tokens_csv.js';

/** @typedef {{id: string, name: string, grades: number[], flagged: number}} Row */

/**
 * @param {string} [assignment] The assignment's id. Without it, all assignments are shown.
 * @returns {() => Promise<void>} A function that refreshes the sheet.
 */
export function setUpGrades(assignment) {
  const query = new URLSearchParams(assignment ? { assignment } : {});
  const semicolons = byId('semicolons', HTMLInputElement);
  semicolons.checked = prefersSemicolons();
  onAction(byId('save-grades'), () => {
    const wanted = new URLSearchParams(query);
    if (semicolons.checked) wanted.set('separator', 'semicolon');
    return downloadFrom(`/v1/grades.csv?${wanted}`);
  });
  return async () => {
    /** @type {{columns: {id: string, title: string}[], students: Row[]}} */
    const { columns, students } = await request('GET', `/v1/grades?${query}`);
    const grade = (/** @type {Row} */ row, /** @type {number} */ index) =>
      element('a', { href: assignmentPage(assignment ?? columns[index].id, row.id) }, formatScore(row.grades[index]));
    // The columns of problems are titled by number, so that the table fits beside the settings.
    const titles = columns.map(({ title }, index) => (assignment && index < columns.length - 1 ? `#${index + 1}` : title));
    setContent(byId('grade-sheet'), tableOrMessage([
      { title: 'Student', class: 'wraps', cell: ({ id, name }) => displayNameOf(id, name) },
      ...titles.map((title, index) => ({ title, class: 'number wraps', cell: (/** @type {Row} */ row) => grade(row, index) })),
      { title: 'Same as our path', class: 'number wraps', cell: ({ flagged }) => (flagged ? element('b', { class: 'error' }, String(flagged)) : '–') },
    ], students, 'There is nobody to grade yet.'));
  };
}
