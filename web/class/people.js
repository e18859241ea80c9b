// The people of the class as the staff see them, with labels that tell namesakes apart.
import { request } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { labelsOf } from './namesakes.js';

/** @typedef {import('./types.js').Student} Student */

/** @type {Student[]} */
let people = [];
/** @type {Map<string, string>} */
let labels = new Map();

/** Reads them again, and lists the students in each menu that is marked data-students. */
export async function refreshPeople() {
  /** @type {{students: Student[]}} */
  const { students } = await request('GET', '/v1/students');
  if (JSON.stringify(students) === JSON.stringify(people)) return people;
  people = students;
  labels = labelsOf(people);
  for (const menu of document.querySelectorAll('select[data-students]')) listStudents(/** @type {HTMLSelectElement} */ (menu));
  return people;
}

/**
 * @param {string} id
 * @param {string} [name] For someone whom `refreshPeople` has not seen.
 */
export function labelOf(id, name = id) {
  return labels.get(id) ?? name;
}

/** @param {Record<string, string>} columns A person's ids and groups. */
export function formatColumns(columns) {
  return [...new Set(Object.values(columns))].filter(Boolean).join(' · ');
}

/** @param {HTMLSelectElement} menu Keeps its first option and its choice. With data-students="signed-in", the revoked cannot be chosen. */
function listStudents(menu) {
  const { value } = menu;
  const options = people.filter(({ role }) => role === 'student').map(({ id, has_token }) => {
    const isLockedOut = !has_token && menu.dataset.students === 'signed-in';
    return isLockedOut ? element('option', { value: id, disabled: '' }, `${labelOf(id)}, revoked`) : element('option', { value: id }, labelOf(id));
  });
  menu.replaceChildren(menu.options[0], ...options);
  menu.value = options.some((option) => option.value === value && !option.disabled) ? value : '';
}
