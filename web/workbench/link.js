// Encodes a setup as the fragment of a URL, and decodes it: JSON, deflated, in base64url.
import { armOf, MAX_JOINTS } from './arm.js';

/** @typedef {import('./setup.js').Setup} Setup */

/** Browsers refuse URLs of about twice this length. */
const MAX_FRAGMENT_LENGTH = 1e6;
const MAX_JSON_BYTES = 32e6;
export const MAX_WAYPOINTS = 100;

/** @param {object} setup */
export async function toFragment(setup) {
  const stream = new Blob([JSON.stringify(setup)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const fragment = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  if (fragment.length > MAX_FRAGMENT_LENGTH) throw new Error('Your path is too long for a link. Share its file instead.');
  return fragment.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/**
 * @param {string} fragment
 * @returns {Promise<Setup>}
 */
export async function fromFragment(fragment) {
  const setup = await inflate(fragment).then(JSON.parse).catch(() => null);
  if (!isSetup(setup)) throw new Error('This link is damaged, perhaps cut short. Ask for it again.');
  return setup;
}

/** @param {string} fragment */
export async function inflate(fragment) {
  const bytes = Uint8Array.from(atob(fragment.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MAX_JSON_BYTES) throw new RangeError('too large');
      out.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit)).text();
}

/**
 * @param {unknown} list
 * @param {number} least
 * @param {number} most
 */
function isNumbers(list, least, most) {
  return Array.isArray(list) && list.length >= least && list.length <= most && list.every(Number.isFinite);
}

/** @param {import('./arm.js').Arm} arm */
function isArm({ base, links, width, limits = [] }) {
  return isNumbers(base, 2, 2) && isNumbers(links, 1, MAX_JOINTS) && Number.isFinite(width) && Array.isArray(limits) && limits.every((limit) => limit === null || isNumbers(limit, 2, 2));
}

/**
 * Checks only what the page itself relies on. The daemon checks the rest.
 * @param {any} setup
 */
function isSetup(setup) {
  const { world, vehicle, start, goal, sources, layers, name = '', problem = 0, example = '', waypoints = [] } = setup ?? {};
  const arm = armOf({ vehicle });
  if (arm && !isArm(arm)) return false;
  const isPose = (/** @type {unknown} */ pose) => (arm ? isNumbers(pose, arm.links.length, arm.links.length) : isNumbers(pose, 3, Infinity));
  const isPlanner = (/** @type {any} */ source) => typeof source?.planner === 'string';
  const isPath = (/** @type {any} */ source) => !source?.planner && Array.isArray(source?.path ?? source?.segments ?? source?.cells ?? source?.search?.expanded);
  return world && vehicle && typeof name === 'string' && typeof example === 'string' && Number.isInteger(problem) &&
    Array.isArray(waypoints) && waypoints.length <= MAX_WAYPOINTS && waypoints.every((waypoint) => isNumbers(waypoint, 2, 4)) &&
    isPose(start) && isPose(goal) && Array.isArray(layers) && Array.isArray(sources) &&
    sources.length <= 2 && isPlanner(sources[0]) && sources.every((source) => isPlanner(source) || isPath(source));
}
