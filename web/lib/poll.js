// Refreshes a page at intervals.
import { ApiError } from './api.js';
import { OFFLINE, showErrorPage, showLastingNotice, sleepWhileVisible } from './page.js';
import { showSignIn } from './session.js';

/**
 * Calls `step` now, and then repeatedly while the page is visible. Errors from the daemon are shown to the user.
 * @param {() => Promise<boolean>} step It returns false to stop the polling.
 * @param {string} [missingTitle] If given, a 404 shows an error page with this title.
 * @param {number} [seconds] The time between steps.
 */
export async function poll(step, missingTitle, seconds = 1) {
  for (;;) {
    try {
      const again = await step();
      showLastingNotice('');
      if (!again) return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 401) return showSignIn();
      if (error.status === 403) return showErrorPage('Not open to you', error.message);
      if (error.status === 404 && missingTitle) return showErrorPage(missingTitle, 'The address may be mistyped, or the daemon no longer holds it.');
      showLastingNotice(error.status === 0 ? OFFLINE : error.message);
    }
    await sleepWhileVisible(seconds);
  }
}
