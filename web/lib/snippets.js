// Writes a request as a shell command or a Python program, for the user to copy.
import { fileName } from './format.js';

/** @typedef {"posix" | "powershell"} Shell "powershell" is both Windows PowerShell 5.1 and PowerShell 7. */
/**
 * @typedef {object} CommandRequest
 * @property {string} url
 * @property {string} [method] By default POST with a body, and GET without one.
 * @property {unknown} [body]
 * @property {string | boolean} [token] True for the user's own token, which is read from the environment.
 */

/** A longer body goes through standard input, because Linux limits one argument to 128 KB. */
const MAX_ARGUMENT_LENGTH = 30000;

/** @param {string} text */
const posixQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
/** @param {string} text Quoted if needed, so that a shell reads it as one word. */
const posixWord = (text) => (/^[\w:/.-]+$/.test(text) ? text : posixQuote(text));
/** @param {string} text PowerShell also ends a string at a typographic single quote, so those are doubled too. */
const powerShellQuote = (text) => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
/** @param {unknown} value Written in ASCII, because the versions of PowerShell encode other characters differently. */
const asciiJson = (value) => JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** @param {CommandRequest} request */
function curlCommand({ url, method = 'POST', body, token }) {
  const header = token === true ? '"Authorization: Bearer $PADDOCK_TOKEN"' : token && posixQuote(`Authorization: Bearer ${token}`);
  const address = `${header ? `-H ${header} ` : ''}${posixWord(url)}`;
  const curl = method === 'POST' ? 'curl' : `curl -X ${method}`;
  if (body === undefined) return `${curl} ${address}`;
  const json = JSON.stringify(body);
  return json.length <= MAX_ARGUMENT_LENGTH ? `${curl} -d ${posixQuote(json)} ${address}` : `${curl} -d @- ${address} <<'JSON'\n${json}\nJSON`;
}

/**
 * This does not use curl.exe, because PowerShell 5.1 drops the double quotes in the arguments of a program.
 * @param {CommandRequest} request
 */
function webRequestCommand({ url, body, method = body === undefined ? undefined : 'POST', token }) {
  const authorization = token === true ? '"Bearer $env:PADDOCK_TOKEN"' : token && powerShellQuote(`Bearer ${token}`);
  const words = [
    `Invoke-WebRequest ${powerShellQuote(url)} -UseBasicParsing`,
    method && `-Method ${method}`,
    authorization && `-Headers @{Authorization = ${authorization}}`,
    body !== undefined && `-ContentType application/json -Body ${powerShellQuote(asciiJson(body))}`,
  ];
  return `(${words.filter(Boolean).join(' ')}).Content`;
}

const SHELLS = {
  posix: {
    word: posixWord,
    python: 'python3',
    request: curlCommand,
    setToken: 'export PADDOCK_TOKEN=…',
    fetchMissing: (/** @type {string} */ file, /** @type {string} */ url) => `[ -e ${file} ] || curl -fsSO ${url}`,
  },
  powershell: {
    word: powerShellQuote,
    python: 'py',
    request: webRequestCommand,
    setToken: "$env:PADDOCK_TOKEN = '…'",
    fetchMissing: (/** @type {string} */ file, /** @type {string} */ url) => `if (!(Test-Path ${file})) { Invoke-WebRequest ${url} -UseBasicParsing -OutFile ${file} }`,
  },
};

/**
 * The command that sends a request and prints its answer.
 * @param {Shell} shell
 * @param {CommandRequest} request
 */
export function requestCommand(shell, request) {
  return SHELLS[shell].request(request);
}

/** @param {Shell} shell The result shows how to put the user's own token into the environment. */
export function setTokenCommand(shell) {
  return SHELLS[shell].setToken;
}

/**
 * @param {Shell} shell
 * @param {string} wheel The URL of the Python client's wheel.
 */
export function installCommand(shell, wheel) {
  const { python, word } = SHELLS[shell];
  return `${python} -m pip install ${word(wheel)}`;
}

/**
 * The command that tries a program on an assignment's practice problems.
 * @param {Shell} shell
 * @param {string} page The URL of the assignment's page.
 * @param {string} program A .py file or an executable, whose name needs no quotes.
 */
export function tryCommand(shell, page, program) {
  const { python, word } = SHELLS[shell];
  return `${python} -m paddock try ${word(page)} ${program}`;
}

/**
 * The command that plays a remote seat.
 * @param {Shell} shell
 * @param {string} url
 * @param {string | undefined} token The seat's token. Without it, the student's own token is read from the environment.
 * @param {string} [starter] The URL path of a starter agent.
 */
export function seatCommand(shell, url, token, starter) {
  if (!starter) return requestCommand(shell, { url: `${url}/turn?wait=30`, token: token || true });
  const { python, word, fetchMissing } = SHELLS[shell];
  // An existing file is not overwritten, because it may hold the student's own work.
  const downloads = ['/paddock.py', starter].map((path) => fetchMissing(fileName(path), word(new URL(path, url).href)));
  return [...downloads, `${python} ${fileName(starter)} ${word(url)}${token ? ` ${word(token)}` : ''}`].join('\n');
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
 * @param {string} wheel The URL of the Python client's wheel.
 * @param {"plan" | "check"} method
 * @param {object} body Its top-level keys are not escaped. They must be the API's field names, never user input.
 */
export function pythonProgram(origin, wheel, method, body) {
  const keywords = Object.entries(JSON.parse(JSON.stringify(body))).map(([name, value]) => `    ${name}=${pythonLiteral(value)},`);
  return [
    `from paddock import Paddock  # pip install ${wheel}`,
    '',
    `answer = Paddock(${pythonLiteral(origin)}).${method}(`,
    ...keywords,
    ')',
    'print(answer)',
    '',
  ].join('\n');
}
