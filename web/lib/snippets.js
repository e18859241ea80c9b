// Writes a request as a shell command or a Python program, for the user to copy.
import { fileName } from './format.js';

/** A longer body goes through standard input, because Linux limits one argument to 128 KB. */
const MAX_ARGUMENT_LENGTH = 30000;
const OWN_TOKEN = '-H "Authorization: Bearer $PADDOCK_TOKEN"';

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
/** @param {string} text Quoted if needed, so that a shell reads it as one word. */
const shellWord = (text) => (/^[\w:/.-]+$/.test(text) ? text : quote(text));

/**
 * @param {string} url
 * @param {unknown} body
 * @param {boolean} [needsToken] True in a class.
 */
export function curlCommand(url, body, needsToken) {
  const [json, address] = [JSON.stringify(body), `${needsToken ? `${OWN_TOKEN} ` : ''}${shellWord(url)}`];
  return json.length <= MAX_ARGUMENT_LENGTH ? `curl -d ${quote(json)} ${address}` : `curl -d @- ${address} <<'JSON'\n${json}\nJSON`;
}

/**
 * The shell command that plays a remote seat.
 * @param {string} url
 * @param {string | undefined} token The seat's token. Without it, the student's own token is read from the environment.
 * @param {string} [starter] The URL path of a starter agent.
 */
export function seatCommand(url, token, starter) {
  if (!starter) return `curl ${token ? `-H ${quote(`Authorization: Bearer ${token}`)}` : OWN_TOKEN} ${shellWord(`${url}/turn?wait=30`)}`;
  // An existing file is not overwritten, because it may hold the student's own work.
  const fetchMissing = (/** @type {string} */ path) => `[ -e ${fileName(path)} ] || curl -fsSO ${shellWord(new URL(path, url).href)}`;
  return [fetchMissing('/paddock.py'), fetchMissing(starter), `python3 ${fileName(starter)} ${shellWord(url)}${token ? ` ${shellWord(token)}` : ''}`].join('\n');
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function pythonLiteral(value) {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(', ')}]`;
  // JSON's numbers and strings are also valid in Python.
  if (typeof value !== 'object') return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, inner]) => `${pythonLiteral(key)}: ${pythonLiteral(inner)}`).join(', ')}}`;
}

/**
 * @param {string} origin
 * @param {"plan" | "check"} method
 * @param {object} body Its top-level keys are not escaped. They must be the API's field names, never user input.
 */
export function pythonProgram(origin, method, body) {
  const keywords = Object.entries(JSON.parse(JSON.stringify(body))).map(([name, value]) => `    ${name}=${pythonLiteral(value)},`);
  return [
    `from paddock import Paddock  # save ${origin}/paddock.py beside this file`,
    '',
    `answer = Paddock(${pythonLiteral(origin)}).${method}(`,
    ...keywords,
    ')',
    'print(answer)',
    '',
  ].join('\n');
}
