// Each pane's planner and its options.
import { byId, element, setText } from '../../lib/dom.js';
import { withField } from '../../lib/nested.js';
import { Fields, showMenu } from '../fields.js';
import { PLANNERS, plannerSource, sourceKey, sourceTitle } from '../setup.js';

/** @typedef {import('../bench.js').Bench} Bench */

/**
 * @param {Record<string, string>} numbers Labels by name.
 * @param {Record<string, string>} [flags]
 */
const fieldsOf = (numbers, flags = {}) => [
  ...Object.entries({ ...numbers, max_expansions: 'Most expansions', max_trace: 'Most states drawn' }).map(([name, label]) => ({ name, label })),
  ...Object.entries(flags).map(([name, label]) => ({ name, label, flag: true })),
];

const DRIVING = { reverse_cost: 'Reverse cost', direction_change_cost: 'Gear change cost', turn_cost: 'Turn cost', shortcuts: 'Shortcut rounds', seed: 'Seed' };
const ON_CELLS = fieldsOf({ cell_size: 'Cell on polygons (m)' });
/** @type {Record<string, import('../fields.js').Field[]>} By planner. */
const OPTIONS = {
  hybrid_astar: fieldsOf({
    heuristic_weight: 'Heuristic weight',
    steering_angles: 'Steering angles',
    bin_size: 'Bin size (m)',
    bin_angle: 'Bin angle (rad)',
    stride: 'Stride (m)',
    turn_stride: 'Turn stride (rad)',
    refinements: 'Refinements',
    shot_radius: 'Shot radius (m)',
    shot_curves: 'Curves per shot',
    ...DRIVING,
  }, {
    both_ends: 'Search from both ends',
    obstacle_heuristic: 'Estimate the way around obstacles',
    cut_at_contact: 'Shorten blocked moves',
    land_trailer: 'Bend shots to suit a trailer',
  }),
  prm: fieldsOf({ samples: 'Samples', neighbours: 'Neighbours', max_edge_length: 'Longest edge (m)', ...DRIVING }),
  grid_astar: ON_CELLS,
  jps: ON_CELLS,
};

/**
 * @param {Bench} bench
 * @param {number} pane
 */
export function setUpPlanner(bench, pane) {
  const menu = byId(pane === 0 ? 'planner' : 'rival', HTMLSelectElement);
  const planners = Object.entries(PLANNERS).map(([key, { title }]) => [key, title]);
  /** @type {import('../setup.js').Source | undefined} Kept, so that the student can come back to it. */
  let ownPath;
  menu.addEventListener('change', () => bench.setSource(pane, PLANNERS[menu.value] ? plannerSource(menu.value) : menu.value ? ownPath : undefined));
  bench.addEventListener('change', () => {
    const source = bench.setup.sources[pane];
    if (source && !source.planner) ownPath = source;
    const own = ownPath ? [[sourceKey(ownPath), sourceTitle(ownPath)]] : [];
    showMenu(menu, pane === 0 ? planners : [['', 'Nothing'], ...planners, ...own], source ? sourceKey(source) : '');
  });
  setUpOptions(bench, pane);
}

/**
 * @param {Bench} bench
 * @param {number} pane
 */
function setUpOptions(bench, pane) {
  const fields = new Fields('options', (name, value) => bench.setSource(pane, withField(bench.setup.sources[pane], `options/${name}`, value)));
  const [title, reset] = [element('h2'), element('button', { class: 'quiet' }, 'Reset')];
  const group = element('section', {}, element('div', { class: 'spread' }, title, reset), fields.element);
  byId('options').append(group);
  reset.addEventListener('click', () => bench.setSource(pane, plannerSource(sourceKey(bench.setup.sources[pane]))));
  bench.addEventListener('change', () => {
    const source = bench.setup.sources[pane];
    group.hidden = !source?.planner;
    if (!source?.planner) return;
    setText(title, sourceTitle(source));
    fields.show(OPTIONS[source.planner], source.options, bench.results[pane]?.answer?.trace?.options);
  });
}
