// The page of one assignment. A student sees their own work on it, and the staff can see anyone's.
import { goTo } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { formatDateTime, formatQuantity } from '../lib/format.js';
import { gameOf } from '../lib/matches.js';
import { explainInPageTerms } from '../lib/messages.js';
import { idFromAddress } from '../lib/page.js';
import { isStaff } from '../lib/session.js';
import { PagedTable, tableOrMessage } from '../lib/table.js';
import { SettingsForm } from './assignment_settings.js';
import { assignmentPage, formatDeadline, formatScore, problemTitle, runClassPage, STATUS_LABELS } from './common.js';
import { setUpGrades } from './grades.js';
import { displayNameOf, refreshPeople } from './people.js';
import { Problems } from './problems.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {import('./types.js').Attempt} Attempt */

/** @param {Attempt} attempt */
function resultOf({ status, match, points, fault, matches_our_path }) {
  const words = status !== 'marked' ? STATUS_LABELS[status] : match ? formatQuantity(points ?? 0, 'point') : explainInPageTerms(fault ?? 'Valid');
  return element('span', {}, words, ' ', matches_our_path ? element('span', { class: 'badge error' }, 'Same as our path') : '');
}

/** @type {import('../lib/table.js').Column<Attempt>[]} */
const ATTEMPT_COLUMNS = [
  { title: 'Problem', cell: ({ id, problem }) => element('a', { href: pagePath('attempt', id) }, problemTitle(problem)) },
  { title: 'Sent', class: 'wide-only muted', cell: ({ created_at }) => formatDateTime(created_at) },
  { title: 'Result', class: 'wraps', cell: resultOf },
  { title: 'Score', class: 'number', cell: ({ score }) => formatScore(score) },
];

class AssignmentPage {
  #path;
  #user;
  /** The id of the student whose work is shown. Empty while the staff look at all students. */
  #student;
  #problems;
  #attempts;
  #refreshGrades;
  /** @type {SettingsForm | undefined} */
  #settingsForm;

  /**
   * @param {string} id
   * @param {import('../lib/session.js').User} user
   */
  constructor(id, user) {
    const chosen = (isStaff(user) && new URLSearchParams(location.search).get('student')) || '';
    const filter = chosen && `student=${encodeURIComponent(chosen)}`;
    this.#path = resourcePath('assignments', id);
    this.#user = user;
    this.#student = isStaff(user) ? chosen : user.id;
    this.#problems = new Problems(this.#path, filter && `?${filter}`);
    const columns = this.#student ? ATTEMPT_COLUMNS : [{ title: 'Student', class: 'wraps', cell: (/** @type {Attempt} */ { student, name }) => displayNameOf(student, name) }, ...ATTEMPT_COLUMNS];
    this.#attempts = new PagedTable('attempts', columns, 'Nothing has been submitted.', `&assignment=${encodeURIComponent(id)}${filter && `&${filter}`}`);
    this.#refreshGrades = this.#student ? undefined : setUpGrades(id);
    const menu = byId('student', HTMLSelectElement);
    menu.addEventListener('change', () => goTo(assignmentPage(id, menu.value)));
    byId('overview').hidden = Boolean(this.#student);
    byId('leaderboard', HTMLAnchorElement).href = pagePath('leaderboard', id);
  }

  async refresh() {
    /** @type {Assignment} */
    const assignment = await request('GET', this.#path);
    const game = gameOf(assignment.settings);
    if (!game) return false;
    if (isStaff(this.#user)) await this.#showToStaff(assignment);
    await this.#showProblems(game, assignment);
    await this.#attempts.refresh();
    await this.#refreshGrades?.();
    this.#showHeading(game, assignment);
    return true;
  }

  /**
   * @param {import('../games/games.js').Game} game
   * @param {Assignment} assignment
   */
  #showHeading(game, { title, settings, deadline, your_deadline, extensions }) {
    const due = extensions.find(({ student, in_force }) => in_force && student === this.#student)?.deadline ?? your_deadline;
    document.title = `${title} · Paddock`;
    setText(byId('subject'), `${game.title} · ${formatDeadline(due)}${due === deadline ? '' : ', extended'}`);
    setText(byId('title'), title);
    setText(byId('task'), game.assignmentKind.describe(settings));
    byId('assignment').hidden = false;
  }

  /**
   * @param {import('../games/games.js').Game} game
   * @param {Assignment} assignment
   */
  async #showProblems(game, { your_deadline, settings }) {
    const { grade, problems } = await this.#problems.read();
    const isLate = your_deadline !== null && Date.parse(your_deadline) < Date.now();
    const columns = this.#problems.columns(game, ({ graded, attempts_left }) => !isStaff(this.#user) && !(graded && isLate) && attempts_left !== 0);
    setContent(byId('graded'), tableOrMessage(columns, problems.filter(({ graded }) => graded), 'This assignment is only for practice.'));
    setContent(byId('practice'), tableOrMessage(this.#student ? columns : [columns[0], columns[3]], problems.filter(({ graded }) => !graded), ''));
    byId('graded-card').hidden = !this.#student;
    setText(byId('grade'), settings.problems > 0 ? `Grade: ${formatScore(grade)} of 100` : '');
  }

  /** @param {Assignment} assignment */
  async #showToStaff(assignment) {
    await refreshPeople();
    byId('student', HTMLSelectElement).value = this.#student;
    this.#settingsForm ??= new SettingsForm(this.#path, assignment, this.#user.role === 'instructor', () => this.refresh());
    this.#settingsForm.show(assignment);
  }
}

runClassPage((user) => {
  const id = idFromAddress('assignment');
  const page = id ? new AssignmentPage(id, user) : undefined;
  return page && (() => page.refresh());
}, 'No such assignment');
