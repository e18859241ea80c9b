// The usage tab: the job queue, and how much of each limited resource every person uses.
import { request } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { formatCount, formatQuantity } from '../lib/format.js';
import { tableOrMessage } from '../lib/table.js';
import { displayNameOf } from './people.js';

/** @param {number} bytes */
const formatMegabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;

/** @type {[string, string, (value: number) => string][]} The field, title and formatter of each. */
const LIMITED_RESOURCES = [
  ['requests', 'Requests', formatCount], ['matches', 'Matches', formatCount], ['streams', 'Streams', formatCount],
  ['memory_bytes', 'Memory', formatMegabytes], ['stored_bytes', 'Stored', formatMegabytes],
];

export async function refreshUsage() {
  /** @type {{workers: number, queued: number, running: number, limits: Record<string, number>, people: Record<string, any>[], grader: {trouble: string | null, queued: number, running: number}}} */
  const { workers, queued, running, limits, people, grader } = await request('GET', '/v1/usage');
  setText(byId('queue'), `${formatQuantity(workers, 'worker')}: ${formatQuantity(running, 'job')} running, ${formatCount(queued)} waiting.`);
  setText(byId('grader'), `Uploaded programs: ${formatCount(grader.running)} running, ${formatCount(grader.queued)} waiting. ${grader.trouble ?? ''}`);
  byId('grader').classList.toggle('error', Boolean(grader.trouble));
  const busiestFirst = people.toSorted((a, b) => b.requests - a.requests || b.cpu_seconds - a.cpu_seconds);
  const resourceColumns = LIMITED_RESOURCES.map(([key, title, format]) => ({
    title: `${title}, of ${format(limits[key])}`,
    class: 'number wraps',
    cell: (/** @type {Record<string, any>} */ person) => element('span', person[key] >= limits[key] ? { class: 'error' } : {}, format(person[key])),
  }));
  setContent(byId('users'), tableOrMessage([
    { title: 'Name', class: 'wraps', cell: ({ id, name }) => displayNameOf(id, name) },
    ...resourceColumns,
    { title: 'CPU', class: 'number', cell: ({ cpu_seconds }) => `${cpu_seconds.toFixed(1)} s` },
    { title: 'Refused', class: 'number', cell: ({ refusals }) => formatCount(refusals) },
  ], busiestFirst, 'Nobody has used anything yet.'));
}
