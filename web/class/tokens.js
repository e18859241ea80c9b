// The tokens that this page has been given. The daemon keeps only their hashes, so they are lost unless they are saved.
import { onAction } from '../lib/actions.js';
import { byId, setText } from '../lib/dom.js';
import { download } from '../lib/download.js';
import { formatCounted } from '../lib/format.js';
import { prefersSemicolons, tokenSheet } from './sheet.js';

/** @typedef {import('./types.js').Student} Student */

export class IssuedTokens {
  /** @type {Map<string, Student>} By id. */
  #people = new Map();
  /** @type {Set<string>} Ids. */
  #unsaved = new Set();

  constructor() {
    onAction(byId('save-tokens'), () => this.#save());
    window.addEventListener('beforeunload', (event) => this.#unsaved.size > 0 && event.preventDefault());
  }

  /** @param {Student[]} people Each with a token, which replaces any earlier one of theirs. */
  add(people) {
    for (const person of people) {
      this.#people.set(person.id, person);
      this.#unsaved.add(person.id);
    }
    this.#show();
  }

  /** @param {string} id Of someone whose token no longer works. */
  remove(id) {
    this.#people.delete(id);
    this.#unsaved.delete(id);
    this.#show();
  }

  /** Asks before unsaved tokens are lost. False means that the reader wants to stay. */
  confirmLeaving() {
    if (this.#unsaved.size > 0 && !confirm(`You have not saved ${formatCounted(this.#unsaved.size, 'new token')}. Sign out all the same?`)) return false;
    this.#unsaved.clear();
    return true;
  }

  #save() {
    const sheet = tokenSheet([...this.#people.values()], `${location.origin}/class`, prefersSemicolons() ? ';' : ',');
    download(new Blob([sheet], { type: 'text/csv' }), 'tokens.csv');
    this.#unsaved.clear();
    this.#show();
  }

  #show() {
    const bar = byId('tokens');
    const isSaved = this.#unsaved.size === 0;
    bar.hidden = this.#people.size === 0;
    bar.classList.toggle('unsaved', !isSaved);
    // Unsaved tokens stay on offer when the page gives way to the sign-in, as after signing out in another tab.
    bar.toggleAttribute('data-with-main', isSaved);
    setText(byId('token-count'), formatCounted(this.#people.size, 'new token'));
    setText(byId('token-advice'), isSaved ? 'They are in tokens.csv.' : 'Save them now: once you leave this page, they can only be reissued.');
  }
}
