// One assignment: a student's own work on it or, for the staff, anyone's.
import { goTo } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { formatCounted, formatInstant } from '../lib/format.js';
import { Listing } from '../lib/listing.js';
import { explain } from '../lib/messages.js';
import { gameOf, idFromAddress } from '../lib/page.js';
import { isStaff } from '../lib/session.js';
import { tableOr } from '../lib/table.js';
import { setUpGrades } from './grades.js';
import { assignmentPage, formatDeadline, formatScore, problemTitle, runClassPage, UNMARKED } from './parts.js';
import { labelOf, refreshPeople } from './people.js';
import { Problems } from './problems.js';
import { Terms } from './terms.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {import('./types.js').Attempt} Attempt */

/** @param {Attempt} attempt */
function resultOf({ status, match, points, fault, matches_our_path }) {
  const words = status !== 'marked' ? UNMARKED[status] : match ? formatCounted(points ?? 0, 'point') : explain(fault ?? 'Valid');
  return element('span', {}, words, ' ', matches_our_path ? element('span', { class: 'badge error' }, 'Same as our path') : '');
}

/** @type {import('../lib/table.js').Column<Attempt>[]} */
const ATTEMPT_COLUMNS = [
  { title: 'Problem', cell: ({ id, problem }) => element('a', { href: pagePath('attempt', id) }, problemTitle(problem)) },
  { title: 'Sent', class: 'wide-only muted', cell: ({ created_at }) => formatInstant(created_at) },
  { title: 'Result', class: 'wraps', cell: resultOf },
  { title: 'Score', class: 'number', cell: ({ score }) => formatScore(score) },
];

class AssignmentPage {
  #path;
  #reader;
  /** Whose work is on show. For the staff, it is empty while they look at everyone's. */
  #student;
  #problems;
  #attempts;
  #refreshGrades;
  /** @type {Terms | undefined} */
  #terms;

  /**
   * @param {string} id
   * @param {import('./types.js').Reader} reader
   */
  constructor(id, reader) {
    const chosen = (isStaff(reader) && new URLSearchParams(location.search).get('student')) || '';
    const filter = chosen && `student=${encodeURIComponent(chosen)}`;
    this.#path = resourcePath('assignments', id);
    this.#reader = reader;
    this.#student = isStaff(reader) ? chosen : reader.id;
    this.#problems = new Problems(this.#path, filter && `?${filter}`);
    const columns = this.#student ? ATTEMPT_COLUMNS : [{ title: 'Student', class: 'wraps', cell: (/** @type {Attempt} */ { student, name }) => labelOf(student, name) }, ...ATTEMPT_COLUMNS];
    this.#attempts = new Listing('attempts', columns, 'Nothing has been submitted.', `&assignment=${encodeURIComponent(id)}${filter && `&${filter}`}`);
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
    if (isStaff(this.#reader)) await this.#showToStaff(assignment);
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
    setText(byId('task'), game.coursework.describe(settings));
    byId('assignment').hidden = false;
  }

  /**
   * @param {import('../games/games.js').Game} game
   * @param {Assignment} assignment
   */
  async #showProblems(game, { your_deadline, settings }) {
    const { grade, problems } = await this.#problems.read();
    const isLate = your_deadline !== null && Date.parse(your_deadline) < Date.now();
    const columns = this.#problems.columns(game, ({ graded, attempts_left }) => !isStaff(this.#reader) && !(graded && isLate) && attempts_left !== 0);
    setContent(byId('graded'), tableOr(columns, problems.filter(({ graded }) => graded), 'This assignment is only for practice.'));
    setContent(byId('practice'), tableOr(this.#student ? columns : [columns[0], columns[3]], problems.filter(({ graded }) => !graded), ''));
    byId('graded-card').hidden = !this.#student;
    setText(byId('grade'), settings.problems > 0 ? `Grade: ${formatScore(grade)} of 100` : '');
  }

  /** @param {Assignment} assignment */
  async #showToStaff(assignment) {
    await refreshPeople();
    byId('student', HTMLSelectElement).value = this.#student;
    this.#terms ??= new Terms(this.#path, assignment, this.#reader.role === 'instructor', () => this.refresh());
    this.#terms.show(assignment);
  }
}

runClassPage((reader) => {
  const id = idFromAddress('assignment');
  const page = id ? new AssignmentPage(id, reader) : undefined;
  return page && (() => page.refresh());
}, 'No such assignment');
