// The commands with which a student tries a program on their own machine.
import { copyableCommand, copyableText } from '../lib/clipboard.js';
import { byId, element } from '../lib/dom.js';
import { showInstallCommand } from '../lib/python_client.js';
import { shellMenu } from '../lib/shell.js';
import { setTokenCommand, tryCommand } from '../lib/snippets.js';
import { fileNameOf } from './assignment_file.js';
import { assignmentPage } from './common.js';

/** @returns {(assignment: import('./types.js').Assignment) => void} A function that shows the assignment's commands. */
export function setUpAtHome() {
  const [install, trying, grading] = [element('div'), element('div'), element('div')];
  let shown = '';
  byId('with-package').firstElementChild?.append(shellMenu());
  byId('with-package').append(install, copyableCommand('Give it your token', setTokenCommand), trying);
  byId('with-paddock').append(grading);
  showInstallCommand(install, 'Install it once');
  return (assignment) => {
    const { id, starter_name = '', catalogue_entry, revision, settings } = assignment;
    const isPython = starter_name.endsWith('.py');
    const program = isPython ? starter_name : './planner';
    // After a change, the limits may no longer be the catalogue's.
    const entry = revision === 1 ? catalogue_entry : null;
    const command = `paddock grade ${entry ?? fileNameOf(assignment)} -- ${isPython ? 'python3 ' : ''}${program}`;
    byId('save-for-home').hidden = Boolean(entry);
    // While an assignment's own worlds are hidden, a student cannot have its file.
    byId('with-paddock').hidden = !settings.worlds;
    if (command === shown) return;
    shown = command;
    trying.replaceChildren(copyableCommand('Run the practice problems, with no attempt used', (shell) => tryCommand(shell, location.origin + assignmentPage(id), program)));
    grading.replaceChildren(copyableText(entry ? 'Grade it offline, with the limits measured' : 'Save the file beside your program, and grade it offline', command));
  };
}
