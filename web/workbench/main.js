import { Camera } from '../draw/camera.js';
import { worldBounds } from '../draw/geometry.js';
import { swatch } from '../draw/stage.js';
import { OPENING_WORLD } from '../games/games.js';
import { onConnectionChange } from '../lib/connection.js';
import { byId, element, setContent } from '../lib/dom.js';
import { poll } from '../lib/poll.js';
import { identify, showSignIn } from '../lib/session.js';
import { setUpShell } from '../lib/shell.js';
import { Bench } from './bench.js';
import { fromFragment, toFragment } from './link.js';
import { Pane } from './pane.js';
import { setUpFiles } from './panels/files.js';
import { setUpMatches } from './panels/matches.js';
import { setUpPlanner } from './panels/planner.js';
import { setUpSharing } from './panels/share.js';
import { setUpVehicle } from './panels/vehicle.js';
import { setUpVerdict } from './panels/verdict.js';
import { setUpWorld } from './panels/world.js';
import { Playback } from './playback.js';
import { statisticsTable } from './report.js';
import { LAYERS } from './scene.js';
import { Tools } from './tools.js';
import { attempt } from './trouble.js';

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 300;

const bench = new Bench();
const camera = new Camera();
/** @type {Pane[]} */
const panes = [];

function redraw() {
  for (const pane of panes) pane.stage.invalidate();
}

function setUpPanes() {
  const playback = new Playback(bench, () => panes.slice(0, bench.setup.sources.length).map((pane) => pane.canvas), redraw);
  const studio = { bench, camera, playback, redraw, tools: new Tools(bench, camera, redraw) };
  // The first pane keeps time for both.
  panes.push(new Pane(studio, 0, (seconds) => {
    panes[1].stage.invalidate();
    return playback.advance(seconds);
  }), new Pane(studio, 1, () => false));
  byId('panes').append(...panes.map((pane) => pane.element));
  bench.addEventListener('change', redraw);
  bench.addEventListener('world', () => bench.chart && camera.fit(worldBounds(bench.chart.world)));
}

/** @param {(typeof LAYERS)[0]} layer */
function layerSwitch({ key, label, draw }) {
  const box = element('input', { type: 'checkbox' });
  box.addEventListener('change', () => bench.change({ layers: [...bench.setup.layers.filter((other) => other !== key), ...(box.checked ? [key] : [])] }));
  bench.addEventListener('change', () => (box.checked = bench.setup.layers.includes(key)));
  return element('label', { class: 'check' }, box, swatch(1, draw), label);
}

/** The address always holds the setup, so reloading or going back loses nothing. */
function keepAddress() {
  let timer = 0;
  const write = async () => {
    const { setup } = bench;
    // A setup that is too large for a link leaves the last address standing.
    const fragment = setup.world && (await toFragment(setup).catch(() => null));
    if (fragment && setup === bench.setup) history.replaceState(null, '', `#${fragment}`);
  };
  bench.addEventListener('change', () => {
    clearTimeout(timer);
    timer = window.setTimeout(write, ADDRESS_DELAY_MS);
  });
}

async function openAddress() {
  try {
    const setup = location.hash.length > 1 ? await fromFragment(location.hash.slice(1)) : undefined;
    await bench.open(setup?.world ?? OPENING_WORLD, setup);
  } catch (error) {
    if (!bench.chart) await bench.open(OPENING_WORLD);
    throw error;
  }
}

setUpShell();
setUpPanes();
setUpWorld(bench);
setUpVehicle(bench);
setUpPlanner(bench, 0);
setUpPlanner(bench, 1);
setUpFiles(bench);
setUpVerdict(bench);
setUpSharing(bench, camera);
setUpMatches(bench);
keepAddress();
byId('layers').append(...LAYERS.map(layerSwitch));
byId('dismiss').addEventListener('click', () => (byId('trouble').hidden = true));
bench.addEventListener('change', () => setContent(byId('statistics'), statisticsTable(bench)));
// A change of nothing asks again whatever got no answer.
onConnectionChange((answering) => answering && bench.change({}));
window.addEventListener('hashchange', () => attempt(openAddress));
poll(async () => {
  if ((await identify()).role === 'onlooker') showSignIn();
  else attempt(openAddress);
  return false;
});
