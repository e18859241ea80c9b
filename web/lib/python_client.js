// Tells the user how to install the Python client that the daemon serves.
import { request } from './api.js';
import { copyableCommand } from './clipboard.js';
import { installCommand } from './snippets.js';

/** The wheel's URL. pip reads the version from the file's name. */
export async function wheelUrl() {
  const { version } = await request('GET', '/healthz');
  return `${location.origin}/paddock-${version}-py3-none-any.whl`;
}

/**
 * Adds the command that installs the client. It is left out if the daemon does not answer, which the page reports anyway.
 * @param {Element} parent
 * @param {string} title
 */
export async function showInstallCommand(parent, title) {
  const wheel = await wheelUrl().catch(() => null);
  if (wheel) parent.replaceChildren(copyableCommand(title, (shell) => installCommand(shell, wheel)));
}
