// The setup of an experiment: the ready examples, and those that come from a link or from files.
import { UserError } from '../lib/actions.js';
import { longTimeout, request } from '../lib/api.js';
import { inflate } from '../workbench/link.js';

/** @typedef {Record<string, any>} Json */
/** @typedef {import('../workbench/planners.js').PlannerInfo} PlannerInfo */
/** @typedef {{planner: string, options?: Json, name?: string}} Entry */

/**
 * @typedef {object} Setup
 * @property {string} title
 * @property {Json} request The body of POST /v1/experiments, without `planners` and `seeds`.
 * @property {Entry[]} planners
 * @property {number} [seeds]
 * @property {string} [robot] Its type, if the request does not say it.
 */

const FIRST_ENTRIES = 4;

/**
 * The planners that serve a setup's robot. The daemon has the last word.
 * @param {PlannerInfo[]} table
 * @param {Pick<Setup, "request" | "robot">} setup
 */
export function plannersFor(table, { request: body, robot }) {
  const first = body.problems?.[0];
  const vehicle = body.vehicle ?? (first?.request ?? first)?.vehicle;
  const type = vehicle?.type ?? vehicle?.preset ?? vehicle ?? robot ?? 'cells';
  const serving = table.filter(({ robots }) => robots.includes(type));
  return serving.length > 0 ? serving : table.filter(({ robots }) => !robots.includes('cells'));
}

/**
 * @param {PlannerInfo[]} planners
 * @param {Json} [wanted] Each planner gets those of these options that it has.
 */
function firstEntries(planners, wanted = {}) {
  return planners.slice(0, FIRST_ENTRIES).map(({ name: planner, options }) => (
    { planner, options: Object.fromEntries(Object.entries(wanted).filter(([key]) => options.some(({ name }) => name === key))) }));
}

/** @type {(left: number, bottom: number, right: number, top: number) => number[][]} */
const box = (left, bottom, right, top) => [[left, bottom], [right, bottom], [right, top], [left, top]];

/** @type {(length: number) => number[]} */
const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * @param {PlannerInfo[]} table
 * @returns {Setup[]}
 */
export function examples(table) {
  const walls = {
    world: { bounds: [0, 0, 40, 40], polygons: [box(16, 14, 18, 23), box(22, 17, 24, 26)] },
    vehicle: { type: 'point', radius: 0.3 },
    start: [12, 20, 0],
    goal: [28, 20, 0],
  };
  const trees = plannersFor(table, { request: walls }).filter(({ options }) => options.some(({ name }) => name === 'range'));
  const lots = { vehicle: 'car', problems: range(20).map((seed) => ({ world: { generator: 'valet', seed } })) };
  const shelves = {
    world: { cell_size: 1, rows: range(41).map((row) => (row % 4 === 2 ? `..${'#######...'.repeat(6)}` : '.'.repeat(62))) },
    problems: range(40).map((i) => ({ start: { cell: [0, i] }, goal: { cell: [61, (7 * i) % 41] } })),
  };
  return [
    {
      title: 'Trees round two walls',
      request: walls,
      planners: firstEntries(trees, { max_expansions: 2000, shortcuts: 0 }),
      seeds: 30,
    },
    { title: 'A car in 20 parking lots', request: lots, planners: ['hybrid_astar', 'prm', 'kinodynamic_rrt'].map((planner) => ({ planner })), seeds: 1 },
    { title: '40 ways in a warehouse', request: shelves, planners: firstEntries(plannersFor(table, { request: shelves })), seeds: 1 },
  ];
}

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Checks only what the page relies on, and drops the options that only change a trace.
 * @param {any} entry
 * @returns {Entry}
 */
function readEntry(entry) {
  const { options, ...rest } = isObject(entry) ? entry : { planner: entry, options: {} };
  const kept = Object.entries(options ?? {}).filter(([name]) => !['trace', 'max_trace', 'frontier'].includes(name));
  return { ...rest, planner: String(rest.planner), options: Object.fromEntries(kept) };
}

/**
 * @param {string} fragment A setup, encoded as in a workbench link.
 * @returns {Promise<Setup>}
 */
export async function setupFromLink(fragment) {
  const setup = await inflate(fragment).then(JSON.parse).catch(() => null);
  if (!isObject(setup?.request) || !Array.isArray(setup.planners)) throw new UserError('This link is damaged, perhaps cut short. Ask for it again.');
  return { ...setup, title: String(setup.title ?? 'The workbench’s problem'), planners: setup.planners.map(readEntry) };
}

/**
 * Reads one JSON document, or else JSON Lines.
 * @param {string} name
 * @param {string} text
 */
function parseRequests(name, text) {
  try {
    return JSON.parse(text);
  } catch (whole) {
    return text.split(/\r\n?|\n/).flatMap((line, index) => {
      try {
        return line.trim() ? [JSON.parse(line)] : [];
      } catch (error) {
        throw new UserError(index === 0 ? `${name}: ${whole}` : `${name}, line ${index + 1}: ${error}`);
      }
    });
  }
}

/** @param {File} file PowerShell saves text as UTF-16. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}

/**
 * Combines files as `paddock bench` does: maps give the world, lists the problems, and objects the other members.
 * @param {PlannerInfo[]} table
 * @param {File[]} files
 * @returns {Promise<Setup>}
 */
export async function setupFromFiles(table, files) {
  /** @type {Json} */
  const body = {};
  const maps = new FormData();
  for (const file of files) {
    if (/\.(jsonl?|ndjson)$/i.test(file.name)) {
      const content = parseRequests(file.name, await textOf(file));
      const isList = Array.isArray(content) || content?.request;
      Object.assign(body, isList ? { problems: (body.problems ?? []).concat(content) } : content);
    } else {
      maps.append('file', file);
    }
  }
  const world = maps.has('file') ? await request('POST', '/v1/worlds?rows=false', maps, longTimeout()) : undefined;
  const { planners, planner, seeds, ...rest } = body;
  const problem = { request: { ...rest, ...(world && { world: world.id }) }, robot: world?.problems?.[0]?.vehicle?.type };
  const named = planners ?? planner;
  const entries = named ? [named].flat().map(readEntry) : firstEntries(plannersFor(table, problem));
  return { ...problem, title: files.map(({ name }) => name).join(', '), planners: entries, seeds };
}
