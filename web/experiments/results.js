// Shows the answer of an experiment. The daemon has made all statistics, plots and files.
import { element } from '../lib/dom.js';
import { download } from '../lib/files.js';
import { formatQuantity, joinNotes } from '../lib/format.js';
import { setIcon } from '../lib/icons.js';
import { table } from '../lib/table.js';

/** @typedef {Record<string, any>} Json */

const METRICS = { cpu_ms: 'Time (ms)', cost: 'Cost', expansions: 'Expansions', length_ratio: 'Length / optimal' };
const PLOTS = ['convergence.svg', 'cost.svg', 'time.svg', 'expansions.svg', 'length.svg', 'length_ratio.svg'];
const TABLES = { 'summary.csv': 'Table as CSV', 'runs.csv': 'Runs as CSV', 'ompl.log': 'OMPL log' };

/**
 * @param {number | null} value
 * @param {Json} interval
 * @param {Intl.NumberFormatOptions} style
 */
function withInterval(value, { low, high }, style) {
  const { format } = new Intl.NumberFormat('en', style);
  if (value === null) return '–';
  return element('span', {}, format(value), element('small', {}, low === null ? '' : `${format(low)} to ${format(high)}`));
}

/**
 * The median has three or four digits, and its interval has as many decimals.
 * @param {string} metric
 * @param {number} median
 */
function decimalsFor(metric, median) {
  const wanted = (metric === 'cpu_ms' ? 2 : 3) - Math.floor(Math.log10(median));
  const decimals = metric === 'expansions' || !median ? 0 : Math.min(Math.max(wanted, 0), 6);
  return { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
}

/** @param {Json[]} planners */
function summaryTable(planners) {
  const measured = Object.entries(METRICS).filter(([name]) => planners.some((row) => row[name].count > 0));
  return table([
    { title: 'Planner', cell: (row) => row.name },
    { title: 'Solved', class: 'number', cell: ({ success }) => withInterval(success.rate, success, { style: 'percent', maximumFractionDigits: 1 }) },
    ...measured.map(([name, title]) => ({
      title,
      class: 'number',
      cell: (/** @type {Json} */ row) => withInterval(row[name].median, row[name], decimalsFor(name, row[name].median)),
    })),
  ], planners);
}

/**
 * @param {Record<string, string>} files
 * @param {string} name
 * @param {string} label
 * @param {string} [style]
 */
function saveButton(files, name, label, style = '') {
  const button = element('button', { class: style, title: `Save ${name}` }, label);
  setIcon(button, 'download');
  button.addEventListener('click', () => download(new Blob([files[name]]), name));
  return button;
}

/**
 * @param {Record<string, string>} files
 * @param {string} name
 */
function plot(files, name) {
  const picture = new DOMParser().parseFromString(files[name], 'image/svg+xml').documentElement;
  return element('figure', { class: 'card' }, picture, saveButton(files, name, 'SVG', 'quiet'));
}

/** @param {Json} answer */
function notes({ status, planners }) {
  const outOfTime = planners.reduce((/** @type {number} */ sum, /** @type {Json} */ row) => sum + row.out_of_time, 0);
  return [
    'Medians, with 95% confidence intervals below. Cost is of the solved runs.',
    planners[0].runs < 6 ? 'The interval of a median needs 6 runs.' : '',
    outOfTime > 0 ? `The time limit ended ${formatQuantity(outOfTime, 'run')}, so another try may differ.` : '',
    status === 'stopped' ? 'The experiment was stopped early, at the daemon’s limit. “paddock bench” has no such limit.' : '',
  ].join(' ');
}

/**
 * @param {string} title
 * @param {Json} answer
 */
export function resultParts(title, answer) {
  const { planners, files } = answer;
  const heading = joinNotes(title, `${formatQuantity(planners[0].runs, 'run')} each`);
  const costIsLength = answer.runs.every((/** @type {Json} */ { cost, length }) => !(Math.abs(cost - length) > 1e-6 * length));
  const plots = PLOTS.filter((name) => name in files && !(name === 'length.svg' && costIsLength));
  return [
    element('section', { class: 'card' },
      element('h2', {}, heading),
      element('div', { class: 'scroller', tabindex: '0', role: 'group', 'aria-label': 'Results' }, summaryTable(planners)),
      element('p', { class: 'note' }, notes(answer)),
      element('div', { class: 'actions' }, ...Object.entries(TABLES).map(([name, label]) => saveButton(files, name, label)))),
    element('div', { class: 'plots' }, ...plots.map((name) => plot(files, name))),
  ];
}
