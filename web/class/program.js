// The page of one upload: its status, its result on each problem, and its files.
import { goTo, onAction, runAndNotify } from '../lib/actions.js';
import { longTimeout, playPath, request, resourcePath, send } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { downloadFrom } from '../lib/files.js';
import { formatDateTime, formatMilliseconds, formatQuantity, joinNotes } from '../lib/format.js';
import { idFromAddress } from '../lib/page.js';
import { isStaff } from '../lib/session.js';
import { table } from '../lib/table.js';
import { assignmentPage, formatBytes, formatScore, problemTitle, PROGRAM_STATUS_LABELS, remarksOn, runClassPage } from './common.js';
import { askForReportMarks, askToGiveBack } from './corrections.js';
import { creditReport, describeMatchMarks } from './credit.js';
import { workbenchLink } from './path_picture.js';
import { displayNameOf, refreshPeople } from './people.js';

/** @typedef {import('./types.js').Program} Program */
/** @typedef {import('./types.js').Run} Run */

/** @type {Record<Run["status"], string>} */
const RUN_STATUS_LABELS = { answered: 'Answered', timeout: 'Out of time', crashed: 'Crashed', memory: 'Out of memory', bad_answer: 'Bad answer' };
/** A larger file would make the page slow. */
const MAX_SHOWN_BYTES = 500000;
const MAX_QUOTED_LETTERS = 200;

/** @param {Program} program */
function titleOf({ status, graded, score, practice_score }) {
  if (status !== 'graded') return PROGRAM_STATUS_LABELS[status];
  return graded ? `${formatScore(score)} of 100` : `${formatScore(practice_score)} of 100 in practice`;
}

/** @param {Program} program */
function outcomeOf({ status, graded, failure, trouble, ahead, practice_score, problems }) {
  if (status === 'failed') return `${failure} It uses up no attempt.`;
  if (trouble) return `It is stored, and will be graded later, because programs cannot be run now. ${trouble}`;
  if (status !== 'graded') return `It is stored, so you need not wait here.${ahead ? ` About ${formatQuantity(ahead, 'upload')} will be graded before it.` : ''}`;
  if (!graded) return 'It ran on the practice problems only, and does not count for the grade.';
  const hiddenNote = problems.some(({ hidden }) => hidden) ? ' Graded problems show only a status and a score until the time to hand in is over.' : '';
  return `That is its mean on the graded problems. In practice it scored ${formatScore(practice_score)}.${hiddenNote}`;
}

/** @param {Run} run The last line of its log most often says why it crashed. */
function crashNote({ status, log = '' }) {
  const line = log.trim().split('\n').at(-1);
  return status === 'crashed' && line ? `Its log ends with “${line.slice(0, MAX_QUOTED_LETTERS)}”.` : '';
}

/**
 * @param {Run[]} runs
 * @param {string} [chosen]
 */
function runsTable(runs, chosen) {
  return table([
    { title: 'Problem', cell: ({ name, hidden }) => (hidden ? problemTitle(name) : element('a', { href: `#${name}`, 'aria-current': String(name === chosen) }, problemTitle(name))) },
    { title: 'Status', class: 'wraps', cell: ({ status, matches_our_path }) => element('span', status === 'answered' && !matches_our_path ? {} : { class: 'error' }, matches_our_path ? 'Same as our path' : RUN_STATUS_LABELS[status]) },
    { title: 'CPU', class: 'number muted wide-only', cell: ({ cpu_ms }) => (cpu_ms === undefined ? '' : formatMilliseconds(cpu_ms)) },
    { title: 'Score', class: 'number', cell: ({ score }) => formatScore(score) },
  ], runs);
}

class ProgramPage {
  #path;
  #user;
  /** @type {Program} */
  #program = /** @type {any} */ ({});
  /** @type {Run | undefined} The run that is shown. */
  #run;
  /** The summary of that run, as text. It changes with a rerun. */
  #runSummary = '';

