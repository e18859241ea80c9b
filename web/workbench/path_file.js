// Reads the user's path from text (JSON, a Python list or a table), and detects whether a file is a map instead.
import { layoutOf, pathSource, readCsvPath, readTable } from './csv.js';

/** @typedef {import('./setup.js').Source} Source */

export const MAX_PATH_BYTES = 16e6;
const LIST_KEYS = ['path', 'poses', 'states', 'waypoints', 'trajectory', 'points', 'segments'];
const WORLD_KEYS = ['rows', 'bounds', 'generator', 'world'];

/**
 * Parses JSON, or a list as Python prints it.
 * @param {string} text
 */
function parseList(text) {
  return JSON.parse(/^[[(]/.test(text) ? text.replaceAll('(', '[').replaceAll(')', ']').replaceAll("'", '"') : text);
}

/**
 * Throws an error that names what is wrong.
 * @param {string} text
 * @returns {Source}
 */
export function readPath(text) {
  if (text.length > MAX_PATH_BYTES) throw new Error(`A path may take ${MAX_PATH_BYTES / 1e6} MB at most.`);
  if (text.includes('\0')) throw new Error('It is not UTF-8 text. Save it as “CSV UTF-8” or as JSON.');
  const trimmed = text.trim();
  try {
    if (/^[[({]/.test(trimmed)) return jsonPath(parseList(trimmed));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // Tuples or arrays that are printed one per line are read as a table.
    if (!/^[[(]+[^[\]()\n{]+[\])],?\r?\n/.test(trimmed)) throw new Error(`It is not valid JSON: ${error.message}`, { cause: error });
  }
  return readCsvPath(text.replace(/^\uFEFF/, ''));
}

/**
 * @param {any} json
 * @returns {Source}
 */
function jsonPath(json) {
  const list = Array.isArray(json) ? json : LIST_KEYS.map((key) => json[key]).find(Array.isArray);
  if (!list?.length) throw new Error('It holds no poses. Give a list of [x, y, heading], or an object with one under "path".');
  const first = list[0];
  if (first && !Array.isArray(first) && typeof first === 'object' && ('length' in first || 'turn' in first)) return { segments: list };
  const source = Array.isArray(first) || first?.cell ? { path: list } : namedPath(list);
  const frame = json.path_frame ?? json.frame;
  return frame ? { ...source, path_frame: frame } : source;
}

/** @param {any[]} objects */
function namedPath(objects) {
  const keys = Object.keys(objects[0] ?? {});
  const layout = layoutOf(keys);
  if (!layout) throw new Error('Each pose should be [x, y, heading], or an object with "x", "y" and "heading".');
  const rows = objects.map((object, index) => layout.indices.map((at) => {
    if (Number.isFinite(object?.[keys[at]])) return object[keys[at]];
    throw new Error(`Pose ${index + 1} has no number for "${keys[at]}".`);
  }));
  return pathSource(rows, layout);
}

/**
 * Whether a text file is a map rather than a path: a JSON world, a Moving AI map, a TPCAP case or a table of 0 and 1.
 * @param {string} text
 */
export function isMap(text) {
  const trimmed = text.trim();
  if (trimmed.startsWith('{')) return WORLD_KEYS.some((key) => trimmed.includes(`"${key}"`)) && !LIST_KEYS.some((key) => trimmed.includes(`"${key}"`));
  if (/^[[(]/.test(trimmed)) return false;
  if (/^type\s+octile/i.test(trimmed)) return true;
  const table = readTable(trimmed);
  if (table.some(({ cells }) => layoutOf(cells))) return false;
  const rows = table.map(({ cells }) => cells.map((cell) => Number(cell.replace(',', '.')))).filter((row) => row.every(Number.isFinite));
  const numbers = rows.flat();
  const isMatrix = rows[0]?.length > 4 && numbers.every((value) => value === 0 || value === 1);
  // A path is never one long row or column. Treat that as a TPCAP case, so that the daemon says what is wrong with it.
  const isLine = table.length === 1 ? table[0].cells.length > 6 : numbers.length > 6 && rows.length === numbers.length;
  return isMatrix || isLine || isParkingCase(numbers);
}

/**
 * A TPCAP case has two poses, the number of obstacles, each obstacle's number of vertices, and then the vertices.
 * @param {number[]} numbers
 */
function isParkingCase(numbers) {
  const counts = numbers.slice(7, 7 + numbers[6]);
  return counts.length === numbers[6] && counts.every((count) => Number.isInteger(count) && count >= 3) &&
    numbers.length === 7 + counts.length + 2 * counts.reduce((sum, count) => sum + count, 0);
}
