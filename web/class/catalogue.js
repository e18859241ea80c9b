// The tab in which the instructor chooses ready assignments, gives them dates, and adds them to the class.
import { onSubmit, UserError } from '../lib/actions.js';
import { request } from '../lib/api.js';
import { byId, element, setContent, setText } from '../lib/dom.js';
import { formatQuantity, joinNotes } from '../lib/format.js';
import { showBriefNotice } from '../lib/page.js';
import { assignmentPage, deadlineInputValue, formatDeadline, readDeadline, rowButton } from './common.js';
import { renderMarkdown } from './markdown.js';
import { nextMonday, proposeDates } from './term_dates.js';

/** @typedef {import('./types.js').Assignment} Assignment */
/** @typedef {{name: string, summary: string, assignment: {title: string, handout: string, starter: string}}} Entry */

const form = byId('catalogue-tab', HTMLFormElement);
const wholeTerm = byId('whole-term', HTMLInputElement);
const [firstDay, dueTime, daysEach] = ['first-day', 'due-time', 'days-each'].map((id) => byId(id, HTMLInputElement));

/** @param {Entry} entry */
function showHandout({ assignment: { title, handout, starter } }) {
  setText(byId('entry-title'), title);
  byId('entry-handout').replaceChildren(renderMarkdown(handout), element('details', {}, element('summary', {}, 'Starter program'), element('pre', { class: 'listing' }, starter)));
  byId('entry', HTMLDialogElement).showModal();
  byId('entry').scrollTop = 0;
}

/** A date that follows the proposal until the instructor edits it. */
class DateField {
  #name;
  #caption = element('span');
  #isEdited = false;

