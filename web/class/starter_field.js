// The part of a form that has the starter program and its name. A file can fill both.
import { showFormError, UserError } from '../lib/actions.js';
import { byId, element } from '../lib/dom.js';
import { onFilesChosen } from '../lib/files.js';
import { formatCount } from '../lib/format.js';
import { setIcon } from '../lib/icons.js';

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
  const name = element('input', { type: 'text', name: 'starter_name', 'aria-label': 'Name of the starter program', placeholder: 'planner.py', size: '14', autocomplete: 'off' });
  const chooser = element('label', { class: 'button' }, 'Read a file', element('input', { id: 'starter-file', class: 'visually-hidden', type: 'file' }));
  const program = element('textarea', { name: 'starter', rows: '8', wrap: 'off', spellcheck: 'false', 'aria-label': 'Starter program', placeholder: 'Students download this.' });
  setIcon(chooser, 'upload');
  byId('starter-fold').append(element('summary', {}, 'Starter program'), element('div', { class: 'stack' }, element('div', { class: 'split-row' }, name, chooser), program));
  onFilesChosen('starter-file', ([file]) => readStarter(file).then((text) => {
    program.value = text;
    name.value = file.name.replace(/[^\w.-]+/g, '_');
  }, (error) => showFormError(form, error)));
}
