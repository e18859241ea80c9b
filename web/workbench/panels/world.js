// Choosing or generating a world, and picking one of its problems.
import { clamp } from '../../draw/geometry.js';
import { GAMES } from '../../games/games.js';
import { request } from '../../lib/api.js';
import { byId, element, setContent, setText } from '../../lib/dom.js';
import { formatBrief, formatCount, formatMetres } from '../../lib/format.js';
import { withField } from '../../lib/nested.js';
import { flash } from '../../lib/shell.js';
import { Fields, showMenu } from '../fields.js';
import { recipeOf } from '../setup.js';
import { attempt } from '../trouble.js';

/** @typedef {import('../bench.js').Bench} Bench */

const PROBLEMS_PER_PAGE = 100;
const SEEDS_DRAWN = 10000;
const MAX_WORLDS_LISTED = 1000;
const SHAPE = [['seed', 'Seed'], ['density', 'Density'], ['columns', 'Columns'], ['rows', 'Rows'], ['cell_size', 'Cell (m)']].map(([name, label]) => ({ name, label }));
/** @type {Record<string, import('../fields.js').Field[]>} */
const FIELDS = Object.fromEntries(Object.entries(GAMES).map(([name, { generator: { slots } }]) =>
  [name, slots ? [...SHAPE, { name: 'slot', label: 'Slot', options: slots }] : SHAPE]));

/**
 * Generates a world anew, for the same vehicle and planners.
 * @param {Bench} bench
 * @param {import('../setup.js').Json} recipe
 * @param {Partial<import('../setup.js').Setup>} [kept]
 */
export function regenerate(bench, recipe, kept) {
  const { vehicle, sources } = { ...bench.setup, ...kept };
  const laidOut = GAMES[recipe.generator].generator.slots ? { ...recipe, vehicle } : recipe;
  return attempt(() => bench.open(laidOut, { vehicle, sources, ...kept }));
}

/** @param {Bench} bench */
export function setUpWorld(bench) {
  setUpMenu(bench);
  setUpGenerator(bench);
  setUpProblems(bench);
  bench.addEventListener('paintingleft', () => flash('Undo brings back the world that you changed.'));
  bench.addEventListener('world', () => {
    setContent(byId('warnings'), element('ul', {}, ...(bench.chart?.warnings ?? []).map((warning) => element('li', {}, warning))));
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

/** @param {Bench} bench For a world that is not in the menu. */
function titleOf({ setup, chart }) {
  const name = chart?.name ?? GAMES[recipeOf(setup)?.generator]?.generator.title;
  return name ? `${name}${setup.base ? ', changed' : ''}` : 'Your own';
}

/** @param {Bench} bench */
function setUpMenu(bench) {
  const menu = byId('world', HTMLSelectElement);
  /** @type {string[][]} */
  let stored = [];
  const show = () => {
    const { world, base } = bench.setup;
    const chosen = base ? '' : (recipeOf(bench.setup)?.generator ?? (typeof world === 'string' ? world : ''));
    const entries = [...Object.entries(GAMES).map(([name, { generator }]) => [name, generator.title]), ...stored];
    if (!entries.some(([value]) => value === chosen)) entries.push([chosen, titleOf(bench)]);
    showMenu(menu, entries, chosen);
  };
  // Without the list the menu is only shorter, and the panes say so if the daemon is away.
  const refresh = async () => {
    stored = await storedWorlds().catch(() => stored);
    show();
  };
  bench.addEventListener('change', show);
  bench.addEventListener('world', refresh);
  menu.addEventListener('focus', refresh);
  menu.addEventListener('change', () => attempt(() => bench.open(GAMES[menu.value] ? { generator: menu.value, seed: 1 } : menu.value)).then(show));
}

/** @param {Bench} bench */
function setUpGenerator(bench) {
  const vary = (/** @type {string} */ name, /** @type {unknown} */ value) => regenerate(bench, withField(recipeOf(bench.setup), name, value));
  const fields = new Fields('world', vary);
  byId('generator').append(fields.element);
  byId('another').addEventListener('click', () => vary('seed', Math.floor(Math.random() * SEEDS_DRAWN)));
  bench.addEventListener('change', () => {
    const recipe = recipeOf(bench.setup);
    byId('another').hidden = byId('generator').hidden = !recipe;
    if (!recipe) return;
    const { columns, cell_size } = GAMES[recipe.generator].generator;
    fields.show(FIELDS[recipe.generator], recipe, { seed: 0, density: 0.1, columns, rows: columns, cell_size });
  });
}

/**
 * @param {import('../bench.js').Problem} problem
 * @param {number} index
 */
function problemLabel({ start, goal, optimal_length }, index) {
  const [from, to] = [start, goal].map((place) => ('cell' in place ? place.cell : place.slice(0, 2)).map(formatBrief).join(', '));
  return `${index + 1}: ${from} → ${to}${optimal_length === undefined ? '' : `, best ${formatMetres(optimal_length)}`}`;
}

/**
 * The list holds the hundred around the number typed.
 * @param {Bench} bench
 */
function setUpProblems(bench) {
  const [number, list] = [byId('problem-number', HTMLInputElement), byId('problem-list', HTMLSelectElement)];
  number.addEventListener('input', () => bench.pickProblem(clamp(Math.round(number.valueAsNumber), 1, Number(number.max)) - 1));
  list.addEventListener('change', () => bench.pickProblem(Number(list.value)));
  bench.addEventListener('change', () => {
    const { chart, problemIndex } = bench;
    const problems = chart?.problems ?? [];
    byId('problems').hidden = problems.length < 2;
    const first = problemIndex - (problemIndex % PROBLEMS_PER_PAGE);
    const page = problems.slice(first, first + PROBLEMS_PER_PAGE).map((problem, at) => [String(first + at), problemLabel(problem, first + at)]);
    showMenu(list, page, bench.problem ? String(problemIndex) : '');
    setText(byId('problem-count'), `of ${formatCount(problems.length)}`);
    number.max = String(problems.length);
    if (number !== document.activeElement) number.value = String(problemIndex + 1);
  });
}
