// Uploads a map's files, and joins those that belong together but were dropped one after the other.
import { showBriefNotice } from '../lib/page.js';
import { postWorld } from './state.js';

const IMAGE = /\.(pgm|png|bmp|jpe?g)$/i;
const YAML = /\.ya?ml$/i;
const MASK = /mask|keepout/i;

/** @param {File} file True if its name shows that it is not a path. */
export function hasMapEnding({ name }) {
  return IMAGE.test(name) || /\.(map|scen)$/i.test(name);
}

/**
 * Adds the earlier files that these complete: a Moving AI map, the other half of a ROS map, or the map under a mask.
 * @param {File[]} files
 * @param {File[]} earlier The files of the upload before.
 */
export function withEarlierParts(files, earlier) {
  const isOnly = (/** @type {File[]} */ list, /** @type {RegExp} */ ending) => list.length === 1 && ending.test(list[0].name);
  const areHalves = (/** @type {File[]} */ others) => (isOnly(files, IMAGE) && isOnly(others, YAML)) || (isOnly(files, YAML) && isOnly(others, IMAGE));
  if (isOnly(files, /\.scen$/i)) return [...earlier.filter(({ name }) => /\.map$/i.test(name)), ...files];
  if (areHalves(earlier)) return [...earlier, ...files];
  const [map, mask] = [earlier.filter(({ name }) => !MASK.test(name)), earlier.filter(({ name }) => MASK.test(name))];
  const addsMask = files.every(({ name }) => MASK.test(name)) && map.some(({ name }) => YAML.test(name));
  return addsMask ? [...map, ...(areHalves(mask) ? mask : []), ...files] : files;
}

/** @param {File[]} files */
export async function uploadMap(files) {
  showBriefNotice(`Opening ${files.map(({ name }) => name).join(' and ')}…`);
  try {
    return await (files.length === 1 && (await startsAsJson(files[0])) ? uploadJson(files[0]) : uploadForm(files));
  } finally {
    showBriefNotice('');
  }
}

/**
 * The request in a file, if it is one with a world, a start and a goal.
 * @param {File} file
 * @returns {Promise<import('./setup.js').Json | undefined>}
 */
export async function requestIn(file) {
  const json = await startsAsJson(file).then(async (isJson) => isJson && JSON.parse(await file.text())).catch(() => undefined);
  return json?.world && json.start && json.goal ? json : undefined;
}

/** @param {File} file */
async function startsAsJson(file) {
  return /^\{\s*"/.test((await file.slice(0, 100).text()).trim());
}

/** @param {File} file A world, or a plan request. */
async function uploadJson(file) {
  try {
    const json = JSON.parse(await file.text());
    // The goal of a stored problem needs a heading, even if any will do.
    const goal = json.vehicle && json.goal?.length === 2 ? [...json.goal, 0] : json.goal;
    const problems = json.problems ?? (json.start && goal ? [{ start: json.start, goal, vehicle: json.vehicle }] : undefined);
    return await postWorld('', { name: json.name ?? file.name, world: json.world ?? json, problems });
  } catch (error) {
    // Drop the error's pointer: the names in its message are fields of the file, not controls of this page.
    throw new Error(`${file.name}: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/** @param {File[]} files */
function uploadForm(files) {
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return postWorld('', form);
}
