// The page of a tournament. It is made to be projected, so the staff also see aliases unless they ask for names.
import { runClassPage } from '../class/common.js';
import { GAMES } from '../games/games.js';
import { goTo, onAction, runAndNotify } from '../lib/actions.js';
import { request, resourcePath } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { formatCount, formatQuantity } from '../lib/format.js';
import { idFromAddress } from '../lib/page.js';
import { fetchUser, isStaff } from '../lib/session.js';
import { MatchList } from './match_list.js';
import { bySeat, standingsCard, winnerCard, withDisplayNames } from './standings.js';

/** @typedef {import('./types.js').Tournament} Tournament */

/** The projector is refreshed more often than a whole class's own screens. */
const STAFF_REFRESH_SECONDS = 1;

/** @param {Tournament} tournament */
function showProgress({ status, rounds, rounds_rated, match_count, matches_played }) {
  byId('running').hidden = status !== 'running';
  setText(byId('round'), `Round ${Math.min(rounds_rated + 1, rounds)} of ${rounds}`);
  setText(byId('played'), `${formatCount(matches_played)} of ${formatCount(match_count)} matches`);
  Object.assign(byId('progress', HTMLProgressElement), { max: match_count, value: matches_played });
}

/** @param {Tournament} tournament */
function showTables({ game, status, entrants, rounds_rated }) {
  const seats = bySeat(entrants);
  const scrolled = () => [...byId('tables').querySelectorAll('.scroller')];
  const positions = scrolled().map(({ scrollTop }) => scrollTop);
  // Do not replace the rows while a mouse button is down, or the click would be lost.
  if (!byId('tables').matches(':active')) setContent(byId('tables'), element('div', { class: 'by-seat' }, ...seats.map(standingsCard)));
  for (const [index, scroller] of scrolled().entries()) if (scroller.scrollTop !== positions[index]) scroller.scrollTop = positions[index] ?? 0;
  if (status === 'finished') setContent(byId('winners'), element('div', { class: 'by-seat' }, ...seats.map(winnerCard)));
  const measure = GAMES[game].seats.length > 1 ? 'by their lead in points over the same opponent on the same field' : 'by their points on the same problem: a million divided by the cost of a win, or 0 for a loss';
  setText(byId('method'), rounds_rated === 0 ? 'Ratings appear when the first round is complete.' :
    `After ${formatQuantity(rounds_rated, 'round')}. Entrants are compared ${measure}. One who is rated 400 higher does better ten times as often. Where intervals overlap much, other seeds might give another order.`);
}

/**
 * @param {Tournament} tournament
 * @param {import('../lib/session.js').User} user
 */
function showWarning({ status, trouble, waiting_uploads }, user) {
  const leftOut = isStaff(user) && status === 'running' && waiting_uploads > 0;
  setText(byId('warning'), trouble ? `Matches wait, and will be tried again. ${trouble}` :
    leftOut ? `${formatQuantity(waiting_uploads, 'upload')} had no results yet at the start, and could not enter.` : '');
}

/** @param {import('../lib/session.js').User} user */
function setUp(user) {
  const id = idFromAddress('tournament');
  if (!id) return undefined;
  const path = resourcePath('tournaments', id);
  const names = byId('names', HTMLInputElement);
  /** @type {MatchList | undefined} */
  let matches;
  const refresh = async () => {
    const showsNames = names.checked;
    /** @type {Tournament} */
    const tournament = await request('GET', `${path}?veiled=${!showsNames}`);
    if (showsNames !== names.checked) return true;
    tournament.entrants = withDisplayNames(tournament.entrants);
    document.title = `Tournament: ${tournament.title} · Paddock`;
    setText(byId('title'), tournament.title);
    showProgress(tournament);
    showWarning(tournament, user);
    showTables(tournament);
    byId('names-switch').hidden = !(tournament.aliases && isStaff(user));
    byId('end').hidden = !(user.role === 'instructor' && tournament.status === 'running' && tournament.rounds_rated > 0);
    byId('tournament').hidden = false;
    matches ??= new MatchList(path, GAMES[tournament.game].seats.map(({ name }) => name), isStaff(user));
    await matches.refresh(tournament);
    return true;
  };
  names.addEventListener('change', () => runAndNotify(refresh));
  onAction(byId('end'), () => confirm('End the tournament with the rounds that are complete? The other matches are not played.') && request('POST', `${path}/end`).then(refresh));
  onAction(byId('delete'), () => confirm('Delete this tournament, with all its matches? This cannot be undone.') && request('DELETE', path).then(() => goTo('/class#tournaments')));
  return refresh;
}

// If the daemon does not answer now, runClassPage says so and asks again.
fetchUser().then(isStaff, () => false).then((isFast) => runClassPage(setUp, 'No such tournament', isFast ? STAFF_REFRESH_SECONDS : undefined));
