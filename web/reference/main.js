// The API reference page: it shows the daemon's OpenAPI specification as a list of routes and types.
import { request } from '../lib/api.js';
import { byId, element } from '../lib/dom.js';
import { setUpPage } from '../lib/page.js';
import { poll } from '../lib/poll.js';
import { showInstallCommand } from '../lib/python_client.js';
import { shellMenu } from '../lib/shell.js';
import { code, inline, paragraphs } from './markdown.js';
import { describeRoute, routesOf } from './operations.js';
import { describe } from './schemas.js';

/** @typedef {import('./schemas.js').SpecNode} SpecNode */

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
 * The page's sections: the routes, grouped by their collection, and then the types.
 * @param {SpecNode} spec
 */
function groupsOf(spec) {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const route of routesOf(spec)) {
    const { method, path, operation } = route;
    const group = operation.tags?.[0] ?? /^\/v1\/(\w+)/.exec(path)?.[1] ?? 'daemon';
    const heading = [
      element('span', { class: 'badge', 'data-method': method }, method),
      code(path),
      element('span', { class: 'muted' }, ...inline(operation.summary)),
    ];
    groups.set(group, [...(groups.get(group) ?? []), entry(operation.operationId, heading, describeRoute(spec, route))]);
  }
  const schemas = Object.entries(spec.components.schemas).sort(([a], [b]) => a.localeCompare(b));
  return groups.set('types', schemas.map(([name, schema]) => entry(`schema-${name}`, [code(name)], describe(schema))));
}

/** @param {SpecNode} spec */
function show(spec) {
  byId('about').append(...paragraphs(spec.info.description));
  for (const [name, entries] of groupsOf(spec)) {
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

setUpPage();
byId('shell').append(shellMenu());
filter.addEventListener('input', applyFilter);
window.addEventListener('hashchange', () => reveal(location.hash));
// A link to the current hash fires no "hashchange" event, but its target may need to be opened again.
document.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash === location.hash) reveal(target.hash);
});
poll(async () => {
  const [spec] = await Promise.all([request('GET', '/openapi.json'), showInstallCommand(byId('install'), 'The Python client')]);
  show(spec);
  applyFilter();
  reveal(location.hash);
  return false;
});
