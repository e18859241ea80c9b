const LAG_SECONDS = 0.3;
/** A quarter of the lag damps the chase critically: it settles soonest without overshooting. */
const EASING_SECONDS = LAG_SECONDS / 4;
const MIN_SETTLING_RATE = 10;

/**
 * Turns ticks that arrive in bursts into steady motion, at any speed and without being told the speed, by
 * trailing the newest tick as if on a spring.
 */
export class Pacer {
  /** Ticks per second. */
  #rate = 0;

  /**
   * @param {number} behind Ticks that have arrived and are not yet shown.
   * @param {number} seconds Since the last frame.
   * @param {boolean} moreToCome If not, it keeps its pace to the end instead of creeping up to it.
   * @returns {number} Ticks to show in this frame.
   */
  step(behind, seconds, moreToCome) {
    const eased = this.#rate + (behind / LAG_SECONDS - this.#rate) * (1 - Math.exp(-seconds / EASING_SECONDS));
    this.#rate = moreToCome ? eased : Math.max(eased, this.#rate, MIN_SETTLING_RATE);
    const ticks = this.#rate * seconds;
    if (ticks < behind) return ticks;
    this.#rate = 0;
    return behind;
  }
}
