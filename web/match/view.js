import { drawDrawings } from '../draw/drawings.js';
import { attachGestures } from '../draw/gestures.js';
import { Stage } from '../draw/stage.js';
import { resourcePath } from '../lib/api.js';
import { byId } from '../lib/dom.js';
import { Recorder } from '../lib/recorder.js';
import { addressOf, rightsOver } from './audience.js';
import { cameraCommands, pageCommands, timeCommands } from './commands.js';
import { offerSeats } from './connect.js';
import { forkCommand } from './fork.js';
import { bindKeys } from './keys.js';
import { LayerSwitches } from './layers.js';
import { createNotes } from './notes.js';
import { Player } from './player.js';
import { createScoreboard } from './scoreboard.js';
import { openStream } from './stream.js';
import { Transport } from './transport.js';

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 250;
const DRAWINGS_LAYER = { key: 'drawings', label: 'Agents’ drawings', shortcut: 'd', on: true };

/** Joins a player to the field and to the panels around it. */
export class MatchView {
  #game;
  #stage;
  #layers;
  #transport;
  #recorder;
  /** Each brings a part of the page up to date. */
  #panels;
  #framed = false;
  #address = '';
  #addressTimer = 0;

  /**
   * @param {import('../games/games.js').Game} game
   * @param {import('../lib/types.js').Match} match
   * @param {import('../lib/session.js').Reader} reader
   */
  constructor(game, match, reader) {
    const path = resourcePath('matches', match.id);
    const canvas = byId('field', HTMLCanvasElement);
    const onChange = () => this.#stage.invalidate();
    this.#game = game;
    this.#stage = new Stage(canvas, (seconds) => this.#frame(seconds));
    this.player = new Player(match, { ...game.watch(match.rules, openStream.bind(null, path), onChange), watchableSpeed: game.speed, onChange });
    this.#layers = new LayerSwitches([...game.layers, DRAWINGS_LAYER], path, onChange);
    this.#transport = new Transport(this.player, rightsOver(reader, match));
    this.#panels = [createScoreboard(game, match), createNotes(game), offerSeats(game, match, reader)];
    this.#recorder = new Recorder(byId('record'), { name: `${match.game}-${match.seed}`, canvases: () => [canvas], onStart: () => this.#play() });
    attachGestures(canvas, this.#stage.camera, onChange);
    bindKeys([
      ...timeCommands(this.player, this.#transport),
      ...cameraCommands(this.#stage),
      ...this.#layers.shortcuts,
      forkCommand(game, this.player),
      ...pageCommands(this.player),
    ]);
  }

  /** Starts a replay, but never a match that somebody has paused. */
  #play() {
    if (!this.player.live && !this.player.playing) this.player.toggleReplay();
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { player } = this;
    const changing = player.advance(seconds);
    this.#transport.render();
    if (!player.tape) return false;
    this.#paint(player.tape, changing || player.playing);
    for (const show of this.#panels) show(player, player.tape.state);
    this.#keepAddress();
    if (player.atEnd) this.#recorder.stop();
    return changing;
  }

  /**
   * @param {import('./tape.js').Tape} tape
   * @param {boolean} moving
   */
  #paint(tape, moving) {
    const { state } = tape;
    const layers = this.#layers.shown;
    if (!this.#framed) this.#stage.camera.fit(state.bounds);
    this.#framed = true;
    // At rest the picture is the tick itself, exactly as a link to it shows.
    const moment = moving ? { ...tape.between(), moving } : { next: undefined, share: 0, moving };
    const drawings = layers.has('drawings') ? Object.values(state.plans).flatMap((plan) => plan.drawings ?? []) : [];
    this.#stage.paint((painter) => {
      this.#game.draw(painter, state, layers, moment);
      drawDrawings(painter, drawings);
    }, this.#game.backdrops(state, layers));
  }

  /** While a replay is paused, the address is a link to its tick. */
  #keepAddress() {
    const { live, playing, atEnd, tick, match } = this.player;
    const address = addressOf(match.id, live || playing || atEnd ? undefined : tick);
    if (address === this.#address) return;
    this.#address = address;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY_MS);
  }
}
