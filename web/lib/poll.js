import { ApiError } from './api.js';
import { showConnection, showDeadEnd } from './shell.js';

const INTERVAL_MS = 1000;

/**
 * Runs a step now and then every second while the page is visible, and says so when the daemon is away.
 * @param {() => Promise<boolean>} step False means that there is nothing more to ask.
 * @param {string} [missingTitle] With this, a 404 ends the page.
 */
export async function poll(step, missingTitle) {
  for (;;) {
    try {
      const again = await step();
      showConnection(true);
      if (!again) return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (missingTitle && error.status === 404) {
        showDeadEnd(missingTitle, 'The address may be mistyped, or the daemon no longer holds it.');
        return;
      }
      showConnection(false);
    }
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (document.hidden) await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}
