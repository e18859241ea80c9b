// The chart of cost against iterations, for planners that improve their path.
import { CanvasView } from '../../draw/canvas_view.js';
import { byId, element, setContent } from '../../lib/dom.js';
import { formatCount, formatShort } from '../../lib/format.js';
import { paneTitle } from '../planners.js';

/** @typedef {{expansions: number, cost: number}[]} Progress */

/** By pane. */
const STYLES = [{ stroke: 'path', width: 2 }, { stroke: 'drawing-purple', width: 2, dash: [5, 4] }];
const MARGINS = { left: 44, right: 26, top: 12, bottom: 24 };

/**
 * The corners of a line that keeps each cost until the next path is found, and the last one until the search ends.
 * @param {Progress} progress
 * @param {number} end
 */
export function stepLine(progress, end) {
  return progress.flatMap(({ expansions, cost }, index) => [[expansions, cost], [progress[index + 1]?.expansions ?? Math.max(end, expansions), cost]]);
}

/**
 * @param {import('../../draw/painter.js').Painter} painter
 * @param {number[][][]} lines By pane. At least one has points.
 */
function drawChart(painter, lines) {
  const { camera } = painter;
  const [iterations, costs] = [0, 1].map((axis) => lines.flat().map((point) => point[axis]));
  const [end, low, high] = [Math.max(1, ...iterations), Math.min(...costs), Math.max(...costs)];
  const [left, right, top, bottom] = [MARGINS.left, camera.width - MARGINS.right, MARGINS.top, camera.height - MARGINS.bottom];
  const at = (/** @type {number[]} */ ...pixel) => camera.toWorld(pixel);
  const heightOf = (/** @type {number} */ cost) => top + (bottom - top - 6) * ((high - cost) / (high - low) || 0);
  painter.lines([[at(left, top), at(left, bottom), at(right, bottom)]], { stroke: 'line', width: 1.5 });
  lines.forEach((line, pane) => painter.lines([line.map(([count, cost]) => at(left + ((right - left) * count) / end, heightOf(cost)))], STYLES[pane]));
  for (const cost of new Set([low, high])) painter.number(at(left / 2, heightOf(cost)), formatShort(cost), 12);
  painter.number(at(left, bottom + 12), '0', 12);
  painter.number(at(right, bottom + 12), formatCount(end), 12);
}

/** @param {import('../state.js').WorkbenchState} state */
export function setUpProgress(state) {
  const progresses = () => state.setup.sources.map((_, pane) => /** @type {Progress} */ (state.results[pane]?.answer?.progress ?? []));
  const canvas = byId('progress-chart', HTMLCanvasElement);
  const view = new CanvasView(canvas, () => {
    const lines = progresses().map((progress, pane) => stepLine(progress, state.results[pane]?.answer?.stats?.expansions));
    if (lines.flat().length > 0) view.paint((painter) => drawChart(painter, lines));
    return false;
  });
  state.addEventListener('change', () => {
    const entries = progresses().flatMap((progress, pane) => (progress.length === 0 ? [] : [
      element('li', { 'data-pane': String(pane) }, `${paneTitle(state.setup.sources, pane)}: ${formatShort(progress[0].cost)} → ${formatShort(progress[progress.length - 1].cost)}`)]));
    byId('progress').hidden = entries.length === 0;
    setContent(byId('progress-legend'), element('ul', {}, ...entries));
    view.invalidate();
  });
}
