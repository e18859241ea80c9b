// Uploads a roster in three steps: preview, correct, store.
import { onAction, onSubmit, runAndNotify, UserError } from '../lib/actions.js';
import { ApiError, request } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { onFilesChosen, onFilesDropped } from '../lib/files.js';
import { formatQuantity } from '../lib/format.js';
import { refreshPeople } from './people.js';
import { PreviewView } from './roster_preview.js';

/** @typedef {import('./types.js').Corrections} Corrections */

/** @type {Corrections} */
const NO_CORRECTIONS = { columns: [], rows: [] };

/**
 * @param {File} file
 * @param {Corrections} corrections
 * @param {string} [digest]
 */
function formOf(file, corrections, digest) {
  const form = new FormData();
  form.append('file', file);
  form.append('corrections', JSON.stringify(corrections));
  if (digest) form.append('digest', digest);
  return form;
}

export class RosterUpload {
  /** @type {File | undefined} */
  #file;
  /** The user's latest corrections. They may be newer than those of the preview that is shown. */
  #corrections = NO_CORRECTIONS;
  /** @type {{preview: import('./types.js').Preview, corrections: Corrections} | undefined} */
  #shown;
  #view = new PreviewView((column) => this.#correctColumn(column), (...rows) => this.#correctRows(rows));
  #onStored;

  /** @param {(newcomers: import('./types.js').Student[]) => Promise<void>} onStored */
  constructor(onStored) {
    this.#onStored = onStored;
    const chooser = byId('roster-form', HTMLFormElement);
    /** @type {File} */
    let chosen;
    const onFiles = (/** @type {File[]} */ [file]) => {
      chosen = file;
      location.hash = 'roster';
      chooser.requestSubmit();
    };
    onFilesChosen('roster-file', onFiles);
    onFilesDropped(onFiles);
    onSubmit(chooser, () => this.#open(chosen));
    onSubmit(byId('preview', HTMLFormElement), () => this.#store());
    onAction(byId('cancel-roster'), () => this.#close());
    const headerLine = byId('header-line', HTMLInputElement);
    // Enter here would store the roster before its new preview is seen.
    headerLine.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter') return;
      event.preventDefault();
      headerLine.blur();
    });
    // Another header line changes the columns and rows, so their corrections are discarded.
    headerLine.addEventListener('change', () => this.#correct({ ...NO_CORRECTIONS, header_line: headerLine.valueAsNumber }));
  }

  /** @param {File} file */
  async #open(file) {
    this.#close();
    // Keep a copy, because a browser cannot read a file again after it has changed on the disk.
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new UserError(`${file.name} cannot be read.`)));
    this.#file = new File([bytes], file.name);
    setText(byId('preview-title'), `${file.name} is not stored yet`);
    await this.#preview({ ...NO_CORRECTIONS });
  }

  #close() {
    this.#file = this.#shown = undefined;
    this.#corrections = NO_CORRECTIONS;
    this.#view.close();
    byId('roster-report').replaceChildren();
  }

  /** @param {Corrections["columns"][number]} correction */
  #correctColumn(correction) {
    const others = this.#corrections.columns.filter(({ column }) => column !== correction.column);
    return this.#correct({ ...this.#corrections, columns: [...others, correction] });
  }

  /** @param {Corrections["rows"]} changes */
  #correctRows(changes) {
    const rows = new Map(this.#corrections.rows.map((row) => [row.line, row]));
    for (const change of changes) rows.set(change.line, { ...rows.get(change.line), ...change });
    return this.#correct({ ...this.#corrections, rows: [...rows.values()] });
  }

  /** @param {Corrections} corrections */
  #correct(corrections) {
    return runAndNotify(() => this.#preview(corrections));
  }

  /** @param {Corrections} corrections If the daemon refuses them, the preview goes back to the last accepted corrections. */
  async #preview(corrections) {
    if (!this.#file) return;
    this.#corrections = corrections;
    const isLatest = () => this.#corrections === corrections;
    let people;
    try {
      const preview = await request('POST', '/v1/students?preview=true', formOf(this.#file, corrections));
      people = await refreshPeople();
      if (isLatest()) this.#shown = { preview, corrections };
    } finally {
      if (isLatest() && this.#shown) {
        this.#corrections = this.#shown.corrections;
        this.#view.show(this.#shown.preview, people);
      }
    }
  }

  async #store() {
    if (!this.#file || !this.#shown) return;
    const { name } = this.#file;
    const { digest, rows, obstacle } = this.#shown.preview;
    const undecided = rows.filter(({ action }) => action === 'undecided').length;
    if (undecided > 0) throw new UserError(`First choose what to do with ${formatQuantity(undecided, 'undecided row')}.`);
    if (obstacle) throw new UserError(obstacle);
    try {
      /** @type {{students: import('./types.js').Student[], added: number}} */
      const { students, added } = await request('POST', '/v1/students', formOf(this.#file, this.#corrections, digest));
      this.#close();
      byId('roster-report').append(element('li', {}, `${name}: ${added} added, ${students.length - added} already on the roster.`));
      await this.#onStored(students.filter(({ token }) => token));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      await this.#preview(this.#corrections);
      throw new UserError('The preview was out of date, so nothing was stored. Here is the new one: check it, and store it.');
    }
  }
}
