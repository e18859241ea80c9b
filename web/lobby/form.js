import { GAMES } from '../games/games.js';
import { ApiError, pagePath, request } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { copyText } from '../lib/shell.js';
import { curlCommand } from '../lib/snippets.js';
import { showSpeed } from '../lib/speeds.js';
import { requestBody } from './order.js';

/** @type {Record<string, {page: "match" | "series", path: string, speed?: import('../lib/types.js').Speed}>} */
const KINDS = {
  match: { page: 'match', path: '/v1/matches' },
  series: { page: 'series', path: '/v1/series', speed: 'max' },
};

const form = byId('start', HTMLFormElement);
const gameMenu = byId('game', HTMLSelectElement);

export function setUpForm() {
  gameMenu.append(...Object.entries(GAMES).map(([name, { title }]) => element('option', { value: name }, title)));
  showGame();
  gameMenu.addEventListener('input', showGame);
  for (const radio of form.querySelectorAll('[name=kind]')) radio.addEventListener('input', showKind);
  form.addEventListener('input', showCommand);
  form.addEventListener('submit', start);
  byId('copy-curl').addEventListener('click', () => copyText(byId('curl').textContent ?? '', 'Copied the command.'));
  // Going back to this page, the browser restores the fields without a word.
  window.addEventListener('pageshow', showCommand);
}

function chosenKind() {
  return KINDS[String(new FormData(form).get('kind'))];
}

function controls() {
  return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll('[name]:not([name=kind])')]);
}

function body() {
  const used = controls().filter(({ name }) => name !== 'rounds' || chosenKind() === KINDS.series);
  return requestBody(used.map((control) => [control.name, valueOf(control)]));
}

/** @param {HTMLInputElement} control */
function valueOf({ name, type, checked, value }) {
  const choice = GAMES[gameMenu.value].choices(chosenKind().page).find((each) => each.name === name);
  if (choice) return choice.options[value];
  return type === 'checkbox' ? checked : value;
}

function showGame() {
  setText(byId('blurb'), GAMES[gameMenu.value].blurb);
  byId('rules').replaceChildren(...GAMES[gameMenu.value].ruleFields.map(ruleControl));
  showKind();
}

/** @param {import('../games/games.js').Choice} choice */
function choiceControl({ name, label, options }) {
  const menu = element('select', { name }, ...Object.keys(options).map((text) => element('option', {}, text)));
  return element('label', { class: 'field' }, label, menu);
}

/** @param {import('../games/games.js').RuleField} rule */
function ruleControl(rule) {
  const name = `rules/${rule.name}`;
  if (typeof rule.default === 'boolean') {
    return element('label', { class: 'check' }, element('input', { type: 'checkbox', name }), rule.label);
  }
  const input = element('input', { type: 'text', name, inputmode: 'decimal', placeholder: String(rule.default) });
  return element('label', { class: 'field' }, rule.unit ? `${rule.label} (${rule.unit})` : rule.label, input);
}

function showKind() {
  const [game, kind] = [GAMES[gameMenu.value], chosenKind()];
  byId('choices').replaceChildren(...game.choices(kind.page).map(choiceControl));
  showSpeed(byId('speed', HTMLSelectElement), kind.speed ?? game.speed);
  showCommand();
}

function showCommand() {
  const kind = chosenKind();
  byId('rounds-field').hidden = kind !== KINDS.series;
  setText(byId('submit'), `Start ${kind.page}`);
  setText(byId('curl'), curlCommand(location.origin + kind.path, body()));
  byId('refusal').hidden = true;
  for (const control of controls()) control.ariaInvalid = null;
}

/** @param {Event} event */
async function start(event) {
  event.preventDefault();
  const kind = chosenKind();
  const button = byId('submit', HTMLButtonElement);
  button.disabled = true;
  try {
    const created = await request('POST', kind.path, body());
    location.assign(pagePath(kind.page, created.id));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showRefusal(error);
  } finally {
    button.disabled = false;
  }
}

/** @param {ApiError} error */
function showRefusal({ message, pointer }) {
  setText(byId('refusal'), message);
  byId('refusal').hidden = false;
  const culprit = controls().find(({ name }) => `/${name}` === pointer);
  if (!culprit) return;
  culprit.ariaInvalid = 'true';
  culprit.closest('details')?.setAttribute('open', '');
  culprit.focus();
}
