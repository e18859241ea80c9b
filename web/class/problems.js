// An assignment's problems, and what a student does with them.
import { goTo, Refusal } from '../lib/actions.js';
import { pagePath, patiently, request } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { download } from '../lib/download.js';
import { watchChoice } from '../lib/drops.js';
import { formatCounted } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';
import { openMatch } from '../lib/lineup.js';
import { MAX_PATH_BYTES, readPath } from '../workbench/pathfile.js';
import { workbenchLink } from './picture.js';
import { formatScore, problemTitle, rowButton } from './parts.js';

/** @typedef {import('./types.js').Standing} Standing */

/** @param {Standing} problem */
function cost({ graded, attempts_left }) {
  return graded ? `This uses an attempt. You have ${formatCounted(attempts_left ?? 0, 'attempt')} left.` : 'Practice is free, and counts for the leaderboard.';
}

/** @param {string} text */
function submissionOf(text) {
  try {
    const { path, segments, path_frame } = readPath(text);
    return { path, segments, frame: path_frame };
  } catch (error) {
    throw new Refusal(/** @type {Error} */ (error).message);
  }
}

/** @param {{id: string, attempt?: object}} answer A match, which names its attempt, or else an attempt: a path's, or one that is still queued. */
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
   * @param {string} query Names the student, for the staff.
   */
  constructor(assignmentPath, query) {
    this.#path = `${assignmentPath}/problems`;
    this.#query = query;
    const text = byId('path-text', HTMLTextAreaElement);
    watchChoice('path-file', async ([file]) => (text.value = await file.slice(0, MAX_PATH_BYTES + 1).text()));
    onSubmit(byId('submit-form', HTMLFormElement), async () => {
      openAttempt(await request('POST', `${this.#path}/${this.#submitting}/attempts`, submissionOf(text.value), patiently()));
    });
  }

  /** @returns {Promise<{grade: number, problems: Standing[]}>} */
  read() {
    return request('GET', this.#path + this.#query);
  }

  /**
   * @param {import('../games/games.js').Game} game
   * @param {(problem: Standing) => boolean} isOpen To an attempt by this reader.
   * @returns {import('../lib/table.js').Column<Standing>[]}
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
   * @param {Standing} problem
   * @param {boolean} isOpen
   */
  #buttons({ coursework: { takesPaths }, speed }, problem, isOpen) {
    const { name } = problem;
    const button = (/** @type {string} */ text, /** @type {() => unknown} */ action) => rowButton(text, { id: name, name: problemTitle(name) }, action);
    const read = async () => (await request('GET', `${this.#path}/${name}${this.#query}`, undefined, patiently())).problem;
    const play = () => (!problem.graded || confirm(cost(problem))) && request('POST', `${this.#path}/${name}/attempts`, { speed }, patiently()).then(openAttempt);
    return element('div', { class: 'actions' },
      button('Download', async () => download(new Blob([JSON.stringify(await read())]), `${name}.json`)),
      takesPaths && !problem.graded ? button('Workbench', async () => goTo(await workbenchLink(await read()))) : '',
      !isOpen ? '' : takesPaths ? button('Submit', () => this.#askForPath(problem)) : button('Play', play));
  }

  /** @param {Standing} problem */
  #askForPath(problem) {
    if (problem.name !== this.#submitting) byId('submit-form', HTMLFormElement).reset();
    this.#submitting = problem.name;
    setText(byId('submit-title'), `Your path for ${problemTitle(problem.name)}`);
    setText(byId('cost'), cost(problem));
    byId('submit', HTMLDialogElement).showModal();
  }
}
