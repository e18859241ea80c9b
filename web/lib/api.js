const TIMEOUT_MS = 15000;
const LONG_TIMEOUT_MS = 120000;

/** The time limit of a request that is large, or that gives the daemon much to do. */
export const patiently = () => AbortSignal.timeout(LONG_TIMEOUT_MS);

/** A refusal by the daemon or, with status 0, no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{detail?: string, pointer?: string}} problem
   */
  constructor(status, { detail, pointer }) {
    super(detail ?? `The server answered with status ${status}.`);
    this.status = status;
    this.pointer = pointer;
  }
}

const noAnswer = () => Promise.reject(new ApiError(0, { detail: 'The daemon is not answering.' }));

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a form or a file.
 * @param {AbortSignal} [signal] In place of the usual time limit.
 */
export async function send(method, path, body, signal = AbortSignal.timeout(TIMEOUT_MS)) {
  const options = { method, body: body instanceof FormData || body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(path, options).catch(noAnswer);
  if (response.ok) return response;
  throw new ApiError(response.status, await response.json().catch(() => ({})));
}

/**
 * Sends a request and reads its JSON.
 * @param {Parameters<typeof send>} parts
 * @returns {Promise<any>}
 */
export async function request(...parts) {
  const response = await send(...parts);
  return response.status === 204 ? undefined : response.json().catch(noAnswer);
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
