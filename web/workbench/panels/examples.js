// The ready examples. Each is a setup in examples.json, as a link would hold it, with the point that it makes.
import { request } from '../../lib/api.js';
import { byId, element, setText } from '../../lib/dom.js';

/** @typedef {{title: string, point: string, setup: Partial<import('../setup.js').Setup>}} Example */

const FRAGMENT_PREFIX = 'example=';

/** @type {Record<string, Example>} By name. Empty until it is loaded. */
let examples = {};

/** Fetches the examples and lists them, unless that is done already. They are links, so that Back leaves one. */
export async function loadExamples() {
  if (Object.keys(examples).length > 0) return;
  examples = await request('GET', '/workbench/examples.json');
  byId('example-list').replaceChildren(...Object.entries(examples).map(([name, { title }]) => element('a', { href: `#${FRAGMENT_PREFIX}${name}`, 'data-example': name }, title)));
}

/** @param {string} fragment The result is undefined if it does not name an example. */
export function exampleSetup(fragment) {
  if (!fragment.startsWith(FRAGMENT_PREFIX)) return undefined;
  const name = fragment.slice(FRAGMENT_PREFIX.length);
  if (!Object.hasOwn(examples, name)) throw new Error(`There is no example “${name}”. Choose one under Examples.`);
  return { ...examples[name].setup, name: examples[name].title, example: name };
}

/** @param {import('../state.js').WorkbenchState} state */
export function setUpExamples(state) {
  byId('examples', HTMLDetailsElement).open = location.hash.length <= 1 || location.hash.startsWith(`#${FRAGMENT_PREFIX}`);
  // In a narrow window the map is above the list.
  byId('example-list').addEventListener('click', ({ target }) => target instanceof HTMLAnchorElement && window.scrollTo(0, 0));
  state.addEventListener('change', () => {
    const { example = '' } = state.setup;
    for (const link of byId('example-list').children) link.ariaCurrent = String(link.getAttribute('data-example') === example);
    setText(byId('example-point'), examples[example]?.point ?? '');
  });
}
