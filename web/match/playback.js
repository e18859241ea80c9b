// The playback controls of a match: play, the timeline with its markers of missed turns, speed, and "Go live".
import { isOver, request, resourcePath } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { formatClock } from '../lib/format.js';
import { setIcon } from '../lib/icons.js';
import { showBriefNotice } from '../lib/page.js';
import { parseSpeed, showSpeed } from '../lib/speeds.js';
import { explainIdle } from './notes.js';

/** While live, the controls change the match itself, if the user may do so. In a replay they change only this page. */
export class PlaybackControls {
  #play = byId('play');
  #timeline = byId('timeline', HTMLInputElement);
  #speed = byId('speed', HTMLSelectElement);
  #live = byId('live');
  #player;
  #permissions;
  #idleMarkers;
  #shown = '';

  /**
   * @param {import('./player.js').Player} player
   * @param {{speed: boolean, pause: boolean}} permissions
   */
  constructor(player, permissions) {
    this.#permissions = permissions;
    this.#player = player;
    this.#idleMarkers = new IdleMarkers(player);
    this.#play.addEventListener('click', () => this.togglePlay());
    this.#timeline.addEventListener('input', () => player.seek(this.#timeline.valueAsNumber));
    this.#speed.addEventListener('change', () => this.setSpeed(parseSpeed(this.#speed.value)));
    this.#live.addEventListener('click', () => player.goLive());
  }

  togglePlay() {
    if (!this.#player.live) this.#player.toggleReplay();
    else if (this.#permissions.pause) this.#changeMatch({ paused: this.#player.playing });
    else this.#player.seek(this.#player.tick);
  }

  /** @param {import('../lib/types.js').Speed} speed */
  setSpeed(speed) {
    this.#player.setReplaySpeed(speed);
    if (this.#player.live && this.#permissions.speed) this.#changeMatch({ speed });
  }

  render() {
    this.#renderTimeline();
    const { live, playing, atEnd, speed, match } = this.#player;
    // Update only on a change. Updating an open menu in every frame would reset the user's selection.
    const showing = String([live, playing, atEnd, speed, match.status]);
    if (showing === this.#shown) return;
    this.#shown = showing;
    const action = atEnd ? 'Replay' : `${playing ? 'Pause' : 'Play'}${live && this.#permissions.pause ? ' the match for everyone' : ''}`;
    setIcon(this.#play, atEnd ? 'replay' : playing ? 'pause' : 'play');
    this.#play.title = this.#play.ariaLabel = action;
    this.#speed.title = this.#speed.ariaLabel = live ? 'Speed of the match, for everyone' : 'Speed of the replay';
    this.#speed.disabled = live && !this.#permissions.speed;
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
    this.#idleMarkers.render(max);
    setText(byId('length'), live ? now : latest);
  }

  /** @param {{paused?: boolean, speed?: import('../lib/types.js').Speed}} change Its effect arrives through the event stream. */
  #changeMatch(change) {
    request('PATCH', resourcePath('matches', this.#player.match.id), change).catch((error) => {
      showBriefNotice(error.message);
      this.#shown = '';
      this.render();
    });
  }
}

/** A marker above the timeline for each missed turn. Clicking it goes to the next tick. */
export class IdleMarkers {
  #container = byId('idles');
  #player;

  /** @param {import('./player.js').Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {number} ticks The timeline's length. */
  render(ticks) {
    const { idles } = this.#player;
    if (idles.size === 0) return;
    this.#container.style.setProperty('--ticks', String(Math.max(ticks, 1)));
    const shown = this.#container.childElementCount;
    if (idles.size > shown) this.#container.append(...[...idles.values()].slice(shown).map((idle) => this.#marker(idle)));
  }

  /** @param {import('./notes.js').Idle} idle */
  #marker(idle) {
    const title = explainIdle(idle, this.#player.match.rules.tick);
    // There can be hundreds, too many to tab through.
    const marker = element('button', { title, 'aria-label': title, tabindex: '-1', 'data-seat': idle.seat, 'data-idle': idle.idle ?? '' });
    marker.style.setProperty('--tick', String(idle.tick));
    marker.addEventListener('click', () => this.#player.seek(idle.tick + 1));
    return marker;
  }
}
