// A roster on its way in: it is previewed, corrected, and only then stored.
import { onAction, Refusal, tryTo } from '../lib/actions.js';
import { ApiError, request } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { watchChoice, watchDrops } from '../lib/drops.js';
import { formatCounted } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';
import { refreshPeople } from './people.js';
import { PreviewView } from './preview.js';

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
  /** The latest that the reader has made, which may be newer than those on show. */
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
    const take = (/** @type {File[]} */ [file]) => {
      chosen = file;
      location.hash = 'roster';
      chooser.requestSubmit();
    };
    watchChoice('roster-file', take);
    watchDrops(take);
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
    // Another header gives other columns and rows, so it drops the corrections of those.
    headerLine.addEventListener('change', () => this.#correct({ ...NO_CORRECTIONS, header_line: headerLine.valueAsNumber }));
  }

  /** @param {File} file */
  async #open(file) {
    this.#close();
    // A browser cannot read a file again once it has been saved anew, so this keeps a copy.
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal(`${file.name} cannot be read.`)));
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
    return tryTo(() => this.#preview(corrections));
  }

  /** @param {Corrections} corrections If they are refused, the preview goes back to the last that were not. */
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
    if (undecided > 0) throw new Refusal(`First choose what to do with ${formatCounted(undecided, 'undecided row')}.`);
    if (obstacle) throw new Refusal(obstacle);
    try {
      /** @type {{students: import('./types.js').Student[], added: number}} */
      const { students, added } = await request('POST', '/v1/students', formOf(this.#file, this.#corrections, digest));
      this.#close();
      byId('roster-report').append(element('li', {}, `${name}: ${added} added, ${students.length - added} already on the roster.`));
      await this.#onStored(students.filter(({ token }) => token));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      await this.#preview(this.#corrections);
      throw new Refusal('The preview was out of date, so nothing was stored. Here is the new one: check it, and store it.');
    }
  }
}
