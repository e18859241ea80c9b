import { onAction } from '../lib/actions.js';
import { resourcePath } from '../lib/api.js';
import { byId } from '../lib/dom.js';
import { downloadFrom } from '../lib/download.js';
import { copyText, flash } from '../lib/shell.js';
import { nextSpeed } from '../lib/speeds.js';
import { toggleTheme } from '../lib/theme.js';
import { addressOf } from './audience.js';

/** @typedef {import('./keys.js').Shortcut} Shortcut */

const SKIP_SECONDS = 10;
const PAN_PIXELS = 80;
const ZOOM_STEP = 1.5;

/** @param {number} index Of a pair of keys. */
const sign = (index) => (index === 0 ? -1 : 1);

/**
 * @param {import('./player.js').Player} player
 * @param {import('./transport.js').Transport} transport
 * @returns {Shortcut[]}
 */
export function timeCommands(player, transport) {
  const skip = (/** @type {number} */ ticks) => player.seek(player.tick + ticks);
  const skipTicks = Math.ceil(SKIP_SECONDS / player.match.rules.tick);
  return [
    { keys: [' '], help: 'Play or pause', run: () => transport.togglePlay() },
    { keys: ['ArrowLeft', 'ArrowRight'], help: 'Back or on ten seconds', run: (index) => skip(sign(index) * skipTicks) },
    { keys: [',', '.'], help: 'Back or on one tick', run: (index) => skip(sign(index)) },
    { keys: ['[', ']'], help: 'Slower or faster', run: (index) => transport.setSpeed(nextSpeed(player.speed, sign(index))) },
    { keys: ['Home'], help: 'To the start', run: () => player.seek(0) },
    { keys: ['End', 'l'], help: 'To live, or the end', run: () => player.goLive() },
  ];
}

/**
 * Also wires the buttons that do the same.
 * @param {import('../draw/stage.js').Stage} stage
 * @returns {Shortcut[]}
 */
export function cameraCommands(stage) {
  const { camera } = stage;
  const redrawing = (/** @type {Shortcut["run"]} */ move) => (/** @type {number} */ index) => {
    move(index);
    stage.invalidate();
  };
  const zoom = redrawing((index) => camera.zoomBy(ZOOM_STEP ** sign(index)));
  const fit = redrawing(() => camera.fit());
  const pan = redrawing((index) => camera.pan([1, -1, 0, 0][index] * PAN_PIXELS, [0, 0, 1, -1][index] * PAN_PIXELS));
  byId('zoom-out').addEventListener('click', () => zoom(0));
  byId('zoom-in').addEventListener('click', () => zoom(1));
  byId('fit').addEventListener('click', () => fit(0));
  return [
    { keys: ['-', '+', '='], help: 'Zoom out or in', run: zoom },
    { keys: ['Left', 'Right', 'Up', 'Down'].map((way) => `Shift+Arrow${way}`), help: 'Pan', run: pan },
    { keys: ['0'], help: 'Fit the field', run: fit },
  ];
}

/**
 * @param {import('./player.js').Player} player
 * @returns {Shortcut[]}
 */
export function pageCommands(player) {
  const copyLink = () =>
    copyText(location.origin + addressOf(player.match.id, player.tick), `Copied a link to tick ${player.tick}.`);
  onAction(byId('save-replay'), () => downloadFrom(`${resourcePath('matches', player.match.id)}/replay`));
  byId('copy-link').addEventListener('click', copyLink);
  return [
    { keys: ['c'], help: 'Copy a link to this tick', run: copyLink },
    { keys: ['v'], help: 'Start or stop a video', run: () => byId('record').click() },
    { keys: ['t'], help: 'Light or dark', run: toggleTheme },
    { keys: ['f'], help: 'Full screen', run: toggleFullScreen },
  ];
}

function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => flash('The browser does not allow full screen here.'));
}
