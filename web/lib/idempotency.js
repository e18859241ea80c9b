// A request that creates something has a key. If its answer is lost, the same request gets the same key again,
// even after a reload, and the daemon creates nothing new.

const CREATING_PATH = /^\/v1\/(matches|series|replays|assignments|.*\/forks|.*\/attempts)(\?|$)/;

/** @param {string} text Its 32-bit FNV-1a hash tells requests apart without storing them. */
function hash(text) {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}

/**
 * Null for a request that creates nothing.
 * @param {string} method
 * @param {string} path
 * @param {string | Blob | FormData | undefined} body
 * @returns {{value: string, forget: () => void} | null}
 */
export function idempotencyKey(method, path, body) {
  if (method !== 'POST' || !CREATING_PATH.test(path)) return null;
  const content = body instanceof Blob ? `${body.size} ${/** @type {File} */ (body).lastModified}` : String(body);
  const name = `unanswered:${path}:${hash(content)}`;
  // Browsers offer crypto.randomUUID only over HTTPS and on localhost.
  const value = sessionStorage.getItem(name) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(name, value);
  return { value, forget: () => sessionStorage.removeItem(name) };
}
