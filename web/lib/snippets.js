// A request as a command or a program that sends the same.

/** Linux allows one argument 128 KB. */
const MAX_ARGUMENT_LENGTH = 30000;
const OWN_TOKEN = '-H "Authorization: Bearer $PADDOCK_TOKEN"';

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
/** @param {string} text As one word of a shell command. */
const word = (text) => (/^[\w:/.-]+$/.test(text) ? text : quote(text));

/**
 * @param {string} url
 * @param {unknown} body
 * @param {boolean} [needsToken] As in a class.
 */
export function curlCommand(url, body, needsToken) {
  const [json, address] = [JSON.stringify(body), `${needsToken ? `${OWN_TOKEN} ` : ''}${word(url)}`];
  return json.length <= MAX_ARGUMENT_LENGTH ? `curl -d ${quote(json)} ${address}` : `curl -d @- ${address} <<'JSON'\n${json}\nJSON`;
}

/**
 * Takes a remote seat.
 * @param {string} url
 * @param {string | undefined} token The seat's. Without one, the student's own is taken from the environment.
 * @param {string} [starter] The file of an agent that the daemon serves.
 */
export function seatCommand(url, token, starter) {
  if (!starter) return `curl ${token ? `-H ${quote(`Authorization: Bearer ${token}`)}` : OWN_TOKEN} ${word(`${url}/turn?wait=30`)}`;
  // A file that is there may hold the student's own work.
  const fetchMissing = (/** @type {string} */ folder, /** @type {string} */ file) => `[ -e ${file} ] || curl -fsSO ${word(new URL(folder + file, url).href)}`;
  return [fetchMissing('/', 'paddock.py'), fetchMissing('/agents/', starter), `python3 ${starter} ${word(url)}${token ? ` ${word(token)}` : ''}`].join('\n');
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function pythonLiteral(value) {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(', ')}]`;
  // JSON's numbers and strings, escapes included, are Python's too.
  if (typeof value !== 'object') return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, inner]) => `${pythonLiteral(key)}: ${pythonLiteral(inner)}`).join(', ')}}`;
}

/**
 * @param {string} origin
 * @param {"plan" | "check"} method
 * @param {object} body Its own keys are the API's, never a user's.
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