  /**
   * @param {string} id
   * @param {import('../lib/session.js').User} user
   */
  constructor(id, user) {
    const refresh = () => this.refresh();
    this.#path = resourcePath('programs', id);
    this.#user = user;
    window.addEventListener('hashchange', () => runAndNotify(() => this.#showRuns()));
    byId('runs').addEventListener('click', (event) => {
      if (!(event.target instanceof HTMLAnchorElement)) return;
      // Back then leaves the page, and does not go through every problem that was looked at.
      event.preventDefault();
      location.replace(event.target.href);
    });
    byId('file-names').addEventListener('change', () => runAndNotify(() => this.#showFile()));
    onAction(byId('save-files'), () => downloadFrom(`${this.#path}/files.zip`));
    onAction(byId('rerun'), () => request('POST', `${this.#path}/rerun`).then(refresh));
    onAction(byId('give-back'), () => askToGiveBack(this.#path, this.#program.given_back, refresh));
    onAction(byId('mark-report'), () => askForReportMarks(resourcePath('assignments', this.#program.assignment), this.#program.student, refresh));
    onAction(byId('animate'), async () => goTo(await workbenchLink(this.#run?.check ?? {})));
    onAction(byId('watch'), async () => goTo(playPath((await request('POST', '/v1/replays', this.#run?.replay, longTimeout())).id)));
  }

  /** @returns {Promise<boolean>} True if it may still change. The staff can rerun it at any time. */
  async refresh() {
    const program = (this.#program = await request('GET', this.#path));
    if (isStaff(this.#user)) await refreshPeople();
    this.#showHeading();
    await this.#showRuns();
    await this.#listFiles();
    return isStaff(this.#user) || program.status === 'queued' || program.status === 'running';
  }

  #showHeading() {
    const program = this.#program;
    const { assignment, student, name, created_at, status, graded, given_back, build_log } = program;
    document.title = `${titleOf(program)} · Paddock`;
    setText(byId('subject'), joinNotes(displayNameOf(student, name), formatDateTime(created_at), ...remarksOn(program)));
    setText(byId('score'), titleOf(program));
    setText(byId('outcome'), outcomeOf(program));
    byId('outcome').classList.toggle('error', status === 'failed' || Boolean(program.trouble));
    setText(byId('build-log'), build_log);
    byId('build').hidden = !build_log;
    byId('give-back').hidden = this.#user.role !== 'instructor' || !graded || status === 'failed';
    setText(byId('give-back'), given_back ? 'Count the attempt again' : 'Give the attempt back');
    byId('back', HTMLAnchorElement).href = assignmentPage(assignment, isStaff(this.#user) ? student : undefined);
    byId('program').hidden = false;
  }

  /** Shows the run that the address names, or else the first one that lost credit. */
  async #showRuns() {
    const { problems } = this.#program;
    const visible = problems.filter(({ hidden }) => !hidden);
    const chosen = visible.find(({ name }) => location.hash === `#${name}`) ?? visible.find(({ score }) => score < 100) ?? visible.at(0);
    setContent(byId('runs'), runsTable([...problems.filter(({ graded }) => graded), ...problems.filter(({ graded }) => !graded)], chosen?.name));
    byId('results').hidden = problems.length === 0;
    const summary = JSON.stringify(chosen) ?? '';
    if (!chosen || summary === this.#runSummary) return;
    this.#runSummary = summary;
    const path = `${this.#path}/problems/${chosen.name}`;
    try {
      const run = await request('GET', path, undefined, longTimeout());
      if (summary === this.#runSummary) this.#showRun(run, path);
    } catch (error) {
      this.#runSummary = '';
      throw error;
    }
  }

  /**
   * @param {Run} run
   * @param {string} path
   */
  #showRun(run, path) {
    const { name, status, detail, points, cpu_ms = 0, memory_mb = 0, log, check, replay, has_output } = (this.#run = run);
    setText(byId('run-title'), joinNotes(problemTitle(name), `${formatMilliseconds(cpu_ms)} of CPU`, `${Math.round(memory_mb)} MB`));
    setText(byId('detail'), [detail, crashNote(run), points !== undefined && describeMatchMarks(run)].filter(Boolean).join(' ') || 'The answer is valid.');
    byId('detail').classList.toggle('error', status !== 'answered' || Boolean(run.verdict?.fault));
    setContent(byId('credit'), creditReport(points === undefined ? run : {}));
    byId('run-picture').replaceChildren(check || replay ? element('img', { src: `${path}/picture.svg`, alt: 'The problem, and what the program did' }) : '');
    setText(byId('run-log'), has_output === false ? 'The log and the picture were deleted to save room.' : log || 'The program printed nothing else.');
    byId('animate').hidden = !check;
    byId('watch').hidden = !replay;
    byId('run').hidden = false;
  }

  async #listFiles() {
    const menu = byId('file-names', HTMLSelectElement);
    if (menu.length > 0) return;
    const { files } = this.#program;
    menu.append(...files.map(({ name, bytes }) => element('option', { value: name }, `${name} (${formatBytes(bytes)})`)));
    menu.selectedIndex = Math.max(files.findIndex(({ name }) => /^(planner\.|main\.|run$)/.test(name)), 0);
    await this.#showFile();
  }

  async #showFile() {
    const menu = byId('file-names', HTMLSelectElement);
    const { name, bytes } = this.#program.files[menu.selectedIndex];
    const text = bytes > MAX_SHOWN_BYTES ? undefined : await (await send('GET', `${this.#path}/file?${new URLSearchParams({ name })}`)).text();
    if (name === menu.value) setText(byId('source'), text === undefined || text.includes('\0') ? 'This file is too large to show, or is not text. It is in the download.' : text);
  }
}

runClassPage((user) => {
  const id = idFromAddress('upload');
  const page = id ? new ProgramPage(id, user) : undefined;
  return page && (() => page.refresh());
}, 'No such upload', 2);
