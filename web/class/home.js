// The main page of a class. A student sees their assignments, and the staff get a tab for each task.
import { onAction, runAndNotify } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { formatDateTime } from '../lib/format.js';
import { showBriefNotice } from '../lib/page.js';
import { isStaff, signOut } from '../lib/session.js';
import { tableOrMessage } from '../lib/table.js';
import { setUpLoading } from './assignment_file.js';
import { describeDrawing, setUpCatalogue } from './catalogue.js';
import { changeLog } from './change_log.js';
import { assignmentPage, formatDeadline, formatScore, isUnreleased, runClassPage } from './common.js';
import { setUpDuel } from './duel.js';
import { setUpGrades } from './grades.js';
import { KINDS } from './kinds.js';
import { setUpNewAssignment } from './new_assignment.js';
import { refreshPeople } from './people.js';
import { Roster } from './roster.js';
import { IssuedTokens } from './tokens.js';
import { setUpNewTournament, showTournaments } from './tournaments.js';
import { refreshUsage } from './usage.js';

/** @typedef {import('./types.js').Assignment & {grade?: number}} Row */

/** @type {Record<string, string>} */
const ROLE_CAPTIONS = { instructor: 'Signed in as', assistant: 'Assistant: you read everything, mark reports and rerun uploads' };

/** @type {import('../lib/table.js').Column<Row>[]} */
const COLUMNS = [
  { title: 'Title', class: 'wraps', cell: (row) => element('div', {}, element('a', { href: assignmentPage(row.id) }, row.title), isUnreleased(row) ? element('p', { class: 'muted' }, `Hidden until ${formatDateTime(row.release ?? '')}`) : '') },
  { title: 'Kind', class: 'wide-only', cell: ({ settings: { kind, submit } }) => `${KINDS[kind]?.title ?? kind}${submit === 'program' ? ' program' : ''}` },
  { title: 'Deadline', class: 'wraps', cell: ({ your_deadline }) => formatDeadline(your_deadline) },
  { title: 'Ranking', class: 'wide-only', cell: ({ id }) => element('a', { href: pagePath('leaderboard', id) }, 'Leaderboard') },
];

/** @type {import('../lib/table.js').Column<Row>} */
const GRADE_COLUMN = { title: 'Your grade', class: 'number', cell: ({ grade, settings }) => formatScore(settings.problems > 0 ? (grade ?? null) : null) };

const NONE_SET = 'No assignment has been set.';

async function showStudentAssignments() {
  /** @type {{assignments: Row[]}} */
  const { assignments } = await request('GET', '/v1/assignments');
  // One request at a time, to stay within the limit on a student's requests.
  for (const row of assignments) row.grade = (await request('GET', `${resourcePath('assignments', row.id)}/problems`)).grade;
  setContent(byId('assignment-list'), tableOrMessage([...COLUMNS, GRADE_COLUMN], assignments, NONE_SET));
}

function invitation() {
  return element('div', { class: 'empty stack' },
    element('p', {}, `${NONE_SET} The catalogue has a whole term, with handouts and starter programs.`),
    element('a', { class: 'button primary', href: '#catalogue' }, 'Choose from the catalogue'));
}

/** @param {boolean} isInstructor */
async function showStaffAssignments(isInstructor) {
  /** @type {{assignments: Row[], problems_to_draw: number}} */
  const { assignments, problems_to_draw } = await request('GET', '/v1/assignments');
  const opensAt = (/** @type {Row} */ { release, created_at }) => Date.parse(release ?? created_at);
  const inOrderOfTerm = assignments.reverse().sort((a, b) => opensAt(a) - opensAt(b));
  setContent(byId('assignment-list'), isInstructor && assignments.length === 0 ? invitation() : tableOrMessage(COLUMNS, inOrderOfTerm, NONE_SET));
  setText(byId('drawing'), describeDrawing(problems_to_draw));
}

/**
 * Shows the tab that the address names.
 * @param {Record<string, () => Promise<unknown>>} tabs The refresh function of each tab. The first tab is the default.
 */
function setUpTabs(tabs) {
  const refresh = async () => {
    const current = Object.keys(tabs).find((name) => location.hash === `#${name}`) ?? Object.keys(tabs)[0];
    for (const name of Object.keys(tabs)) byId(`${name}-tab`).hidden = name !== current;
    for (const link of byId('tabs').querySelectorAll('a')) link.ariaCurrent = link.hash === `#${current}` ? 'page' : null;
    await tabs[current]();
    return true;
  };
  window.addEventListener('hashchange', () => runAndNotify(refresh));
  return refresh;
}

/** @returns {() => Promise<void>} A function that refreshes the switch. */
function setUpWithholding() {
  const box = byId('withhold', HTMLInputElement);
  let changes = 0;
  box.addEventListener('change', () => runAndNotify(async () => {
    changes++;
    const { withhold_planners } = await request('PATCH', '/v1/class', { withhold_planners: box.checked }).finally(() => changes++);
    showBriefNotice(withhold_planners ? 'Students can no longer use Paddock’s planners here.' : 'Students can use Paddock’s planners again.');
  }));
  return async () => {
    const changesBefore = changes;
    const { withhold_planners } = await request('GET', '/v1/class');
    if (changes === changesBefore) box.checked = withhold_planners;
  };
}

/** @param {IssuedTokens} [tokens] Only for the instructor. */
function setUpStaffTabs(tokens) {
  const roster = new Roster(tokens);
  const withPeople = (/** @type {() => Promise<void>} */ refresh) => () => refreshPeople().then(refresh);
  const log = changeLog();
  const tabs = { assignments: () => showStaffAssignments(Boolean(tokens)), roster: () => roster.refresh(), grades: withPeople(setUpGrades()), tournaments: showTournaments, log: withPeople(() => log.refresh()), usage: withPeople(refreshUsage) };
  if (!tokens) return setUpTabs(tabs);
  setUpNewAssignment();
  setUpLoading();
  setUpDuel();
  const refreshTournamentForm = setUpNewTournament();
  const refreshSwitch = setUpWithholding();
  return setUpTabs({ ...tabs, assignments: () => tabs.assignments().then(refreshSwitch), catalogue: setUpCatalogue(), tournaments: () => showTournaments().then(refreshTournamentForm), duel: refreshPeople });
}

async function showStudentPage() {
  await showStudentAssignments();
  byId('tournaments-tab').hidden = (await showTournaments()) === 0;
  return false;
}

runClassPage((user) => {
  const tokens = user.role === 'instructor' ? new IssuedTokens() : undefined;
  setText(byId('name'), user.name);
  setText(byId('role'), ROLE_CAPTIONS[user.role] ?? `Your alias is ${user.alias}`);
  onAction(byId('sign-out'), () => (tokens?.confirmLeaving() ?? true) && signOut());
  byId('class').hidden = false;
  return isStaff(user) ? setUpStaffTabs(tokens) : showStudentPage;
});
