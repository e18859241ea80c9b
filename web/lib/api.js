// Sends requests to the daemon.
//
// A request that creates something has an idempotency key. If its answer is lost, the same request gets the same key
// again, even after a reload, so the daemon does not create a second copy.
import { rewordMessage } from './messages.js';

const TIMEOUT_MS = 15000;
const LONG_TIMEOUT_MS = 120000;
/** What a proxy answers when the daemon behind it does not. */
const PROXY_FAILURES = [502, 504];
/** These statuses reject the request itself. After any other error, an earlier try may still have succeeded, so the key is kept. */
const FINAL_ERRORS = [400, 409, 422];

export const NO_ANSWER = 'The daemon is not answering.';

/** The time limit of a request that is large, or that gives the daemon much to do. */
export const longTimeout = () => AbortSignal.timeout(LONG_TIMEOUT_MS);

/** An error response from the daemon. Status 0 means that there was no response. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{detail?: string, pointer?: string, is_map?: boolean}} problem
   */
  constructor(status, { detail, pointer, is_map = false }) {
    super(rewordMessage(detail ?? `The server answered with status ${status}.`));
    this.status = status;
    this.pointer = pointer;
    this.isMap = is_map;
  }
}

const noAnswer = () => Promise.reject(new ApiError(0, { detail: NO_ANSWER }));

/**
 * Sends a request. Its idempotency key is kept until `read` has read the answer.
 * @template Content
 * @param {(response: Response) => Promise<Content>} read
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a form or a file.
 * @param {AbortSignal} [signal] In place of the usual time limit.
 * @param {Record<string, string>} [headers]
 */
async function fetchAndRead(read, method, path, body, signal = AbortSignal.timeout(TIMEOUT_MS), headers = {}) {
  const sent = body instanceof FormData || body instanceof Blob ? body : JSON.stringify(body);
  const key = idempotencyKey(method, path, sent);
  const response = await fetch(path, { method, body: sent, signal, headers: { ...headers, ...(key && { 'Idempotency-Key': key.value }) } }).catch(noAnswer);
  if (PROXY_FAILURES.includes(response.status)) return noAnswer();
  if (FINAL_ERRORS.includes(response.status)) key?.forget();
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => ({})));
  const content = await read(response).catch(noAnswer);
  key?.forget();
  return content;
}

/** @typedef {[method: string, path: string, body?: unknown, signal?: AbortSignal, headers?: Record<string, string>]} RequestParts */

/**
 * Sends a request, and leaves its answer unread.
 * @param {RequestParts} parts
 */
export function send(...parts) {
  return fetchAndRead(async (response) => response, ...parts);
}

/**
 * Sends a request and reads its JSON.
 * @param {RequestParts} parts
 * @returns {Promise<any>}
 */
export function request(...parts) {
  return fetchAndRead(async (response) => (response.status === 204 ? undefined : response.json()), ...parts);
}

/**
 * @param {"matches" | "series" | "worlds" | "students" | "assignments" | "attempts" | "programs" | "tournaments"} collection
 * @param {string} id
 */
export function resourcePath(collection, id) {
  return `/v1/${collection}/${encodeURIComponent(id)}`;
}

/**
 * @param {"match" | "series" | "assignment" | "attempt" | "program" | "leaderboard" | "tournament"} page
 * @param {string} id
 * @param {number} [tick]
 */
export function pagePath(page, id, tick) {
  return `/${page}?id=${encodeURIComponent(id)}${tick === undefined ? '' : `&tick=${tick}`}`;
}

/** @param {string} id A match's. Its page then plays it from the start. */
export function playPath(id) {
  return `${pagePath('match', id)}&play`;
}

/** @param {{status: string}} matchOrSeries */
export function isOver({ status }) {
  return status === 'finished' || status === 'failed';
}

const CREATING_PATH = /^\/v1\/(matches|series|tournaments|replays|assignments|assignment-files|.*\/forks|.*\/attempts|.*\/programs)(\?|$)/;

/** @param {string} text Hashed with 32-bit FNV-1a, so that a request can be recognised without storing its body. */
function hash(text) {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}

/** @param {string | Blob | FormData | undefined} body The result tells bodies apart without reading their files. */
function describeBody(body) {
  if (body instanceof FormData) return [...body.values()].map((part) => (typeof part === 'string' ? part : `${part.name} ${part.size}`)).join('\n');
  return body instanceof Blob ? `${body.size} ${/** @type {File} */ (body).lastModified}` : String(body);
}

/**
 * The idempotency key for a request, or null if the request creates nothing.
 * @param {string} method
 * @param {string} path
 * @param {string | Blob | FormData | undefined} body
 * @returns {{value: string, forget: () => void} | null}
 */
export function idempotencyKey(method, path, body) {
  if (method !== 'POST' || !CREATING_PATH.test(path)) return null;
  const name = `unanswered:${path}:${hash(describeBody(body))}`;
  // Browsers offer crypto.randomUUID only over HTTPS and on localhost.
  const value = sessionStorage.getItem(name) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(name, value);
  return { value, forget: () => sessionStorage.removeItem(name) };
}
