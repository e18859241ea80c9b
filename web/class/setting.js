// The form with which the instructor sets an assignment.
import { GAMES } from '../games/games.js';
import { goTo, tryTo } from '../lib/actions.js';
import { patiently, request } from '../lib/api.js';
import { choiceControl, fieldControl, readControls } from '../lib/controls.js';
import { byId, element } from '../lib/dom.js';
import { onSubmit } from '../lib/forms.js';
import { assignmentPage, confirmDeadline, readDeadline } from './parts.js';

const form = byId('setting', HTMLFormElement);
const gameMenu = byId('game', HTMLSelectElement);

export function setUpSetting() {
  gameMenu.append(...Object.entries(GAMES).map(([name, { title, coursework }]) => element('option', { value: name }, `${title}: ${coursework.task}`)));
  showGame();
  gameMenu.addEventListener('input', showGame);
  byId('world-choice').addEventListener('toggle', () => tryTo(listWorlds), { once: true });
  onSubmit(form, () => {
    const assignment = body();
    return confirmDeadline(assignment.deadline) && request('POST', '/v1/assignments', assignment, patiently()).then(({ id }) => goTo(assignmentPage(id)));
  });
}

function showGame() {
  const { coursework, ruleFields } = GAMES[gameMenu.value];
  const rules = ruleFields.filter(({ name }) => coursework.rules?.includes(name) ?? true);
  byId('choices').replaceChildren(...coursework.choices.map(choiceControl));
  byId('rules').replaceChildren(...coursework.fields.map((field) => fieldControl(field, '')), ...rules.map((rule) => fieldControl(rule, 'rules/')));
}

async function listWorlds() {
  /** @type {{worlds: {id: string, name: string | null}[]}} */
  const { worlds } = await request('GET', '/v1/worlds?limit=100');
  byId('worlds').append(...worlds.map(({ id, name }) => element('label', { class: 'check' }, element('input', { type: 'checkbox', value: id }), name ?? id)));
}

function body() {
  const worlds = [...byId('worlds').querySelectorAll('input')].filter(({ checked }) => checked).map(({ value }) => value);
  return {
    ...readControls(form.querySelectorAll('[name]'), GAMES[gameMenu.value].coursework.choices),
    // A title stays text, even "2027".
    title: byId('title', HTMLInputElement).value.trim(),
    deadline: readDeadline(byId('deadline', HTMLInputElement).value) ?? undefined,
    worlds: worlds.length > 0 ? worlds : undefined,
  };
}
