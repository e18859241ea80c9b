// Describes a route: its parameters, body, examples and responses.
import { copyableCommand } from '../lib/clipboard.js';
import { element } from '../lib/dom.js';
import { requestCommand } from '../lib/snippets.js';
import { code, joined, paragraphs } from './markdown.js';
import { definitionList, describe, term } from './schemas.js';

/** @typedef {import('./schemas.js').SpecNode} SpecNode */
/** @typedef {{method: string, path: string, operation: SpecNode, parameters: SpecNode[]}} Route */

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];

/** @param {Record<string, SpecNode> | undefined} parts */
const entriesOf = (parts) => Object.entries(parts ?? {});

/**
 * @param {SpecNode} spec
 * @param {SpecNode} part
 * @returns {SpecNode}
 */
function resolve(spec, part) {
  if (!part.$ref) return part;
  const [, , kind, name] = part.$ref.split('/');
  return { ...spec.components[kind][name], ...part };
}

/**
 * @param {SpecNode} spec
 * @returns {Route[]}
 */
export function routesOf(spec) {
  return entriesOf(spec.paths).flatMap(([path, item]) => Object.keys(item).filter((key) => METHODS.includes(key)).map((key) => {
    const parameters = [...(item.parameters ?? []), ...(item[key].parameters ?? [])].map((part) => resolve(spec, part));
    return { method: key.toUpperCase(), path, operation: item[key], parameters };
  }));
}

/** @param {Record<string, SpecNode> | undefined} content By media type. */
function bodies(content) {
  return entriesOf(content).flatMap(([type, media]) => [
    ...(type === 'application/json' ? [] : [element('p', {}, code(type))]),
    ...(media['x-events']
      ? definitionList(entriesOf(media['x-events']).map(([name, schema]) => [term(name, 'event'), describe(schema)]))
      : describe(media.schema ?? {})),
  ]);
}

/**
 * @param {string} status
 * @param {SpecNode} response
 */
function answer(status, response) {
  const headers = Object.keys(response.headers ?? {}).map((name) => [code(name)]);
  return [
    ...paragraphs(response.description),
    ...(Number(status) < 400 ? bodies(response.content) : []),
    ...(headers.length ? [element('p', { class: 'type' }, 'Sets ', ...joined(headers, ', '))] : []),
  ];
}

/**
 * The fields of a body that refers to a named schema, so that the user need not follow the link.
 * @param {SpecNode} spec
 * @param {SpecNode} body
 */
function fieldsOf(spec, body) {
  const schema = body.content?.['application/json']?.schema;
  return schema?.$ref ? describe(resolve(spec, schema)).slice(1) : [];
}

/** @param {Route} route */
function examples({ method, path, operation }) {
  const media = operation.requestBody?.content?.['application/json'] ?? {};
  const named = entriesOf(media.examples).map(([name, { summary, value }]) => [summary ?? name, value]);
  const url = location.origin + path.replace(/\{(\w+)\}/g, (_, name) => name.toUpperCase());
  return (media.example ? [['For example', media.example]] : named).map(([title, body]) => copyableCommand(title, (shell) => requestCommand(shell, { url, method, body })));
}

/**
 * A note on the token that a route needs, if that differs from the default.
 * @param {SpecNode[] | undefined} security
 */
function tokenNote(security) {
  if (!security) return '';
  const schemes = security.map((way) => Object.keys(way)[0]);
  if (!schemes.length) return 'Needs no token.';
  return schemes.includes('seatToken') ? 'Takes the seat’s token, or that of the student in the seat.' : 'Needs no token for what is public.';
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
const titled = (title, content) => (content.length ? [element('h3', { class: 'caption' }, title), ...content] : []);

/**
 * @param {SpecNode} spec
 * @param {Route} route
 */
export function describeRoute(spec, route) {
  const { description, requestBody = {}, responses } = route.operation;
  const body = resolve(spec, requestBody);
  const parameters = definitionList(route.parameters.map((parameter) => [
    term(parameter.name, `in the ${parameter.in}${parameter.required && parameter.in !== 'path' ? ', required' : ''}`),
    [...describe(parameter.schema ?? {}), ...paragraphs(parameter.description)],
  ]));
  const answers = definitionList(entriesOf(responses).map(([status, part]) => [[code(status)], answer(status, resolve(spec, part))]));
  return [
    ...paragraphs(description),
    ...paragraphs(tokenNote(route.operation.security)),
    ...titled('Parameters', parameters),
    ...titled('Body', [...paragraphs(body.description), ...bodies(body.content), ...fieldsOf(spec, body)]),
    ...examples(route),
    ...titled('Answers', answers),
    element('p', { class: 'type' }, 'An error’s body is a ', element('a', { href: '#schema-Problem' }, 'Problem'), '.'),
  ];
}
