// The lobby's lists of matches and of series.
import { GAMES } from '../games/games.js';
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { formatClock, formatDateTime, joinNotes } from '../lib/format.js';
import { hasSeat, originNote, ownerNote, playerName, resultLabel, scoresLabel } from '../lib/labels.js';
import { deleteButton } from '../lib/matches.js';
import { PagedTable } from '../lib/table.js';

/** @typedef {import('../lib/types.js').Match} Match */
/** @typedef {import('../lib/types.js').Series} Series */
/** @typedef {import('../lib/session.js').User} User */

/** @type {import('../lib/table.js').Column<{created_at: string}>} */
const STARTED_COLUMN = { title: 'Started', class: 'wide-only muted', cell: ({ created_at }) => formatDateTime(created_at) };

/** @param {Match} match */
const matchTitle = (match) => `${GAMES[match.game]?.heading(match) ?? match.game} ${match.seed ?? ''}`;
/** @param {Series} series */
const seriesTitle = ({ game, seed }) => `${GAMES[game]?.title ?? game} ${seed}`;

/** @param {import('../lib/labels.js').MatchOrSeries} match */
const players = (match) => Object.keys(match.agents ?? {}).map((seat) => playerName(match, seat)).join(' vs ');

/**
 * A link, with a line of notes under it.
 * @param {string} href
 * @param {string} title
 * @param {string[]} notes
 * @param {boolean} [userPlays]
 */
function entry(href, title, notes, userPlays) {
  const badge = userPlays ? element('span', { class: 'badge' }, 'You play') : '';
  return element('div', {}, element('a', { href }, title), ' ', badge, element('p', { class: 'muted' }, joinNotes(...notes)));
}

/** @param {User} user */
export function listMatches(user) {
  /** @type {import('../lib/table.js').Column<Match>[]} */
  const columns = [
    { title: 'Match', cell: (match) => entry(pagePath('match', match.id), matchTitle(match), [players(match), originNote(match), ownerNote(match)], hasSeat(match, user)) },
    STARTED_COLUMN,
    { title: 'Clock', class: 'wide-only', cell: (match) => formatClock(match.tick * match.rules.tick) },
    { title: 'Score', class: 'wide-only', cell: (match) => scoresLabel(match.scores) },
    { title: 'Result', class: 'number', cell: (match) => resultLabel(match.status, match.winner, GAMES[match.game]?.outcome(match)) },
    { title: '', class: 'wide-only tool', cell: (match) => deleteButton(user, 'matches', match, matchTitle(match), () => pagedTable.refresh()) },
  ];
  const pagedTable = new PagedTable('matches', columns, 'No matches here. Start one with the form or from a terminal, and it appears.', '&rounds=false');
  return pagedTable;
}

/** @param {User} user */
export function listSeries(user) {
  /** @type {import('../lib/table.js').Column<Series>[]} */
  const columns = [
    { title: 'Series', cell: (series) => entry(pagePath('series', series.id), seriesTitle(series), [players(series), ownerNote(series)]) },
    STARTED_COLUMN,
    { title: 'Rounds', class: 'wide-only', cell: (series) => `${series.rounds_finished} of ${series.round_count}` },
    { title: 'Wins', class: 'wide-only', cell: (series) => scoresLabel(series.wins) },
    { title: 'Champion', class: 'number', cell: (series) => resultLabel(series.status, series.champion) },
    { title: '', class: 'wide-only tool', cell: (series) => deleteButton(user, 'series', series, `the series ${seriesTitle(series)}`, () => pagedTable.refresh()) },
  ];
  const pagedTable = new PagedTable('series', columns, 'No series here. A series is several rounds on consecutive seeds.');
  return pagedTable;
}
