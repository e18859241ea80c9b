// Files that are dropped, chosen or pasted: maps go to the daemon, and a path to the second pane.
import { byId } from '../../lib/dom.js';
import { watchChoice, watchDrops } from '../../lib/drops.js';
import { flash } from '../../lib/shell.js';
import { postWorld } from '../bench.js';
import { isMap, MAX_PATH_BYTES, readPath } from '../pathfile.js';
import { attempt } from '../trouble.js';

/** @typedef {import('../bench.js').Bench} Bench */

const MAP_ENDING = /\.(map|scen|ya?ml|pgm|png|bmp)$/i;
const IMAGE = /\.(pgm|png|bmp)$/i;
const YAML = /\.ya?ml$/i;

/** @param {Bench} bench */
export function setUpFiles(bench) {
  /** @type {File[]} */
  let earlier = [];
  const take = (/** @type {File[]} */ dropped) => {
    const files = withCompanion(dropped, earlier);
    if (files.some(({ name }) => MAP_ENDING.test(name))) earlier = files;
    if (files.length > 0) open(bench, files);
  };
  for (const id of ['map-files', 'path-file']) watchChoice(id, take);
  watchDrops(take);
  byId('judge').addEventListener('click', () => attempt(() => showPath(bench, byId('path-text', HTMLTextAreaElement).value), 'Your path'));
  document.addEventListener('paste', ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.matches('input[type=text], input[type=number], textarea'))) return;
    take(clipboardData.files.length > 0 ? [...clipboardData.files] : [new File([clipboardData.getData('text')], 'Pasted.csv')]);
  });
}

/**
 * The second half of a map may follow in a drop of its own.
 * @param {File[]} files
 * @param {File[]} earlier
 */
function withCompanion(files, earlier) {
  const isLone = (/** @type {File[]} */ list, /** @type {RegExp} */ ending) => list.length === 1 && ending.test(list[0].name);
  if (isLone(files, /\.scen$/i)) return [...earlier.filter(({ name }) => /\.map$/i.test(name)), ...files];
  return (isLone(files, IMAGE) && isLone(earlier, YAML)) || (isLone(files, YAML) && isLone(earlier, IMAGE)) ? [...earlier, ...files] : files;
}

/**
 * A map and a path may come in one drop.
 * @param {Bench} bench
 * @param {File[]} files
 */
async function open(bench, files) {
  /** @type {File[]} */
  const maps = [];
  /** @type {{name: string, text: string}[]} */
  const paths = [];
  const opened = await attempt(async () => {
    for (const file of files) {
      const text = MAP_ENDING.test(file.name) || file.size > MAX_PATH_BYTES ? null : await file.text();
      if (text === null || isMap(text)) maps.push(file);
      else paths.push({ name: file.name, text });
    }
    if (paths.length > 1) throw new Error(`${paths[0].name} and ${paths[1].name} both look like paths. Drop one at a time.`);
    if (maps.length > 0) await bench.open(upload(maps).finally(() => flash('')));
  });
  if (opened && paths.length > 0) attempt(() => showPath(bench, paths[0].text), paths[0].name);
}

/** @param {File[]} files */
async function upload(files) {
  flash(`Opening ${files.map(({ name }) => name).join(' and ')}…`);
  if (files.length === 1 && (await files[0].slice(0, 100).text()).trim().startsWith('{')) {
    const json = JSON.parse(await files[0].text());
    const problems = json.problems ?? (json.start && json.goal ? [{ start: json.start, goal: json.goal, vehicle: json.vehicle }] : undefined);
    return postWorld('', { name: json.name ?? files[0].name, world: json.world ?? json, problems });
  }
  const form = new FormData();
  for (const file of files) form.append('file', file);
  form.append('unknown', byId('unknown-free', HTMLInputElement).checked ? 'free' : 'blocked');
  return postWorld('', form);
}

/**
 * @param {Bench} bench
 * @param {string} text
 */
function showPath(bench, text) {
  bench.setSource(1, readPath(text));
  byId('own', HTMLDetailsElement).open = true;
}
