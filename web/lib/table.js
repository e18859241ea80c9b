import { element } from './dom.js';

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
 * @param {string} emptyText In place of a table without rows.
 */
export function tableOr(columns, rows, emptyText) {
  return rows.length > 0 ? table(columns, rows) : element('p', { class: 'empty' }, emptyText);
}
