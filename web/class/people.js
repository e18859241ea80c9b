// Loads the people of the class for the staff's pages, and gives each a display name that is unique.
import { request } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { displayNamesOf } from './same_names.js';

/** @typedef {import('./types.js').Student} Student */

/** @type {Student[]} */
let people = [];
/** @type {Map<string, string>} */
let displayNames = new Map();

/** Fetches the people again, and lists the students in each menu that has the attribute data-students. */
export async function refreshPeople() {
  /** @type {{students: Student[]}} */
  const { students } = await request('GET', '/v1/students');
  if (JSON.stringify(students) === JSON.stringify(people)) return people;
  people = students;
  displayNames = displayNamesOf(people);
  for (const menu of document.querySelectorAll('select[data-students]')) listStudents(/** @type {HTMLSelectElement} */ (menu));
  return people;
}

/**
 * @param {string} id
 * @param {string} [name] Used if `refreshPeople` has not loaded this person.
 */
export function displayNameOf(id, name = id) {
  return displayNames.get(id) ?? name;
}

/** @param {Record<string, string>} columns A person's ids and groups. */
export function formatColumns(columns) {
  return [...new Set(Object.values(columns))].filter(Boolean).join(' · ');
}

/** @param {HTMLSelectElement} menu Keeps its first option and its selection. With data-students="signed-in", students without a token are disabled. */
function listStudents(menu) {
  const { value } = menu;
  const options = people.filter(({ role }) => role === 'student').map(({ id, has_token }) => {
    const isLockedOut = !has_token && menu.dataset.students === 'signed-in';
    return isLockedOut ? element('option', { value: id, disabled: '' }, `${displayNameOf(id)}, revoked`) : element('option', { value: id }, displayNameOf(id));
  });
  menu.replaceChildren(menu.options[0], ...options);
  menu.value = options.some((option) => option.value === value && !option.disabled) ? value : '';
}
