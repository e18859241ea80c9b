// The form that starts a public match between two students, for the projector.
import { GAMES } from '../games/games.js';
import { goTo, onSubmit, UserError } from '../lib/actions.js';
import { pagePath, request, resourcePath } from '../lib/api.js';
import { byId, element } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';
import { choiceControl, readControls } from '../lib/forms.js';

export function setUpDuel() {
  const [[game, { seats, speed, duelChoices = [] }]] = Object.entries(GAMES).filter(([, { seats }]) => seats.length === 2);
  const menus = seats.map(({ name }) => {
    const menu = element('select', { name: `agents/${name}/student`, required: '', 'data-students': 'signed-in' }, element('option', { value: '' }, 'Choose a student'));
    byId('duel-players').append(element('label', { class: 'field long' }, capitalise(name), menu));
    return menu;
  });
  const choiceFields = duelChoices.map(choiceControl);
  byId('duel-players').append(...choiceFields);
  onSubmit(byId('duel-form', HTMLFormElement), async () => {
    if (menus[0].value === menus[1].value) throw new UserError('Choose two different students.');
    const agents = Object.fromEntries(seats.map(({ name }, index) => [name, { agent: 'remote', student: menus[index].value }]));
    const chosen = readControls(choiceFields.flatMap((field) => [...field.children]), duelChoices);
    // The seats' tokens are not kept: the students use their own, and this screen is about to be projected.
    const { id } = await request('POST', '/v1/matches', { game, speed, agents, ...chosen });
    await request('PATCH', resourcePath('matches', id), { public: true });
    goTo(`${pagePath('match', id)}&veiled=true`);
  });
}
