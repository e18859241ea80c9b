// The tables of an assignment's problems, with the grade and the buttons to download, submit, play and override.
import { goTo, onAction } from '../lib/actions.js';
import { longTimeout, pagePath, request } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { download } from '../lib/files.js';
import { formatQuantity } from '../lib/format.js';
import { openMatch } from '../lib/matches.js';
import { isStaff } from '../lib/session.js';
import { tableOrMessage } from '../lib/table.js';
import { formatScore, isClosed, lateNote, problemTitle, rowButton } from './common.js';
import { workbenchLink } from './path_picture.js';
import { linkToWorld, watchProblem } from './problem_match.js';
import { SubmitDialog } from './submit_dialog.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {import('./types.js').ProblemList} ProblemList */
/** @typedef {import('./types.js').ProblemStatus} ProblemStatus */
/** @typedef {import('../lib/table.js').Column<ProblemStatus>} Column */

/**
 * @param {Assignment} assignment
 * @param {ProblemStatus} problem
 */
function attemptCostNote(assignment, { graded, attempts_left }) {
  if (!graded) return 'Practice is free, and counts for the leaderboard.';
  return `This uses an attempt. You have ${formatQuantity(attempts_left ?? 0, 'attempt')} left. ${lateNote(assignment)}`.trim();
}

/** @param {{id: string, attempt?: object}} answer A match, which has an `attempt` field, or an attempt itself. */
function openAttempt(answer) {
  if (answer.attempt) openMatch(answer);
  else goTo(pagePath('attempt', answer.id));
}

/** @param {ProblemStatus} problem Its title, and why its best score is not the one that counts. */
function titleCell({ name, best_score, counted_score, override }) {
  const isReduced = typeof counted_score === 'number' && counted_score < (best_score ?? 0);
  const note = override ? `Set to ${formatScore(override.score)}: ${override.reason}` : isReduced ? `Counts as ${formatScore(counted_score)}` : '';
  return element('div', {}, problemTitle(name), note && element('p', { class: 'muted wraps' }, note));
}

export class Problems {
  #assignmentPath;
  #kind;
  #user;
  #student;
  #query;
  #override;
  #dialog;
  /** @type {{assignment: Assignment, list: ProblemList}} The buttons read these when they are clicked, because they outlive a refresh. */
  #latest = /** @type {any} */ ({});

