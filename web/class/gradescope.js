// The button that exports an assignment as a Gradescope autograder.
import { onAction } from '../lib/actions.js';
import { longTimeout, send } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { download } from '../lib/files.js';
import { numberField, showFormDialog } from './form_dialog.js';

/** @param {string} path The assignment's. */
export function setUpGradescopeExport(path) {
  const button = byId('export-gradescope');
  // It stays on the page, because the instructor needs it while they fill in Gradescope's settings.
  const advice = element('p', { role: 'status', hidden: '' });
  byId('exports').after(advice);
  button.hidden = false;
  onAction(button, () => showFormDialog({
    title: 'Export for Gradescope',
    note: 'Upload the zip as the autograder of a programming assignment, with the same points and timeout. Keep it from students.',
    fields: [numberField('Points', 'points', 100), numberField('Timeout in minutes', 'minutes', 10)],
    action: 'Download the zip',
  }, async (values) => {
    const response = await send('GET', `${path}/gradescope.zip?${new URLSearchParams(values)}`, undefined, longTimeout());
    download(await response.blob(), 'autograder.zip');
    setText(advice, response.headers.get('Paddock-Advice') ?? '');
    advice.hidden = false;
    advice.scrollIntoView({ block: 'nearest' });
  }));
}
