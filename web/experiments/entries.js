// The list of planners in the form, each with its options.
import { element } from '../lib/dom.js';
import { readNumber } from '../lib/format.js';
import { withField } from '../lib/forms.js';
import { setIcon } from '../lib/icons.js';

/** @typedef {import('./setup.js').Entry} Entry */
/** @typedef {import('../workbench/planners.js').PlannerInfo} PlannerInfo */

/** These change only how a path or a search is shown. */
const NOT_OFFERED = ['trace', 'max_trace', 'frontier', 'step'];

/**
 * @param {import('../workbench/planners.js').PlannerOption} option
 * @param {unknown} value
 * @param {(value: unknown) => void} onChange It gets `undefined` for the default.
 */
function optionField(option, value, onChange) {
  const choices = option.type === 'boolean' ? ['true', 'false'] : option.choices;
  const control = choices
    ? element('select', {}, element('option', { value: '' }, 'default'), ...choices.map((choice) => element('option', {}, choice)))
    : element('input', { type: 'text', inputmode: 'decimal', placeholder: String(option.default ?? 'auto') });
  control.value = String(value ?? '');
  control.addEventListener('input', () => {
    const text = control.value.trim();
    onChange(!text ? undefined : option.type === 'boolean' ? text === 'true' : choices ? text : readNumber(text));
  });
  const label = option.name === 'seed' ? 'First seed' : option.label;
  return element('label', { class: 'field', title: option.description }, option.unit ? `${label} (${option.unit})` : label, control);
}

/**
 * @param {Entry} entry It is changed as the user types.
 * @param {PlannerInfo | undefined} planner
 * @param {() => void} remove
 */
export function entryRow(entry, planner, remove) {
  const title = String(entry.name ?? planner?.title ?? entry.planner);
  const chosen = element('small');
  const showChosen = () => (chosen.textContent = describeOptions(entry.options));
  showChosen();
  const fields = (planner?.options ?? []).filter(({ name, ignored }) => !ignored && !NOT_OFFERED.includes(name)).map((option) =>
    optionField(option, entry.options?.[option.name], (value) => {
      entry.options = withField(entry.options, option.name, value);
      showChosen();
    }));
  const button = element('button', { type: 'button', class: 'quiet square delete', 'aria-label': `Remove ${title}` });
  setIcon(button, 'close');
  button.addEventListener('click', (event) => event.detail <= 1 && remove());
  return element('li', {}, element('details', {}, element('summary', {}, title, chosen), element('div', { class: 'fields' }, ...fields)), button);
}

/** @param {Record<string, unknown>} [options] */
function describeOptions(options) {
  return Object.entries(options ?? {}).map(([name, value]) => `${name}=${value}`).join(' ');
}
