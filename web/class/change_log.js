// The table of what staff have changed.
import { pagePath } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { capitalise, formatDateTime, formatShort, joinNotes } from '../lib/format.js';
import { PagedTable } from '../lib/table.js';
import { problemTitle } from './common.js';
import { displayNameOf } from './people.js';

/**
 * @typedef {{created_at: string, author: string, action: string, title: string | null, student: string | null, name: string | null,
 *   subject: string | null, old: Record<string, any> | null, new: Record<string, any> | null, reason: string | null}} Change
 */

/** @type {Record<string, string>} */
const ACTIONS = {
  create: 'Set the assignment', change: 'Changed the settings', delete: 'Deleted the assignment', extension: 'Extension', override: 'Override',
  give_back: 'Attempt given back', regrade: 'Regrade', report: 'Marks for the report', rerun: 'Ran an upload again', class: 'Changed the class',
};

/**
 * @param {string} name
 * @param {unknown} value
 */
function formatValue(name, value) {
  if (value === null || value === undefined || value === '') return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return formatShort(value);
  return name === 'deadline' || name === 'release' ? formatDateTime(String(value)) : `“${value}”`;
}

/**
 * A line for each value that differs, such as "Attempts: 3 → 5".
 * @param {Record<string, any> | null} before
 * @param {Record<string, any> | null} after
 * @param {string} [prefix]
 * @returns {string[]}
 */
function differences(before, after, prefix = '') {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    const [old, now] = [before?.[name], after?.[name]];
    const label = prefix + name.replaceAll('_', ' ');
    if (old === now || name === 'reason') return [];
    if (name === 'handout' || name === 'starter') return [`The ${name} was edited`];
    if (typeof (now ?? old) === 'object') return differences(old, now, `${label}, `);
    return [`${capitalise(label)}: ${formatValue(name, old)} → ${formatValue(name, now)}`];
  });
}

/** @param {Change} change */
function describe({ action, subject, old, new: now, reason }) {
  const title = ACTIONS[action] ?? action;
  const lines = action === 'create' || action === 'delete' ? [] : differences(old, now);
  return element('div', {},
    action === 'rerun' && subject ? element('a', { href: pagePath('program', subject) }, title) : joinNotes(title, action === 'override' ? problemTitle(subject ?? 'whole grade') : ''),
    ...[...lines, ...(reason ? [`Reason: ${reason}`] : [])].map((line) => element('p', { class: 'muted' }, line)));
}

/** @param {string} [filter] Query parameters that choose an assignment, starting with "&". */
export function changeLog(filter = '') {
  /** @type {import('../lib/table.js').Column<Change>[]} */
  const columns = [
    { title: 'When', class: 'muted wraps', cell: ({ created_at }) => formatDateTime(created_at) },
    { title: 'By', class: 'wide-only wraps', cell: ({ author }) => author },
    { title: 'For', class: 'wraps', cell: ({ title, student, name }) => joinNotes(filter ? '' : (title ?? ''), student ? displayNameOf(student, name ?? 'A removed student') : '') || 'All' },
    { title: 'Change', class: 'wraps', cell: describe },
  ];
  return new PagedTable('changes', columns, 'Nothing has been changed.', filter);
}
