// What the instructor can change about an assignment, and its extensions. Another tab may be changing them too, so
// only what the reader changed is sent, and only against the latest revision.
import { goTo, onAction, Refusal } from '../lib/actions.js';
import { ApiError, request } from '../lib/api.js';
import { byId, element, setContent } from '../lib/dom.js';
import { formatInstant, readNumber } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';
import { explain } from '../lib/messages.js';
import { flash } from '../lib/shell.js';
import { tableOr } from '../lib/table.js';
import { confirmDeadline, readDeadline, rowButton, typeDeadline } from './parts.js';
import { labelOf } from './people.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {"title" | "deadline" | "attempts" | "aliases"} Term */

/** @type {Record<Term, {type: (value: any) => string | boolean, read: (typed: any) => unknown, say: (value: any) => string}>} */
const TERMS = {
  title: { type: String, read: (text) => text.trim(), say: (title) => `“${title}”` },
  deadline: { type: typeDeadline, read: readDeadline, say: (deadline) => (deadline ? formatInstant(deadline) : 'none') },
  attempts: { type: String, read: readNumber, say: String },
  aliases: { type: Boolean, read: Boolean, say: (isOn) => (isOn ? 'on' : 'off') },
};
const TERM_NAMES = /** @type {Term[]} */ (Object.keys(TERMS));

/** @param {Term} term */
const inputOf = (term) => /** @type {HTMLInputElement} */ (byId('terms').querySelector(`[name=${term}]`));

/** @param {Term} term */
function typedFor(term) {
  const { type, checked, value } = inputOf(term);
  return type === 'checkbox' ? checked : value;
}

/**
 * @param {Assignment} assignment
 * @param {string} id A student's.
 */
function extensionOf({ extensions }, id) {
  return extensions.find(({ student }) => student === id)?.deadline ?? null;
}

export class Terms {
  #path;
  #canChange;
  #onChange;
  #latest;
  /** @type {Partial<Record<Term, unknown>>} For each input, the value that the reader saw before typing in it. */
  #seen = {};

  /**
   * @param {string} path The assignment's.
   * @param {Assignment} assignment
   * @param {boolean} canChange
   * @param {() => Promise<unknown>} onChange
   */
  constructor(path, assignment, canChange, onChange) {
    this.#path = path;
    this.#latest = assignment;
    this.#canChange = canChange;
    this.#onChange = onChange;
    onSubmit(byId('terms', HTMLFormElement), () => this.#save());
    onSubmit(byId('extend', HTMLFormElement), () => {
      const deadline = readDeadline(byId('until', HTMLInputElement).value);
      return confirmDeadline(deadline) && this.#changeExtension(byId('extended', HTMLSelectElement).value, deadline);
    });
    onAction(byId('delete'), () => confirm('Delete this assignment, with all its submissions and grades? This cannot be undone.') &&
      request('DELETE', path).then(() => goTo('/class')));
  }

  /** @param {Assignment} assignment Inputs that the reader has not touched follow it. */
  show(assignment) {
    if (assignment.revision < this.#latest.revision) return;
    this.#latest = assignment;
    for (const term of TERM_NAMES) {
      if (this.#isEdited(term) || this.#seen[term] === assignment[term]) continue;
      this.#seen[term] = assignment[term];
      const typed = TERMS[term].type(assignment[term]);
      Object.assign(inputOf(term), typeof typed === 'boolean' ? { checked: typed } : { value: typed });
    }
    this.#showExtensions();
  }

  /** @param {Term} term */
  #isEdited(term) {
    return term in this.#seen && typedFor(term) !== TERMS[term].type(this.#seen[term]);
  }

  async #save() {
    const edited = TERM_NAMES.filter((term) => this.#isEdited(term));
    const changes = Object.fromEntries(edited.map((term) => [term, TERMS[term].read(typedFor(term))]));
    if (!confirmDeadline(/** @type {string | undefined} */ (changes.deadline))) return false;
    const saved = await this.#change('PATCH', this.#path, changes, (latest) => {
      const lost = edited.filter((term) => latest[term] !== this.#seen[term] && latest[term] !== changes[term]);
      for (const term of lost) this.#seen[term] = latest[term];
      return lost.map((term) => explain(`"${term}" was changed elsewhere, to `, byId('terms')) + `${TERMS[term].say(latest[term])}.`).join(' ');
    });
    for (const term of edited) this.#seen[term] = saved[term];
    flash(['Saved.', ...(saved.warnings ?? []).map((warning) => explain(warning))].join(' '));
    return this.#finish(saved);
  }

  /**
   * @param {string} student
   * @param {string | null} deadline Null withdraws it.
   */
  async #changeExtension(student, deadline) {
    const seen = extensionOf(this.#latest, student);
    const saved = await this.#change(deadline ? 'PUT' : 'DELETE', `${this.#path}/extensions/${student}`, deadline ? { deadline } : undefined, (latest) => {
      const now = extensionOf(latest, student);
      return now === seen || now === deadline ? '' : `The extension of ${labelOf(student)} was changed elsewhere, to ${TERMS.deadline.say(now)}.`;
    });
    return this.#finish(saved);
  }

  /**
   * Sends a change against the latest revision. If there is a newer one that does not conflict, it tries again.
   * @param {string} method
   * @param {string} path
   * @param {object | undefined} body
   * @param {(latest: Assignment) => string} findConflict Says what the change would undo, or nothing.
   * @returns {Promise<Assignment>}
   */
  async #change(method, path, body, findConflict) {
    for (;;) {
      const conflict = findConflict(this.#latest);
      if (conflict) throw new Refusal(`${conflict} Nothing was saved. To replace that with yours, press the button again.`);
      try {
        return await request(method, path, body, undefined, { 'If-Match': `"${this.#latest.revision}"` });
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 412)) throw error;
        this.show(await request('GET', this.#path));
      }
    }
  }

  /** @param {Assignment} saved */
  async #finish(saved) {
    this.show(saved);
    await this.#onChange();
    return true;
  }

  #showExtensions() {
    const rows = this.#latest.extensions.map((extension) => ({ ...extension, id: extension.student, name: labelOf(extension.student) }));
    const why = this.#latest.deadline ? 'Not in force: the deadline is later' : 'Not in force: there is no deadline';
    setContent(byId('extensions'), tableOr([
      { title: 'Student', class: 'wraps', cell: ({ name }) => name },
      { title: 'Until', class: 'wraps', cell: ({ deadline, in_force }) => element('div', {}, formatInstant(deadline), in_force ? '' : element('p', { class: 'error' }, why)) },
      { title: '', class: 'number', cell: (row) => (this.#canChange ? rowButton('Withdraw', row, () => this.#changeExtension(row.id, null)) : '') },
    ], rows, 'Nobody has one.'));
  }
}
