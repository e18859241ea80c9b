// The page of one assignment. A student sees their own work on it, and the staff can see anyone's.
import { goTo, onAction, runAndNotify } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, setContent, setText } from '../lib/dom.js';
import { download } from '../lib/files.js';
import { formatDateTime, formatQuantity, joinNotes } from '../lib/format.js';
import { idFromAddress } from '../lib/page.js';
import { isStaff } from '../lib/session.js';
import { saveAssignment } from './assignment_file.js';
import { SettingsForm } from './assignment_settings.js';
import { setUpAtHome } from './at_home.js';
import { changeLog } from './change_log.js';
import { assignmentPage, formatDeadline, isUnreleased, runClassPage, takeWarnings } from './common.js';
import { askForOverride, askForReportMarks, askToRegrade } from './corrections.js';
import { setUpGrades } from './grades.js';
import { setUpGradescopeExport } from './gradescope.js';
import { kindOf } from './kinds.js';
import { renderMarkdown } from './markdown.js';
import { refreshPeople } from './people.js';
import { Problems } from './problems.js';
import { submissionsTable } from './submissions.js';
import { UploadForm } from './upload_form.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {import('./kinds.js').Kind} Kind */

/**
 * @param {Kind} kind
 * @param {Assignment} assignment
 */
function describeTerms(kind, { settings, late_hours, late_penalty, deadline, report_weight }) {
  const handIn = settings.submit === 'program'
    ? `Upload a program. For each problem it gets ${settings.cpu_seconds} s of CPU time and ${settings.memory_mb} MB.`
    : kind.answerForm && 'Download each problem, and submit your answer.';
  const lateness = deadline && late_hours > 0 && `Late work is taken for ${late_hours} h${late_penalty > 0 ? `, and loses ${late_penalty}% for each day that has begun` : ''}.`;
  const terms = [handIn, lateness, report_weight > 0 && `A report makes ${report_weight}% of the grade.`];
  return `${kind.describe(settings)}\n${terms.filter(Boolean).join(' ')}`;
}

class AssignmentPage {
  #path;
  #user;
  #kind;
  #assignment;
  /** The id of the student whose work is shown. Empty while the staff look at all students. */
  #student;
  #problems;
  #submissions;
  #uploadForm;
  #refreshGrades;
  #showAtHome;
  /** @type {SettingsForm | undefined} */
  #settingsForm;
  /** @type {ReturnType<typeof changeLog> | undefined} */
  #log;
  #shownHandout = '';
  #warningsAtCreation;

