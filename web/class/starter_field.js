// Fills a form's starter program, and its name, from a file.
import { showFormError, UserError } from '../lib/actions.js';
import { onFilesChosen } from '../lib/files.js';
import { formatCount } from '../lib/format.js';

const MAX_STARTER_BYTES = 100000;

/** @param {File} file */
async function readStarter(file) {
  if (file.size > MAX_STARTER_BYTES) throw new UserError(`${file.name} is too large. A starter program has up to ${formatCount(MAX_STARTER_BYTES)} bytes.`);
  const text = await file.text().catch(() => '\0');
  // U+FFFD stands for bytes that are not UTF-8.
  if (text.includes('\0') || text.includes('\ufffd')) throw new UserError(`${file.name} cannot be read as text. A starter program is one source file, saved as UTF-8.`);
  return text;
}

/** @param {HTMLFormElement} form */
export function setUpStarterField(form) {
  const input = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  onFilesChosen('starter-file', ([file]) => readStarter(file).then((text) => {
    input('starter').value = text;
    input('starter_name').value = file.name.replace(/[^\w.-]+/g, '_');
  }, (error) => showFormError(form, error)));
}
