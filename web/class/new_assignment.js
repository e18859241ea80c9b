// The form with which the instructor creates an assignment.
import { goTo, onSubmit, runAndNotify, UserError } from '../lib/actions.js';
import { longTimeout, request } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { choiceControl, fieldControl, readControls, showPresetDefaults } from '../lib/forms.js';
import { explainInPageTerms } from '../lib/messages.js';
import { assignmentPage, attemptsLabel, confirmDeadline, keepWarnings, readDeadline } from './common.js';
import { KINDS } from './kinds.js';
import { setUpStarterField } from './starter_field.js';

const USUAL_ATTEMPTS = { answers: 3, program: 20 };

const form = byId('new-assignment', HTMLFormElement);
const kindMenu = byId('kind', HTMLSelectElement);
const submitMenu = byId('hand-in', HTMLSelectElement);

export function setUpNewAssignment() {
  kindMenu.append(...Object.entries(KINDS).map(([name, { title, task }]) => element('option', { value: name }, `${title}: ${task}`)));
  showKind();
  setUpStarterField(form);
  kindMenu.addEventListener('input', showKind);
  byId('choices').addEventListener('input', () => showPresetDefaults(form, KINDS[kindMenu.value].ruleFields, KINDS[kindMenu.value].choices));
  submitMenu.addEventListener('input', showHandIn);
  byId('world-choice').addEventListener('toggle', () => runAndNotify(listWorlds), { once: true });
  onSubmit(form, async () => {
    const assignment = body();
    if (!Number(textOf('late_hours')) && !confirmDeadline(assignment.deadline)) return false;
    /** @type {import('./types.js').Assignment} */
    const { id, warnings = [] } = await request('POST', '/v1/assignments', assignment, longTimeout());
    keepWarnings(id, warnings.map((warning) => explainInPageTerms(warning, form)).join(' '));
    return goTo(assignmentPage(id));
  });
}

function showKind() {
  const { choices, moreChoices = [], fields, ruleFields, jsonFields = [] } = KINDS[kindMenu.value];
  byId('choices').replaceChildren(...choices.map(choiceControl));
  byId('rules').replaceChildren(
    ...moreChoices.map(choiceControl),
    ...fields.map((field) => {
      const control = fieldControl(field, '');
      if (field.answersOnly) control.dataset.submit = 'answers';
      return control;
    }),
    fieldControl({ name: 'allowance', label: 'Full marks up to this many times worse than ours', default: 1 }, ''),
    ...ruleFields.map((rule) => fieldControl(rule, 'rules/')),
    ...jsonFields.map(({ name, label, example }) => element('label', { class: 'field full' }, `${label} (JSON)`, element('textarea', { name, rows: '2', placeholder: example, spellcheck: 'false' }))));
  showHandIn();
}

function showHandIn() {
  const submit = submitMenu.value === 'program' ? 'program' : 'answers';
  for (const field of form.querySelectorAll('[data-submit]')) field.toggleAttribute('hidden', field.getAttribute('data-submit') !== submit);
  const attempts = byId('attempts', HTMLInputElement);
  attempts.placeholder = String(USUAL_ATTEMPTS[submit]);
  setText(/** @type {Element} */ (attempts.previousSibling), attemptsLabel(submit));
}

async function listWorlds() {
  /** @type {{worlds: {id: string, name: string | null}[]}} */
  const { worlds } = await request('GET', '/v1/worlds?limit=100');
  byId('worlds').append(...worlds.map(({ id, name }) => element('label', { class: 'check' }, element('input', { type: 'checkbox', value: id }), name ?? id)));
}

/** @param {string} name */
const textOf = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name)).value;

/** @param {{name: string, label: string, example: string}} field */
function readJson({ name, label, example }) {
  try {
    return textOf(name).trim() ? JSON.parse(textOf(name)) : undefined;
  } catch (cause) {
    throw new UserError(`“${label}” is not valid JSON. Write it like this: ${example}`, { cause });
  }
}

function body() {
  const { choices, moreChoices = [], jsonFields = [] } = KINDS[kindMenu.value];
  const worlds = [...byId('worlds').querySelectorAll('input')].filter(({ checked }) => checked).map(({ value }) => value);
  return {
    ...readControls([...form.querySelectorAll('[name]')].filter((control) => !control.closest('[hidden]')), [...choices, ...moreChoices]),
    ...Object.fromEntries(jsonFields.map((field) => [field.name, readJson(field)])),
    // A text such as "2027" must not be read as a number.
    title: textOf('title').trim(),
    handout: textOf('handout'),
    starter: textOf('starter'),
    starter_name: textOf('starter_name').trim() || undefined,
    deadline: readDeadline(textOf('deadline')) ?? undefined,
    release: readDeadline(textOf('release')) ?? undefined,
    worlds: worlds.length > 0 ? worlds : undefined,
  };
}
