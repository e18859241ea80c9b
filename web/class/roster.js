// The roster tab: the table of people, and the instructor's buttons for their tokens.
import { onAction } from '../lib/actions.js';
import { request, resourcePath } from '../lib/api.js';
import { copyableText } from '../lib/clipboard.js';
import { byId, element, setContent } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';
import { tableOrMessage } from '../lib/table.js';
import { rowButton } from './common.js';
import { displayNameOf, formatColumns, refreshPeople } from './people.js';
import { RosterUpload } from './roster_upload.js';

/** @typedef {import('./types.js').Student} Student */
/** @typedef {import('./tokens.js').IssuedTokens} IssuedTokens */

export class Roster {
  /** @type {Student[]} */
  #people = [];
  #search = byId('roster-search', HTMLInputElement);
  #tokens;

  /** @param {IssuedTokens} [tokens] Given only if the user may change the roster. */
  constructor(tokens) {
    this.#tokens = tokens;
    this.#search.addEventListener('input', () => this.#show());
    if (!tokens) return;
    new RosterUpload((newcomers) => {
      tokens.add(newcomers);
      return this.refresh();
    });
    onAction(byId('reissue-all'), () => this.#reissueAll(tokens));
  }

  async refresh() {
    this.#people = await refreshPeople();
    this.#show();
  }

  /** @param {IssuedTokens} tokens */
  async #reissueAll(tokens) {
    if (!confirm('Give every student and assistant a new token? The old ones stop working. Those who are revoked stay so.')) return false;
    // Fetch the people first. If that failed after the reissue, the new tokens would be lost.
    const people = new Map((await refreshPeople()).map((person) => [person.id, person]));
    /** @type {{tokens: {id: string, token: string}[]}} */
    const answer = await request('POST', '/v1/tokens');
    tokens.add(answer.tokens.map(({ id, token }) => ({ name: id, alias: '', role: '', columns: {}, ...people.get(id), id, token })));
    return true;
  }

  #show() {
    const wanted = this.#search.value.trim().toLowerCase();
    const found = this.#people.filter(({ name, alias, columns }) => [name, alias, ...Object.values(columns)].join(' ').toLowerCase().includes(wanted));
    const empty = this.#people.length > 0 ? 'Nobody fits that search.' : 'Nobody yet. Upload the CSV that your course system exports.';
    setContent(byId('people'), tableOrMessage(this.#columns(), found, empty));
    this.#search.hidden = byId('reissue-all').hidden = this.#people.length === 0;
  }

  /** @returns {import('../lib/table.js').Column<Student>[]} */
  #columns() {
    const tokens = this.#tokens;
    return [
      { title: 'Name', class: 'wraps', cell: ({ name, columns }) => element('div', {}, element('b', {}, name), element('p', { class: 'muted' }, formatColumns(columns))) },
      { title: 'Alias', class: 'wide-only', cell: ({ alias }) => alias },
      { title: 'Role', class: 'wide-only', cell: ({ role }) => capitalise(role) },
      { title: 'Token', class: 'wide-only', cell: ({ has_token }) => (has_token ? 'Issued' : 'Revoked') },
      ...(tokens ? [{ title: 'Change', class: 'number', cell: (/** @type {Student} */ person) => this.#buttons(person, tokens) }] : []),
    ];
  }

  /**
   * @param {Student} person
   * @param {IssuedTokens} tokens
   */
  #buttons(person, tokens) {
    const path = resourcePath('students', person.id);
    const name = displayNameOf(person.id);
    const button = (/** @type {string} */ text, /** @type {string} */ query, /** @type {() => Promise<void>} */ change) =>
      rowButton(text, { id: person.id, name }, () => confirm(query) && change().then(() => this.refresh()));
    const reissue = async () => {
      const { token } = await request('POST', `${path}/token`);
      tokens.add([{ ...person, token }]);
      byId('new-token').replaceChildren(copyableText(`Token of ${name}`, token));
      byId('reissued', HTMLDialogElement).showModal();
    };
    const end = (/** @type {string} */ route) => () => request('DELETE', route).then(() => tokens.remove(person.id));
    return element('div', { class: 'actions' },
      button('Reissue', `Give ${name} a new token? The old one stops working.`, reissue),
      person.has_token ? button('Revoke', `Lock ${name} out? Their work stays.`, end(`${path}/token`)) : '',
      button('Remove', `Remove ${name}, with all their submissions? This cannot be undone.`, end(path)));
  }
}
