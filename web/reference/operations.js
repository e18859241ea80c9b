// What one route takes and answers.
import { copyable } from '../lib/copyable.js';
import { element } from '../lib/dom.js';
import { code, joined, paragraphs } from './prose.js';
import { describe, term, terms } from './schemas.js';

/** @typedef {import('./schemas.js').Part} Part */
/** @typedef {{method: string, path: string, operation: Part, parameters: Part[]}} Route */

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];

/** @param {Record<string, Part> | undefined} parts */
const entriesOf = (parts) => Object.entries(parts ?? {});

/**
 * @param {Part} contract
 * @param {Part} part
 * @returns {Part}
 */
function resolve(contract, part) {
  if (!part.$ref) return part;
  const [, , kind, name] = part.$ref.split('/');
  return { ...contract.components[kind][name], ...part };
}

/**
 * @param {Part} contract
 * @returns {Route[]}
 */
export function routesOf(contract) {
  return entriesOf(contract.paths).flatMap(([path, item]) => Object.keys(item).filter((key) => METHODS.includes(key)).map((key) => {
    const parameters = [...(item.parameters ?? []), ...(item[key].parameters ?? [])].map((part) => resolve(contract, part));
    return { method: key.toUpperCase(), path, operation: item[key], parameters };
  }));
}

/** @param {Record<string, Part> | undefined} content By media type. */
function bodies(content) {
  return entriesOf(content).flatMap(([type, media]) => [
    ...(type === 'application/json' ? [] : [element('p', {}, code(type))]),
    ...(media['x-events']
      ? terms(entriesOf(media['x-events']).map(([name, schema]) => [term(name, 'event'), describe(schema)]))
      : describe(media.schema ?? {})),
  ]);
}

/**
 * @param {string} status
 * @param {Part} response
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
 * The fields of a named body, so that a request can be written without leaving its route.
 * @param {Part} contract
 * @param {Part} body
 */
function fieldsOf(contract, body) {
  const schema = body.content?.['application/json']?.schema;
  return schema?.$ref ? describe(resolve(contract, schema)).slice(1) : [];
}

/** @param {Route} route */
function examples({ method, path, operation }) {
  const media = operation.requestBody?.content?.['application/json'] ?? {};
  const named = entriesOf(media.examples).map(([name, { summary, value }]) => [summary ?? name, value]);
  const url = location.origin + path.replace(/\{(\w+)\}/g, (_, name) => name.toUpperCase());
  return (media.example ? [['For example', media.example]] : named).map(([title, body]) => {
    const quoted = JSON.stringify(body).replaceAll("'", "'\\''");
    return copyable(title, `curl ${method === 'POST' ? '' : `-X ${method} `}-d '${quoted}' ${url}`);
  });
}

/**
 * Only where it differs from the rule for all routes.
 * @param {Part[] | undefined} security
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
 * @param {Part} contract
 * @param {Route} route
 */
export function describeRoute(contract, route) {
  const { description, requestBody = {}, responses } = route.operation;
  const body = resolve(contract, requestBody);
  const parameters = terms(route.parameters.map((parameter) => [
    term(parameter.name, `in the ${parameter.in}${parameter.required && parameter.in !== 'path' ? ', required' : ''}`),
    [...describe(parameter.schema ?? {}), ...paragraphs(parameter.description)],
  ]));
  const answers = terms(entriesOf(responses).map(([status, part]) => [[code(status)], answer(status, resolve(contract, part))]));
  return [
    ...paragraphs(description),
    ...paragraphs(tokenNote(route.operation.security)),
    ...titled('Parameters', parameters),
    ...titled('Body', [...paragraphs(body.description), ...bodies(body.content), ...fieldsOf(contract, body)]),
    ...examples(route),
    ...titled('Answers', answers),
    element('p', { class: 'type' }, 'An error’s body is a ', element('a', { href: '#schema-Problem' }, 'Problem'), '.'),
  ];
}
