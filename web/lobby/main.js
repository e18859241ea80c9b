import { poll } from '../lib/poll.js';
import { identify } from '../lib/session.js';
import { setUpShell } from '../lib/shell.js';
import { setUpForm, showCommand } from './form.js';
import { listMatches, listSeries } from './lists.js';
import { setUpReplays } from './replays.js';

setUpShell();
setUpForm();
setUpReplays();
/** @type {{refresh: () => Promise<void>}[] | undefined} */
let listings;
poll(async () => {
  const reader = await identify();
  listings ??= [listMatches(reader), listSeries(reader)];
  showCommand();
  await Promise.all(listings.map((listing) => listing.refresh()));
  return true;
});
