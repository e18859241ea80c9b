// The page of one attempt: who made it, and how it was scored. It draws a submitted path, or links to the match.
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { capitalise, formatDateTime, formatQuantity } from '../lib/format.js';
import { explainInPageTerms } from '../lib/messages.js';
import { idFromAddress } from '../lib/page.js';
import { describeReading } from '../lib/path_files.js';
import { isStaff } from '../lib/session.js';
import { table } from '../lib/table.js';
import { criteriaTable, errorTextOf } from '../workbench/report.js';
import { assignmentPage, formatScore, problemTitle, runClassPage, STATUS_LABELS } from './common.js';
import { showPicture, workbenchLink } from './path_picture.js';
import { displayNameOf, refreshPeople } from './people.js';

/** @typedef {import('./types.js').Attempt} Attempt */

/** @param {NonNullable<Attempt["credit"]>} credit */
function creditTable(credit) {
  return table([
    { title: 'Criterion', cell: ([name]) => capitalise(name.replace('_', '-')) },
    { title: 'Earned', class: 'number', cell: ([, { earned, of }]) => element('b', earned === 0 && of > 0 ? { class: 'error' } : {}, formatScore(earned)) },
    { title: 'Of', class: 'number', cell: ([, { of }]) => formatScore(of) },
  ], Object.entries(credit));
}

/** @param {Attempt} attempt */
function outcomeOf({ status, points, reference_points, fault, verdict }) {
  if (status === 'queued') return 'It arrived at the time above, and is stored. You need not wait for its score.';
  if (status === 'refused') return `${explainInPageTerms(fault ?? '')} It uses up no attempt.`;
  if (verdict) return errorTextOf({ answer: verdict }) || 'The path is valid.';
  const own = status === 'playing' ? 'The match is scored when it ends.' : `The seat scored ${formatQuantity(points ?? 0, 'point')}.`;
  return typeof reference_points === 'number' ? `${own} The reference agent scored ${formatQuantity(reference_points, 'point')}, which earns full marks.` : own;
}

/** @param {Attempt} attempt */
function showHeading(attempt) {
  const { student, name, problem, created_at, status, score, match, verdict, matches_our_path } = attempt;
  document.title = `${problemTitle(problem)} · Paddock`;
  setText(byId('subject'), `${displayNameOf(student, name)} · ${problemTitle(problem)} · ${formatDateTime(created_at)}`);
  setText(byId('score'), status === 'marked' ? `${formatScore(score)} of 100` : STATUS_LABELS[status]);
  setText(byId('fault'), outcomeOf(attempt));
  byId('fault').classList.toggle('error', status === 'refused' || Boolean(verdict?.fault));
  byId('flag').hidden = !matches_our_path;
  byId('watch').hidden = !match;
  byId('watch', HTMLAnchorElement).href = pagePath('match', match ?? '');
}

/** @param {Attempt} attempt */
async function showPath({ check, verdict, read, credit = {}, progress = 1 }) {
  if (!check || !verdict) return;
  setText(byId('reading'), [read && describeReading({ segments: check.segments, read }), ...(verdict.notes ?? [])].filter(Boolean).join(' '));
  setContent(byId('credit'), creditTable(credit));
  setText(byId('progress'), progress < 1 ? `The path gets ${formatScore(100 * progress)}% of the way from the start to the goal before it ends or drives through an obstacle, so each criterion earns at most that share.` : '');
  setContent(byId('criteria'), criteriaTable(verdict.criteria));
  byId('path').hidden = byId('compare').hidden = false;
  byId('compare', HTMLAnchorElement).href = await workbenchLink(check);
  await showPicture(byId('picture', HTMLCanvasElement), check);
}

/**
 * @param {string} id
 * @param {import('../lib/session.js').User} user
 * @returns {Promise<boolean>} True if the attempt has no score yet.
 */
async function show(id, user) {
  /** @type {Attempt} */
  const attempt = await request('GET', resourcePath('attempts', id));
  if (isStaff(user)) await refreshPeople();
  showHeading(attempt);
  byId('back', HTMLAnchorElement).href = assignmentPage(attempt.assignment, isStaff(user) ? attempt.student : undefined);
  byId('attempt').hidden = false;
  await showPath(attempt);
  return attempt.status === 'queued' || attempt.status === 'playing';
}

runClassPage((user) => {
  const id = idFromAddress('attempt');
  return id ? () => show(id, user) : undefined;
}, 'No such attempt');
