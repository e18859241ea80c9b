// Builds tables, including one that shows a collection of the API page by page.
import { request } from './api.js';
import { byId, element, setContent, setText } from './dom.js';

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row, index: number) => import('./dom.js').Child} cell
 * @property {string} [class]
 */

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function table(columns, rows) {
  const head = columns.map((column) => element('th', { scope: 'col', class: column.class ?? '' }, column.title));
  const body = rows.map((row, index) => {
    const cells = columns.map((column) => element('td', { class: column.class ?? '' }, column.cell(row, index)));
    return element('tr', {}, ...cells);
  });
  return element('table', {}, element('thead', {}, element('tr', {}, ...head)), element('tbody', {}, ...body));
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {string} emptyText Shown in place of the table if there are no rows.
 */
export function tableOrMessage(columns, rows, emptyText) {
  return rows.length > 0 ? table(columns, rows) : element('p', { class: 'empty' }, emptyText);
}

const PAGE_SIZE = 10;

/**
 * Shows one page of a collection, with buttons for the newer and older pages.
 * @template Row
 */
export class PagedTable {
  #collection;
  #columns;
  #emptyText;
  /** The API path of each page, from the first to the current one. */
  #pagePaths;
  /** @type {string | null} */
  #next = null;
  #pageNumber = element('span', { class: 'muted wide-only' });
  #newest = element('button', {}, 'Newest');
  #newer = element('button', {}, 'Newer');
  #older = element('button', {}, 'Older');

  /**
   * @param {"matches" | "series" | "attempts" | "programs" | "changes"} collection
   * @param {Column<Row>[]} columns
   * @param {string} emptyText
   * @param {string} [filter] More query parameters, starting with "&".
   */
  constructor(collection, columns, emptyText, filter = '') {
    this.#collection = collection;
    this.#columns = columns;
    this.#emptyText = emptyText;
    this.#pagePaths = [`/v1/${collection}?limit=${PAGE_SIZE}${filter}`];
    this.#newest.addEventListener('click', () => this.#goToPage(this.#pagePaths.slice(0, 1)));
    this.#newer.addEventListener('click', () => this.#goToPage(this.#pagePaths.slice(0, -1)));
    this.#older.addEventListener('click', () => this.#next && this.#goToPage([...this.#pagePaths, this.#next]));
    byId(`${collection}-pages`).append(this.#pageNumber, element('div', { class: 'actions' }, this.#newest, this.#newer, this.#older));
    this.#showButtons();
  }

  /** @param {string} path The API path of another first page, which the next refresh shows. */
  startAt(path) {
    this.#pagePaths = [path];
  }

  async refresh() {
    const pagePaths = this.#pagePaths;
    const page = await request('GET', pagePaths[pagePaths.length - 1]);
    // Do not replace the rows while a mouse button is down, or the click would be lost.
    if (pagePaths !== this.#pagePaths || byId(this.#collection).matches(':active')) return;
    setContent(byId(this.#collection), tableOrMessage(this.#columns, page[this.#collection], this.#emptyText));
    this.#next = page.next;
    this.#showButtons();
  }

  /** @param {string[]} pagePaths */
  #goToPage(pagePaths) {
    if (pagePaths.length === 0) return;
    this.#pagePaths = pagePaths;
    this.#next = null;
    // An error can be ignored here: the page's polling reports it, and tries again.
    this.refresh().catch(() => {});
  }

  #showButtons() {
    setText(this.#pageNumber, `Page ${this.#pagePaths.length}`);
    this.#newest.disabled = this.#newer.disabled = this.#pagePaths.length === 1;
    this.#older.disabled = !this.#next;
    byId(`${this.#collection}-pages`).hidden = this.#newer.disabled && this.#older.disabled;
  }
}
