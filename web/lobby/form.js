import { GAMES } from '../games/games.js';
import { goTo } from '../lib/actions.js';
import { pagePath, request } from '../lib/api.js';
import { choiceControl, fieldControl, readControls } from '../lib/controls.js';
import { byId, element, setText } from '../lib/dom.js';
import { capitalise } from '../lib/format.js';
import { onSubmit } from '../lib/forms.js';
import { agentOptions, openMatch } from '../lib/lineup.js';
import { isInClass } from '../lib/session.js';
import { copyText } from '../lib/shell.js';
import { curlCommand } from '../lib/snippets.js';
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
  showGame();
  gameMenu.addEventListener('input', showGame);
  for (const radio of form.querySelectorAll('[name=kind]')) radio.addEventListener('input', showKind);
  form.addEventListener('input', showCommand);
  onSubmit(form, start);
  byId('copy-curl').addEventListener('click', () => copyText(byId('curl').textContent ?? '', 'Copied the command.'));
  // Going back to this page, the browser restores the fields without a word.
  window.addEventListener('pageshow', showCommand);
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

function controls() {
  return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll('[name]:not([name=kind])')]);
}

function body() {
  const used = controls().filter(({ name }) => name !== 'rounds' || chosenKind() === KINDS.series);
  return readControls(used, choices());
}

function showGame() {
  setText(byId('blurb'), GAMES[gameMenu.value].blurb);
  byId('rules').replaceChildren(...GAMES[gameMenu.value].ruleFields.map((rule) => fieldControl(rule, 'rules/')));
  showKind();
}

function showKind() {
  const [game, kind] = [GAMES[gameMenu.value], chosenKind()];
  byId('choices').replaceChildren(...choices().map(choiceControl));
  showSpeed(byId('speed', HTMLSelectElement), kind.speed ?? game.speed);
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
