// Shows what storing a roster would change, with a menu for each thing that can be corrected.
import { onAction } from '../lib/actions.js';
import { byId, element, setText } from '../lib/dom.js';
import { formatCount } from '../lib/format.js';
import { table } from '../lib/table.js';
import { displayNameOf, formatColumns } from './people.js';
import { matchesByName } from './same_names.js';

/** @typedef {import('./types.js').Corrections} Corrections */
/** @typedef {import('./types.js').Preview} Preview */
/** @typedef {Preview["rows"][number]} Row */

const MEANINGS = {
  name: 'Name', given_name: 'Given name', family_name: 'Family name', id: 'Id', email: 'Email', username: 'Username',
  other_id: 'Other id', group: 'Group', role: 'Role', status: 'Status', ignored: 'Not stored',
};
const ROLES = { student: 'Student', assistant: 'Assistant' };

/** @type {Record<string, string>} The word for each action, in the order in which they are listed. */
const OUTCOMES = { undecided: 'undecided', rename: 'renamed', leave_out: 'left out', add: 'added', match: 'matched' };

/** @param {Row} row Rows that need the instructor's attention get the lowest ranks. */
function rankOf({ action, note }) {
  const actions = Object.keys(OUTCOMES);
  return actions.indexOf(action) + (note || action === 'rename' ? 0 : actions.length);
}

/**
 * @param {string} label
 * @param {Record<string, string>} options The text of each option, by its value.
 * @param {string} value
 * @param {(value: string) => void} choose
 */
function menuOf(label, options, value, choose) {
  const menu = element('select', { 'aria-label': label }, ...Object.entries(options).map(([each, text]) => element('option', { value: each }, text)));
  menu.value = value;
  menu.addEventListener('change', () => choose(menu.value));
  return menu;
}

export class PreviewView {
  #form = byId('preview', HTMLFormElement);
  #correctColumn;
  #correctRows;
  /** @type {Corrections["rows"]} */
  #nameMatches = [];
  /** @type {import('./types.js').Student[]} */
  #people = [];
  /** Each row keeps its rank until the columns change, so that it does not jump away when it is corrected. */
  #order = { columns: '', ranks: /** @type {Map<number, number>} */ (new Map()) };

