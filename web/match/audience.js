// Who may see a match of a class.
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId } from '../lib/dom.js';
import { flash } from '../lib/shell.js';

/** Whether the address asks for an onlooker's view, which a projector can show to the players. */
export const IS_VEILED = new URLSearchParams(location.search).get('veiled') === 'true';

/**
 * The page's own address, which keeps the veil.
 * @param {string} id
 * @param {number} [tick]
 */
export function addressOf(id, tick) {
  return pagePath('match', id, tick) + (IS_VEILED ? '&veiled=true' : '');
}

/**
 * What the reader may change about a live match.
 * @param {import('../lib/session.js').Reader} reader
 * @param {import('../lib/types.js').Match} match
 */
export function rightsOver({ id, role }, { owner, attempt }) {
  const speed = role === 'anyone' || role === 'instructor' || (role === 'student' && owner === id);
  return { speed, pause: speed && !(role === 'student' && attempt) };
}

/** @param {import('../lib/types.js').Match} match */
export function setUpAudience(match) {
  const [open, veil] = [byId('public', HTMLInputElement), byId('projector', HTMLInputElement)];
  open.checked = match.public;
  open.addEventListener('change', async () => {
    try {
      await request('PATCH', resourcePath('matches', match.id), { public: open.checked });
      flash(open.checked ? 'Anyone with the address can watch, without a token.' : 'The match is private again.');
    } catch (error) {
      open.checked = !open.checked;
      flash(/** @type {Error} */ (error).message);
    }
  });
  veil.checked = IS_VEILED;
  veil.addEventListener('change', () => location.replace(pagePath('match', match.id) + (veil.checked ? '&veiled=true' : '')));
}
