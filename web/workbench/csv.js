// A path from a table, as programs and spreadsheets write them.
import { layoutOf, pathSource } from './columns.js';

/** @typedef {{line: number, cells: string[]}} Row */

/** In order of preference. A space stands for any run of white space. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];
const NUMBER = /^[+-]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** A spreadsheet's errors, such as #N/A and ####, are no comments. */
const COMMENT = /^#(?![#A-Z/\d!?]+$)/;
/** The separator is chosen from this many lines. */
const SAMPLE_LINES = 200;

/** @param {string} cell */
const isNumber = (cell) => NUMBER.test(cell);
/** @param {string} text */
const quoted = (text) => `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;

/**
 * @param {string} line
 * @param {string} separator
 */
function split(line, separator) {
  // A row may be a printed tuple or array. In a header, a unit in brackets belongs to the name before it.
  const bare = line.replaceAll('−', '-').replace(/^\s*[[(]+([^[\]()]*)[\])]+,?\s*$/, '$1').replace(/(?<=\p{L}) (?=[[(])/gu, '');
  const cells = [''];
  let inQuotes = false;
  for (const letter of separator === ' ' ? bare.replace(/\s+/g, ' ').replace(/^ ?#? ?/, '') : bare) {
    if (letter === '"') inQuotes = !inQuotes;
    else if (letter === separator && !inQuotes) cells.push('');
    else cells[cells.length - 1] += letter;
  }
  const trimmed = cells.map((cell) => cell.trim());
  return trimmed.slice(0, trimmed.findLastIndex(Boolean) + 1);
}

/**
 * The rows that are not blank, less any empty columns on their left.
 * @param {string[]} lines
 * @param {string} separator
 * @returns {Row[]}
 */
function rowsOf(lines, separator) {
  const rows = lines.map((text, index) => ({ line: index + 1, cells: split(text, separator) })).filter(({ cells }) => cells.length > 0);
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return rows.map(({ line, cells }) => ({ line, cells: cells.slice(margin) }));
}

/**
 * Splits at the separator that leaves the most rows of numbers, and of those the fewest scraps of text.
 * @param {string} text
 */
export function readTable(text) {
  const lines = text.split(/\r\n|\r|\n/);
  const sample = lines.filter((line) => line.trim()).slice(0, SAMPLE_LINES);
  const scores = SEPARATORS.map((separator) => rowsOf(sample, separator).reduce((sum, { cells }) => {
    const numbers = cells.filter(isNumber).length;
    return sum + (numbers >= 2 ? numbers / cells.filter(Boolean).length : 0);
  }, 0));
  return rowsOf(lines, SEPARATORS[scores.indexOf(Math.max(...scores))]);
}

/**
 * @param {string} text
 * @returns {import('./setup.js').Source}
 */
export function readCsvPath(text) {
  const rows = readTable(text);
  const headerAt = rows.findIndex(({ cells }) => layoutOf(cells));
  const named = headerAt < 0 ? undefined : layoutOf(rows[headerAt].cells);
  const body = (named ? rows.slice(headerAt + 1) : plainRows(rows)).filter(({ cells }) => !COMMENT.test(cells[0]));
  if (body.length === 0) throw new Error('It holds no poses. A path is rows of x, y and heading.');
  const layout = named ?? { indices: [...body[0].cells.keys()], cells: false, degrees: false };
  for (const row of body) checkWidth(row, named ? rows[headerAt] : body[0], Boolean(named));
  checkDecimalMarks(body, layout.indices);
  return pathSource(body.map((row) => layout.indices.map((index) => numberAt(row, index))), layout);
}

/**
 * The rows of a table without names, after any title.
 * @param {Row[]} rows
 */
function plainRows(rows) {
  // A row of mostly numbers is no title: a first pose that is spoilt must not vanish.
  const first = rows.findIndex(({ cells }) => cells.length > 1 && cells.filter(isNumber).length > cells.length / 2);
  if (first < 0) return [];
  const [above, { line, cells }] = [rows[first - 1], rows[first]];
  const advice = 'Name the columns x, y and heading in a first row.';
  if (cells.length > 4) throw new Error(`Line ${line} has ${cells.length} columns, and a pose has 2 to 4. ${advice}`);
  if (above?.cells.length === cells.length && above.cells.some((name) => /^(t|time|step|index|[xy]\d?)?$/i.test(name))) {
    throw new Error(`Line ${above.line} does not say which columns are x and y. ${advice}`);
  }
  return rows.slice(first);
}

/**
 * @param {Row} row
 * @param {Row} model
 * @param {boolean} mayBeShorter
 */
function checkWidth({ line, cells }, model, mayBeShorter) {
  if (cells.length === model.cells.length || (mayBeShorter && cells.length < model.cells.length)) return;
  throw new Error(`Line ${line} has ${cells.length} columns, but line ${model.line} has ${model.cells.length}.`);
}

/**
 * Where both marks occur, one of them groups thousands, and nothing says which.
 * @param {Row[]} rows
 * @param {number[]} indices
 */
function checkDecimalMarks(rows, indices) {
  const [point, comma] = ['.', ','].map((mark) => rows.find(({ cells }) => indices.some((at) => isNumber(cells[at]) && cells[at].includes(mark))));
  if (point && comma) throw new Error(`Line ${point.line} has a decimal point and line ${comma.line} a comma. Use one of them, and no thousands separators.`);
}

/**
 * @param {Row} row
 * @param {number} index
 */
function numberAt({ line, cells }, index) {
  const value = isNumber(cells[index] ?? '') ? Number(cells[index].replace(',', '.')) : NaN;
  if (Number.isFinite(value)) return value;
  throw new Error(`Line ${line}, column ${index + 1}: ${cells[index] ? `${quoted(cells[index])} is not a number` : 'a number is missing'}.`);
}
