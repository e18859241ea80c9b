// Describes a JSON Schema in words. A named schema becomes a link, so recursive schemas cause no endless loop.
import { element } from '../lib/dom.js';
import { code, inline, joined, paragraphs } from './markdown.js';

/** @typedef {import('../lib/dom.js').Child} Child */
/** @typedef {Record<string, any>} SpecNode Any object in the specification. */

/** @param {unknown} value */
const literal = (value) => code(JSON.stringify(value));

/** @param {SpecNode} schema */
const variantsOf = (schema) => /** @type {SpecNode[]} */ (schema.oneOf ?? schema.anyOf ?? []);

/**
 * @param {SpecNode} schema
 * @returns {Child[]}
 */
export function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split('/').pop();
    return [element('a', { href: `#schema-${name}` }, name)];
  }
  if ('const' in schema) return [literal(schema.const)];
  if (schema.enum) return joined(schema.enum.map((/** @type {unknown} */ value) => [literal(value)]), ' | ');
  if (schema.allOf) return joined(schema.allOf.map(typeOf), ' and ');
  if (variantsOf(schema).length && !schema.type) return joined(variantsOf(schema).map(boundedType), ' or ');
  return joined([schema.type ?? 'any'].flat().map((type) => {
    if (type === 'array' && schema.items) return ['array of ', ...boundedType(schema.items)];
    const values = schema.additionalProperties;
    return type === 'object' && typeof values === 'object' && !schema.properties ? ['map of names to ', ...boundedType(values)] : [type];
  }), ' or ');
}

/**
 * @param {number | undefined} least
 * @param {number | undefined} most
 */
function range(least, most) {
  if (least === undefined) return most === undefined ? '' : `at most ${most}`;
  if (most === undefined) return `at least ${least}`;
  return least === most ? `${least}` : `${least} to ${most}`;
}

/** @param {SpecNode} schema */
function boundedType(schema) {
  const items = range(schema.minItems, schema.maxItems);
  const characters = range(schema.minLength, schema.maxLength);
  const bounds = [
    range(schema.minimum, schema.maximum),
    items && `${items} items`,
    characters && `${characters} characters`,
    'exclusiveMinimum' in schema && `above ${schema.exclusiveMinimum}`,
  ].filter(Boolean);
  return bounds.length ? [...typeOf(schema), ` (${bounds.join(', ')})`] : typeOf(schema);
}

/** @param {SpecNode} schema */
function typeLine(schema) {
  const fallback = 'default' in schema ? ['; default ', literal(schema.default)] : [];
  return element('p', { class: 'type' }, ...boundedType(schema), ...fallback);
}

/**
 * A <dl> of terms and their descriptions.
 * @param {[Child[], Child[]][]} rows
 */
export function definitionList(rows) {
  const entries = rows.map(([term, text]) => element('div', {}, element('dt', {}, ...term), element('dd', {}, ...text)));
  return rows.length ? [element('dl', { class: 'definitions' }, ...entries)] : [];
}

/**
 * @param {string} name
 * @param {string} note
 */
export function term(name, note) {
  return [code(name), ' ', element('small', {}, note)];
}

/**
 * Which fields are required only in some cases.
 * @param {SpecNode} schema
 */
function conditions(schema) {
  if (!schema.if?.properties || !schema.then?.required) return [];
  /** @param {SpecNode} branch */
  const names = (branch) => `\`${branch.required.join('`, `')}\``;
  const tests = Object.entries(schema.if.properties).map(([name, test]) => [code(name), ' is ', ...typeOf(test)]);
  const otherwise = schema.else?.required ? `; otherwise ${names(schema.else)}` : '';
  return [element('p', {}, 'When ', ...joined(tests, ' and '), ...inline(`, it has ${names(schema.then)}${otherwise}.`))];
}

/**
 * The fields of a schema, including those of its inline subschemas.
 * @param {SpecNode | undefined} schema
 * @returns {HTMLElement[]}
 */
function members(schema) {
  if (!schema) return [];
  const fields = Object.entries(/** @type {Record<string, SpecNode>} */ (schema.properties ?? {}));
  const inner = [schema.items, schema.additionalProperties, ...(schema.allOf ?? []), ...variantsOf(schema)];
  return [
    ...definitionList(fields.map(([name, field]) => [term(name, schema.required?.includes(name) ? 'required' : ''), describe(field)])),
    ...conditions(schema),
    ...inner.flatMap((part) => [...paragraphs(part?.description), ...members(part)]),
  ];
}

/** @param {SpecNode} schema */
export function describe(schema) {
  return [typeLine(schema), ...paragraphs(schema.description), ...members(schema)];
}
