// Reads a path from CSV or a similar table, and recognises the usual names of its columns.

/** @typedef {import('./setup.js').Source} Source */
/** @typedef {{line: number, cells: string[]}} Row */

/** In order of preference. A space stands for any run of white space. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];
const NUMBER = /^[+-]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** A line that starts with # is a comment, unless it is a spreadsheet's error such as #N/A or ####. */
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
 * The rows that are not blank, without any empty columns on the left.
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
 * Splits text into rows of cells. It uses the separator that gives the most numbers and the fewest other cells.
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
 * The data rows of a table that has no column names. A title above them is skipped.
 * @param {Row[]} rows
 */
function plainRows(rows) {
  // A row of mostly numbers counts as data, so that a typo in the first pose is reported and not skipped as a title.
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
 * @param {Row} expectedRow
 * @param {boolean} mayBeShorter
 */
function checkWidth({ line, cells }, expectedRow, mayBeShorter) {
  if (cells.length === expectedRow.cells.length || (mayBeShorter && cells.length < expectedRow.cells.length)) return;
  throw new Error(`Line ${line} has ${cells.length} columns, but line ${expectedRow.line} has ${expectedRow.cells.length}.`);
}

/**
 * Refuses a table with both decimal points and commas: one of them separates thousands, and we cannot tell which.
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

const NAMES = {
  x: /^(p|pos|position|pose|rear|axle|world)?x(pos|position|coord|coordinate)?$/,
  y: /^(p|pos|position|pose|rear|axle|world)?y(pos|position|coord|coordinate)?$/,
  heading: /^(heading|theta[0]?|th|yaw|psi|angle|orientation|h|θ|ψ)$/,
  trailer: /^(trailer(heading|theta|yaw|angle)?|(heading|theta|yaw)(trailer|t)|theta[12]|phi|φ)$/,
  column: /^(col|column)$/,
  row: /^row$/,
};
const UNIT = /[\s_([]+(m|metres|meters|px|pixels|rad|radians|deg|degrees|°)[)\]]?$/;

/**
 * @typedef {object} Layout
 * @property {number[]} indices The indices of the columns that hold a pose or a cell, in the order of its parts.
 * @property {boolean} cells
 * @property {boolean} degrees
 */

/**
 * @param {string[]} header
 * @returns {Layout | undefined} Undefined unless the header names both coordinates.
 */
export function layoutOf(header) {
  const labels = header.map((label) => label.slice(0, 80).toLowerCase().trim());
  const names = labels.map((label) => label.replace(UNIT, '').replace(/[^\p{L}\d]/gu, ''));
  const [x, y, heading, trailer, column, row] = Object.values(NAMES).map((pattern) => names.findIndex((name) => pattern.test(name)));
  if (x < 0 || y < 0) return column < 0 || row < 0 ? undefined : { indices: [column, row], cells: true, degrees: false };
  // If there is no other heading column, phi or theta1 is the vehicle's heading and not the trailer's.
  const angles = [heading, trailer].filter((index) => index >= 0 && (index === heading || heading >= 0 || !names[index].includes('trailer')));
  return { indices: [x, y, ...angles], cells: false, degrees: /deg|°/.test(labels[angles[0]] ?? '') };
}

/**
 * @param {number[][]} rows Each in the layout's order.
 * @param {Omit<Layout, "indices">} layout
 * @returns {Source}
 */
export function pathSource(rows, { cells, degrees }) {
  if (cells) return { path: rows.map((cell) => ({ cell })) };
  return degrees ? { path: rows, path_frame: { angles: 'degrees' } } : { path: rows };
}
