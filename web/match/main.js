import { goTo } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { onConnectionChange } from '../lib/connection.js';
import { deleteButton } from '../lib/deletion.js';
import { byId, setText } from '../lib/dom.js';
import { formatClock, joinNotes } from '../lib/format.js';
import { gameOf, idFromAddress } from '../lib/page.js';
import { originNote, ownerNote } from '../lib/players.js';
import { poll } from '../lib/poll.js';
import { identify } from '../lib/session.js';
import { setUpShell } from '../lib/shell.js';
import { IS_VEILED, setUpAudience } from './audience.js';
import { MatchView } from './view.js';

/** @typedef {import('../lib/types.js').Match} Match */

/**
 * @param {"series" | "attempt" | "assignment"} page Also the link's id.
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
  document.title = joinNotes(`${game.subject(match)}, seed ${match.seed}`, originNote(match), 'Paddock');
  setText(byId('title'), game.subject(match));
  setText(byId('seed'), `seed ${match.seed}`);
  setText(byId('origin'), joinNotes(originNote(match), ownerNote(match)));
  showLink('series', match.series);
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
 * @param {import('../lib/session.js').Reader} reader
 * @param {Match} match
 */
function startPlayer(reader, match) {
  const game = gameOf(match);
  if (!game) return undefined;
  showHeading(game, match);
  showOriginal(match);
  setUpAudience(match);
  byId('save-replay').after(deleteButton(reader, 'matches', match, 'this match', () => goTo('/')));
  const { player } = new MatchView(game, match, reader);
  const tick = Number.parseInt(new URLSearchParams(location.search).get('tick') ?? '', 10);
  player.suspend(document.hidden);
  document.addEventListener('visibilitychange', () => player.suspend(document.hidden));
  onConnectionChange((answering) => answering || player.disconnect());
  if (Number.isNaN(tick)) player.goLive();
  else player.seek(tick);
  return player;
}

/** @param {string} path */
function watch(path) {
  /** @type {import('./player.js').Player | undefined} */
  let player;
  poll(async () => {
    if (!player) player = startPlayer(await identify(), await request('GET', path));
    else if (player.needsUpdate) player.update(await request('GET', path));
    return player !== undefined;
  }, 'No such match');
}

setUpShell();
const id = idFromAddress('match');
if (id) watch(resourcePath('matches', id) + (IS_VEILED ? '?veiled=true' : ''));
