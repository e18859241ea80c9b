// Receives files from the user, and saves files for the user.
import { send } from './api.js';
import { byId, element } from './dom.js';
import { showBriefNotice } from './page.js';

/**
 * Calls `onFiles` when files are dropped anywhere on the page. The element #drop is shown while they are dragged over it.
 * @param {(files: File[], dropped: DataTransfer) => void} onFiles
 */
export function onFilesDropped(onFiles) {
  const overlay = byId('drop');
  const accept = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    overlay.hidden = false;
  };
  // A drop can come just after the pointer has entered the overlay, before any dragover on it.
  document.addEventListener('dragenter', accept);
  document.addEventListener('dragover', accept);
  overlay.addEventListener('dragleave', () => (overlay.hidden = true));
  document.addEventListener('drop', (event) => {
    overlay.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files], event.dataTransfer);
  });
}

/**
 * Calls `onFiles` when files are chosen in an input, even if they are the same as last time.
 * @param {string} id
 * @param {(files: File[]) => void} onFiles
 */
export function onFilesChosen(id, onFiles) {
  const input = byId(id, HTMLInputElement);
  input.addEventListener('change', () => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = '';
  });
}

/** The browser needs some time to start the download before its URL is revoked. */
const REVOKE_DELAY_MS = 60000;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}

/**
 * Downloads a response under the file name that the daemon gives. Unlike a plain link, this can show an error.
 * @param {string} path
 * @param {(message: string) => void} [showError]
 */
export async function downloadFrom(path, showError = showBriefNotice) {
  try {
    const response = await send('GET', path);
    download(await response.blob(), /filename="(.*?)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? '');
  } catch (error) {
    showError(/** @type {Error} */ (error).message);
  }
}
