// The series page: it polls the series until it is over, and shows its results.
import { goTo } from '../lib/actions.js';
import { isOver, request, resourcePath } from '../lib/api.js';
import { byId, setContent, setText } from '../lib/dom.js';
import { joinNotes } from '../lib/format.js';
import { ownerNote } from '../lib/labels.js';
import { deleteButton, gameOf } from '../lib/matches.js';
import { idFromAddress, setUpPage } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { fetchUser } from '../lib/session.js';
import { planningChart, roundsTable, summaryCards } from './report.js';

/** @typedef {import('../lib/types.js').Series} Series */
/** @typedef {import('../games/games.js').Game} Game */

/**
 * @param {Game} game
 * @param {Series} series
 */
function headline(game, series) {
  if (series.status === 'failed') return 'The series failed';
  return series.champion ? game.seriesOutcome(series) : `Round ${Math.max(series.rounds.length, 1)} of ${series.round_count}`;
}

/**
 * @param {Game} game
 * @param {Series} series
 */
function progress({ seats }, { reason, rounds_finished, round_count, draws }) {
  const played = `${rounds_finished} of ${round_count} played${draws > 0 && seats.length > 1 ? `, ${draws} drawn` : ''}.`;
  return `${played} ${reason ?? 'Open a round to watch it.'}`;
}

/**
 * @param {Game} game
 * @param {Series} series
 */
function show(game, series) {
  document.title = `${game.title} series, seed ${series.seed} · Paddock`;
  setText(byId('subject'), joinNotes(`${game.title} series from seed ${series.seed}`, ownerNote(series)));
  setText(byId('headline'), headline(game, series));
  byId('headline').dataset.seat = series.champion ?? '';
  setText(byId('progress'), progress(game, series));
  setContent(byId('summary-cards'), summaryCards(game, series));
  setContent(byId('rounds'), roundsTable(game, series));
  setContent(byId('chart'), planningChart(game, series));
  byId('csv', HTMLAnchorElement).href = `${resourcePath('series', series.id)}/rounds.csv`;
  byId('series').hidden = false;
}

/** @param {string} id */
async function refresh(id) {
  const user = await fetchUser();
  const series = await request('GET', resourcePath('series', id));
  const game = gameOf(series);
  if (byId('series').hidden) byId('csv').after(deleteButton(user, 'series', series, 'this series', () => goTo('/')));
  if (game) show(game, series);
  return game !== undefined && !isOver(series);
}

setUpPage();
const id = idFromAddress('series');
if (id) poll(() => refresh(id), 'No such series');
