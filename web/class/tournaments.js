// The class page's list of tournaments, and the instructor's form that starts one.
import { GAMES } from '../games/games.js';
import { goTo, onSubmit } from '../lib/actions.js';
import { pagePath, request } from '../lib/api.js';
import { byId, element, setContent, setOptions } from '../lib/dom.js';
import { formatDateTime, readNumber } from '../lib/format.js';
import { tableOrMessage } from '../lib/table.js';

/** @type {import('../lib/table.js').Column<import('../tournament/types.js').Summary>[]} */
const COLUMNS = [
  { title: 'Title', class: 'wraps', cell: ({ id, title }) => element('a', { href: pagePath('tournament', id) }, title) },
  { title: 'Started', class: 'wide-only', cell: ({ created_at }) => formatDateTime(created_at) },
  { title: 'Status', cell: ({ status, rounds, rounds_rated }) => element('span', { class: 'badge', 'data-status': status }, status === 'running' ? `Round ${rounds_rated + 1} of ${rounds}` : 'Finished') },
];

/** @returns {Promise<number>} How many there are. */
export async function showTournaments() {
  const { tournaments } = await request('GET', '/v1/tournaments');
  setContent(byId('tournament-list'), tableOrMessage(COLUMNS, tournaments, 'No tournament has been started.'));
  return tournaments.length;
}

/** @returns {() => Promise<void>} A function that refreshes the form's menus. */
export function setUpNewTournament() {
  const form = byId('new-tournament', HTMLFormElement);
  const [first, second] = ['assignment', 'opponent_assignment'].map((name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name)));
  /** @type {(import('./types.js').Assignment & {settings: {seat?: string}})[]} */
  let playable = [];
  const showChoices = () => {
    setOptions(first, playable.map(({ id, title }) => [id, title]));
    const chosen = playable.find(({ id }) => id === first.value)?.settings;
    const others = playable.filter(({ settings }) => settings.kind === chosen?.kind && settings.seat !== chosen.seat);
    setOptions(second, [['', 'Only Paddock’s agents'], ...others.map(({ id, title }) => [id, title])]);
    byId('tournament-fields').hidden = !chosen;
    byId('no-game').hidden = Boolean(chosen);
    byId('other-seat').hidden = others.length === 0;
    byId('opponent-count').hidden = !second.value;
  };
  form.addEventListener('change', showChoices);
  onSubmit(form, async () => {
    const filled = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value);
    const body = Object.fromEntries(filled.map(([name, value]) => [name, name === 'rounds' || name === 'opponents' ? readNumber(value) : value]));
    if (!second.value) delete body.opponents;
    goTo(pagePath('tournament', (await request('POST', '/v1/tournaments', body)).id));
  });
  return async () => {
    /** @type {{assignments: typeof playable}} */
    const { assignments } = await request('GET', '/v1/assignments');
    // A Valet assignment asks for a path, although Valet is also a game.
    playable = assignments.filter(({ settings: { kind, submit } }) => submit === 'program' && kind in GAMES && kind !== 'valet');
    showChoices();
  };
}
