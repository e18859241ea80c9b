// One submitted path: its picture, and how it came by its score.
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { capitalise, formatInstant } from '../lib/format.js';
import { idFromAddress } from '../lib/page.js';
import { isStaff } from '../lib/session.js';
import { table } from '../lib/table.js';
import { complaintOf, criteriaTable } from '../workbench/report.js';
import { assignmentPage, formatScore, problemTitle, runClassPage } from './parts.js';
import { showPicture, workbenchLink } from './picture.js';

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
function showScore({ name, problem, created_at, score, credit = {}, progress = 1, verdict = {}, matches_our_path }) {
  document.title = `${problemTitle(problem)} · Paddock`;
  setText(byId('subject'), `${name} · ${problemTitle(problem)} · ${formatInstant(created_at)}`);
  setText(byId('score'), `${formatScore(score)} of 100`);
  setText(byId('fault'), complaintOf({ answer: verdict }) || 'The path is valid.');
  byId('fault').classList.toggle('error', Boolean(verdict.fault));
  byId('flag').hidden = !matches_our_path;
  setContent(byId('credit'), creditTable(credit));
  setText(byId('progress'), progress < 1 ? `The path gets ${formatScore(100 * progress)}% of the way from the start to the goal before it ends or drives through an obstacle, so each criterion earns at most that share.` : '');
  setContent(byId('criteria'), criteriaTable(verdict.criteria));
}

/**
 * @param {string} id
 * @param {import('./types.js').Reader} reader
 */
async function show(id, reader) {
  /** @type {Attempt} */
  const attempt = await request('GET', resourcePath('attempts', id));
  if (!attempt.check) return location.replace(pagePath('match', attempt.match ?? ''));
  showScore(attempt);
  byId('back', HTMLAnchorElement).href = assignmentPage(attempt.assignment, isStaff(reader) ? attempt.student : undefined);
  byId('attempt').hidden = false;
  byId('compare', HTMLAnchorElement).href = await workbenchLink(attempt.check);
  await showPicture(byId('picture', HTMLCanvasElement), attempt.check);
}

runClassPage((reader) => {
  const id = idFromAddress('attempt');
  return id ? () => show(id, reader).then(() => false) : undefined;
}, 'No such attempt');
