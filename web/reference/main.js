// The API reference: the daemon's own contract, as a list of routes and types that open.
import { request } from '../lib/api.js';
import { byId, element } from '../lib/dom.js';
import { poll } from '../lib/poll.js';
import { setUpShell } from '../lib/shell.js';
import { describeRoute, routesOf } from './operations.js';
import { code, inline, paragraphs } from './prose.js';
import { describe } from './schemas.js';

/** @typedef {import('./schemas.js').Part} Part */

const filter = byId('filter', HTMLInputElement);

/**
 * @param {string} id
 * @param {HTMLElement[]} heading
 * @param {HTMLElement[]} content
 */
function entry(id, heading, content) {
  const link = element('a', { href: `#${id}`, class: 'type' }, 'Link to this');
  return element('details', { id }, element('summary', {}, ...heading), element('div', { class: 'prose' }, ...content, link));
}

/**
 * The routes by the collection that they belong to, and then the types.
 * @param {Part} contract
 */
function groupsOf(contract) {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const route of routesOf(contract)) {
    const { method, path, operation } = route;
    const group = operation.tags?.[0] ?? /^\/v1\/(\w+)/.exec(path)?.[1] ?? 'daemon';
    const heading = [
      element('span', { class: 'badge', 'data-method': method }, method),
      code(path),
      element('span', { class: 'muted' }, ...inline(operation.summary)),
    ];
    groups.set(group, [...(groups.get(group) ?? []), entry(operation.operationId, heading, describeRoute(contract, route))]);
  }
  const schemas = Object.entries(contract.components.schemas).sort(([a], [b]) => a.localeCompare(b));
  return groups.set('types', schemas.map(([name, schema]) => entry(`schema-${name}`, [code(name)], describe(schema))));
}

/** @param {Part} contract */
function show(contract) {
  byId('about').append(...paragraphs(contract.info.description));
  for (const [name, entries] of groupsOf(contract)) {
    const id = `group-${name.replaceAll(' ', '-')}`;
    byId('contents').append(element('a', { href: `#${id}` }, name));
    byId('sections').append(element('section', { id, class: 'card' }, element('h2', {}, name), element('div', {}, ...entries)));
  }
}

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const section of byId('sections').querySelectorAll('section')) {
    for (const details of section.querySelectorAll('details')) {
      details.hidden = !words.every((word) => details.textContent?.toLowerCase().includes(word));
    }
    section.hidden = !section.querySelector('details:not([hidden])');
  }
  byId('nothing').hidden = Boolean(byId('sections').querySelector('section:not([hidden])'));
}

/** @param {string} hash */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.hidden) {
    filter.value = '';
    applyFilter();
  }
  if (target instanceof HTMLDetailsElement) target.open = true;
  target.scrollIntoView();
}

setUpShell();
filter.addEventListener('input', applyFilter);
window.addEventListener('hashchange', () => reveal(location.hash));
// A link to where the address already points changes no hash, though its target may have been closed since.
document.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash === location.hash) reveal(target.hash);
});
poll(async () => {
  show(await request('GET', '/openapi.json'));
  applyFilter();
  reveal(location.hash);
  return false;
});
