// A replay file, chosen or dropped, becomes a match.
import { runOnce } from '../lib/actions.js';
import { ApiError, patiently, request } from '../lib/api.js';
import { byId, setText } from '../lib/dom.js';
import { watchChoice, watchDrops } from '../lib/drops.js';
import { openMatch } from '../lib/lineup.js';
import { flash } from '../lib/shell.js';

export function setUpReplays() {
  watchChoice('replay-file', open);
  watchDrops(open);
}

/** @param {File[]} files */
async function open([file, ...others]) {
  refuse(others.length > 0 ? 'Drop one replay at a time.' : '');
  if (others.length > 0) return;
  flash(`Opening ${file.name}…`);
  try {
    await runOnce(open, async () => openMatch(await request('POST', '/v1/replays', file, patiently())));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    flash('');
    refuse(`${file.name}: ${error.message}`);
  }
}

/** @param {string} reason */
function refuse(reason) {
  const alert = byId('replay-refusal');
  setText(alert, reason);
  alert.hidden = !reason;
  if (reason) alert.scrollIntoView({ block: 'nearest' });
}
