// The lobby's lists of matches and of series.
import { GAMES } from '../games/games.js';
import { pagePath } from '../lib/api.js';
import { deleteButton } from '../lib/deletion.js';
import { element } from '../lib/dom.js';
import { formatClock, formatInstant, joinNotes } from '../lib/format.js';
import { resultLabel, tallyLabel } from '../lib/labels.js';
import { Listing } from '../lib/listing.js';
import { isSeated, originNote, ownerNote, playerName } from '../lib/players.js';

/** @typedef {import('../lib/types.js').Match} Match */
/** @typedef {import('../lib/types.js').Series} Series */
/** @typedef {import('../lib/session.js').Reader} Reader */

/** @type {import('../lib/table.js').Column<{created_at: string}>} */
const STARTED_COLUMN = { title: 'Started', class: 'wide-only muted', cell: ({ created_at }) => formatInstant(created_at) };

/** @param {Match} match */
const matchTitle = (match) => `${GAMES[match.game]?.subject(match) ?? match.game} ${match.seed}`;
/** @param {Series} series */
const seriesTitle = ({ game, seed }) => `${GAMES[game]?.title ?? game} ${seed}`;

/** @param {import('../lib/players.js').Lineup} lineup */
const players = (lineup) => Object.keys(lineup.agents ?? {}).map((seat) => playerName(lineup, seat)).join(' vs ');

/**
 * A link, over a line of notes.
 * @param {string} href
 * @param {string} title
 * @param {string[]} notes
 * @param {boolean} [isReaders]
 */
function entry(href, title, notes, isReaders) {
  const mark = isReaders ? element('span', { class: 'badge' }, 'You play') : '';
  return element('div', {}, element('a', { href }, title), ' ', mark, element('p', { class: 'muted' }, joinNotes(...notes)));
}

/** @param {Reader} reader */
export function listMatches(reader) {
  /** @type {import('../lib/table.js').Column<Match>[]} */
  const columns = [
    { title: 'Match', cell: (match) => entry(pagePath('match', match.id), matchTitle(match), [players(match), originNote(match), ownerNote(match)], isSeated(match, reader)) },
    STARTED_COLUMN,
    { title: 'Clock', class: 'wide-only', cell: (match) => formatClock(match.tick * match.rules.tick) },
    { title: 'Score', class: 'wide-only', cell: (match) => tallyLabel(match.scores) },
    { title: 'Result', class: 'number', cell: (match) => resultLabel(match.status, match.winner, GAMES[match.game]?.outcome(match)) },
    { title: '', class: 'wide-only tool', cell: (match) => deleteButton(reader, 'matches', match, matchTitle(match), () => listing.refresh()) },
  ];
  const listing = new Listing('matches', columns, 'No matches here. Start one with the form or with curl, and it appears.', '&rounds=false');
  return listing;
}

/** @param {Reader} reader */
export function listSeries(reader) {
  /** @type {import('../lib/table.js').Column<Series>[]} */
  const columns = [
    { title: 'Series', cell: (series) => entry(pagePath('series', series.id), seriesTitle(series), [players(series), ownerNote(series)]) },
    STARTED_COLUMN,
    { title: 'Rounds', class: 'wide-only', cell: (series) => `${series.rounds_finished} of ${series.round_count}` },
    { title: 'Wins', class: 'wide-only', cell: (series) => tallyLabel(series.wins) },
    { title: 'Champion', class: 'number', cell: (series) => resultLabel(series.status, series.champion) },
    { title: '', class: 'wide-only tool', cell: (series) => deleteButton(reader, 'series', series, `the series ${seriesTitle(series)}`, () => listing.refresh()) },
  ];
  const listing = new Listing('series', columns, 'No series here. A series is several rounds on consecutive seeds.');
  return listing;
}
