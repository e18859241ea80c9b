// The keyboard shortcuts of the match page, and the buttons that do the same.
import { onAction } from '../lib/actions.js';
import { resourcePath } from '../lib/api.js';
import { copyText } from '../lib/clipboard.js';
import { byId, element } from '../lib/dom.js';
import { downloadFrom } from '../lib/files.js';
import { showBriefNotice } from '../lib/page.js';
import { nextSpeed } from '../lib/speeds.js';
import { toggleTheme } from '../lib/theme.js';
import { addressOf } from './access.js';

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys As KeyboardEvent.key, letters in lower case. "Shift+" may go before a named key.
 * @property {string} help
 * @property {(index: number) => void} run Gets the index of the key that was pressed.
 */

/** @type {Record<string, string>} */
const KEY_LABELS = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/**
 * Binds the shortcuts and lists them in the help dialog.
 * @param {Shortcut[]} shortcuts
 */
export function bindKeys(shortcuts) {
  const dialog = byId('help', HTMLDialogElement);
  const all = [...shortcuts, { keys: ['?'], help: 'This help', run: () => dialog.showModal() }];
  byId('show-help').addEventListener('click', () => dialog.showModal());
  byId('shortcuts').append(...all.map(helpRow));
  document.addEventListener('keydown', (event) => {
    if (document.querySelector('dialog[open]') || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : `${event.shiftKey ? 'Shift+' : ''}${event.key}`;
    const shortcut = all.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(shortcut.keys.indexOf(key));
  });
}

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (key === ' ') return target.matches('button, select, [type=checkbox]');
  return target.matches('select') && key.length > 1;
}

/** @param {Shortcut} shortcut */
function helpRow({ keys, help }) {
  const names = new Set(keys.flatMap((key) => (key.length > 1 ? key.split('+') : [key.toUpperCase()])));
  const labels = [...names].map((name) => element('kbd', {}, KEY_LABELS[name] ?? name));
  return element('div', { class: 'split-row' }, element('dt', {}, help), element('dd', {}, ...labels));
}

const SKIP_SECONDS = 10;
const PAN_PIXELS = 80;
const ZOOM_STEP = 1.5;

/** @param {number} index The first key of a pair means back or less, and the second means forward or more. */
const sign = (index) => (index === 0 ? -1 : 1);

/**
 * @param {import('./player.js').Player} player
 * @param {import('./playback.js').PlaybackControls} controls
 * @returns {Shortcut[]}
 */
export function timeShortcuts(player, controls) {
  const skip = (/** @type {number} */ ticks) => player.seek(player.tick + ticks);
  const skipTicks = Math.ceil(SKIP_SECONDS / player.match.rules.tick);
  return [
    { keys: [' '], help: 'Play or pause', run: () => controls.togglePlay() },
    { keys: ['ArrowLeft', 'ArrowRight'], help: 'Back or on ten seconds', run: (index) => skip(sign(index) * skipTicks) },
    { keys: [',', '.'], help: 'Back or on one tick', run: (index) => skip(sign(index)) },
    { keys: ['[', ']'], help: 'Slower or faster', run: (index) => controls.setSpeed(nextSpeed(player.speed, sign(index))) },
    { keys: ['Home'], help: 'To the start', run: () => player.seek(0) },
    { keys: ['End', 'l'], help: 'To live, or the end', run: () => player.goLive() },
  ];
}

/**
 * This also connects the zoom buttons.
 * @param {import('../draw/canvas_view.js').CanvasView} canvasView
 * @returns {Shortcut[]}
 */
export function cameraShortcuts(canvasView) {
  const { camera } = canvasView;
  const redrawing = (/** @type {Shortcut["run"]} */ move) => (/** @type {number} */ index) => {
    move(index);
    canvasView.invalidate();
  };
  const zoom = redrawing((index) => camera.zoomBy(ZOOM_STEP ** sign(index)));
  const fit = redrawing(() => camera.fit());
  const pan = redrawing((index) => camera.pan([1, -1, 0, 0][index] * PAN_PIXELS, [0, 0, 1, -1][index] * PAN_PIXELS));
  byId('zoom-out').addEventListener('click', () => zoom(0));
  byId('zoom-in').addEventListener('click', () => zoom(1));
  byId('fit').addEventListener('click', () => fit(0));
  return [
    { keys: ['-', '+', '='], help: 'Zoom out or in', run: zoom },
    { keys: ['Left', 'Right', 'Up', 'Down'].map((direction) => `Shift+Arrow${direction}`), help: 'Pan', run: pan },
    { keys: ['0'], help: 'Fit the map', run: fit },
  ];
}

/**
 * @param {import('./player.js').Player} player
 * @returns {Shortcut[]}
 */
export function pageShortcuts(player) {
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
  change.catch(() => showBriefNotice('The browser does not allow full screen here.'));
}
