// The forms that change an assignment's settings and extensions. Another tab may be changing them too, so
// only the edited fields are sent, together with the latest revision.
import { goTo, onAction, onSubmit, UserError } from '../lib/actions.js';
import { ApiError, request } from '../lib/api.js';
import { byId, element, setContent } from '../lib/dom.js';
import { formatDateTime, readNumber } from '../lib/format.js';
import { explainInPageTerms } from '../lib/messages.js';
import { showBriefNotice } from '../lib/page.js';
import { tableOrMessage } from '../lib/table.js';
import { confirmDeadline, deadlineInputValue, readDeadline, rowButton } from './common.js';
import { displayNameOf } from './people.js';
import { setUpStarterField } from './starter_field.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {"title" | "deadline" | "attempts" | "aliases" | "handout" | "starter" | "starter_name" | "release" | "late_hours" | "late_penalty" | "weight" | "report_weight"} SettingName */

/** @typedef {{type: (value: any) => string | boolean, read: (typed: any) => unknown, format: (value: any) => string}} Setting */

/** @type {Setting} A blank is sent as it is, so that the daemon refuses it. */
const NUMBER = { type: String, read: (text) => text.trim() && readNumber(text.trim()), format: String };
/** @type {Setting} */
const INSTANT = { type: deadlineInputValue, read: readDeadline, format: (instant) => (instant ? formatDateTime(instant) : 'none') };
/** @type {Setting} */
const LINE = { type: String, read: (text) => text.trim(), format: (text) => `“${text}”` };
/** @type {Setting} A text area turns every line ending into \n. */
const TEXT = { type: (text) => text.replace(/\r\n?/g, '\n'), read: String, format: () => 'another text' };

/** @type {Record<SettingName, Setting>} */
const SETTINGS = {
  title: LINE,
  handout: TEXT,
  starter: TEXT,
  starter_name: LINE,
  deadline: INSTANT,
  release: INSTANT,
  attempts: NUMBER,
  late_hours: NUMBER,
  late_penalty: NUMBER,
  weight: NUMBER,
  report_weight: NUMBER,
  aliases: { type: Boolean, read: Boolean, format: (isOn) => (isOn ? 'on' : 'off') },
};
const SETTING_NAMES = /** @type {SettingName[]} */ (Object.keys(SETTINGS));

/** @param {SettingName} setting */
const inputOf = (setting) => /** @type {HTMLInputElement} */ (byId('settings').querySelector(`[name=${setting}]`));

/** @param {SettingName} setting */
function inputValueOf(setting) {
  const { type, checked, value } = inputOf(setting);
  return type === 'checkbox' ? checked : value;
}

/**
 * @param {Assignment} assignment
 * @param {string} id The student's id.
 */
function extensionOf({ extensions }, id) {
  return extensions.find(({ student }) => student === id)?.deadline ?? null;
}

export class SettingsForm {
  #path;
  #canChange;
  #onChange;
  #latest;
  /** @type {Partial<Record<SettingName, unknown>>} For each input, its value before the user edited it. */
  #valuesBeforeEdit = {};

