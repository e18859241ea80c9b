// Connects a match's player to its event stream, to the canvas and to the panels around it.
import { CanvasView } from '../draw/canvas_view.js';
import { attachGestures } from '../draw/gestures.js';
import { resourcePath } from '../lib/api.js';
import { byId } from '../lib/dom.js';
import { Recorder } from '../lib/recorder.js';
import { addressOf, IS_SPECTATOR_VIEW, permissionsFor } from './access.js';
import { setUpConnectDialog } from './connect.js';
import { setUpFork } from './fork.js';
import { LayerSwitches } from './layers.js';
import { createNotes } from './notes.js';
import { PlaybackControls } from './playback.js';
import { Player } from './player.js';
import { createScoreboard } from './scoreboard.js';
import { bindKeys, cameraShortcuts, pageShortcuts, timeShortcuts } from './shortcuts.js';

/** @typedef {import('../draw/geometry.js').Point} Point */

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 250;
const DRAWINGS_LAYER = { key: 'drawings', label: 'Agents’ drawings', shortcut: 'd', on: true };

/** Draws a frame whenever the player, the camera or a layer changes. */
export class MatchView {
  #game;
  #canvasView;
  #layers;
  #controls;
  #recorder;
  /** The update function of each panel. */
  #panels;
  #hasFitted = false;
  #address = '';
  #addressTimer = 0;

  /**
   * @param {import('../games/games.js').Game} game
   * @param {import('../lib/types.js').Match} match
   * @param {import('../lib/session.js').User} user
   */
  constructor(game, match, user) {
    const path = resourcePath('matches', match.id);
    const canvas = byId('map', HTMLCanvasElement);
    const onChange = () => this.#canvasView.invalidate();
    this.#game = game;
    this.#canvasView = new CanvasView(canvas, (seconds) => this.#frame(seconds));
    this.player = new Player(match, { ...game.watch(match.rules, openStream.bind(null, path), onChange), defaultSpeed: game.speed, onChange });
    this.#layers = new LayerSwitches([...game.layers, DRAWINGS_LAYER], path, onChange);
    this.#controls = new PlaybackControls(this.player, permissionsFor(user, match));
    this.#panels = [createScoreboard(game, match), createNotes(game), setUpConnectDialog(game, match, user)];
    this.#recorder = new Recorder(byId('record'), { name: `${match.game}-${match.seed ?? match.id}`, canvases: () => [canvas], onStart: () => this.#play() });
    attachGestures(canvas, this.#canvasView.camera, onChange);
    bindKeys([
      ...timeShortcuts(this.player, this.#controls),
      ...cameraShortcuts(this.#canvasView),
      ...this.#layers.shortcuts,
      setUpFork(game, this.player),
      ...pageShortcuts(this.player),
    ]);
  }

  /** Starts playing a replay. It never resumes a live match that somebody has paused. */
  #play() {
    if (!this.player.live && !this.player.playing) this.player.toggleReplay();
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { player } = this;
    const changing = player.advance(seconds);
    this.#controls.render();
    if (!player.buffer) return false;
    this.#paint(player.buffer, changing || player.playing);
    for (const show of this.#panels) show(player, player.buffer.state);
    this.#updateAddress();
    if (player.atEnd) this.#recorder.stop();
    return changing;
  }

  /**
   * @param {import('./player.js').TickBuffer} buffer
   * @param {boolean} moving
   */
  #paint(buffer, moving) {
    const { state } = buffer;
    const layers = this.#layers.shown;
    if (!this.#hasFitted) this.#canvasView.camera.fit(state.bounds);
    this.#hasFitted = true;
    // When paused, do not interpolate, so that the picture is the same as a link to this tick shows.
    const interpolation = moving ? { ...buffer.interpolation(), moving } : { next: undefined, fraction: 0, moving };
    const drawings = layers.has('drawings') ? Object.values(state.plans).flatMap((plan) => plan.drawings ?? []) : [];
    this.#canvasView.paint((painter) => {
      this.#game.draw(painter, state, layers, interpolation);
      drawDrawings(painter, drawings);
    }, this.#game.backgrounds(state, layers));
  }

  /** While a replay is paused, the address is a link to its tick. */
  #updateAddress() {
    const { live, playing, atEnd, tick, match } = this.player;
    const address = addressOf(match.id, live || playing || atEnd ? undefined : tick);
    if (address === this.#address) return;
    this.#address = address;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY_MS);
  }
}

const EVENTS = ['snapshot', 'tick', 'plan', 'status', 'end'];

/**
 * Opens a match's event stream, without reconnecting. EventSource would reconnect by itself and fetch all the events
 * that it missed, but the player should decide what to fetch.
 * @param {string} matchPath
 * @param {{from: number, to: number} | null} range Null for live.
 * @param {(kind: string, data: any) => void} onEvent
 * @param {() => void} onClose Called when the daemon or the network ends the stream.
 * @returns {() => void} A function that closes the stream, without calling `onClose`.
 */
export function openStream(matchPath, range, onEvent, onClose) {
  const query = new URLSearchParams({ ...(range && { from: String(range.from), to: String(range.to) }), ...(IS_SPECTATOR_VIEW && { veiled: 'true' }) });
  const source = new EventSource(`${matchPath}/events?${query}`);
  for (const kind of EVENTS) source.addEventListener(kind, (event) => onEvent(kind, JSON.parse(event.data)));
  source.addEventListener('error', () => {
    source.close();
    onClose();
  });
  return () => source.close();
}

/** @typedef {{color: string, points?: Point[], line?: Point[], lines?: Point[][], label?: string, at?: Point}} Drawing */

const DOT_PIXELS = 6;

/**
 * @param {import('../draw/painter.js').Painter} painter
 * @param {Drawing[]} drawings
 */
export function drawDrawings(painter, drawings) {
  for (const { color, points = [], line = [], lines = [], label, at } of drawings) {
    const colour = `drawing-${color}`;
    painter.lines([line, ...lines], { stroke: colour, width: 1.5 });
    // A very short line with round ends looks like a dot. That way thousands of dots are one shape, which is fast.
    painter.lines(points.map(([x, y]) => [[x, y], [x + 0.01 / painter.camera.scale, y]]), { stroke: colour, width: DOT_PIXELS });
    if (label && at) painter.label(at, label, colour);
  }
}
