// Opens files that are dropped, chosen or pasted. A map is uploaded to the daemon, and a path goes to the second pane.
import { isGrid } from '../../draw/geometry.js';
import { byId } from '../../lib/dom.js';
import { onFilesChosen, onFilesDropped } from '../../lib/files.js';
import { describeReading, readPathFile } from '../../lib/path_files.js';
import { armOf } from '../arm.js';
import { withUnknownCells } from '../brush.js';
import { plannerLike, requirementsOf, setupOfCheck } from '../check_setup.js';
import { runAndShowError } from '../errors.js';
import { hasMapEnding, requestIn, uploadMap, withEarlierParts } from '../map_upload.js';
import { isGridPlanner } from '../planners.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */
/** @typedef {{file: File, isMap?: boolean, source?: import('../setup.js').Source, error?: Error}} Reading */

/** The daemon reads no larger file as a path, so a larger one is sent only once, as a map. */
const MAX_PATH_BYTES = 32 * 2 ** 20;

/** @type {File[]} */
let lastMapFiles = [];
let dropCount = 0;

/** @param {WorkbenchState} state */
export function setUpFiles(state) {
  const onFiles = (/** @type {File[]} */ files) => runAndShowError(() => open(state, files));
  const onText = (/** @type {string} */ text) => onFiles([new File([text], 'Pasted text')]);
  // A narrow grid of 0 and 1 can also be read as a path, so the button decides.
  onFilesChosen('map-files', (files) => runAndShowError(() => openMap(state, files)));
  onFilesChosen('path-file', onFiles);
  onFilesDropped(onFiles);
  setUpUnknownCells(state);
  byId('check-path').addEventListener('click', () => onText(byId('path-text', HTMLTextAreaElement).value));
  document.addEventListener('paste', ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.matches('input[type=text], input[type=number], textarea'))) return;
    // A spreadsheet copies its cells both as text and as a picture, and a file manager copies a file's name as text.
    const [text, files] = [clipboardData.getData('text'), [...clipboardData.files]];
    if (files.length > 0 && !(text && clipboardData.types.includes('text/html'))) onFiles(files);
    else if (text) onText(text);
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
 * @param {File} file
 * @param {import('../arm.js').Arm} [arm]
 * @returns {Promise<Reading>}
 */
async function read(file, arm) {
  if (hasMapEnding(file) || file.size > MAX_PATH_BYTES) return { file, isMap: true };
  return readPathFile(file, arm?.links.length).then((pathFile) => {
    const { path, segments, cells, search, tree, path_frame } = pathFile;
    return { file, source: { path, segments, cells, search, tree, path_frame, reading: describeReading(pathFile) } };
  }, (error) => ({ file, error, isMap: error.isMap }));
}

/**
 * A stored world's problem cannot hold a search, a tree or an arm, and among polygons it needs a vehicle.
 * @param {import('../setup.js').Json} request
 */
function opensWhole(request) {
  const { search, tree, world, vehicle, path, segments } = request;
  return Boolean(search ?? tree ?? armOf(request)) || Boolean(world.bounds && !vehicle && !path && !segments);
}

/**
 * Opens the files of one drop, which may hold both a map and a path. It stops if meanwhile the user has dropped other
 * files, or has chosen another world or another source for the second pane.
 * @param {WorkbenchState} state
 * @param {File[]} files
 */
async function open(state, files) {
  const drop = ++dropCount;
  let { choiceCount } = state;
  const isOutdated = () => drop !== dropCount || choiceCount !== state.choiceCount;
  const request = files.length === 1 ? await requestIn(files[0]) : undefined;
  if (request && opensWhole(request)) {
    if (request.frame) throw new Error(`${files[0].name} has a “frame”. Here the start and the goal must be in the map’s own frame; “path_frame” sets that of the path.`);
    const setup = await setupOfCheck(request);
    if (!isOutdated()) await state.open(request.world, setup);
    return;
  }
  const readings = [];
  for (const file of files) readings.push(await read(file, files.length === 1 ? armOf(state.setup) : undefined));
  if (isOutdated()) return;
  const [maps, paths] = [readings.filter(({ isMap }) => isMap), readings.filter(({ isMap }) => !isMap)];
  const refused = paths.find(({ error }) => error);
  if (paths.length > 1 && !refused) throw new Error(`${paths[0].file.name} and ${paths[1].file.name} both are paths. Drop one at a time.`);
  if (maps.length > 0) {
    const opening = openMap(state, maps.map(({ file }) => file));
    ({ choiceCount } = state);
    await opening;
    if (isOutdated()) return;
  }
  if (refused) throw refused.error;
  if (!paths[0]?.source) return;
  showOwnPath(state, paths[0].source);
}

/**
 * A search is shown beside ours of the same kind. A tree keeps the planner that the user chose, unless that has no vehicle.
 * @param {WorkbenchState} state
 * @param {import('../setup.js').Source} source
 */
function showOwnPath(state, source) {
  if (source.search && armOf(state.setup)) throw new Error('This is a search of a grid’s cells, but the robot is an arm. Choose another robot first.');
  const ours = source.search || isGridPlanner(state.setup.sources[0]) ? plannerLike(source) : undefined;
  if (ours) state.setSource(0, ours);
  if ((source.search || source.tree) && !state.setup.layers.includes('search')) state.change({ layers: [...state.setup.layers, 'search'] });
  state.setSource(1, source);
  byId('own-path', HTMLDetailsElement).open = true;
}

/**
 * @param {WorkbenchState} state
 * @param {File[]} files
 */
async function openMap(state, files) {
  const freesUnknown = byId('unknown-free', HTMLInputElement).checked;
  lastMapFiles = withEarlierParts(files, lastMapFiles);
  const reading = files.length === 1 ? requestIn(files[0]) : undefined;
  if (!(await state.open(uploadMap(lastMapFiles)))) return;
  if (freesUnknown) setUnknownCells(state, true);
  const [{ loaded }, request] = [state, await reading];
  if (request && state.loaded === loaded) state.change(requirementsOf(request));
}
