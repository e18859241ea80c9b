import { GAMES } from '../games/games.js';
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { formatClock, formatInstant } from '../lib/format.js';
import { resultLabel, tallyLabel } from '../lib/labels.js';
import { Listing } from '../lib/listing.js';
import { poll } from '../lib/poll.js';
import { identify } from '../lib/session.js';
import { setUpShell } from '../lib/shell.js';
import { setUpForm, showCommand } from './form.js';
import { setUpReplays } from './replays.js';

/**
 * @param {"match" | "series"} page
 * @param {{id: string, game: string, seed: number}} entry
 * @param {string} [title]
 */
function link(page, { id, game, seed }, title = game) {
  return element('a', { href: pagePath(page, id) }, `${title} ${seed}`);
}

/** @type {import('../lib/table.js').Column<{created_at: string}>} */
const STARTED_COLUMN = { title: 'Started', class: 'wide-only muted', cell: ({ created_at }) => formatInstant(created_at) };

/** @type {import('../lib/table.js').Column<import('../lib/types.js').Match>[]} */
const MATCH_COLUMNS = [
  { title: 'Match', cell: (match) => link('match', match, GAMES[match.game]?.subject(match)) },
  STARTED_COLUMN,
  { title: 'Clock', class: 'wide-only', cell: (match) => formatClock(match.tick * match.rules.tick) },
  { title: 'Score', cell: (match) => tallyLabel(match.scores) },
  { title: 'Result', class: 'number', cell: (match) => resultLabel(match.status, match.winner, GAMES[match.game]?.outcome(match)) },
];

/** @type {import('../lib/table.js').Column<import('../lib/types.js').Series>[]} */
const SERIES_COLUMNS = [
  { title: 'Series', cell: (series) => link('series', series, GAMES[series.game]?.title) },
  STARTED_COLUMN,
  { title: 'Rounds', class: 'wide-only', cell: (series) => `${series.rounds_finished} of ${series.round_count}` },
  { title: 'Wins', cell: (series) => tallyLabel(series.wins) },
  { title: 'Champion', class: 'number', cell: (series) => resultLabel(series.status, series.champion) },
];

setUpShell();
setUpForm();
setUpReplays();
const listings = [
  new Listing('matches', MATCH_COLUMNS, 'No matches here. Start one with the form or with curl, and it appears.'),
  new Listing('series', SERIES_COLUMNS, 'No series here. A series is several rounds on consecutive seeds.'),
];
poll(async () => {
  await identify();
  showCommand();
  await Promise.all(listings.map((listing) => listing.refresh()));
  return true;
});
