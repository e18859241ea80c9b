import { idempotencyKey } from './idempotency.js';
import { reword } from './messages.js';

const TIMEOUT_MS = 15000;
const LONG_TIMEOUT_MS = 120000;
/** What a proxy answers when the daemon behind it does not. */
const PROXY_FAILURES = [502, 504];
/** These judge the request itself. After any other refusal, an earlier copy of it may still have been carried out. */
const FINAL_REFUSALS = [400, 409, 422];

export const NO_ANSWER = 'The daemon is not answering.';

/** The time limit of a request that is large, or that gives the daemon much to do. */
export const patiently = () => AbortSignal.timeout(LONG_TIMEOUT_MS);

/** A refusal by the daemon or, with status 0, no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{detail?: string, pointer?: string}} problem
   */
  constructor(status, { detail, pointer }) {
    super(reword(detail ?? `The server answered with status ${status}.`));
    this.status = status;
    this.pointer = pointer;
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
async function exchange(read, method, path, body, signal = AbortSignal.timeout(TIMEOUT_MS), headers = {}) {
  const sent = body instanceof FormData || body instanceof Blob ? body : JSON.stringify(body);
  const key = idempotencyKey(method, path, sent);
  const response = await fetch(path, { method, body: sent, signal, headers: { ...headers, ...(key && { 'Idempotency-Key': key.value }) } }).catch(noAnswer);
  if (PROXY_FAILURES.includes(response.status)) return noAnswer();
  if (FINAL_REFUSALS.includes(response.status)) key?.forget();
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
  return exchange(async (response) => response, ...parts);
}

/**
 * Sends a request and reads its JSON.
 * @param {RequestParts} parts
 * @returns {Promise<any>}
 */
export function request(...parts) {
  return exchange(async (response) => (response.status === 204 ? undefined : response.json()), ...parts);
}

/**
 * @param {"matches" | "series" | "worlds" | "students" | "assignments" | "attempts"} collection
 * @param {string} id
 */
export function resourcePath(collection, id) {
  return `/v1/${collection}/${encodeURIComponent(id)}`;
}

/**
 * @param {"match" | "series" | "assignment" | "attempt" | "leaderboard"} page
 * @param {string} id
 * @param {number} [tick]
 */
export function pagePath(page, id, tick) {
  return `/${page}?id=${encodeURIComponent(id)}${tick === undefined ? '' : `&tick=${tick}`}`;
}

/** @param {{status: string}} matchOrSeries */
export function isOver({ status }) {
  return status === 'finished' || status === 'failed';
}