  /**
   * @param {string} assignmentPath
   * @param {import('./kinds.js').Kind} kind
   * @param {import('../lib/session.js').User} user
   * @param {string} student Whose problems they are. Empty while the staff look at all students.
   * @param {(subject: ProblemStatus | ProblemList) => void} override
   */
  constructor(assignmentPath, kind, user, student, override) {
    this.#assignmentPath = assignmentPath;
    this.#kind = kind;
    this.#user = user;
    this.#student = student;
    this.#query = isStaff(user) && student ? `?student=${encodeURIComponent(student)}` : '';
    this.#override = override;
    this.#dialog = new SubmitDialog(kind.answerForm ?? '', (name, body) => this.#attempt(name, body));
    onAction(byId('override-grade'), () => override(this.#latest.list));
    byId('graded-card').hidden = !student;
  }

  /** @param {Assignment} assignment */
  async refresh(assignment) {
    /** @type {ProblemList} */
    const list = await request('GET', `${this.#assignmentPath}/problems${this.#query}`);
    this.#latest = { assignment, list };
    const columns = this.#columns();
    setContent(byId('graded'), tableOrMessage(columns, list.problems.filter(({ graded }) => graded), 'This assignment is only for practice.'));
    setContent(byId('practice'), tableOrMessage(columns, list.problems.filter(({ graded }) => !graded), ''));
    if (this.#student) await this.#showGrade();
    return list.problems;
  }

  async #showGrade() {
    const { assignment, list: { grade, override, report_score = null } } = this.#latest;
    const { comment = '' } = report_score === null ? {} : await request('GET', `${this.#assignmentPath}/reports/${encodeURIComponent(this.#student)}`);
    const notes = [
      override && `The instructor set this grade: ${override.reason}`,
      report_score === null ? assignment.report_weight > 0 && 'The report has no marks yet.' : `Report: ${formatScore(report_score)} of 100. ${comment}`,
      this.#isSecret() && assignment.settings.problems > 0 && 'These problems stay hidden until the time to hand in is over.',
    ];
    setText(byId('grade'), assignment.settings.problems > 0 ? `Grade: ${formatScore(grade)} of 100` : '');
    setText(byId('grade-notes'), notes.filter(Boolean).join('\n'));
  }

  /** Whether the graded problems are hidden from this user. */
  #isSecret() {
    const { assignment } = this.#latest;
    return assignment.settings.submit === 'program' && !isStaff(this.#user) && !isClosed(assignment);
  }

  /** @returns {Column[]} */
  #columns() {
    const { assignment, list: { best_program } } = this.#latest;
    /** @type {Column} */
    const tried = { title: 'Tried', class: 'number', cell: ({ attempts_used: used, attempts_left: left }) => (left === null ? String(used) : `${used} of ${used + left}`) };
    /** @type {Column} */
    const best = { title: 'Best', class: 'number', cell: ({ name, graded, best_attempt, best_score }) => {
      const href = graded && best_program ? `${pagePath('program', best_program)}#${name}` : best_attempt && pagePath('attempt', best_attempt);
      return href ? element('a', { href }, formatScore(best_score)) : formatScore(best_score);
    } };
    const scores = !this.#student ? [] : assignment.settings.submit === 'program' ? [best] : [tried, best];
    return [{ title: 'Problem', cell: titleCell }, ...scores, { title: '', class: 'number', cell: (problem) => this.#buttons(problem) }];
  }

  /** @param {ProblemStatus} problem */
  #buttons({ name, graded, attempts_left }) {
    const { assignment } = this.#latest;
    const { answerForm } = this.#kind;
    const button = (/** @type {string} */ text, /** @type {() => unknown} */ action) => rowButton(text, { id: name, name: problemTitle(name) }, action);
    const read = async () => (await request('GET', `${this.#assignmentPath}/problems/${name}${this.#query}`, undefined, longTimeout())).problem;
    const latest = () => /** @type {ProblemStatus} */ (this.#latest.list.problems.find((problem) => problem.name === name));
    const cost = () => attemptCostNote(this.#latest.assignment, latest());
    const submit = () => this.#dialog.show(name, `Your path for ${problemTitle(name)}`, cost(), this.#kind.joints?.(assignment.settings));
    const play = () => (!graded || confirm(cost())) && this.#attempt(name, { speed: this.#kind.speed });
    const link = answerForm ? workbenchLink : linkToWorld;
    const isOpen = assignment.settings.submit === 'answers' && !isStaff(this.#user) && !(graded && isClosed(assignment)) && attempts_left !== 0;
    return element('div', { class: 'actions' },
      graded && this.#isSecret() ? '' : button('Download', async () => download(new Blob([JSON.stringify(await read())]), `${name}.json`)),
      graded ? '' : button('Workbench', async () => goTo(await link(await read(), assignment.settings.workbench_planner))),
      !answerForm && !graded ? button('Watch', async () => watchProblem(await read(), assignment.settings.reference, this.#kind.speed)) : '',
      graded && this.#user.role === 'instructor' ? button('Override', () => this.#override(latest())) : '',
      !isOpen ? '' : answerForm ? button('Submit', submit) : button('Play', play));
  }

  /**
   * @param {string} name
   * @param {object} body
   */
  #attempt(name, body) {
    return request('POST', `${this.#assignmentPath}/problems/${name}/attempts`, body, longTimeout()).then(openAttempt);
  }
}
