// The workbench page: it creates the state, the two panes and the panels, and opens the setup in the URL.
import { Camera } from '../draw/camera.js';
import { legendIcon } from '../draw/canvas_view.js';
import { worldBounds } from '../draw/geometry.js';
import { OPENING_WORLD } from '../games/games.js';
import { byId, element, setContent } from '../lib/dom.js';
import { onConnectionChange, setUpPage } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { fetchUser, showSignIn } from '../lib/session.js';
import { runAndShowError } from './errors.js';
import { fromFragment, toFragment } from './link.js';
import { Pane } from './pane.js';
import { setUpArm } from './panels/arm.js';
import { exampleSetup, loadExamples, setUpExamples } from './panels/examples.js';
import { setUpFiles } from './panels/files.js';
import { setUpMatches } from './panels/matches.js';
import { setUpMoves } from './panels/moves.js';
import { setUpOwnPath } from './panels/own_path.js';
import { setUpPlanner } from './panels/planner.js';
import { setUpProgress } from './panels/progress.js';
import { setUpRequirements } from './panels/requirements.js';
import { setUpSharing } from './panels/share.js';
import { setUpVehicle } from './panels/vehicle.js';
import { setUpWorld } from './panels/world.js';
import { Playback } from './playback.js';
import { statisticsTable } from './report.js';
import { LAYERS } from './scene.js';
import { WorkbenchState } from './state.js';
import { Tools } from './tools.js';

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 300;

const state = new WorkbenchState();
const camera = new Camera();
/** @type {Pane[]} */
const panes = [];
/** How many addresses are being opened. */
let openingCount = 0;

function redraw() {
  for (const pane of panes) pane.canvasView.invalidate();
}

function setUpPanes() {
  const playback = new Playback(state, () => panes.slice(0, state.setup.sources.length).map((pane) => pane.canvas), redraw);
  const context = { state, camera, playback, redraw, tools: new Tools(state, camera, redraw) };
  // The first pane advances the playback for both.
  panes.push(new Pane(context, 0, (seconds) => {
    panes[1].canvasView.invalidate();
    return playback.advance(seconds);
  }), new Pane(context, 1, () => false));
  byId('panes').append(...panes.map((pane) => pane.element));
  state.addEventListener('change', redraw);
  state.addEventListener('world', () => state.loaded && camera.fit(worldBounds(state.loaded.world)));
}

/** @param {(typeof LAYERS)[0]} layer */
function layerCheckbox({ key, label, draw, applies = () => true }) {
  const box = element('input', { type: 'checkbox' });
  box.addEventListener('change', () => state.change({ layers: [...state.setup.layers.filter((other) => other !== key), ...(box.checked ? [key] : [])] }));
  const row = element('label', { class: 'check', hidden: '' }, box, legendIcon(1, draw), label);
  state.addEventListener('change', () => {
    box.checked = state.setup.layers.includes(key);
    row.hidden = !state.setup.sources.some((_, pane) => applies(state.setup, pane));
  });
  return row;
}

/** Keeps the setup in the URL, so that a reload or Back loses nothing. */
function keepAddressUpdated() {
  let timer = 0;
  const write = async () => {
    const { setup } = state;
    // The address may be one that the user has just gone to, and that is still loading.
    if (openingCount > 0) return;
    // If the setup is too large for a link, the URL stays as it is.
    const fragment = setup.world && (await toFragment(setup).catch(() => null));
    if (fragment && setup === state.setup && openingCount === 0) history.replaceState(null, '', `#${fragment}`);
  };
  state.addEventListener('change', () => {
    clearTimeout(timer);
    timer = window.setTimeout(write, ADDRESS_DELAY_MS);
  });
}

async function openAddress() {
  const fragment = location.hash.slice(1);
  openingCount++;
  try {
    await loadExamples();
    const setup = fragment ? (exampleSetup(fragment) ?? (await fromFragment(fragment))) : undefined;
    await state.open(setup?.world ?? OPENING_WORLD, setup);
  } catch (error) {
    if (!state.loaded) await state.open(OPENING_WORLD);
    throw error;
  } finally {
    openingCount--;
  }
}

setUpPage();
setUpPanes();
setUpWorld(state);
setUpVehicle(state);
setUpArm(state);
setUpRequirements(state);
setUpMoves(state);
setUpProgress(state);
setUpExamples(state);
setUpPlanner(state, 0);
setUpPlanner(state, 1);
setUpFiles(state);
setUpOwnPath(state);
setUpSharing(state, camera);
setUpMatches(state);
keepAddressUpdated();
byId('layers').append(...LAYERS.map(layerCheckbox));
byId('dismiss').addEventListener('click', () => (byId('page-error').hidden = true));
state.addEventListener('change', () => setContent(byId('statistics'), statisticsTable(state)));
// An empty change sends the queries that failed again.
onConnectionChange((answering) => answering && state.change({}));
window.addEventListener('hashchange', () => runAndShowError(openAddress));
poll(async () => {
  if ((await fetchUser()).role === 'guest') showSignIn();
  else runAndShowError(openAddress);
  return false;
});
