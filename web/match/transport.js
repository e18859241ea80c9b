import { isOver, request, resourcePath } from '../lib/api.js';
import { byId, setText } from '../lib/dom.js';
import { formatClock } from '../lib/format.js';
import { setIcon } from '../lib/icons.js';
import { flash } from '../lib/shell.js';
import { parseSpeed, showSpeed } from '../lib/speeds.js';
import { IdleMarks } from './idles.js';

/** Play, timeline, speed and the way back to live. Live, they steer the match itself, if the reader may; otherwise only this page. */
export class Transport {
  #play = byId('play');
  #timeline = byId('timeline', HTMLInputElement);
  #speed = byId('speed', HTMLSelectElement);
  #live = byId('live');
  #player;
  #rights;
  #marks;
  #shown = '';

  /**
   * @param {import('./player.js').Player} player
   * @param {{speed: boolean, pause: boolean}} rights
   */
  constructor(player, rights) {
    this.#rights = rights;
    this.#player = player;
    this.#marks = new IdleMarks(player);
    this.#play.addEventListener('click', () => this.togglePlay());
    this.#timeline.addEventListener('input', () => player.seek(this.#timeline.valueAsNumber));
    this.#speed.addEventListener('change', () => this.setSpeed(parseSpeed(this.#speed.value)));
    this.#live.addEventListener('click', () => player.goLive());
  }

  togglePlay() {
    if (!this.#player.live) this.#player.toggleReplay();
    else if (this.#rights.pause) this.#steer({ paused: this.#player.playing });
    else this.#player.seek(this.#player.tick);
  }

  /** @param {import('../lib/types.js').Speed} speed */
  setSpeed(speed) {
    this.#player.setReplaySpeed(speed);
    if (this.#player.live && this.#rights.speed) this.#steer({ speed });
  }

  render() {
    this.#renderTimeline();
    const { live, playing, atEnd, speed, match } = this.#player;
    // Touching an open menu on every frame would undo the choice being made in it.
    const showing = String([live, playing, atEnd, speed, match.status]);
    if (showing === this.#shown) return;
    this.#shown = showing;
    const action = atEnd ? 'Replay' : `${playing ? 'Pause' : 'Play'}${live && this.#rights.pause ? ' the match for everyone' : ''}`;
    setIcon(this.#play, atEnd ? 'replay' : playing ? 'pause' : 'play');
    this.#play.title = this.#play.ariaLabel = action;
    this.#speed.title = this.#speed.ariaLabel = live ? 'Speed of the match, for everyone' : 'Speed of the replay';
    this.#speed.disabled = live && !this.#rights.speed;
    showSpeed(this.#speed, speed);
    this.#live.hidden = live || isOver(match);
  }

  #renderTimeline() {
    const { tick, match, live } = this.#player;
    const [now, latest] = [tick, match.tick].map((ticks) => formatClock(ticks * match.rules.tick));
    const max = live ? tick : match.tick;
    this.#timeline.max = String(max);
    this.#timeline.value = String(tick);
    this.#timeline.ariaValueText = `${now} of ${latest}`;
    this.#timeline.style.setProperty('--played', String(max > 0 ? tick / max : 0));
    this.#marks.render(max);
    setText(byId('length'), live ? now : latest);
  }

  /** @param {{paused?: boolean, speed?: import('../lib/types.js').Speed}} change The stream reports its effect. */
  #steer(change) {
    request('PATCH', resourcePath('matches', this.#player.match.id), change).catch((error) => {
      flash(error.message);
      this.#shown = '';
      this.render();
    });
  }
}