  /**
   * @param {string} name
   * @param {string} title The assignment's.
   */
  constructor(name, title) {
    this.#name = name;
    this.input = element('input', { type: 'datetime-local', required: '', max: '9000-01-01T00:00', 'aria-label': `${name}: ${title}` });
    this.element = element('label', { class: 'field' }, this.#caption, this.input);
    this.input.addEventListener('input', () => (this.#isEdited = true));
  }

  /**
   * @param {boolean} isUsed A disabled input is not validated.
   * @param {string} [proposal]
   */
  show(isUsed, proposal) {
    this.input.disabled = !isUsed;
    if (proposal && !this.#isEdited) this.input.value = deadlineInputValue(proposal);
    const weekday = this.input.value && new Date(this.input.value).toLocaleString('en-GB', { weekday: 'long' });
    setText(this.#caption, joinNotes(this.#name, weekday));
  }
}

class EntryRow {
  box = element('input', { type: 'checkbox' });
  #dates;
  #status = element('p', { class: 'muted' });

  /** @param {Entry} entry */
  constructor(entry) {
    const { name, summary, assignment: { title } } = entry;
    this.name = name;
    this.title = title;
    this.release = new DateField('Release', title);
    this.deadline = new DateField('Deadline', title);
    this.#dates = element('div', { class: 'fields' }, this.release.element, this.deadline.element);
    const label = element('label', { class: 'check' }, this.box, element('span', {}, element('b', {}, title), element('span', { class: 'muted' }, summary)));
    this.element = element('li', {}, element('div', { class: 'split-row' }, label, rowButton('Handout', { id: name, name: title }, () => showHandout(entry))), element('div', {}, this.#dates, this.#status));
  }

  /** @param {Assignment | undefined} added The class's assignment from this entry. */
  showAdded(added) {
    this.box.disabled = Boolean(added);
    this.#status.hidden = !added;
    if (!added) return;
    this.box.checked = false;
    setContent(this.#status, element('span', {}, element('a', { href: assignmentPage(added.id) }, 'In your class'), ` · ${formatDeadline(added.deadline)}`));
  }

  /** @param {{release: string, deadline: string}} [proposal] */
  showDates(proposal) {
    this.#dates.hidden = !this.box.checked;
    this.release.show(this.box.checked, proposal?.release);
    this.deadline.show(this.box.checked, proposal?.deadline);
  }

  read() {
    const [release, deadline] = [this.release, this.deadline].map(({ input }) => readDeadline(input.value) ?? '');
    if (release < deadline) return { name: this.name, release, deadline };
    this.deadline.input.ariaInvalid = 'true';
    this.deadline.input.focus();
    throw new UserError(`The deadline of “${this.title}” must be later than its release.`);
  }
}

/** @type {EntryRow[]} */
let rows = [];
const tickedRows = () => rows.filter(({ box }) => box.checked);

function showChoice() {
  const ticked = tickedRows();
  const open = rows.filter(({ box }) => !box.disabled);
  const term = [firstDay, dueTime, daysEach].every(({ validity }) => validity.valid) && { firstDay: firstDay.value, time: dueTime.value, days: daysEach.valueAsNumber };
  for (const row of rows) row.showDates(term && row.box.checked ? proposeDates(term, ticked.indexOf(row)) : undefined);
  wholeTerm.disabled = byId('add-entries', HTMLButtonElement).disabled = open.length === 0;
  wholeTerm.checked = ticked.length > 0 && ticked.length === open.length;
  wholeTerm.indeterminate = ticked.length > 0 && !wholeTerm.checked;
  setText(byId('add-entries'), ticked.length > 0 ? `Add ${formatQuantity(ticked.length, 'assignment')}` : 'Add to the class');
}

/** @param {number} count The problems that the daemon has yet to draw. */
export function describeDrawing(count) {
  return count > 0 ? `Drawing ${formatQuantity(count, 'more problem')} in the background, the earliest first. The assignments can be used meanwhile.` : '';
}

async function refresh() {
  /** @type {[{assignments: Assignment[], problems_to_draw: number}, {entries: Entry[]} | false]} */
  const [list, catalogue] = await Promise.all([request('GET', '/v1/assignments'), rows.length === 0 && request('GET', '/v1/catalogue')]);
  if (catalogue && rows.length === 0) {
    rows = catalogue.entries.map((entry) => new EntryRow(entry));
    byId('entries').append(...rows.map((row) => row.element));
  }
  for (const row of rows) row.showAdded(list.assignments.find(({ catalogue_entry }) => catalogue_entry === row.name));
  setText(byId('term-drawing'), describeDrawing(list.problems_to_draw));
  showChoice();
}

async function addTicked() {
  const entries = tickedRows().map((row) => row.read());
  if (entries.length === 0) throw new UserError('Tick the assignments that you want, or the whole term.');
  const closed = entries.filter(({ deadline }) => Date.parse(deadline) <= Date.now()).length;
  if (closed > 0 && !confirm(`${closed} of these deadlines ${closed === 1 ? 'has' : 'have'} passed already. Add them anyway?`)) return false;
  /** @type {{entries: {added: boolean}[]}} */
  const answer = await request('POST', '/v1/catalogue/additions', { entries });
  const added = answer.entries.filter((entry) => entry.added).length;
  const kept = entries.length - added;
  showBriefNotice(`Added ${formatQuantity(added, 'assignment')}.${kept > 0 ? ` The class had ${kept} already, whose dates are unchanged.` : ''}`);
  return refresh();
}

/** @returns {() => Promise<void>} A function that refreshes the tab. */
export function setUpCatalogue() {
  firstDay.value = deadlineInputValue(nextMonday(new Date())).slice(0, 10);
  setText(byId('time-zone'), `Times are in your time zone, ${new Intl.DateTimeFormat().resolvedOptions().timeZone}. Students see an assignment from its release.`);
  wholeTerm.addEventListener('input', () => rows.forEach(({ box }) => (box.checked = wholeTerm.checked && !box.disabled)));
  form.addEventListener('input', showChoice);
  onSubmit(form, addTicked);
  return refresh;
}
