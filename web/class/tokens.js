// Keeps newly issued tokens until the instructor saves them. The daemon stores only their hashes, so it cannot show them again.
import { onAction } from '../lib/actions.js';
import { byId, setText } from '../lib/dom.js';
import { download } from '../lib/files.js';
import { formatQuantity } from '../lib/format.js';
import { prefersSemicolons, tokensCsv } from './tokens_csv.js';

/** @typedef {import('./types.js').Student} Student */

export class IssuedTokens {
  /** @type {Map<string, Student>} By id. */
  #people = new Map();
  /** @type {Set<string>} The ids of the people whose tokens are not saved yet. */
  #unsaved = new Set();

  constructor() {
    onAction(byId('save-tokens'), () => this.#save());
    window.addEventListener('beforeunload', (event) => this.#unsaved.size > 0 && event.preventDefault());
  }

  /** @param {Student[]} people Each has a new token, which replaces their earlier one. */
  add(people) {
    for (const person of people) {
      this.#people.set(person.id, person);
      this.#unsaved.add(person.id);
    }
    this.#show();
  }

  /** @param {string} id The id of a person whose token no longer works. */
  remove(id) {
    this.#people.delete(id);
    this.#unsaved.delete(id);
    this.#show();
  }

  /** Asks before unsaved tokens are lost. False means that the user wants to stay. */
  confirmLeaving() {
    if (this.#unsaved.size > 0 && !confirm(`You have not saved ${formatQuantity(this.#unsaved.size, 'new token')}. Sign out all the same?`)) return false;
    this.#unsaved.clear();
    return true;
  }

  #save() {
    const sheet = tokensCsv([...this.#people.values()], `${location.origin}/class`, prefersSemicolons() ? ';' : ',');
    download(new Blob([sheet], { type: 'text/csv' }), 'tokens.csv');
    this.#unsaved.clear();
    this.#show();
  }

  #show() {
    const bar = byId('tokens');
    const isSaved = this.#unsaved.size === 0;
    bar.hidden = this.#people.size === 0;
    bar.classList.toggle('unsaved', !isSaved);
    // Unsaved tokens stay visible when the sign-in form replaces the page, for example after signing out in another tab.
    bar.toggleAttribute('data-with-main', isSaved);
    setText(byId('token-count'), formatQuantity(this.#people.size, 'new token'));
    setText(byId('token-advice'), isSaved ? 'They are in tokens.csv.' : 'Save them now: once you leave this page, they can only be reissued.');
  }
}
