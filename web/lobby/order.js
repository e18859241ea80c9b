import { readNumber } from '../lib/format.js';
import { withField } from '../lib/nested.js';

/**
 * From what was typed or chosen to a request.
 * @param {Iterable<[string, unknown]>} fields By name, such as "rules/density". Blank ones are left out.
 * @returns {Record<string, any>}
 */
export function requestBody(fields) {
  let body = {};
  for (const [name, typed] of fields) {
    const given = typeof typed === 'string' ? typed.trim() : typed;
    if (given) body = withField(body, name, typeof given === 'string' ? readNumber(given) : given);
  }
  return body;
}
