// Has the daemon read a path from a file or from pasted text, and describes how it was read.
import { longTimeout, request } from './api.js';
import { capitalise, formatQuantity } from './format.js';

/**
 * The answer of POST /v1/paths.
 * @typedef {object} PathFile
 * @property {(number[] | {cell: number[]})[]} [path]
 * @property {Record<string, any>[]} [segments]
 * @property {number[][]} [cells]
 * @property {Record<string, any>} [search]
 * @property {Record<string, any>} [tree]
 * @property {Record<string, any>} [path_frame]
 * @property {{form: string, columns: string[], poses: number, warnings: string[]}} read
 */

/** @type {Record<string, string>} The forms whose names in the API are not plain words. */
const FORM_NAMES = { json: 'JSON', python: 'a Python list', numpy: 'a NumPy array', npy: 'a .npy file', matlab: 'a MATLAB matrix', yaml: 'YAML', ros_csv: 'ROS’s CSV' };

/**
 * A refusal's message names the file, and its `isMap` says that the file is a map.
 * @param {File} file
 * @param {number} [joints] For an arm's path.
 * @returns {Promise<PathFile>}
 */
export function readPathFile(file, joints) {
  const form = new FormData();
  form.append('file', file);
  return request('POST', `/v1/paths${joints ? `?joints=${joints}` : ''}`, form, longTimeout());
}

/** @param {PathFile} pathFile The result is such as "Read as columns: 12 poses of x, y, heading." */
export function describeReading({ segments, search, tree, read: { form, columns, poses, warnings } }) {
  const count = formatQuantity(poses, segments ? 'segment' : search ? 'cell' : 'pose');
  const beside = search ? ' and a search' : tree ? ` and a ${tree.parents ? 'tree' : 'roadmap'}` : '';
  const names = columns.length > 0 ? ` of ${columns.join(', ').replaceAll('_', ' ')}` : '';
  return [`Read as ${FORM_NAMES[form] ?? form}: ${count}${names}${beside}`, ...warnings].map((text) => capitalise(text).replace(/\.?$/, '.')).join(' ');
}
