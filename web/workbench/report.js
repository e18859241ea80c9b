// Describes the daemon's answers: the summary line, error text, statistics and the referee's criteria.
import { element } from '../lib/dom.js';
import { capitalise, formatCount, formatMetres, formatMilliseconds, formatQuantity, formatShort } from '../lib/format.js';
import { table } from '../lib/table.js';
import { armOf } from './arm.js';
import { explainInWorkbenchTerms } from './errors.js';
import { optionOf, sourceTitle } from './planners.js';
import { eventsOfStep } from './search.js';

/** @typedef {import('./setup.js').Result} Result */
/** @typedef {import('./setup.js').Json} Json */

/** @type {Record<string, string>} */
const STATUSES = { invalid_start: 'The start is blocked', invalid_goal: 'The goal is blocked', budget_exhausted: 'Gave up' };
/** @type {Record<string, string>} */
const FAULTS = { collision: 'Collides', curvature: 'Turns too tightly', jackknife: 'Jackknifes', slip: 'Slips sideways', reverse: 'Drives in reverse', start_missed: 'Misses the start', goal_missed: 'Misses the goal', self_collision: 'Hits itself', joint_limit: 'Passes a joint’s limit', margin: 'Breaks the margin', waypoint_missed: 'Misses a waypoint', jump: 'Skips a cell', diagonal: 'Steps diagonally', corner: 'Cuts a corner', search: 'Wrong search', tree: 'Invalid edges' };

/** @param {string} text */
const sentence = (text) => capitalise(text).replace(/(?<![.?])$/, '.');

/**
 * An arm's path is measured in joint space.
 * @param {number} length
 * @param {Result} [result]
 */
function formatLength(length, result) {
  return result && armOf(result.query.body) ? `${length.toFixed(2)} rad` : formatMetres(length);
}

/** @param {Json} answer A plan that is not solved. */
function refusalOf({ status, proved, waypoint }) {
  if (status === 'invalid_goal' && waypoint !== undefined) return `Waypoint ${waypoint + 1} is blocked`;
  if (status === 'no_path') return proved ? 'No path exists (proved)' : 'No path found (not proved)';
  return STATUSES[status] ?? status;
}

/**
 * @param {Result} [result]
 * @param {import('../draw/geometry.js').World} [world]
 */
export function summaryOf(result, world) {
  const answer = result?.answer;
  if (!answer) return result ? 'No answer' : 'Working…';
  const { fault, stats, length, direction_changes, search, tree } = answer;
  const parts = [length === undefined ? refusalOf(answer) : answer.cost === null ? 'no way' : formatLength(length, result)];
  if (world && 'costs' in world && answer.cost > 1.0001 * length) parts.push(`cost ${formatShort(answer.cost)}`);
  if (stats?.replans > 0) parts.push(formatQuantity(stats.replans, 'replan'));
  if (direction_changes > 0 && answer.vehicle?.type !== 'point') parts.push(formatQuantity(direction_changes, 'gear change'));
  if (search) parts.push(formatQuantity(search.expansions, 'expansion'));
  if (tree) parts.push(`${tree.valid ? '' : `${formatCount(tree.invalid_edges)} invalid of `}${formatQuantity(tree.edges, 'edge')}`);
  if (fault?.too_coarse) return ['Too coarse to tell', ...parts].join(' · ');
  if (!stats) return [fault ? (FAULTS[fault.kind] ?? fault.kind) : 'Valid', ...parts].join(' · ');
  return [...parts, formatQuantity(stats.expansions, 'expansion'), formatMilliseconds(stats.cpu_ms)].join(' · ');
}

/** @param {Partial<Result>} [result] The text says why it has no valid path, and is empty if it has one. */
export function errorTextOf(result) {
  const { reason, fault, hint, search, tree } = result?.answer ?? {};
  const texts = new Set([result?.error, reason, fault?.detail, hint, search?.detail, search?.hint, tree?.detail]);
  return [...texts].filter(Boolean).map(explainInWorkbenchTerms).map(sentence).join(' ');
}

/** @param {Json} [tree] The `tree` of a verdict. */
export function treeNoteOf(tree) {
  if (!tree) return '';
  return `Its valid edges ${tree.connects ? 'lead' : 'do not lead'} from the start to the goal. The path ${tree.holds_path ? 'runs' : 'does not run'} along its edges.`;
}

/** @param {Result} [result] The note says that its trace is incomplete, and is empty otherwise. */
export function truncationNoteOf(result) {
  const { events, event_count } = result?.answer?.trace ?? {};
  if (!result || !events || events.length >= event_count) return '';
  const limit = optionOf(result.query.body, 'max_trace');
  return `Only the first ${formatCount(events.length)} of the search’s ${formatCount(event_count)} events are drawn.${limit ? ` See “${limit.label}” under Planner options.` : ''}`;
}

