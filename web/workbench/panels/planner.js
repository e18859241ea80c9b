// Each pane's planner menu and option fields, built from the daemon's table of planners.
import { byId, element, setText } from '../../lib/dom.js';
import { withField } from '../../lib/forms.js';
import { armOf } from '../arm.js';
import { Fields, showMenu } from '../fields.js';
import { plannerEntries, plannerEntryOf, sourceKey, sourceTitle } from '../planners.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */
/** @typedef {import('../planners.js').PlannerInfo} PlannerInfo */
/** @typedef {import('../fields.js').Field} Field */

/** Other controls set the first five. The last two only matter to programs. */
const HIDDEN_OPTIONS = ['preset', 'trace', 'frontier', 'margin', 'arrive', 'timeout_ms', 'step'];
/** @type {Record<string, string>} */
const UNIT_SYMBOLS = { metres: 'm', radians: 'rad', 'metres per radian': 'm/rad', milliseconds: 'ms' };

const GROUPS = ['For vehicles', 'For vehicles and arms', 'For the cells of a grid'];

/**
 * The menu's entries, grouped by the robots that they serve. An arm's start and goal mean nothing to the others.
 * @param {boolean} isArm
 */
function menuEntries(isArm) {
  const groupOf = (/** @type {PlannerInfo} */ { robots }) => (robots.includes('cells') ? 2 : robots.includes('arm') ? 1 : 0);
  const entries = plannerEntries().filter(({ planner }) => !isArm || planner.robots.includes('arm')).sort((a, b) => groupOf(a.planner) - groupOf(b.planner));
  return entries.map(({ key, title, planner }) => [key, title, GROUPS[groupOf(planner)]]);
}

/**
 * A field for each option, with the checkboxes last.
 * @param {PlannerInfo} planner
 * @param {boolean} isArm An arm's distances are in joint space.
 * @returns {Field[]}
 */
function optionFields({ options }, isArm) {
  const fields = options.filter(({ name, ignored }) => !ignored && !HIDDEN_OPTIONS.includes(name)).map(({ name, label, description, type, unit, choices }) => (
    { name, label: unit ? `${label} (${UNIT_SYMBOLS[isArm && unit === 'metres' ? 'radians' : unit] ?? unit})` : label, help: description, options: choices, flag: type === 'boolean' }));
  return fields.sort((a, b) => Number(a.flag) - Number(b.flag));
}

/**
 * @param {WorkbenchState} state
 * @param {number} pane
 */
export function setUpPlanner(state, pane) {
  const menu = byId(pane === 0 ? 'planner' : 'second-planner', HTMLSelectElement);
  /** @type {import('../setup.js').Source | undefined} The user's own path stays in the menu after they choose a planner. */
  let ownPath;
  menu.addEventListener('change', () => {
    const entry = plannerEntries().find(({ key }) => key === menu.value);
    state.setSource(pane, menu.value ? (entry?.source ?? ownPath) : undefined);
  });
  state.addEventListener('change', () => {
    const source = state.setup.sources[pane];
    if (source && !source.planner) ownPath = source;
    const planners = menuEntries(Boolean(armOf(state.setup)));
    const own = ownPath ? [[sourceKey(ownPath), sourceTitle(ownPath)]] : [];
    showMenu(menu, pane === 0 ? planners : [['', 'Nothing'], ...planners, ...own], source ? sourceKey(source) : '');
  });
  setUpOptions(state, pane);
}

/**
 * @param {WorkbenchState} state
 * @param {number} pane
 */
function setUpOptions(state, pane) {
  const fields = new Fields('options', (name, value) => state.setSource(pane, withField(state.setup.sources[pane], `options/${name}`, value)));
  const [title, reset, guarantee] = [element('h2'), element('button', { class: 'quiet' }, 'Reset'), element('p', { class: 'guarantee muted' })];
  const group = element('section', {}, element('div', { class: 'split-row' }, title, reset), guarantee, fields.element);
  byId('options').append(group);
  reset.addEventListener('click', () => state.setSource(pane, plannerEntryOf(state.setup.sources[pane])?.source));
  state.addEventListener('change', () => {
    const source = state.setup.sources[pane];
    const entry = plannerEntryOf(source);
    group.hidden = !entry;
    if (!entry) return;
    setText(title, entry.title);
    setText(guarantee, entry.guarantee);
    // Many defaults depend on the robot and the world, so only an answer tells them all.
    const fixedDefaults = Object.fromEntries(entry.planner.options.map((option) => [option.name, option.default]));
    fields.show(optionFields(entry.planner, Boolean(armOf(state.setup))), source.options, state.results[pane]?.answer?.trace?.options ?? fixedDefaults);
  });
}
