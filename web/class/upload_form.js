// The form with which a student hands in a program. Choosing files sends nothing, so that no attempt is used by accident.
import { goTo, onSubmit, showFormError, UserError } from '../lib/actions.js';
import { longTimeout, pagePath, request } from '../lib/api.js';
import { byId, setText } from '../lib/dom.js';
import { onFilesChosen, onFilesDropped } from '../lib/files.js';
import { formatQuantity } from '../lib/format.js';
import { checkUnchanged, formatBytes, isClosed, lateNote } from './common.js';
import { chosenFiles, droppedFiles, totalBytes } from './program_files.js';

/** @typedef {import('./program_files.js').NamedFile} NamedFile */

const NAMES_SHOWN = 6;
const PROBLEM_PROTOCOL = 'It reads one line of JSON on standard input: the problem, as “Download” gives it. It prints its answer as one line of JSON. All else that it prints is its log.';
const MATCH_PROTOCOL = 'It reads lines of JSON on standard input: a briefing, and then each turn. For each turn it prints an order as one line of JSON, and flushes it. This order waits until tick 10:';

/** @param {NamedFile[]} files */
function describeFiles(files) {
  const names = files.slice(0, NAMES_SHOWN).map(({ name }) => name).join(', ');
  return `${names}${files.length > NAMES_SHOWN ? ` and ${files.length - NAMES_SHOWN} more` : ''} (${formatBytes(totalBytes(files))})`;
}

export class UploadForm {
  #form = byId('upload', HTMLFormElement);
  #prompt = byId('chosen').textContent ?? '';
  /** @type {NamedFile[]} */
  #files = [];
  #isPractice = true;

  /**
   * @param {string} assignmentPath
   * @param {string} [example] The outline of an answer. Without it, the program plays a seat.
   */
  constructor(assignmentPath, example) {
    setText(byId('protocol'), example ? PROBLEM_PROTOCOL : MATCH_PROTOCOL);
    setText(byId('example'), example ?? '{"wake_tick": 10}');
    for (const id of ['program-files', 'program-folder']) onFilesChosen(id, (files) => this.#choose(() => chosenFiles(files)));
    onFilesDropped((_, dropped) => this.#choose(() => droppedFiles(dropped)));
    this.#form.addEventListener('submit', ({ submitter }) => (this.#isPractice = submitter !== byId('send-graded')));
    onSubmit(this.#form, () => this.#send(`${assignmentPath}/programs${this.#isPractice ? '?practice=true' : ''}`));
    this.#form.hidden = false;
  }

  /**
   * @param {import('./types.js').Assignment} assignment
   * @param {import('./types.js').ProblemStatus[]} problems
   */
  show(assignment, problems) {
    const left = problems.find(({ graded }) => graded)?.attempts_left ?? null;
    const obstacle = left === null ? 'This assignment is only for practice.' : isClosed(assignment) ? 'The time to hand in is over. You can still practise.' : left === 0 ? 'You have used all your attempts. You can still practise.' : '';
    byId('send-graded').hidden = Boolean(obstacle);
    setText(byId('upload-cost'), obstacle || `Practice is free. Handing in uses an attempt, and your best upload counts. You have ${formatQuantity(left ?? 0, 'attempt')} left. ${lateNote(assignment)}`);
  }

  /** @param {() => NamedFile[] | Promise<NamedFile[]>} collect */
  async #choose(collect) {
    this.#form.reset();
    this.#setFiles([]);
    try {
      this.#setFiles(await collect());
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      showFormError(this.#form, error);
    }
    this.#form.scrollIntoView({ block: 'nearest' });
  }

  /** @param {NamedFile[]} files */
  #setFiles(files) {
    this.#files = files;
    setText(byId('chosen'), files.length > 0 ? describeFiles(files) : this.#prompt);
    byId('chosen').classList.toggle('muted', files.length === 0);
  }

  /** @param {string} path */
  async #send(path) {
    if (this.#files.length === 0) throw new UserError('Choose your program’s files first.');
    const body = new FormData();
    for (const { name, file } of this.#files) {
      await checkUnchanged(file);
      body.append('file', file, name);
    }
    const { id } = await request('POST', path, body, longTimeout());
    // After the Back button, the same files must not stand ready to be counted again.
    this.#setFiles([]);
    goTo(pagePath('program', id));
  }
}
