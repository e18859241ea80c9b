// The tables of an assignment's problems, with the buttons to download, submit and play.
import { goTo } from '../lib/actions.js';
import { longTimeout, pagePath, request } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { download } from '../lib/files.js';
import { formatQuantity } from '../lib/format.js';
import { openMatch } from '../lib/matches.js';
import { formatScore, problemTitle, rowButton } from './common.js';
import { workbenchLink } from './path_picture.js';
import { SubmitDialog } from './submit_dialog.js';

/** @typedef {import('./types.js').ProblemStatus} ProblemStatus */

/** @param {ProblemStatus} problem */
function attemptCostNote({ graded, attempts_left }) {
  return graded ? `This uses an attempt. You have ${formatQuantity(attempts_left ?? 0, 'attempt')} left.` : 'Practice is free, and counts for the leaderboard.';
}

/** @param {{id: string, attempt?: object}} answer A match, which has an `attempt` field, or an attempt itself. */
function openAttempt(answer) {
  if (answer.attempt) openMatch(answer);
  else goTo(pagePath('attempt', answer.id));
}

export class Problems {
  #path;
  #query;
  #dialog;

  /**
   * @param {string} assignmentPath
   * @param {string} query The URL query that selects a student, for the staff.
   */
  constructor(assignmentPath, query) {
    this.#path = `${assignmentPath}/problems`;
    this.#query = query;
    this.#dialog = new SubmitDialog((name, body) => request('POST', `${this.#path}/${name}/attempts`, body, longTimeout()).then(openAttempt));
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
    this.#dialog.show(problem.name, `Your path for ${problemTitle(problem.name)}`, attemptCostNote(problem));
  }
}
