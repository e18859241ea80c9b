// Draws a mean as a dot on its confidence interval, for a row of a ranking.
import { clamp } from '../draw/geometry.js';
import { element } from '../lib/dom.js';

/**
 * @param {{mean: number, low: number | null, high: number | null}} interval
 * @param {{least: number, most: number, reference: number}} scale A line marks the `reference`.
 */
export function intervalPlot({ mean, low, high }, { least, most, reference }) {
  const node = element('div', { class: 'interval', 'aria-hidden': 'true' }, element('span'));
  for (const [name, value] of Object.entries({ mean, low: low ?? mean, high: high ?? mean, reference })) {
    node.style.setProperty(`--${name}`, `${(100 * (clamp(value, least, most) - least)) / (most - least)}%`);
  }
  return node;
}
