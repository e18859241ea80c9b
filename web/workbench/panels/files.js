// Opens files that are dropped, chosen or pasted. A map is uploaded to the daemon, and a path goes to the second pane.
import { isGrid } from '../../draw/geometry.js';
import { byId } from '../../lib/dom.js';
import { onFilesChosen, onFilesDropped } from '../../lib/files.js';
import { showBriefNotice } from '../../lib/page.js';
import { withUnknownCells } from '../brush.js';
import { runAndShowError } from '../errors.js';
import { isMap, MAX_PATH_BYTES, readPath } from '../path_file.js';
import { postWorld } from '../state.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */

const MAP_ENDING = /\.(map|scen|ya?ml|pgm|png|bmp)$/i;
const IMAGE = /\.(pgm|png|bmp)$/i;
const YAML = /\.ya?ml$/i;

/** @param {WorkbenchState} state */
export function setUpFiles(state) {
  /** @type {File[]} */
  let earlier = [];
  const onFiles = (/** @type {File[]} */ dropped) => {
    const files = withEarlierPart(dropped, earlier);
    if (files.some(({ name }) => MAP_ENDING.test(name))) earlier = files;
    if (files.length > 0) open(state, files);
  };
  for (const id of ['map-files', 'path-file']) onFilesChosen(id, onFiles);
  onFilesDropped(onFiles);
  setUpUnknownCells(state);
  byId('check-path').addEventListener('click', () => runAndShowError(() => showPath(state, byId('path-text', HTMLTextAreaElement).value), 'Your path'));
  document.addEventListener('paste', ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.matches('input[type=text], input[type=number], textarea'))) return;
    onFiles(clipboardData.files.length > 0 ? [...clipboardData.files] : [new File([clipboardData.getData('text')], 'Pasted.csv')]);
  });
}

/** @param {import('../../draw/geometry.js').World} [world] */
function hasUnknownCells(world) {
  return world !== undefined && isGrid(world) && world.rows.some((line) => line.includes('?'));
}

/**
 * @param {WorkbenchState} state
 * @param {boolean} free
 */
function setUnknownCells(state, free) {
  const { world, unpainted } = state.loaded ?? {};
  if (world && unpainted && isGrid(world) && isGrid(unpainted) && hasUnknownCells(unpainted)) state.paint(withUnknownCells(world, unpainted, free), true);
}

/**
 * The checkbox applies to the current map. If that has no unknown cells, it applies to the next map that is opened.
 * @param {WorkbenchState} state
 */
function setUpUnknownCells(state) {
  const box = byId('unknown-free', HTMLInputElement);
  box.addEventListener('change', () => runAndShowError(() => setUnknownCells(state, box.checked)));
  state.addEventListener('change', () => {
    if (hasUnknownCells(state.loaded?.unpainted)) box.checked = !hasUnknownCells(state.loaded?.world);
  });
}

/**
 * Some maps consist of two files. If those are dropped one after the other, this joins them.
 * @param {File[]} files
 * @param {File[]} earlier
 */
function withEarlierPart(files, earlier) {
  const isOnly = (/** @type {File[]} */ list, /** @type {RegExp} */ ending) => list.length === 1 && ending.test(list[0].name);
  if (isOnly(files, /\.scen$/i)) return [...earlier.filter(({ name }) => /\.map$/i.test(name)), ...files];
  return (isOnly(files, IMAGE) && isOnly(earlier, YAML)) || (isOnly(files, YAML) && isOnly(earlier, IMAGE)) ? [...earlier, ...files] : files;
}

/**
 * Opens the files of one drop, which may hold both a map and a path.
 * @param {WorkbenchState} state
 * @param {File[]} files
 */
async function open(state, files) {
  /** @type {File[]} */
  const maps = [];
  /** @type {{name: string, text: string}[]} */
  const paths = [];
  const opened = await runAndShowError(async () => {
    for (const file of files) {
      const text = MAP_ENDING.test(file.name) || file.size > MAX_PATH_BYTES ? null : await file.text();
      if (text === null || isMap(text)) maps.push(file);
      else paths.push({ name: file.name, text });
    }
    if (paths.length > 1) throw new Error(`${paths[0].name} and ${paths[1].name} both look like paths. Drop one at a time.`);
    if (maps.length === 0) return;
    const freesUnknown = byId('unknown-free', HTMLInputElement).checked;
    await state.open(upload(maps).finally(() => showBriefNotice('')));
    if (freesUnknown) setUnknownCells(state, true);
  });
  if (opened && paths.length > 0) runAndShowError(() => showPath(state, paths[0].text), paths[0].name);
}

/** @param {File[]} files */
async function upload(files) {
  showBriefNotice(`Opening ${files.map(({ name }) => name).join(' and ')}…`);
  if (files.length === 1 && (await files[0].slice(0, 100).text()).trim().startsWith('{')) {
    const json = JSON.parse(await files[0].text());
    const problems = json.problems ?? (json.start && json.goal ? [{ start: json.start, goal: json.goal, vehicle: json.vehicle }] : undefined);
    // Drop the error's pointer: the names in its message are fields of the file, not controls of this page.
    const refuse = (/** @type {Error} */ { message }) => Promise.reject(new Error(`${files[0].name}: ${message}`));
    return postWorld('', { name: json.name ?? files[0].name, world: json.world ?? json, problems }).catch(refuse);
  }
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return postWorld('', form);
}

/**
 * @param {WorkbenchState} state
 * @param {string} text
 */
function showPath(state, text) {
  state.setSource(1, readPath(text));
  byId('own-path', HTMLDetailsElement).open = true;
}
