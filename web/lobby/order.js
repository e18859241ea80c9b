// From what was typed to a request, and to the command that sends the same.

/**
 * A number as people type it, with a decimal comma too. Anything else stays text, for the daemon to refuse
 * in its own words; so does a whole number too large to send exactly.
 * @param {string} text
 */
function readNumber(text) {
  const value = Number(/^(0,\d+|\d+,\d{1,2})$/.test(text) ? text.replace(',', '.') : text);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : text;
}

/**
 * @param {Iterable<[string, string | boolean]>} fields By name, which may be "rules/NAME". Blank ones are left out.
 * @returns {Record<string, any>}
 */
export function requestBody(fields) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const [name, typed] of fields) {
    const given = typeof typed === 'string' ? typed.trim() : typed;
    if (!given) continue;
    const value = given === true ? given : readNumber(given);
    const [outer, inner] = name.split('/');
    body[outer] = inner ? { ...body[outer], [inner]: value } : value;
  }
  return body;
}

/**
 * @param {string} url
 * @param {unknown} body
 */
export function curlCommand(url, body) {
  const quote = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  return `curl -d ${quote(JSON.stringify(body))} ${/^[\w:/.-]+$/.test(url) ? url : quote(url)}`;
}