/** @param {import('./scene.js').Scene} scene The note says what its marked step did. It is empty unless the user is stepping. */
export function stepNoteOf({ result, step }) {
  if (!result || step === undefined || result.search.events.length === 0) return '';
  const stepCount = result.search.stepEnds.length - 1;
  if (step > stepCount) return `Ended after ${formatQuantity(stepCount, 'step')}`;
  const all = eventsOfStep(result.search, step);
  // The start is on the open list before the first expansion.
  const events = all.slice(Math.max(all.findIndex(({ type }) => type === 'expand'), 0));
  const find = (/** @type {string} */ type) => events.find((event) => event.type === type);
  /** @type {(type: string, verb: string, noun: string) => string | false} */
  const counted = (type, verb, noun) => Boolean(find(type)) && `${verb} ${formatQuantity(events.filter((event) => event.type === type).length, noun)}`;
  const [expanded, cost] = [find('expand'), find('path')?.cost];
  const parts = [
    expanded && `expands ${expanded.cell ? `(${expanded.cell.join(', ')})` : 'a state'} with g = ${expanded.g === undefined ? '∞' : formatShort(expanded.g)} and f = ${typeof expanded.f === 'number' ? formatShort(expanded.f) : '∞'}`,
    find('sample') && 'draws a sample',
    find('move') && 'moves',
    find('remove') && 'removes a blocked edge',
    counted('obstacle', 'sees', 'blocked cell'),
    counted('open', 'opens', find('open')?.cell ? 'cell' : 'state'),
    counted('node', 'adds', 'node'),
    counted('edge', 'adds', 'edge'),
    counted('rewire', 'rewires', 'node'),
    cost !== undefined && `finds a path of cost ${formatShort(cost)}`,
    find('restart') && 'starts a new search',
    events.some(({ invalid }) => invalid) && 'and is wrong',
  ].filter(Boolean);
  return `Step ${formatCount(step)} of ${formatCount(stepCount)}${parts.length > 0 ? ': ' : ''}${parts.join(', ')}`;
}

/** @type {[string, (answer: Json) => number | undefined, (value: number, result?: Result) => string][]} */
const STATISTICS = [
  ['Length', (answer) => answer.length, formatLength],
  ['Cost', (answer) => answer.cost, formatShort],
  ['Before smoothing', (answer) => answer.trace?.raw_length, formatLength],
  ['Gear changes', (answer) => answer.direction_changes, formatCount],
  ['Driving time', (answer) => answer.duration, (seconds) => `${seconds.toFixed(1)} s`],
  ['Least clearance', (answer) => answer.least_clearance, formatMetres],
  ['Planning time', (answer) => answer.stats?.cpu_ms, formatMilliseconds],
  ['Expansions', (answer) => (answer.stats ?? answer.search)?.expansions, formatCount],
  ['Replans', (answer) => answer.stats?.replans, formatCount],
  ['Search events', (answer) => answer.trace?.event_count, formatCount],
  ['Roadmap edges', (answer) => answer.trace?.roadmap?.edge_count, formatCount],
  ['Tests: surely free', (answer) => answer.stats?.collision_tests?.surely_free, formatCount],
  ['Tests: surely blocked', (answer) => answer.stats?.collision_tests?.surely_blocked, formatCount],
  ['Tests: exact', (answer) => answer.stats?.collision_tests?.exact, formatCount],
];

/**
 * The table of statistics, with a column for each pane.
 * @param {import('./state.js').WorkbenchState} state
 */
export function statisticsTable({ setup, results }) {
  const answers = setup.sources.map((_, pane) => results[pane]?.answer ?? {});
  /** @type {import('../lib/table.js').Column<(typeof STATISTICS)[0]>[]} */
  const columns = setup.sources.map((source, pane) => ({
    title: sourceTitle(source),
    class: 'number',
    cell: ([, read, format]) => {
      const value = read(answers[pane]);
      return typeof value === 'number' ? format(value, results[pane]) : '–';
    },
  }));
  const known = STATISTICS.filter(([, read]) => answers.some((answer) => read(answer) !== undefined));
  return table([{ title: 'Statistic', cell: ([name]) => name }, ...columns], known);
}

/** @param {Json} criteria The `criteria` of a verdict. */
export function criteriaTable({ collision, joint_limit, margin, curvature, jackknife, slip, reverse, start_missed, goal_missed }) {
  /** @type {(end: string, miss: Json) => [string, Json][]} */
  const misses = (end, miss) => [[`${end} (${joint_limit ? 'rad' : 'm'})`, miss], [`${end} heading (rad)`, miss?.heading], [`${end} trailer (rad)`, miss?.trailer_heading]];
  /** @type {[string, Json][]} */
  const rows = [['Overlap (m)', collision], ['Past a joint’s limit (rad)', joint_limit], ['Inside the margin (m)', margin], ['Curvature (1/m)', curvature], ['Hitch angle (rad)', jackknife], ['Slip (m)', slip], ['In reverse (m)', reverse], ...misses('Start', start_missed), ...misses('Goal', goal_missed)];
  const brief = (/** @type {number} */ value) => (value >= 1e9 ? '∞' : formatShort(Number(value.toFixed(6))));
  return table([
    { title: 'Criterion', cell: ([name]) => name },
    { title: 'Worst', class: 'number', cell: ([, { worst, limit }]) => (worst > limit ? element('b', { class: 'error' }, `✕ ${brief(worst)}`) : brief(worst)) },
    { title: 'Limit', class: 'number', cell: ([, { limit }]) => brief(limit) },
  ], rows.filter(([, criterion]) => criterion && criterion.limit !== null));
}
