// The roster, and the tokens that have just been issued.
import { request, resourcePath } from '../lib/api.js';
import { copyable } from '../lib/copyable.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { download } from '../lib/download.js';
import { watchChoice, watchDrops } from '../lib/drops.js';
import { capitalise, formatCounted } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';
import { tableOr } from '../lib/table.js';
import { listStudents, rowButton } from './parts.js';
import { prefersSemicolons, tokenSheet } from './sheet.js';

/** @typedef {import('./types.js').Student} Student */

export class Roster {
  /** @type {Student[]} */
  #people = [];
  /** @type {Map<string, Student>} Those who got a token on this page, by id. */
  #issued = new Map();
  #unsaved = false;
  #search = byId('roster-search', HTMLInputElement);
  #canChange;

  /** @param {boolean} canChange */
  constructor(canChange) {
    this.#canChange = canChange;
    this.#search.addEventListener('input', () => this.#show());
    if (canChange) this.#takeUploads();
  }

  async refresh() {
    const { students } = await request('GET', '/v1/students');
    if (JSON.stringify(students) !== JSON.stringify(this.#people)) {
      for (const menu of document.querySelectorAll('select[data-students]')) listStudents(/** @type {HTMLSelectElement} */ (menu), students);
    }
    this.#people = students;
    this.#show();
  }

  #takeUploads() {
    const form = byId('roster-form', HTMLFormElement);
    /** @type {File} */
    let chosen;
    const take = (/** @type {File[]} */ [file]) => {
      chosen = file;
      location.hash = 'roster';
      form.requestSubmit();
    };
    watchChoice('roster-file', take);
    watchDrops(take);
    onSubmit(form, () => this.#upload(chosen));
    byId('save-tokens').addEventListener('click', () => this.#saveTokens());
    window.addEventListener('beforeunload', (event) => this.#unsaved && event.preventDefault());
  }

  /** @param {File} file */
  async #upload(file) {
    byId('roster-report').replaceChildren();
    /** @type {{students: Student[], added: number, warnings: string[]}} */
    const { students, added, warnings } = await request('POST', '/v1/students', file);
    const summary = `${file.name}: ${added} added, ${students.length - added} already on the roster.`;
    byId('roster-report').append(...[summary, ...warnings].map((line) => element('li', {}, line)));
    for (const person of students.filter(({ token }) => token)) {
      this.#issued.set(person.id, person);
      this.#unsaved = true;
    }
    await this.refresh();
  }

  #saveTokens() {
    const sheet = tokenSheet([...this.#issued.values()], `${location.origin}/class`, prefersSemicolons() ? ';' : ',');
    download(new Blob([sheet], { type: 'text/csv' }), 'tokens.csv');
    this.#unsaved = false;
  }

  #show() {
    const wanted = this.#search.value.trim().toLowerCase();
    const found = this.#people.filter(({ name, alias, columns }) => [name, alias, ...Object.values(columns)].join(' ').toLowerCase().includes(wanted));
    const empty = this.#people.length > 0 ? 'Nobody fits that search.' : 'Nobody yet. Upload the CSV that your course system exports.';
    setContent(byId('people'), tableOr(this.#columns(), found, empty));
    this.#search.hidden = this.#people.length === 0;
    byId('tokens').hidden = this.#issued.size === 0;
    setText(byId('token-count'), formatCounted(this.#issued.size, 'new token'));
  }

  /** @returns {import('../lib/table.js').Column<Student>[]} */
  #columns() {
    const details = (/** @type {Student} */ { columns }) => Object.values(columns).filter(Boolean).join(' · ');
    return [
      { title: 'Name', class: 'wraps', cell: (person) => element('div', {}, element('b', {}, person.name), element('p', { class: 'muted' }, details(person))) },
      { title: 'Alias', class: 'wide-only', cell: ({ alias }) => alias },
      { title: 'Role', class: 'wide-only', cell: ({ role }) => capitalise(role) },
      { title: 'Token', class: 'wide-only', cell: ({ has_token }) => (has_token ? 'Issued' : 'Revoked') },
      ...(this.#canChange ? [{ title: 'Change', class: 'number', cell: (/** @type {Student} */ person) => this.#buttons(person) }] : []),
    ];
  }

  /** @param {Student} person */
  #buttons(person) {
    const path = resourcePath('students', person.id);
    const button = (/** @type {string} */ text, /** @type {string} */ question, /** @type {() => Promise<unknown>} */ change) =>
      rowButton(text, person, async () => {
        if (!confirm(question)) return;
        await change();
        this.#issued.delete(person.id);
        await this.refresh();
      });
    const reissue = async () => {
      const { token } = await request('POST', `${path}/token`);
      byId('new-token').replaceChildren(copyable(`Token of ${person.name}`, token));
      byId('reissued', HTMLDialogElement).showModal();
    };
    return element('div', { class: 'actions' },
      button('Reissue', `Give ${person.name} a new token? The old one stops working.`, reissue),
      person.has_token ? button('Revoke', `Lock ${person.name} out? Their work stays.`, () => request('DELETE', `${path}/token`)) : '',
      button('Remove', `Remove ${person.name}, with all their submissions? This cannot be undone.`, () => request('DELETE', path)));
  }
}
