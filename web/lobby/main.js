// The lobby page: it sets up the form, refreshes the lists, and imports replay files.
import { runOnce } from '../lib/actions.js';
import { ApiError, longTimeout, request } from '../lib/api.js';
import { byId, setText } from '../lib/dom.js';
import { onFilesChosen, onFilesDropped } from '../lib/files.js';
import { openMatch } from '../lib/matches.js';
import { setUpPage, showBriefNotice } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { fetchUser } from '../lib/session.js';
import { setUpForm, showCommand } from './form.js';
import { listMatches, listSeries } from './lists.js';

export function setUpReplays() {
  onFilesChosen('replay-file', importReplay);
  onFilesDropped(importReplay);
}

/** @param {File[]} files */
async function importReplay([file, ...others]) {
  showReplayError(others.length > 0 ? 'Drop one replay at a time.' : '');
  if (others.length > 0) return;
  showBriefNotice(`Opening ${file.name}…`);
  try {
    await runOnce(importReplay, async () => openMatch(await request('POST', '/v1/replays', file, longTimeout())));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showBriefNotice('');
    showReplayError(`${file.name}: ${error.message}`);
  }
}

/** @param {string} reason */
function showReplayError(reason) {
  const alert = byId('replay-error');
  setText(alert, reason);
  alert.hidden = !reason;
  if (reason) alert.scrollIntoView({ block: 'nearest' });
}

setUpPage();
setUpForm();
setUpReplays();
/** @type {{refresh: () => Promise<void>}[] | undefined} */
let pagedTables;
poll(async () => {
  const user = await fetchUser();
  pagedTables ??= [listMatches(user), listSeries(user)];
  showCommand();
  await Promise.all(pagedTables.map((pagedTable) => pagedTable.refresh()));
  return true;
});