  /**
   * @param {Assignment} assignment
   * @param {Kind} kind
   * @param {import('../lib/session.js').User} user
   */
  constructor(assignment, kind, user) {
    const { id, settings } = assignment;
    const chosen = (isStaff(user) && new URLSearchParams(location.search).get('student')) || '';
    const filter = `&${new URLSearchParams({ assignment: id, ...(chosen && { student: chosen }) })}`;
    const takesPrograms = settings.submit === 'program';
    this.#path = resourcePath('assignments', id);
    this.#user = user;
    this.#kind = kind;
    this.#warningsAtCreation = takeWarnings(id);
    this.#assignment = assignment;
    this.#student = isStaff(user) ? chosen : user.id;
    this.#problems = new Problems(this.#path, kind, user, this.#student, (problem) => askForOverride(this.#path, chosen, problem, () => this.refresh()));
    this.#submissions = submissionsTable(takesPrograms, !this.#student, filter);
    this.#uploadForm = takesPrograms && !isStaff(user) ? new UploadForm(this.#path, kind.example?.(settings)) : undefined;
    this.#refreshGrades = this.#student ? undefined : setUpGrades(id);
    this.#showAtHome = takesPrograms ? setUpAtHome() : undefined;
    onAction(byId('save-starter'), () => download(new Blob([this.#assignment.starter ?? '']), this.#assignment.starter_name ?? ''));
    for (const button of ['save-assignment', 'save-for-home']) onAction(byId(button), () => saveAssignment(this.#assignment));
    for (const part of document.querySelectorAll('[data-submit]')) part.toggleAttribute('hidden', part.getAttribute('data-submit') !== settings.submit);
    byId('overview').hidden = Boolean(this.#student);
    if (!this.#student) byId('submissions').after(byId('problems'));
    for (const fold of ['handout-fold', 'at-home']) byId(fold, HTMLDetailsElement).open = !isStaff(user);
    byId('leaderboard', HTMLAnchorElement).href = pagePath('leaderboard', id);
    if (isStaff(user)) this.#setUpForStaff(filter);
  }

  /** @param {string} filter */
  #setUpForStaff(filter) {
    const refresh = () => this.refresh();
    const menu = byId('student', HTMLSelectElement);
    menu.addEventListener('change', () => goTo(assignmentPage(this.#assignment.id, menu.value)));
    this.#settingsForm = new SettingsForm(this.#path, this.#assignment, this.#user.role === 'instructor', refresh);
    const log = (this.#log = changeLog(filter));
    byId('log').addEventListener('toggle', () => runAndNotify(() => log.refresh()));
    onAction(byId('regrade'), () => askToRegrade(this.#path, this.#kind, this.#assignment, refresh));
    if (this.#user.role === 'instructor' && this.#assignment.settings.submit === 'program') setUpGradescopeExport(this.#path);
    onAction(byId('mark-report'), () => askForReportMarks(this.#path, this.#student, refresh));
  }

  /** @param {Assignment} [known] If it has only just been read. */
  async refresh(known) {
    /** @type {Assignment} */
    const assignment = (this.#assignment = known ?? (await request('GET', this.#path)));
    if (this.#settingsForm) {
      await refreshPeople();
      byId('student', HTMLSelectElement).value = this.#student;
      this.#settingsForm.show(assignment);
    }
    const problems = await this.#problems.refresh(assignment);
    this.#uploadForm?.show(assignment, problems);
    this.#showAtHome?.(assignment);
    await this.#submissions.refresh();
    await this.#refreshGrades?.();
    if (byId('log', HTMLDetailsElement).open) await this.#log?.refresh();
    await this.#showWarning(assignment);
    this.#showHeading(assignment);
    return true;
  }

  /** @param {Assignment} assignment */
  #showHeading(assignment) {
    const { title, deadline, your_deadline, extensions, release, handout = '' } = assignment;
    const due = extensions.find(({ student, in_force }) => in_force && student === this.#student)?.deadline ?? your_deadline;
    const hiddenUntil = release && isUnreleased(assignment) ? `Hidden from students until ${formatDateTime(release)}` : '';
    document.title = `${title} · Paddock`;
    setText(byId('subject'), joinNotes(this.#kind.title, hiddenUntil, `${formatDeadline(due)}${due === deadline ? '' : ', extended'}`));
    setText(byId('title'), title);
    setText(byId('task'), describeTerms(this.#kind, assignment));
    if (handout !== this.#shownHandout) setContent(byId('handout'), /** @type {Element} */ (renderMarkdown((this.#shownHandout = handout))));
    byId('handout-card').hidden = !handout.trim();
    byId('save-starter').hidden = !assignment.starter?.trim();
    byId('assignment').hidden = false;
  }

  /** @param {Assignment} assignment */
  async #showWarning({ settings, regrading }) {
    const { trouble } = settings.submit === 'program' ? await request('GET', '/v1/grader') : { trouble: null };
    const warnings = [this.#warningsAtCreation, trouble && `Programs cannot be run now. Uploads are kept with their time, and graded later. ${trouble}`, regrading && `Regrading: ${formatQuantity(regrading, 'submission')} to go.`];
    setText(byId('warning'), warnings.filter(Boolean).join(' '));
  }
}

runClassPage((user) => {
  const id = idFromAddress('assignment');
  if (!id) return undefined;
  /** @type {AssignmentPage | undefined} */
  let page;
  return async () => {
    /** @type {Assignment} */
    const assignment = await request('GET', resourcePath('assignments', id));
    const kind = kindOf(assignment);
    return kind ? (page ??= new AssignmentPage(assignment, kind, user)).refresh(assignment) : false;
  };
}, 'No such assignment');