  /**
   * @param {(correction: Corrections["columns"][number]) => void} correctColumn
   * @param {(...corrections: Corrections["rows"]) => unknown} correctRows
   */
  constructor(correctColumn, correctRows) {
    this.#correctColumn = correctColumn;
    this.#correctRows = correctRows;
    onAction(byId('match-by-name'), () => correctRows(...this.#nameMatches));
  }

  close() {
    this.#form.hidden = true;
    this.#order.columns = '';
    this.#form.reset();
  }

  /**
   * @param {Preview} preview
   * @param {import('./types.js').Student[]} [people] The people of the class, if they have been fetched again.
   */
  show(preview, people = this.#people) {
    const focused = document.activeElement?.ariaLabel;
    const matched = new Set(preview.rows.map(({ student }) => student));
    const absent = people.filter(({ id }) => !matched.has(id));
    this.#people = people;
    this.#showSummary(preview, absent);
    byId('header-line', HTMLInputElement).value = String(preview.header_line);
    byId('preview-columns').replaceChildren(this.#columnTable(preview));
    byId('preview-rows').replaceChildren(preview.rows.length > 0 ? this.#rowTable(preview, absent.map(({ id }) => id)) : '');
    this.#form.hidden = false;
    [...this.#form.querySelectorAll('select')].find(({ ariaLabel }) => ariaLabel === focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {Preview} preview
   * @param {import('./types.js').Student[]} absent The people who match no row.
   */
  #showSummary({ rows, obstacle }, absent) {
    const counts = Object.entries(OUTCOMES).map(([action, word]) => ({ word, count: rows.filter((row) => row.action === action).length }));
    const outcomes = counts.filter(({ count }) => count > 0).map(({ word, count }) => `${formatCount(count)} ${word}`).join(', ');
    setText(byId('preview-summary'), counts[0].count === 0 && obstacle ? obstacle : `${outcomes}.`);
    setText(byId('preview-absent'), absent.length > 0 && rows.length > 0 ? `${formatCount(absent.length)} in the class without a row here will stay as they are.` : '');
    this.#nameMatches = matchesByName(rows, absent);
    byId('match-by-name').hidden = this.#nameMatches.length < 2;
    setText(byId('match-by-name'), `Match ${formatCount(this.#nameMatches.length)} undecided rows by their names`);
  }

  /** @param {Preview} preview */
  #columnTable({ columns }) {
    return table([
      { title: 'Column', class: 'wraps', cell: ({ title, examples }) => element('div', {}, element('b', {}, title), element('p', { class: 'muted' }, examples.join(' · '))) },
      { title: 'Read as', cell: ({ column, title, meaning }) => menuOf(`Column ${column}, ${title}`, MEANINGS, meaning, (chosen) => this.#correctColumn({ column, meaning: chosen })) },
    ], columns);
  }

  /**
   * @param {Preview} preview
   * @param {string[]} absent The ids of the people who match no row.
   */
  #rowTable({ columns, rows }, absent) {
    if (this.#order.columns !== JSON.stringify(columns)) {
      this.#order = { columns: JSON.stringify(columns), ranks: new Map(rows.map((row) => [row.line, rankOf(row)])) };
    }
    const rank = (/** @type {Row} */ { line }) => this.#order.ranks.get(line) ?? 0;
    const describe = (/** @type {Row} */ { action, name, previous_name, note, columns: cells }) => element('div', {},
      element('b', {}, name), action === 'rename' ? `, until now ${previous_name}` : '',
      element('p', { class: 'muted' }, formatColumns(cells)),
      element('p', action === 'undecided' ? { class: 'error' } : {}, note ?? ''));
    const menus = (/** @type {Row} */ row) => element('div', { class: 'actions' }, this.#actionMenu(row, absent),
      row.action === 'leave_out' ? '' : menuOf(`Role on line ${row.line}`, ROLES, row.role, (role) => this.#correctRows({ line: row.line, role })));
    return table([
      { title: 'Line', class: 'muted wide-only', cell: ({ line }) => String(line) },
      { title: 'Person', class: 'wraps', cell: describe },
      { title: 'Do', class: 'number', cell: menus },
    ], rows.toSorted((a, b) => rank(a) - rank(b)));
  }

  /**
   * @param {Row} row
   * @param {string[]} absent
   */
  #actionMenu({ line, action, student, candidates }, absent) {
    const likely = student ? [student] : [];
    likely.push(...candidates.filter((id) => absent.includes(id)));
    const matchText = (/** @type {string} */ id) => `Match ${displayNameOf(id)}`;
    const options = { ...(action === 'undecided' && { undecided: 'Choose…' }), ...Object.fromEntries(likely.map((id) => [id, matchText(id)])), add: 'Add as new', leave_out: 'Leave out' };
    const menu = menuOf(`Action on line ${line}`, options, student ?? action, (value) => {
      if (value in OUTCOMES) this.#correctRows({ line, action: value, student: undefined });
      else this.#correctRows({ line, action: 'match', student: value });
    });
    menu.ariaInvalid = action === 'undecided' ? 'true' : null;
    // Listing the whole class in every row's menu would be slow, so the other people are added when a menu is used.
    const others = element('optgroup', { label: 'Someone else' });
    const addOthers = () => {
      if (others.parentNode) return;
      others.append(...absent.filter((id) => !likely.includes(id)).map((id) => element('option', { value: id }, matchText(id))));
      if (others.children.length > 0) menu.append(others);
    };
    for (const kind of ['pointerdown', 'focus']) menu.addEventListener(kind, addOthers);
    if (action === 'undecided') menu.querySelector('[value=undecided]')?.setAttribute('disabled', '');
    return menu;
  }
}
