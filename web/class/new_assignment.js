// The form with which the instructor creates an assignment.
import { GAMES } from '../games/games.js';
import { goTo, onSubmit, runAndNotify } from '../lib/actions.js';
import { longTimeout, request } from '../lib/api.js';
import { byId, element } from '../lib/dom.js';
import { choiceControl, fieldControl, readControls } from '../lib/forms.js';
import { assignmentPage, confirmDeadline, readDeadline } from './common.js';

const form = byId('new-assignment', HTMLFormElement);
const gameMenu = byId('game', HTMLSelectElement);

export function setUpNewAssignment() {
  gameMenu.append(...Object.entries(GAMES).map(([name, { title, assignmentKind }]) => element('option', { value: name }, `${title}: ${assignmentKind.task}`)));
  showGame();
  gameMenu.addEventListener('input', showGame);
  byId('world-choice').addEventListener('toggle', () => runAndNotify(listWorlds), { once: true });
  onSubmit(form, () => {
    const assignment = body();
    return confirmDeadline(assignment.deadline) && request('POST', '/v1/assignments', assignment, longTimeout()).then(({ id }) => goTo(assignmentPage(id)));
  });
}

function showGame() {
  const { assignmentKind, ruleFields } = GAMES[gameMenu.value];
  const rules = ruleFields.filter(({ name }) => assignmentKind.rules?.includes(name) ?? true);
  byId('choices').replaceChildren(...assignmentKind.choices.map(choiceControl));
  byId('rules').replaceChildren(...assignmentKind.fields.map((field) => fieldControl(field, '')), ...rules.map((rule) => fieldControl(rule, 'rules/')));
}

async function listWorlds() {
  /** @type {{worlds: {id: string, name: string | null}[]}} */
  const { worlds } = await request('GET', '/v1/worlds?limit=100');
  byId('worlds').append(...worlds.map(({ id, name }) => element('label', { class: 'check' }, element('input', { type: 'checkbox', value: id }), name ?? id)));
}

function body() {
  const worlds = [...byId('worlds').querySelectorAll('input')].filter(({ checked }) => checked).map(({ value }) => value);
  return {
    ...readControls(form.querySelectorAll('[name]'), GAMES[gameMenu.value].assignmentKind.choices),
    // A title such as "2027" must not be read as a number.
    title: byId('title', HTMLInputElement).value.trim(),
    deadline: readDeadline(byId('deadline', HTMLInputElement).value) ?? undefined,
    worlds: worlds.length > 0 ? worlds : undefined,
  };
}
