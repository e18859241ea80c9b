import { GAMES } from '../games/games.js';
import { goTo } from '../lib/actions.js';
import { pagePath, request } from '../lib/api.js';
import { choiceControl, fieldControl, readControls } from '../lib/controls.js';
import { byId, element, setText } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';
import { agentOptions, openMatch } from '../lib/lineup.js';
import { labelOf } from '../lib/messages.js';
import { isInClass } from '../lib/session.js';
import { copyText } from '../lib/shell.js';
import { curlCommand } from '../lib/snippets.js';
import { showSpeed } from '../lib/speeds.js';
import { remember, restore, saveChoices } from './memory.js';

/** @type {Record<string, {page: "match" | "series", path: string, speed?: import('../lib/types.js').Speed}>} */
const KINDS = {
  match: { page: 'match', path: '/v1/matches' },
  series: { page: 'series', path: '/v1/series', speed: 'max' },
};

const form = byId('start', HTMLFormElement);
const gameMenu = byId('game', HTMLSelectElement);

export function setUpForm() {
  gameMenu.append(...Object.entries(GAMES).map(([name, { title }]) => element('option', { value: name }, title)));
  for (const control of controls('[name=game], [name=kind]')) restore(control);
  showControls();
  form.addEventListener('input', ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    remember(control);
    byId('not-offered').hidden = true;
    if (control.name === 'game' || control.name === 'kind') showControls();
    else showCommand();
  });
  // Browsers limit how often a page may rewrite its history entry, so not at each key.
  form.addEventListener('change', saveChoices);
  onSubmit(form, start);
  byId('copy-curl').addEventListener('click', () => copyText(byId('curl').textContent ?? '', 'Copied the command.'));
}

function chosenKind() {
  return KINDS[String(new FormData(form).get('kind'))];
}

/** @returns {import('../games/games.js').Choice[]} */
function choices() {
  const [game, kind] = [GAMES[gameMenu.value], chosenKind()];
  const seats = game.seats.map((seat) => {
    const options = { ...agentOptions(seat, kind === KINDS.match), [capitalise(seat.agents[0])]: null };
    return { name: `agents/${seat.name}`, label: capitalise(seat.name), options };
  });
  return [...game.choices(kind.page), ...seats];
}

function controls(selector = '[name]:not([name=kind])') {
  return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]);
}

function body() {
  const used = controls().filter(({ name }) => name !== 'rounds' || chosenKind() === KINDS.series);
  return readControls(used, choices());
}

/** Builds the controls for the game and the kind, and gives them what was chosen before. */
function showControls() {
  const [game, kind] = [GAMES[gameMenu.value], chosenKind()];
  setText(byId('blurb'), game.blurb);
  byId('rules').dataset.game = byId('choices').dataset.game = gameMenu.value;
  byId('rules').replaceChildren(...game.ruleFields.map((rule) => fieldControl(rule, 'rules/')));
  byId('choices').replaceChildren(...choices().map(choiceControl));
  showSpeed(byId('speed', HTMLSelectElement), kind.speed ?? game.speed);
  const notes = controls().flatMap((control) => {
    const lost = restore(control);
    return lost ? [`${labelOf(control)} cannot be “${lost}” in a ${kind.page}, so it is “${control.value}”.`] : [];
  });
  setText(byId('not-offered'), notes.join(' '));
  byId('not-offered').hidden = notes.length === 0;
  // A rule that was changed must not apply unseen.
  if (body().rules) byId('rules').closest('details')?.setAttribute('open', '');
  showCommand();
}

export function showCommand() {
  const kind = chosenKind();
  byId('rounds-field').hidden = kind !== KINDS.series;
  setText(byId('submit'), `Start ${kind.page}`);
  setText(byId('curl'), curlCommand(location.origin + kind.path, body(), isInClass()));
}

async function start() {
  const kind = chosenKind();
  const created = await request('POST', kind.path, body());
  if (kind === KINDS.match) openMatch(created);
  else goTo(pagePath(kind.page, created.id));
}
