import { request } from './api.js';
import { byId, element, setContent, setText } from './dom.js';
import { tableOr } from './table.js';

const PAGE_SIZE = 10;

/**
 * One page of a collection, with buttons to the newer and older ones.
 * @template Row
 */
export class Listing {
  #collection;
  #columns;
  #emptyText;
  /** The path of each page up to the one on show. */
  #trail;
  /** @type {string | null} */
  #next = null;
  #place = element('span', { class: 'muted wide-only' });
  #newest = element('button', {}, 'Newest');
  #newer = element('button', {}, 'Newer');
  #older = element('button', {}, 'Older');

  /**
   * @param {"matches" | "series" | "attempts"} collection
   * @param {import('./table.js').Column<Row>[]} columns
   * @param {string} emptyText
   * @param {string} [filter] More of the query, from its "&" on.
   */
  constructor(collection, columns, emptyText, filter = '') {
    this.#collection = collection;
    this.#columns = columns;
    this.#emptyText = emptyText;
    this.#trail = [`/v1/${collection}?limit=${PAGE_SIZE}${filter}`];
    this.#newest.addEventListener('click', () => this.#turn(this.#trail.slice(0, 1)));
    this.#newer.addEventListener('click', () => this.#turn(this.#trail.slice(0, -1)));
    this.#older.addEventListener('click', () => this.#next && this.#turn([...this.#trail, this.#next]));
    byId(`${collection}-pages`).append(this.#place, element('div', { class: 'actions' }, this.#newest, this.#newer, this.#older));
    this.#showButtons();
  }

  async refresh() {
    const trail = this.#trail;
    const page = await request('GET', trail[trail.length - 1]);
    // Rows that change under a pressed mouse button would lose the click.
    if (trail !== this.#trail || byId(this.#collection).matches(':active')) return;
    setContent(byId(this.#collection), tableOr(this.#columns, page[this.#collection], this.#emptyText));
    this.#next = page.next;
    this.#showButtons();
  }

  /** @param {string[]} trail */
  #turn(trail) {
    if (trail.length === 0) return;
    this.#trail = trail;
    this.#next = null;
    // The page's polling reports a daemon that is away, and tries again.
    this.refresh().catch(() => {});
  }

  #showButtons() {
    setText(this.#place, `Page ${this.#trail.length}`);
    this.#newest.disabled = this.#newer.disabled = this.#trail.length === 1;
    this.#older.disabled = !this.#next;
    byId(`${this.#collection}-pages`).hidden = this.#newer.disabled && this.#older.disabled;
  }
}
