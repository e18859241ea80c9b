// The leaderboard of an assignment. It is often projected, so the staff also see aliases unless they ask for names.
import { runAndNotify } from '../lib/actions.js';
import { request, resourcePath } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { formatQuantity } from '../lib/format.js';
import { idFromAddress } from '../lib/page.js';
import { isStaff } from '../lib/session.js';
import { tableOrMessage } from '../lib/table.js';
import { assignmentPage, formatScore, runClassPage } from './common.js';
import { intervalPlot } from './interval_plot.js';
import { displayNamesOf } from './same_names.js';

/** @typedef {{rank: number, name: string, student: string | null, you: boolean, mean: number, low: number | null, high: number | null, attempted: number}} Entry */

/** The rating of Paddock's own planner or agent. */
const REFERENCE_RATING = 100;

/** @param {{problems: number, entries: Entry[]}} board */
function ranking({ problems, entries }) {
  const top = 1.03 * Math.max(REFERENCE_RATING, ...entries.map(({ mean, high }) => high ?? mean));
  // The roster's columns are left out, because they are private and this page is not.
  const displayNames = displayNamesOf(entries.map(({ student, name }) => ({ id: student ?? name, name })));
  return tableOrMessage([
    { title: '#', cell: ({ rank }) => String(rank) },
    { title: 'Name', class: 'wraps', cell: ({ student, name, you }) => element('b', {}, displayNames.get(student ?? name) ?? name, ' ', you ? element('span', { class: 'badge you' }, 'You') : '') },
    { title: 'Rating', class: 'number', cell: ({ mean }) => element('b', {}, mean.toFixed(1)) },
    { title: '95% interval', class: 'number muted wraps', cell: ({ low, high }) => (low === null ? '–' : `${formatScore(low)} to ${formatScore(high)}`) },
    { title: '', class: 'wide-only plot', cell: (entry) => intervalPlot(entry, { least: 0, most: top, reference: REFERENCE_RATING }) },
    { title: 'Tried', class: 'number wide-only', cell: ({ attempted }) => `${attempted} of ${problems}` },
  ], entries, 'Nobody has tried a practice problem yet.');
}

runClassPage((user) => {
  const id = idFromAddress('assignment');
  if (!id) return undefined;
  const path = resourcePath('assignments', id);
  const names = byId('names', HTMLInputElement);
  const refresh = async () => {
    const { title } = await request('GET', path);
    const board = await request('GET', `${path}/leaderboard?veiled=${!names.checked}`);
    document.title = `Leaderboard: ${title} · Paddock`;
    setText(byId('title'), title);
    setText(byId('problem-count'), formatQuantity(board.problems, 'practice problem'));
    setContent(byId('ranking'), ranking(board));
    byId('names-switch').hidden = !(board.aliases && isStaff(user));
    byId('leaderboard').hidden = false;
    return true;
  };
  names.addEventListener('change', () => runAndNotify(refresh));
  byId('back', HTMLAnchorElement).href = assignmentPage(id);
  return refresh;
}, 'No such assignment');
