import { send } from './api.js';
import { element } from './dom.js';
import { flash } from './shell.js';

/** Time for the browser to take the file. */
const KEEP_MS = 60000;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/**
 * Saves what the daemon answers, under the name that it gives. A plain link would not show why it refuses.
 * @param {string} path
 */
export async function downloadFrom(path) {
  try {
    const response = await send('GET', path);
    download(await response.blob(), /filename="(.*?)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? '');
  } catch (error) {
    flash(/** @type {Error} */ (error).message);
  }
}
