// Files that are dropped, chosen or pasted: maps go to the daemon, and a path to the second pane.
import { isGrid } from '../../draw/geometry.js';
import { byId } from '../../lib/dom.js';
import { watchChoice, watchDrops } from '../../lib/drops.js';
import { flash } from '../../lib/shell.js';
import { postWorld } from '../bench.js';
import { withUnknownCells } from '../brush.js';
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
  setUpUnknownCells(bench);
  byId('judge').addEventListener('click', () => attempt(() => showPath(bench, byId('path-text', HTMLTextAreaElement).value), 'Your path'));
  document.addEventListener('paste', ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.matches('input[type=text], input[type=number], textarea'))) return;
    take(clipboardData.files.length > 0 ? [...clipboardData.files] : [new File([clipboardData.getData('text')], 'Pasted.csv')]);
  });
}

/** @param {import('../../draw/geometry.js').World} [world] */
function hasUnknownCells(world) {
  return world !== undefined && isGrid(world) && world.rows.some((line) => line.includes('?'));
}

/**
 * @param {Bench} bench
 * @param {boolean} free
 */
function setUnknownCells(bench, free) {
  const { world, unpainted } = bench.chart ?? {};
  if (world && unpainted && isGrid(world) && isGrid(unpainted) && hasUnknownCells(unpainted)) bench.paint(withUnknownCells(world, unpainted, free), true);
}

/**
 * The box tells how the map on show is read. If that has no unknown cells, the box waits for the next map's files.
 * @param {Bench} bench
 */
function setUpUnknownCells(bench) {
  const box = byId('unknown-free', HTMLInputElement);
  box.addEventListener('change', () => attempt(() => setUnknownCells(bench, box.checked)));
  bench.addEventListener('change', () => {
    if (hasUnknownCells(bench.chart?.unpainted)) box.checked = !hasUnknownCells(bench.chart?.world);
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
    if (maps.length === 0) return;
    const freesUnknown = byId('unknown-free', HTMLInputElement).checked;
    await bench.open(upload(maps).finally(() => flash('')));
    if (freesUnknown) setUnknownCells(bench, true);
  });
  if (opened && paths.length > 0) attempt(() => showPath(bench, paths[0].text), paths[0].name);
}

/** @param {File[]} files */
async function upload(files) {
  flash(`Opening ${files.map(({ name }) => name).join(' and ')}…`);
  if (files.length === 1 && (await files[0].slice(0, 100).text()).trim().startsWith('{')) {
    const json = JSON.parse(await files[0].text());
    const problems = json.problems ?? (json.start && json.goal ? [{ start: json.start, goal: json.goal, vehicle: json.vehicle }] : undefined);
    // What the refusal quotes is in the file, and is no control of this page.
    const refuse = (/** @type {Error} */ { message }) => Promise.reject(new Error(`${files[0].name}: ${message}`));
    return postWorld('', { name: json.name ?? files[0].name, world: json.world ?? json, problems }).catch(refuse);
  }
  const form = new FormData();
  for (const file of files) form.append('file', file);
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
