// The panel for the world: choosing or generating one, and picking one of its problems.
import { clamp } from '../../draw/geometry.js';
import { GENERATORS } from '../../games/games.js';
import { request } from '../../lib/api.js';
import { byId, element, setContent, setText } from '../../lib/dom.js';
import { formatCount, formatMetres, formatShort } from '../../lib/format.js';
import { withField } from '../../lib/forms.js';
import { showBriefNotice } from '../../lib/page.js';
import { armOf } from '../arm.js';
import { runAndShowError } from '../errors.js';
import { Fields, showMenu } from '../fields.js';
import { generatorParamsOf } from '../setup.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */

const PROBLEMS_PER_PAGE = 100;
const MAX_RANDOM_SEED = 10000;
const MAX_WORLDS_LISTED = 1000;
const SHAPE = [['seed', 'Seed'], ['density', 'Density'], ['columns', 'Columns'], ['rows', 'Rows'], ['cell_size', 'Cell (m)']].map(([name, label]) => ({ name, label }));
/** @type {Record<string, import('../fields.js').Field[]>} */
const FIELDS = Object.fromEntries(Object.entries(GENERATORS).map(([name, { slots }]) =>
  [name, slots ? [...SHAPE, { name: 'slot', label: 'Slot', options: slots }] : SHAPE]));

/**
 * Generates a world with these parameters, and keeps the vehicle, the planners and all that is asked of them but the waypoints.
 * @param {WorkbenchState} state
 * @param {import('../setup.js').Json} params
 * @param {Partial<import('../setup.js').Setup>} [overrides]
 */
export function regenerate(state, params, overrides) {
  const { vehicle, sources, moves, tolerance, anyHeading, arrive, margin } = { ...state.setup, ...overrides };
  const laidOut = GENERATORS[params.generator].slots && !armOf({ vehicle }) ? { ...params, vehicle } : params;
  return runAndShowError(() => state.open(laidOut, { vehicle, sources, moves, tolerance, anyHeading, arrive, margin, ...overrides }));
}

/** @param {WorkbenchState} state */
export function setUpWorld(state) {
  setUpMenu(state);
  setUpGenerator(state);
  setUpProblems(state);
  state.addEventListener('paintedworldreplaced', () => showBriefNotice('Undo brings back the world that you changed.'));
  state.addEventListener('world', () => {
    setContent(byId('warnings'), element('ul', {}, ...(state.loaded?.warnings ?? []).map((warning) => element('li', {}, warning))));
  });
}

/** @returns {Promise<string[][]>} The menu's entries for the daemon's stored worlds. */
async function storedWorlds() {
  const worlds = [];
  for (let path = '/v1/worlds?limit=100'; path && worlds.length < MAX_WORLDS_LISTED; ) {
    const page = await request('GET', path);
    worlds.push(...page.worlds);
    path = page.next;
  }
  return worlds.map(({ id, name, size }) => [id, `${name ?? id.slice(0, 8)} (${size.map(Math.round).join(' × ')} m)`]);
}

/** @param {WorkbenchState} state The title is used for a world that is not in the menu. */
function titleOf({ setup, loaded }) {
  const name = loaded?.name ?? GENERATORS[generatorParamsOf(setup)?.generator]?.title;
  return name ? `${name}${setup.base ? ', changed' : ''}` : 'Your own';
}

/** @param {WorkbenchState} state */
function setUpMenu(state) {
  const menu = byId('world', HTMLSelectElement);
  /** @type {string[][]} */
  let stored = [];
  const show = () => {
    const { world, base } = state.setup;
    const chosen = base ? '' : (generatorParamsOf(state.setup)?.generator ?? (typeof world === 'string' ? world : ''));
    const entries = [...Object.entries(GENERATORS).map(([name, { title }]) => [name, title]), ...stored];
    if (!entries.some(([value]) => value === chosen)) entries.push([chosen, titleOf(state)]);
    showMenu(menu, entries, chosen);
  };
  // An error can be ignored here: the menu is only shorter, and the panes report a daemon that does not answer.
  const refresh = async () => {
    stored = await storedWorlds().catch(() => stored);
    show();
  };
  state.addEventListener('change', show);
  state.addEventListener('world', refresh);
  menu.addEventListener('focus', refresh);
  menu.addEventListener('change', () => runAndShowError(() => state.open(GENERATORS[menu.value] ? { generator: menu.value, seed: 1 } : menu.value)).then(show));
}

/** @param {WorkbenchState} state */
function setUpGenerator(state) {
  const setParam = (/** @type {string} */ name, /** @type {unknown} */ value) => regenerate(state, withField(generatorParamsOf(state.setup), name, value));
  const fields = new Fields('world', setParam);
  byId('generator').append(fields.element);
  byId('regenerate').addEventListener('click', () => setParam('seed', Math.floor(Math.random() * MAX_RANDOM_SEED)));
  state.addEventListener('change', () => {
    const params = generatorParamsOf(state.setup);
    byId('regenerate').hidden = byId('generator').hidden = !params;
    if (!params) return;
    const { columns, density, cell_size } = GENERATORS[params.generator];
    fields.show(FIELDS[params.generator], params, { seed: 0, density, columns, rows: columns, cell_size });
  });
}

/**
 * @param {import('../state.js').Problem} problem
 * @param {number} index
 */
function problemLabel({ start, goal, optimal_length }, index) {
  const [from, to] = [start, goal].map((place) => ('cell' in place ? place.cell : place.slice(0, 2)).map(formatShort).join(', '));
  return `${index + 1}: ${from} → ${to}${optimal_length === undefined ? '' : `, best ${formatMetres(optimal_length)}`}`;
}

/**
 * Sets up the problem number and the list. The list shows only the page of problems that holds that number.
 * @param {WorkbenchState} state
 */
function setUpProblems(state) {
  const [number, list] = [byId('problem-number', HTMLInputElement), byId('problem-list', HTMLSelectElement)];
  number.addEventListener('input', () => state.pickProblem(clamp(Math.round(number.valueAsNumber), 1, Number(number.max)) - 1));
  list.addEventListener('change', () => state.pickProblem(Number(list.value)));
  state.addEventListener('change', () => {
    const { loaded, problemIndex } = state;
    const problems = loaded?.problems ?? [];
    byId('problems').hidden = problems.length < 2;
    const first = problemIndex - (problemIndex % PROBLEMS_PER_PAGE);
    const page = problems.slice(first, first + PROBLEMS_PER_PAGE).map((problem, at) => [String(first + at), problemLabel(problem, first + at)]);
    showMenu(list, page, state.problem ? String(problemIndex) : '');
    setText(byId('problem-count'), `of ${formatCount(problems.length)}`);
    number.max = String(problems.length);
    if (number !== document.activeElement) number.value = String(problemIndex + 1);
  });
}
