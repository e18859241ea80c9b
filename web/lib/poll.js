import { ApiError } from './api.js';
import { pause } from './connection.js';
import { showSignIn } from './session.js';
import { OFFLINE, showDeadEnd, showStandingNotice } from './shell.js';

/**
 * Runs a step now and then again and again while the page is visible, and says so when the daemon is away.
 * @param {() => Promise<boolean>} step False means that there is nothing more to ask.
 * @param {string} [missingTitle] With this, a 404 ends the page.
 * @param {number} [seconds] Between steps.
 */
export async function poll(step, missingTitle, seconds = 1) {
  for (;;) {
    try {
      const again = await step();
      showStandingNotice('');
      if (!again) return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 401) return showSignIn();
      if (error.status === 403) return showDeadEnd('Not open to you', error.message);
      if (error.status === 404 && missingTitle) return showDeadEnd(missingTitle, 'The address may be mistyped, or the daemon no longer holds it.');
      showStandingNotice(error.status === 0 ? OFFLINE : error.message);
    }
    await pause(seconds);
  }
}
