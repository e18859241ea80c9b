import { byId } from './dom.js';

/**
 * Takes files that are dropped anywhere on the page, which shows #drop while they hover.
 * @param {(files: File[]) => void} take
 */
export function watchDrops(take) {
  const veil = byId('drop');
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener('dragleave', () => (veil.hidden = true));
  document.addEventListener('drop', (event) => {
    veil.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

/**
 * Takes the files that are chosen in an input, even the same ones twice.
 * @param {string} id
 * @param {(files: File[]) => void} take
 */
export function watchChoice(id, take) {
  const input = byId(id, HTMLInputElement);
  input.addEventListener('change', () => {
    if (input.files?.length) take([...input.files]);
    input.value = '';
  });
}
