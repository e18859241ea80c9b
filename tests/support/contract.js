// Holds answers and events against openapi.yaml.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { parse } from 'yaml';

export const contract = parse(readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8'));

const ajv = addFormats(new Ajv({ strict: false, allErrors: true }));
ajv.addSchema(contract, 'contract');

const escape = (key) => encodeURIComponent(key.replaceAll('~', '~0').replaceAll('/', '~1'));

/** Checks a value against the schema that these keys lead to in the contract. */
function assertFits(keys, value, what) {
  const validate = ajv.getSchema(`contract#/${keys.map(escape).join('/')}`);
  assert.ok(validate, `${what}: openapi.yaml has no ${keys.join('.')}`);
  if (validate(value)) return;
  assert.fail(`${what}: ${ajv.errorsText(validate.errors)} in ${JSON.stringify(value).slice(0, 500)}`);
}

/** Follows keys through the contract, and through a $ref at their end. */
function resolve(keys) {
  const node = keys.reduce((parent, key) => parent?.[key], contract);
  return node?.$ref ? resolve(node.$ref.split('/').slice(1)) : { node, keys };
}

function findTemplate(path) {
  const fits = (template) => new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}$`).test(path);
  return Object.keys(contract.paths).find(fits);
}

export function assertAnswerFits(method, target, { status, headers, body }) {
  const what = `${method} ${target} answered ${status}`;
  const type = headers.get('content-type')?.split(';')[0];
  const operation = ['paths', findTemplate(target.split('?')[0]), method.toLowerCase()];
  const responses = resolve(operation).node?.responses;
  if (status >= 400) assert.equal(type, 'application/problem+json', what);
  if (method === 'HEAD') return;

  // The viewer's files and the refusals of unknown routes belong to no operation.
  if (!responses) {
    if (status >= 400) assertFits(['components', 'schemas', 'Problem'], body, what);
    else assert.ok(!target.startsWith('/v1/'), `${what}, but openapi.yaml has no such route`);
    return;
  }
  const code = [`${status}`, `${Math.floor(status / 100)}XX`, 'default'].find((key) => key in responses);
  assert.ok(code, `${what}, which openapi.yaml does not list`);
  const { node: response, keys } = resolve([...operation, 'responses', code]);
  for (const name of Object.keys(response.headers ?? {})) {
    const { required } = resolve([...keys, 'headers', name]).node;
    assert.ok(!required || headers.has(name), `${what} without ${name}`);
  }
  if (!response.content) return;
  assert.ok(type in response.content, `${what} with ${type}, which openapi.yaml does not list`);
  if (type.endsWith('json')) assertFits([...keys, 'content', type, 'schema'], body, what);
}

/** An event stream's media type lists its events' schemas under x-events. */
export function assertEventFits(path, { event, data }) {
  const stream = ['paths', findTemplate(path), 'get', 'responses', '200', 'content', 'text/event-stream'];
  assertFits([...stream, 'x-events', event], data, `the event ${event}`);
}
