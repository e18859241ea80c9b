// The lobby's form, which starts a match or a series.
//
// The user's choices are kept in the page's history entry, so that Back and a reload restore them. The browser's own
// restoring is turned off, because it runs before the game's menus are built.
import { GAMES } from '../games/games.js';
import { goTo, onSubmit } from '../lib/actions.js';
import { pagePath, request } from '../lib/api.js';
import { copyText } from '../lib/clipboard.js';
import { byId, element, setText } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';
import { choiceControl, fieldControl, readControls, showPresetDefaults } from '../lib/forms.js';
import { agentOptions, openMatch } from '../lib/matches.js';
import { controlLabel } from '../lib/messages.js';
import { isInClass } from '../lib/session.js';
import { currentShell, followShell, shellMenu } from '../lib/shell.js';
import { requestCommand } from '../lib/snippets.js';
import { showSpeed } from '../lib/speeds.js';

/** @type {Record<string, {page: "match" | "series", path: string, speed?: import('../lib/types.js').Speed}>} */
const KINDS = {
  match: { page: 'match', path: '/v1/matches' },
  series: { page: 'series', path: '/v1/series', speed: 'max' },
};

const form = byId('start', HTMLFormElement);
const gameMenu = byId('game', HTMLSelectElement);

export function setUpForm() {
  gameMenu.append(...Object.entries(GAMES).map(([name, { title }]) => element('option', { value: name }, title)));
  for (const control of controls('[name=game], [name=kind]')) restoreChoice(control);
  showControls();
  form.addEventListener('input', ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    rememberChoice(control);
    byId('not-offered').hidden = true;
    if (control.name === 'game' || control.name === 'kind') showControls();
    else showCommand();
  });
  // Save on "change" and not on each key press, because browsers limit how often a page may rewrite its history entry.
  form.addEventListener('change', saveChoices);
  onSubmit(form, start);
  byId('copy-curl').before(shellMenu());
  followShell(showCommand);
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

/** Builds the controls for the chosen game and kind, and restores the earlier choices. */
function showControls() {
  const [game, kind] = [GAMES[gameMenu.value], chosenKind()];
  setText(byId('game-description'), game.description);
  byId('rules').dataset.game = byId('choices').dataset.game = gameMenu.value;
  byId('rules').replaceChildren(...game.ruleFields.map((rule) => fieldControl(rule, 'rules/')));
  byId('choices').replaceChildren(...choices().map(choiceControl));
  showSpeed(byId('speed', HTMLSelectElement), kind.speed ?? game.speed);
  const notes = controls().flatMap((control) => {
    const unavailable = restoreChoice(control);
    return unavailable ? [`${controlLabel(control)} cannot be “${unavailable}” in a ${kind.page}, so it is “${control.value}”.`] : [];
  });
  setText(byId('not-offered'), notes.join(' '));
  byId('not-offered').hidden = notes.length === 0;
  // Open the rules if one was changed, so that the user sees it.
  if (readControls(byId('rules').querySelectorAll('[name]'), []).rules) byId('rules').closest('details')?.setAttribute('open', '');
  showCommand();
}

export function showCommand() {
  const kind = chosenKind();
  byId('rounds-field').hidden = kind !== KINDS.series;
  showPresetDefaults(form, GAMES[gameMenu.value].ruleFields, choices());
  setText(byId('submit'), `Start ${kind.page}`);
  setText(byId('curl'), requestCommand(currentShell(), { url: location.origin + kind.path, body: body(), token: isInClass() }));
}

async function start() {
  const kind = chosenKind();
  const created = await request('POST', kind.path, body());
  if (kind === KINDS.match) openMatch(created);
  else goTo(pagePath(kind.page, created.id));
}

/** @typedef {HTMLInputElement} Control It may also be a menu, which has a `value` too. */

/** @type {Record<string, string | boolean>} */
const chosen = history.state?.chosen ?? {};

/**
 * The key under which a choice is saved. A game's own controls use the game and the label, because a control's
 * name can differ between a match and a series.
 * @param {Control} control
 */
function keyOf(control) {
  const game = control.closest('[data-game]')?.getAttribute('data-game');
  return game ? `${game}/${controlLabel(control)}` : control.name;
}

/** @param {Control} control */
export function rememberChoice(control) {
  chosen[keyOf(control)] = control.type === 'checkbox' ? control.checked : control.value;
}

export function saveChoices() {
  history.replaceState({ chosen }, '');
}

/**
 * Restores the saved choice of a control, if there is one.
 * @param {Control} control
 * @returns {string} The saved choice if the menu no longer offers it, and otherwise an empty string.
 */
export function restoreChoice(control) {
  const value = chosen[keyOf(control)];
  if (value === undefined) return '';
  if (typeof value === 'boolean') control.checked = value;
  else if (control.type === 'radio') control.checked = control.value === value;
  else if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) return value;
  else control.value = value;
  return '';
}
