// The experiments page: a form that sets an experiment up and runs it, and its results.
import { onSubmit, showFormError, UserError } from '../lib/actions.js';
import { request } from '../lib/api.js';
import { byId, element, setText } from '../lib/dom.js';
import { onFilesChosen, onFilesDropped } from '../lib/files.js';
import { formatCount, readNumber } from '../lib/format.js';
import { setUpPage } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { fetchUser } from '../lib/session.js';
import { toFragment } from '../workbench/link.js';
import { entryRow } from './entries.js';
import { resultParts } from './results.js';
import { runExperiment } from './run.js';
import { examples, plannersFor, setupFromFiles, setupFromLink } from './setup.js';

/** @typedef {import('./setup.js').Setup} Setup */

const form = byId('setup', HTMLFormElement);
const problemMenu = byId('problem', HTMLSelectElement);
const addMenu = byId('add', HTMLSelectElement);
const seeds = byId('seeds', HTMLInputElement);

/** @type {import('./setup.js').PlannerInfo[]} */
let table = [];
/** @type {Setup[]} In the order of the menu. */
let setups = [];
let running = new AbortController();

const chosen = () => setups[problemMenu.selectedIndex];

function showEntries() {
  const { planners } = chosen();
  byId('entries').replaceChildren(...planners.map((entry, index) => entryRow(entry, table.find(({ name }) => name === entry.planner), () => {
    planners.splice(index, 1);
    showEntries();
    addMenu.focus();
  })));
}

function showSetup() {
  running.abort();
  showEntries();
  addMenu.replaceChildren(element('option', { value: '' }, 'Add a planner…'),
    ...plannersFor(table, chosen()).map(({ name, title }) => element('option', { value: name }, title)));
  seeds.value = String(chosen().seeds ?? '');
  seeds.placeholder = 'auto';
  byId('results').replaceChildren(element('p', { class: 'empty' }, 'Choose the planners, and press Run.'));
  // This clears the form's error.
  form.dispatchEvent(new Event('input'));
}

/** @param {Setup} setup */
function addSetup(setup) {
  setups.push(setup);
  problemMenu.append(element('option', {}, setup.title));
  problemMenu.selectedIndex = setups.length - 1;
  showSetup();
}

/** @param {Promise<Setup>} reading */
function open(reading) {
  return reading.then(addSetup, (error) => showFormError(form, new UserError(error.message)));
}

/** @param {boolean} isRunning */
function showRunning(isRunning) {
  byId('run').hidden = isRunning;
  byId('running').hidden = !isRunning;
  byId('results').ariaBusy = String(isRunning);
  byId('progress').removeAttribute('value');
  setText(byId('count'), 'Starting…');
}

/** @param {{done: number, total: number}} progress */
function showProgress({ done, total }) {
  byId('progress', HTMLProgressElement).value = done / total;
  setText(byId('count'), `${formatCount(done)} of ${formatCount(total)} runs`);
}

/**
 * The daemon would add all options to an entry's name. Here it gets only those that tell it from its namesakes.
 * @param {import('./setup.js').Entry[]} entries
 */
function withNames(entries) {
  return entries.map((entry) => {
    const namesakes = entries.filter(({ planner }) => planner === entry.planner);
    const own = Object.entries(entry.options ?? {}).filter(([name, value]) => namesakes.some(({ options }) => options?.[name] !== value));
    const title = table.find(({ name }) => name === entry.planner)?.title ?? entry.planner;
    return { name: [title, ...own.map((pair) => pair.join('='))].join(' ').slice(0, 70), ...entry };
  });
}

async function run() {
  const setup = chosen();
  if (setup.planners.length === 0) throw new UserError('Add a planner.');
  const { signal } = (running = new AbortController());
  showRunning(true);
  try {
    // The address then opens the same setup again. One that is too long for a link leaves the address bare.
    history.replaceState(null, '', await toFragment(/** @type {any} */ (setup)).then((fragment) => `#${fragment}`, () => location.pathname));
    const answer = await runExperiment({ ...setup.request, planners: withNames(setup.planners), seeds: setup.seeds }, signal, showProgress);
    if (!signal.aborted) byId('results').replaceChildren(...resultParts(setup.title, answer));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    showRunning(false);
  }
}

async function start() {
  await fetchUser();
  table = (await request('GET', '/v1/planners')).planners;
  setups = examples(table);
  problemMenu.append(...setups.map(({ title }) => element('option', {}, title)));
  showSetup();
  const openLink = () => location.hash && open(setupFromLink(location.hash.slice(1)));
  const openFiles = (/** @type {File[]} */ files) => open(setupFromFiles(table, files));
  addEventListener('hashchange', openLink);
  onFilesChosen('files', openFiles);
  onFilesDropped(openFiles);
  await openLink();
  byId('experiments').hidden = false;
  // An example is quick. A link may ask for much work, so it waits for Run.
  if (!location.hash) form.requestSubmit();
  return false;
}

setUpPage();
onSubmit(form, run);
problemMenu.addEventListener('change', showSetup);
seeds.addEventListener('input', () => (chosen().seeds = seeds.value.trim() ? /** @type {number} */ (readNumber(seeds.value.trim())) : undefined));
addMenu.addEventListener('change', () => {
  chosen().planners.push({ planner: addMenu.value });
  addMenu.value = '';
  showEntries();
});
// Cancel appears where Run was, so the second click of a double click must not count.
byId('cancel').addEventListener('click', (event) => event.detail <= 1 && running.abort());
addEventListener('pagehide', () => running.abort());
poll(start, 'No experiments here');
