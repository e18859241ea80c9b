// Two students play each other on the projector.
import { GAMES } from '../games/games.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, element } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';

export function setUpDuel() {
  const [[game, { seats, speed }]] = Object.entries(GAMES).filter(([, { seats }]) => seats.length === 2);
  const menus = seats.map(({ name }) => {
    const menu = element('select', { required: '', 'data-students': '' }, element('option', { value: '' }, 'Choose a student'));
    byId('duellists').append(element('label', { class: 'field long' }, capitalise(name), menu));
    return menu;
  });
  onSubmit(byId('duel-form', HTMLFormElement), async () => {
    const agents = Object.fromEntries(seats.map(({ name }, index) => [name, { agent: 'remote', student: menus[index].value }]));
    // The seats' tokens are dropped: the students have their own, and this screen is about to be projected.
    const { id } = await request('POST', '/v1/matches', { game, speed, agents });
    await request('PATCH', resourcePath('matches', id), { public: true });
    location.assign(`${pagePath('match', id)}&veiled=true`);
  });
}
