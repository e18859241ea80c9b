// Who may see and control a match in a class.
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId } from '../lib/dom.js';
import { showBriefNotice } from '../lib/page.js';

/** Whether the URL asks for the view that hides what the players may not see. It is safe to project. */
export const IS_SPECTATOR_VIEW = new URLSearchParams(location.search).get('veiled') === 'true';

/**
 * The URL of this page. It keeps the `veiled` parameter.
 * @param {string} id
 * @param {number} [tick]
 */
export function addressOf(id, tick) {
  return pagePath('match', id, tick) + (IS_SPECTATOR_VIEW ? '&veiled=true' : '');
}

/**
 * What the user may change about a live match.
 * @param {import('../lib/session.js').User} user
 * @param {import('../lib/types.js').Match} match
 */
export function permissionsFor({ id, role }, { owner, attempt }) {
  const speed = role === 'anyone' || role === 'instructor' || (role === 'student' && owner === id);
  return { speed, pause: speed && !(role === 'student' && attempt) };
}

/** @param {import('../lib/types.js').Match} match */
export function setUpVisibility(match) {
  const [publicBox, spectatorBox] = [byId('public', HTMLInputElement), byId('projector', HTMLInputElement)];
  if (match.tournament) publicBox.closest('label')?.setAttribute('hidden', '');
  publicBox.checked = match.public;
  publicBox.addEventListener('change', async () => {
    try {
      await request('PATCH', resourcePath('matches', match.id), { public: publicBox.checked });
      showBriefNotice(publicBox.checked ? 'Anyone with the address can watch, without a token.' : 'The match is private again.');
    } catch (error) {
      publicBox.checked = !publicBox.checked;
      showBriefNotice(/** @type {Error} */ (error).message);
    }
  });
  spectatorBox.checked = IS_SPECTATOR_VIEW;
  spectatorBox.addEventListener('change', () => location.replace(pagePath('match', match.id) + (spectatorBox.checked ? '&veiled=true' : '')));
}
