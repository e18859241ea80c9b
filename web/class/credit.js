// Shows how a score was made: the credit for each criterion, and why some was lost.
import { element } from '../lib/dom.js';
import { capitalise, formatQuantity } from '../lib/format.js';
import { table } from '../lib/table.js';
import { formatScore } from './common.js';

/** @param {{points?: number | null, reference_points?: number | null, explanation?: string[]}} work Its match has ended. */
export function describeMatchMarks({ points, reference_points, explanation }) {
  const reference = typeof reference_points === 'number' ? ` Full marks need ${formatQuantity(reference_points, 'point')}.` : '';
  return explanation?.join(' ') ?? `The seat scored ${formatQuantity(points ?? 0, 'point')}.${reference}`;
}

/** @param {import('./types.js').Marks} marks */
export function creditReport({ credit, explanation, progress = 1 }) {
  const shortfall = `The path gets ${formatScore(100 * progress)}% of the way from the start to the goal before it ends or drives through an obstacle, so each criterion earns at most that share.`;
  const reasons = explanation ?? (progress < 1 ? [shortfall] : []);
  return element('div', { class: 'stack' },
    !credit ? '' : table([
      { title: 'Criterion', cell: ([name]) => capitalise(name.replace('_free', '-free').replace('_', ' ')) },
      { title: 'Earned', class: 'number', cell: ([, { earned, of }]) => element('b', earned === 0 && of > 0 ? { class: 'error' } : {}, formatScore(earned)) },
      { title: 'Of', class: 'number', cell: ([, { of }]) => formatScore(of) },
    ], Object.entries(credit)),
    ...reasons.map((reason) => element('p', { class: 'muted' }, reason)));
}
