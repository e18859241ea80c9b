// Results in words and tables.
import { element } from '../lib/dom.js';
import { capitalise, formatBrief, formatCount, formatCounted, formatMetres, formatMilliseconds } from '../lib/format.js';
import { table } from '../lib/table.js';
import { sourceTitle } from './setup.js';
import { inOwnWords } from './words.js';

/** @typedef {import('./result.js').Result} Result */
/** @typedef {import('./setup.js').Json} Json */

/** @type {Record<string, string>} */
const STATUSES = { invalid_start: 'The start is blocked', invalid_goal: 'The goal is blocked', no_path: 'No path', budget_exhausted: 'Gave up' };
/** @type {Record<string, string>} */
const FAULTS = { collision: 'Collides', curvature: 'Turns too tightly', jackknife: 'Jackknifes', slip: 'Slips sideways', start_missed: 'Misses the start', goal_missed: 'Misses the goal' };

/** @param {string} text */
const sentence = (text) => capitalise(text).replace(/(?<![.?])$/, '.');

/** @param {Result} [result] */
export function summaryOf(result) {
  const answer = result?.answer;
  if (!answer) return result ? 'No answer' : 'Working…';
  const { fault, stats, length, direction_changes } = answer;
  const way = length === undefined ? [STATUSES[answer.status] ?? answer.status] : [formatMetres(length)];
  if (direction_changes > 0) way.push(formatCounted(direction_changes, 'gear change'));
  if (!stats) return [fault ? (FAULTS[fault.kind] ?? fault.kind) : 'Valid', ...way].join(' · ');
  return [...way, formatCounted(stats.expansions, 'expansion'), formatMilliseconds(stats.cpu_ms)].join(' · ');
}

/** @param {Partial<Result>} [result] Why there is no good path; empty if there is one. */
export function complaintOf(result) {
  const { reason, fault, hint } = result?.answer ?? {};
  return [result?.error, reason, fault?.detail, hint].filter(Boolean).map(inOwnWords).map(sentence).join(' ');
}

/** @param {Result} [result] What the picture of its search leaves out; empty if nothing. */
export function omissionOf(result) {
  const { stats, trace: { expanded, roadmap, options } = /** @type {Json} */ ({}) } = result?.answer ?? {};
  if (roadmap?.edges.length < roadmap?.edge_count) return `Only ${formatCount(roadmap.edges.length)} of the roadmap’s ${formatCount(roadmap.edge_count)} edges are drawn.`;
  if (!expanded || expanded.length < options.max_trace || stats.expansions <= expanded.length) return '';
  return `Only the first ${formatCount(expanded.length)} of ${formatCount(stats.expansions)} expansions are drawn. See “Most states drawn” under Planner options.`;
}

/** @type {[string, (answer: Json) => number | undefined, (value: number) => string][]} */
const FIGURES = [
  ['Length', (answer) => answer.length, formatMetres],
  ['Before smoothing', (answer) => answer.trace?.raw_length, formatMetres],
  ['Gear changes', (answer) => answer.direction_changes, formatCount],
  ['Driving time', (answer) => answer.duration, (seconds) => `${seconds.toFixed(1)} s`],
  ['Least clearance', (answer) => answer.least_clearance, formatMetres],
  ['Planning time', (answer) => answer.stats?.cpu_ms, formatMilliseconds],
  ['Expansions', (answer) => answer.stats?.expansions, formatCount],
  ['States drawn', (answer) => answer.trace?.expanded?.length, formatCount],
  ['Roadmap edges', (answer) => answer.trace?.roadmap?.edge_count, formatCount],
  ['Tests: surely free', (answer) => answer.stats?.collision_tests?.surely_free, formatCount],
  ['Tests: surely blocked', (answer) => answer.stats?.collision_tests?.surely_blocked, formatCount],
  ['Tests: exact', (answer) => answer.stats?.collision_tests?.exact, formatCount],
];

/**
 * A column for each pane.
 * @param {import('./bench.js').Bench} bench
 */
export function statisticsTable({ setup, results }) {
  const answers = setup.sources.map((_, pane) => results[pane]?.answer ?? {});
  /** @type {import('../lib/table.js').Column<(typeof FIGURES)[0]>[]} */
  const columns = setup.sources.map((source, pane) => ({
    title: sourceTitle(source),
    class: 'number',
    cell: ([, read, format]) => {
      const value = read(answers[pane]);
      return typeof value === 'number' ? format(value) : '–';
    },
  }));
  const known = FIGURES.filter(([, read]) => answers.some((answer) => read(answer) !== undefined));
  return table([{ title: 'Figure', cell: ([name]) => name }, ...columns], known);
}

/** @param {Json} criteria A verdict's. */
export function criteriaTable({ collision, curvature, jackknife, slip, start_missed, goal_missed }) {
  /** @type {(end: string, miss: Json) => [string, Json][]} */
  const misses = (end, miss) => [[`${end} (m)`, miss], [`${end} heading (rad)`, miss.heading], [`${end} trailer (rad)`, miss.trailer_heading]];
  /** @type {[string, Json][]} */
  const rows = [['Overlap (m)', collision], ['Curvature (1/m)', curvature], ['Fold (rad)', jackknife], ['Slip (m)', slip], ...misses('Start', start_missed), ...misses('Goal', goal_missed)];
  const brief = (/** @type {number} */ value) => (value >= 1e9 ? '∞' : formatBrief(Number(value.toFixed(6))));
  return table([
    { title: 'Criterion', cell: ([name]) => name },
    { title: 'Worst', class: 'number', cell: ([, { worst, limit }]) => (worst > limit ? element('b', { class: 'error' }, `✕ ${brief(worst)}`) : brief(worst)) },
    { title: 'Limit', class: 'number', cell: ([, { limit }]) => brief(limit) },
  ], rows.filter(([, { limit }]) => limit !== null));
}
