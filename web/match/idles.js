// The turns that a remote agent missed.
import { byId, element } from '../lib/dom.js';
import { capitalise, formatClock } from '../lib/format.js';

/** @typedef {{seat: string, tick: number, idle?: string}} Idle */

/** @type {Record<string, string>} */
const CAUSES = { absent: 'its program had not connected', late: 'its program ran out of time' };

/**
 * @param {Idle} idle
 * @param {number} tickSeconds
 */
export function explainIdle({ seat, tick, idle = '' }, tickSeconds) {
  return `${capitalise(seat)} idled at ${formatClock(tick * tickSeconds)}: ${CAUSES[idle] ?? idle}.`;
}

/** A mark above the timeline for each, which leads to the tick after it. */
export class IdleMarks {
  #strip = byId('idles');
  #player;

  /** @param {import('./player.js').Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {number} ticks The timeline's length. */
  render(ticks) {
    const { idles } = this.#player;
    if (idles.size === 0) return;
    this.#strip.style.setProperty('--ticks', String(Math.max(ticks, 1)));
    const shown = this.#strip.childElementCount;
    if (idles.size > shown) this.#strip.append(...[...idles.values()].slice(shown).map((idle) => this.#mark(idle)));
  }

  /** @param {Idle} idle */
  #mark(idle) {
    const title = explainIdle(idle, this.#player.match.rules.tick);
    // There can be hundreds, too many to tab through.
    const mark = element('button', { title, 'aria-label': title, tabindex: '-1', 'data-seat': idle.seat, 'data-idle': idle.idle ?? '' });
    mark.style.setProperty('--tick', String(idle.tick));
    mark.addEventListener('click', () => this.#player.seek(idle.tick + 1));
    return mark;
  }
}
