// The tables of an assignment's problems, with the buttons to download, submit and play.
import { goTo, onSubmit, UserError } from '../lib/actions.js';
import { longTimeout, pagePath, request } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { download, onFilesChosen } from '../lib/files.js';
import { formatQuantity } from '../lib/format.js';
import { openMatch } from '../lib/matches.js';
import { MAX_PATH_BYTES, readPath } from '../workbench/path_file.js';
import { formatScore, problemTitle, rowButton } from './common.js';
import { workbenchLink } from './path_picture.js';

/** @typedef {import('./types.js').ProblemStatus} ProblemStatus */

/** @param {ProblemStatus} problem */
function attemptCostNote({ graded, attempts_left }) {
  return graded ? `This uses an attempt. You have ${formatQuantity(attempts_left ?? 0, 'attempt')} left.` : 'Practice is free, and counts for the leaderboard.';
}

/** @param {string} text */
function submissionOf(text) {
  try {
    const { path, segments, path_frame } = readPath(text);
    return { path, segments, frame: path_frame };
  } catch (error) {
    throw new UserError(/** @type {Error} */ (error).message);
  }
}

/** @param {{id: string, attempt?: object}} answer A match, which has an `attempt` field, or an attempt itself. */
function openAttempt(answer) {
  if (answer.attempt) openMatch(answer);
  else goTo(pagePath('attempt', answer.id));
}

export class Problems {
  #path;
  #query;
  #submitting = '';

  /**
   * @param {string} assignmentPath
   * @param {string} query The URL query that selects a student, for the staff.
   */
  constructor(assignmentPath, query) {
    this.#path = `${assignmentPath}/problems`;
    this.#query = query;
    const text = byId('path-text', HTMLTextAreaElement);
    onFilesChosen('path-file', async ([file]) => (text.value = await file.slice(0, MAX_PATH_BYTES + 1).text()));
    onSubmit(byId('submit-form', HTMLFormElement), async () => {
      openAttempt(await request('POST', `${this.#path}/${this.#submitting}/attempts`, submissionOf(text.value), longTimeout()));
    });
  }

  /** @returns {Promise<{grade: number, problems: ProblemStatus[]}>} */
  read() {
    return request('GET', this.#path + this.#query);
  }

  /**
   * @param {import('../games/games.js').Game} game
   * @param {(problem: ProblemStatus) => boolean} isOpen Whether this user may make an attempt at the problem.
   * @returns {import('../lib/table.js').Column<ProblemStatus>[]}
   */
  columns(game, isOpen) {
    return [
      { title: 'Problem', cell: ({ name }) => problemTitle(name) },
      { title: 'Tried', class: 'number', cell: ({ attempts_used: used, attempts_left: left }) => (left === null ? String(used) : `${used} of ${used + left}`) },
      { title: 'Best', class: 'number', cell: ({ best_attempt: id, best_score }) => (id ? element('a', { href: pagePath('attempt', id) }, formatScore(best_score)) : '–') },
      { title: 'Do', class: 'number', cell: (problem) => this.#buttons(game, problem, isOpen(problem)) },
    ];
  }

  /**
   * @param {import('../games/games.js').Game} game
   * @param {ProblemStatus} problem
   * @param {boolean} isOpen
   */
  #buttons({ assignmentKind: { takesPaths }, speed }, problem, isOpen) {
    const { name } = problem;
    const button = (/** @type {string} */ text, /** @type {() => unknown} */ action) => rowButton(text, { id: name, name: problemTitle(name) }, action);
    const read = async () => (await request('GET', `${this.#path}/${name}${this.#query}`, undefined, longTimeout())).problem;
    const play = () => (!problem.graded || confirm(attemptCostNote(problem))) && request('POST', `${this.#path}/${name}/attempts`, { speed }, longTimeout()).then(openAttempt);
    return element('div', { class: 'actions' },
      button('Download', async () => download(new Blob([JSON.stringify(await read())]), `${name}.json`)),
      takesPaths && !problem.graded ? button('Workbench', async () => goTo(await workbenchLink(await read()))) : '',
      !isOpen ? '' : takesPaths ? button('Submit', () => this.#askForPath(problem)) : button('Play', play));
  }

  /** @param {ProblemStatus} problem */
  #askForPath(problem) {
    if (problem.name !== this.#submitting) byId('submit-form', HTMLFormElement).reset();
    this.#submitting = problem.name;
    setText(byId('submit-title'), `Your path for ${problemTitle(problem.name)}`);
    setText(byId('cost'), attemptCostNote(problem));
    byId('submit', HTMLDialogElement).showModal();
  }
}
