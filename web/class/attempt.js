// The page of one attempt: who made it, and how it was scored. It draws a submitted path, or links to the match.
import { goTo, onAction } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, setContent, setText } from '../lib/dom.js';
import { formatDateTime, formatShort, joinNotes } from '../lib/format.js';
import { explainInPageTerms } from '../lib/messages.js';
import { idFromAddress } from '../lib/page.js';
import { describeReading } from '../lib/path_files.js';
import { isStaff } from '../lib/session.js';
import { table } from '../lib/table.js';
import { criteriaTable, errorTextOf } from '../workbench/report.js';
import { assignmentPage, formatScore, problemTitle, remarksOn, runClassPage, STATUS_LABELS } from './common.js';
import { askToGiveBack } from './corrections.js';
import { creditReport, describeMatchMarks } from './credit.js';
import { showPicture, workbenchLink } from './path_picture.js';
import { displayNameOf, refreshPeople } from './people.js';

/** @typedef {import('./types.js').Attempt} Attempt */

/** @param {Attempt} attempt */
function outcomeOf(attempt) {
  const { status, fault, verdict } = attempt;
  if (status === 'queued') return 'It arrived at the time above, and is stored. You need not wait for its score.';
  if (status === 'refused') return `${explainInPageTerms(fault ?? '')} It uses up no attempt.`;
  if (verdict) return errorTextOf({ answer: verdict }) || 'The path is valid.';
  return status === 'playing' ? 'The match is scored when it ends.' : describeMatchMarks(attempt);
}

/**
 * @param {Attempt} attempt
 * @param {import('../lib/session.js').User} user
 */
function showHeading(attempt, user) {
  const { student, name, problem, created_at, status, score, match, verdict, matches_our_path } = attempt;
  document.title = `${problemTitle(problem)} · Paddock`;
  setText(byId('subject'), joinNotes(displayNameOf(student, name), problemTitle(problem), formatDateTime(created_at), ...remarksOn(attempt)));
  setText(byId('score'), status === 'marked' ? `${formatScore(score)} of 100` : STATUS_LABELS[status]);
  setText(byId('fault'), outcomeOf(attempt));
  byId('fault').classList.toggle('error', status === 'refused' || Boolean(verdict?.fault));
  byId('flag').hidden = !matches_our_path;
  byId('watch').hidden = !match;
  byId('watch', HTMLAnchorElement).href = pagePath('match', match ?? '');
  byId('give-back').hidden = user.role !== 'instructor' || !attempt.graded || status === 'refused';
  setText(byId('give-back'), attempt.given_back ? 'Count the attempt again' : 'Give the attempt back');
  byId('back', HTMLAnchorElement).href = assignmentPage(attempt.assignment, isStaff(user) ? student : undefined);
  byId('attempt').hidden = false;
}

/** @param {Record<string, any>} verdict That of a way through cells has costs in place of criteria. */
function measurementsTable({ criteria, cost, optimal_cost }) {
  if (criteria) return criteriaTable(criteria);
  const rows = [['This way, up to any fault', cost], ['A cheapest way', optimal_cost]].filter(([, value]) => typeof value === 'number');
  return table([{ title: 'Way', cell: ([name]) => name }, { title: 'Cost', class: 'number', cell: ([, value]) => formatShort(value) }], rows);
}

/** @param {Attempt} attempt */
async function showPath(attempt) {
  const { check, verdict, read } = attempt;
  if (!check || !verdict) return;
  setText(byId('reading'), [read && describeReading({ segments: check.segments, read }), ...(verdict.notes ?? [])].filter(Boolean).join(' '));
  setContent(byId('credit'), creditReport(attempt));
  setContent(byId('criteria'), measurementsTable(verdict));
  byId('path').hidden = byId('compare').hidden = false;
  await showPicture(byId('picture', HTMLCanvasElement), check);
}

runClassPage((user) => {
  const id = idFromAddress('attempt');
  if (!id) return undefined;
  const path = resourcePath('attempts', id);
  /** @type {Attempt} */
  let attempt;
  const refreshHeading = async () => {
    attempt = await request('GET', path);
    if (isStaff(user)) await refreshPeople();
    showHeading(attempt, user);
  };
  onAction(byId('compare'), async () => goTo(await workbenchLink(attempt.check ?? {})));
  onAction(byId('give-back'), () => askToGiveBack(path, attempt.given_back, refreshHeading));
  return async () => {
    await refreshHeading();
    await showPath(attempt);
    return attempt.status === 'queued' || attempt.status === 'playing';
  };
}, 'No such attempt');