  /**
   * @param {string} path The assignment's API path.
   * @param {Assignment} assignment
   * @param {boolean} canChange
   * @param {() => Promise<unknown>} onChange
   */
  constructor(path, assignment, canChange, onChange) {
    this.#path = path;
    this.#latest = assignment;
    this.#canChange = canChange;
    this.#onChange = onChange;
    setUpStarterField(byId('settings', HTMLFormElement));
    onSubmit(byId('settings', HTMLFormElement), () => this.#save());
    onSubmit(byId('extend', HTMLFormElement), () => {
      const deadline = readDeadline(byId('until', HTMLInputElement).value);
      return confirmDeadline(deadline) && this.#changeExtension(byId('extended', HTMLSelectElement).value, deadline);
    });
    onAction(byId('delete'), () => confirm('Delete this assignment, with all its submissions, grades and tournaments? This cannot be undone.') &&
      request('DELETE', path).then(() => goTo('/class')));
  }

  /** @param {Assignment} assignment Its values go into the inputs that the user has not edited. */
  show(assignment) {
    if (assignment.revision < this.#latest.revision) return;
    this.#latest = assignment;
    for (const setting of SETTING_NAMES) {
      if (this.#isEdited(setting) || this.#valuesBeforeEdit[setting] === assignment[setting]) continue;
      this.#valuesBeforeEdit[setting] = assignment[setting];
      const typed = SETTINGS[setting].type(assignment[setting]);
      Object.assign(inputOf(setting), typeof typed === 'boolean' ? { checked: typed } : { value: typed });
    }
    this.#showExtensions();
  }

  /** @param {SettingName} setting */
  #isEdited(setting) {
    return setting in this.#valuesBeforeEdit && inputValueOf(setting) !== SETTINGS[setting].type(this.#valuesBeforeEdit[setting]);
  }

  async #save() {
    const edited = SETTING_NAMES.filter((setting) => this.#isEdited(setting));
    const changes = Object.fromEntries(edited.map((setting) => [setting, SETTINGS[setting].read(inputValueOf(setting))]));
    const takesLateWork = Number(inputValueOf('late_hours')) > 0;
    if (!takesLateWork && !confirmDeadline(/** @type {string | undefined} */ (changes.deadline))) return false;
    const saved = await this.#change('PATCH', this.#path, changes, (latest) => {
      const conflicts = edited.filter((setting) => latest[setting] !== this.#valuesBeforeEdit[setting] && latest[setting] !== changes[setting]);
      for (const setting of conflicts) this.#valuesBeforeEdit[setting] = latest[setting];
      return conflicts.map((setting) => explainInPageTerms(`"${setting}" was changed elsewhere, to `, byId('settings')) + `${SETTINGS[setting].format(latest[setting])}.`).join(' ');
    });
    for (const setting of edited) this.#valuesBeforeEdit[setting] = saved[setting];
    showBriefNotice(['Saved.', ...(saved.warnings ?? []).map((warning) => explainInPageTerms(warning))].join(' '));
    return this.#finish(saved);
  }

  /**
   * @param {string} student
   * @param {string | null} deadline Null removes the extension.
   */
  async #changeExtension(student, deadline) {
    const seen = extensionOf(this.#latest, student);
    const saved = await this.#change(deadline ? 'PUT' : 'DELETE', `${this.#path}/extensions/${student}`, deadline ? { deadline } : undefined, (latest) => {
      const now = extensionOf(latest, student);
      return now === seen || now === deadline ? '' : `The extension of ${displayNameOf(student)} was changed elsewhere, to ${SETTINGS.deadline.format(now)}.`;
    });
    return this.#finish(saved);
  }

  /**
   * Sends a change against the latest revision. If there is a newer one that does not conflict, it tries again.
   * @param {string} method
   * @param {string} path
   * @param {object | undefined} body
   * @param {(latest: Assignment) => string} findConflict Describes the newer change that this one would overwrite. Empty if there is none.
   * @returns {Promise<Assignment>}
   */
  async #change(method, path, body, findConflict) {
    for (;;) {
      const conflict = findConflict(this.#latest);
      if (conflict) throw new UserError(`${conflict} Nothing was saved. To replace that with yours, press the button again.`);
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
    const rows = this.#latest.extensions.map((extension) => ({ ...extension, id: extension.student, name: displayNameOf(extension.student) }));
    const why = this.#latest.deadline ? 'Not in force: the deadline is later' : 'Not in force: there is no deadline';
    setContent(byId('extensions'), tableOrMessage([
      { title: 'Student', class: 'wraps', cell: ({ name }) => name },
      { title: 'Until', class: 'wraps', cell: ({ deadline, in_force }) => element('div', {}, formatDateTime(deadline), in_force ? '' : element('p', { class: 'error' }, why)) },
      { title: '', class: 'number', cell: (row) => (this.#canChange ? rowButton('Withdraw', row, () => this.#changeExtension(row.id, null)) : '') },
    ], rows, 'Nobody has one.'));
  }
}
