// The match page: it fetches the match, shows its heading, and starts the player.
import { goTo } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, setText } from '../lib/dom.js';
import { formatClock, joinNotes } from '../lib/format.js';
import { originNote, ownerNote } from '../lib/labels.js';
import { deleteButton, gameOf } from '../lib/matches.js';
import { idFromAddress, onConnectionChange, setUpPage } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { fetchUser } from '../lib/session.js';
import { IS_SPECTATOR_VIEW, setUpVisibility } from './access.js';
import { MatchView } from './view.js';

/** @typedef {import('../lib/types.js').Match} Match */

/**
 * @param {"series" | "attempt" | "assignment" | "tournament"} page It is also the id of the link's element.
 * @param {string | null | undefined} id Without one, the link stays hidden.
 */
function showLink(page, id) {
  if (id) Object.assign(byId(page), { href: pagePath(page, id), hidden: false });
}

/**
 * @param {import('../games/games.js').Game} game
 * @param {Match} match
 */
function showHeading(game, match) {
  const seed = match.seed === null ? 'secret seed' : `seed ${match.seed}`;
  document.title = joinNotes(`${game.heading(match)}, ${seed}`, originNote(match), 'Paddock');
  setText(byId('title'), game.heading(match));
  setText(byId('seed'), seed);
  setText(byId('origin'), joinNotes(originNote(match), ownerNote(match)));
  showLink('series', match.series);
  showLink('tournament', match.tournament?.id);
  showLink('attempt', match.attempt?.id);
  showLink('assignment', match.attempt?.assignment);
  byId('match').hidden = false;
}

/** @param {Match} match */
function showOriginal({ forked_from, rules }) {
  if (!forked_from) return;
  const link = byId('original', HTMLAnchorElement);
  link.href = pagePath('match', forked_from.match, forked_from.tick);
  setText(link, `The original, at ${formatClock(forked_from.tick * rules.tick)}`);
  link.hidden = false;
}

/**
 * @param {import('../lib/session.js').User} user
 * @param {Match} match
 */
function startPlayer(user, match) {
  const game = gameOf(match);
  if (!game) return undefined;
  showHeading(game, match);
  showOriginal(match);
  setUpVisibility(match);
  byId('save-replay').after(deleteButton(user, 'matches', match, 'this match', () => goTo('/')));
  const { player } = new MatchView(game, match, user);
  const query = new URLSearchParams(location.search);
  const tick = Number.parseInt(query.get('tick') ?? '', 10);
  player.suspend(document.hidden);
  document.addEventListener('visibilitychange', () => player.suspend(document.hidden));
  onConnectionChange((answering) => answering || player.disconnect());
  if (!Number.isNaN(tick)) player.seek(tick);
  else if (query.has('play')) player.playFromStart();
  else player.goLive();
  return player;
}

/** @param {string} path */
function watch(path) {
  /** @type {import('./player.js').Player | undefined} */
  let player;
  poll(async () => {
    if (!player) player = startPlayer(await fetchUser(), await request('GET', path));
    else if (player.needsUpdate) player.update(await request('GET', path));
    return player !== undefined;
  }, 'No such match');
}

setUpPage();
const id = idFromAddress('match');
if (id) watch(resourcePath('matches', id) + (IS_SPECTATOR_VIEW ? '?veiled=true' : ''));
