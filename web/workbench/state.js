// The workbench's state: the setup, its world and the daemon's answers. It uses no DOM.
import { cellPose, isGrid, longestSide } from '../draw/geometry.js';
import { GENERATORS } from '../games/games.js';
import { longTimeout, request, resourcePath } from '../lib/api.js';
import { armOf } from './arm.js';
import { suggestArm } from './arm_collisions.js';
import { nearestFreePose, suggestEndpoints } from './endpoints.js';
import { defaultSource, isGridPlanner, loadPlanners, optionOf, plannerEntryOf, serves, sourcesFor } from './planners.js';
import { RequestQueue } from './request_queue.js';
import { generatorParamsOf, isSmall, NO_REQUIREMENTS, queryOf, resultOf } from './setup.js';

/** @typedef {import('./setup.js').Setup} Setup */
/** @typedef {import('./setup.js').PoseOrCell} PoseOrCell */
/** @typedef {import('./setup.js').Query} Query */
/** @typedef {import('../draw/geometry.js').World} World */
/** @typedef {{start: PoseOrCell, goal: PoseOrCell, vehicle?: Setup["vehicle"], optimal_length?: number}} Problem */
/** @typedef {{id: string, name: string | null, world: World, problems: Problem[], warnings: string[]}} StoredWorld */
/** @typedef {StoredWorld & {unpainted: World}} LoadedWorld */
/** @typedef {"start" | "goal"} Endpoint */

/** @type {Endpoint[]} */
const ENDPOINTS = ['start', 'goal'];
const MAX_UNDO_STEPS = 50;
/** A changed world is sent with each request, and more cells than this would not fit in one. */
const MAX_CELLS_CHANGED = 30e6;
/** A map without a vehicle gets a small robot if its cells or its sides are smaller than these. */
const INDOOR_CELL_METRES = 0.5;
const INDOOR_SIDE_METRES = 25;
const ROBOT_RADIUS_METRES = 0.5;
const CAR_RADIUS_METRES = 4;
/** The frontier adds about two events to each expansion, so its trace may be this much longer than the default. */
const FRONTIER_TRACE_FACTOR = 3;
/** How many events of the user's own search or tree are drawn. */
const MAX_OWN_EVENTS = 60000;
export const DEFAULT_LAYERS = ['search', 'frontier', 'raw', 'trace', 'swept'];

/**
 * @param {string} query
 * @param {unknown} body JSON or a form.
 * @returns {Promise<StoredWorld>}
 */
export function postWorld(query, body) {
  return request('POST', `/v1/worlds${query}`, body, longTimeout());
}

/**
 * @param {NonNullable<Setup["world"]>} world
 * @returns {Promise<StoredWorld>}
 */
export function fetchWorld(world) {
  return typeof world === 'string' ? request('GET', resourcePath('worlds', world), undefined, longTimeout()) : postWorld('?keep=false', world);
}

/**
 * Fetches a world. Its name and problems come from its base, if it has one. `names` are the setup's fields that refer to it.
 * @param {NonNullable<Setup["world"]> | Promise<StoredWorld>} source
 * @param {Partial<Setup>} link
 * @returns {Promise<{loaded: LoadedWorld, names: Pick<Setup, "world" | "base">}>}
 */
async function loadWorld(source, { base, name }) {
  // The base may have been deleted since, or be on another daemon.
  const [shown, original] = await Promise.all([source instanceof Promise ? source : fetchWorld(source), base ? fetchWorld(base).catch(() => null) : null]);
  const described = original ?? shown;
  const loaded = { ...described, name: described.name ?? name ?? null, world: shown.world, unpainted: described.world };
  if (!base || !original) return { loaded, names: { world: source instanceof Promise ? shown.id : source, base: undefined } };
  return { loaded, names: isSame(shown.world, original.world) ? { world: base, base: undefined } : { world: source, base } };
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
function isSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * The panes and panels change the state through its methods, and listen to its events:
 * - "change": anything changed.
 * - "world": another world was opened.
 * - "paintedworldreplaced": that world replaced a painted one.
 * - "answer": a new answer arrived, or a drag began or ended.
 * - "restart": the next answer should be animated from the start of its search.
 */
export class WorkbenchState extends EventTarget {
  /** @type {Setup} Each change makes a new object, so that it can be compared by identity. */
  setup = { world: null, vehicle: 'car', start: [0, 0, 0], goal: [0, 0, 0], sources: [], layers: DEFAULT_LAYERS };
  /** @type {LoadedWorld | null} Null until the first world has loaded. */
  loaded = null;
  /** @type {(import('./setup.js').Result | undefined)[]} By pane. */
  results = [];
  /** @type {import('../draw/vehicle.js').Vehicle | undefined} The vehicle with all its dimensions, from the daemon's latest answer. */
  vehicle;
  /** The user is dragging a marker or the brush. */
  isDragging = false;
  /** How often a world, or a source for the second pane, has been chosen. Slow work uses it to see that it is outdated. */
  choiceCount = 0;
  #lastQueries = ['', ''];
  #queues = [0, 1].map((pane) => new RequestQueue((query, signal) => send(query, signal, this.setup.layers), (query, outcome) => this.#receive(pane, query, outcome)));
  /** @type {{loaded: LoadedWorld, setup: Setup}[]} */
  #undoSteps = [];
  /** @type {{[endpoint in Endpoint]?: {pose: number[], vehicle?: string}}} The start and goal that the page chose itself, each with the last vehicle that was tried there. */
  #suggested = {};
  /** A large world is not sent in the middle of a stroke. */
  #inLargeStroke = false;
  #openCount = 0;

  get canUndo() {
    return this.#undoSteps.length > 0;
  }

  /** @param {number} pane */
  isBusy(pane) {
    return this.#queues[pane].busy || this.#inLargeStroke;
  }

  get problemIndex() {
    return this.setup.problem ?? 0;
  }

  /** The world's selected problem. Undefined once the start or the goal has been moved. */
  get problem() {
    const problem = this.loaded?.problems[this.problemIndex];
    return problem && this.#hasEndpoints(problem, this.setup) ? problem : undefined;
  }

  /** The start and the goal, but only if the user or the map's file has set them. */
  get userEndpoints() {
    return Object.fromEntries(ENDPOINTS.filter((endpoint) => !isSame(this.#suggested[endpoint]?.pose, this.setup[endpoint])).map((endpoint) => [endpoint, this.setup[endpoint]]));
  }

  /** @param {Partial<Setup>} changes */
  change(changes) {
    this.setup = { ...this.setup, ...changes };
    for (const pane of this.#queues.keys()) this.#submitQuery(pane);
    this.#emit('change');
  }

  /**
   * @param {number} pane
   * @param {import('./setup.js').Source | undefined} source Undefined closes the second pane.
   */
  setSource(pane, source) {
    if (!this.loaded) return;
    if (pane === 1) this.choiceCount++;
    if (!source?.planner || source.planner !== this.setup.sources[pane]?.planner) this.#clearResult(pane);
    this.#emit('restart');
    this.change({ sources: Object.assign([...this.setup.sources], { [pane]: source }).filter(Boolean) });
  }

  /**
   * Changes from a vehicle to an arm, or back. The start, the goal and the planners of the one do not suit the other.
   * @param {string} vehicle A preset, or "arm".
   */
  changeKindOfRobot(vehicle) {
    if (!this.loaded) return;
    const { start, goal } = this.#suggestion(this.loaded, generatorParamsOf(this.setup));
    this.#suggested = vehicle === 'arm' ? {} : { start: { pose: start }, goal: { pose: goal } };
    const robot = vehicle === 'arm' ? suggestArm(this.loaded.world, 2) : { vehicle, start, goal };
    for (const pane of this.#queues.keys()) this.#clearResult(pane);
    this.#emit('restart');
    this.change({ ...robot, ...NO_REQUIREMENTS, example: undefined, sources: sourcesFor(this.setup.sources, vehicle === 'firetruck' ? 'car' : vehicle) });
  }

  /** @param {boolean} isDragging */
  setDragging(isDragging) {
    this.isDragging = isDragging;
    this.#inLargeStroke = false;
    this.#emit('answer');
    this.change({});
  }

  /**
   * Opens another world, with its first problem. If several are loading, only the one that was requested last is opened.
   * If it replaces a painted world, undo restores that one.
   * @param {NonNullable<Setup["world"]> | Promise<StoredWorld>} world The `world` field of a request, or an upload in progress.
   * @param {Partial<Setup>} [overrides] Used in place of the suggested start, goal, vehicle and planners.
   * @returns {Promise<boolean>} False if another world was requested meanwhile.
   */
  async open(world, overrides = {}) {
    const openCount = ++this.#openCount;
    this.choiceCount++;
    const loading = Promise.all([loadWorld(world, overrides), loadPlanners()]);
    await Promise.allSettled([loading]);
    if (openCount !== this.#openCount) return false;
    const [{ loaded, names }] = await loading;
    const unknown = overrides.sources?.find((source) => source.planner && !plannerEntryOf(source));
    if (unknown) throw new Error(`This daemon has no planner “${unknown.planner}”.`);
    if (armOf(overrides) && overrides.sources?.some(isGridPlanner)) throw new Error('An arm cannot be planned for on a grid of cells.');
    if (this.setup.base) {
      this.#saveUndoStep();
      this.#emit('paintedworldreplaced');
    }
    this.loaded = overrides.example ? { ...loaded, name: overrides.name ?? loaded.name } : loaded;
    const params = generatorParamsOf(names);
    const suggestion = this.#suggestion(loaded, params);
    const arm = overrides.start ? undefined : armOf(overrides);
    const setup = { ...suggestion, ...overrides, ...(arm && suggestArm(loaded.world, arm.links.length)), ...names, name: overrides.example && overrides.name };
    const problem = overrides.problem ?? Math.max(loaded.problems.findIndex((each) => this.#hasEndpoints(each, setup)), 0);
    // A link's start and goal are not moved, even if they are blocked.
    const vehicle = overrides.start && overrides.goal ? JSON.stringify(setup.vehicle) : undefined;
    const areFromFile = loaded.problems.length > 0 && !params;
    this.#suggested = areFromFile ? {} : { start: { pose: suggestion.start, vehicle }, goal: { pose: suggestion.goal, vehicle } };
    this.#showNewWorld({ ...setup, problem: problem || undefined });
    return true;
  }

  /** @param {number} index */
  pickProblem(index) {
    if (!this.loaded?.problems[index]) return;
    if (armOf(this.setup)) this.changeKindOfRobot('car');
    const { start, goal, vehicle = this.setup.vehicle } = this.loaded.problems[index];
    this.#emit('restart');
    this.change({ start: this.#poseOf(start), goal: this.#poseOf(goal), vehicle, waypoints: undefined, problem: index });
  }

  /**
   * @param {World} world
   * @param {boolean} newStroke True at the start of a stroke, which is one step for undo.
   */
  paint(world, newStroke) {
    if (!this.loaded) return;
    if (isGrid(world) && world.rows.length * world.rows[0].length > MAX_CELLS_CHANGED) {
      throw new Error(`A map of more than ${MAX_CELLS_CHANGED / 1e6} million cells cannot be changed here.`);
    }
    if (newStroke) this.#saveUndoStep();
    this.loaded = { ...this.loaded, world };
    this.#inLargeStroke = this.isDragging && !isSmall(world);
    const original = this.setup.base ?? this.setup.world ?? undefined;
    this.change(world === this.loaded.unpainted ? { world: original, base: undefined } : { world, base: original });
  }

  undo() {
    const step = this.#undoSteps.pop();
    if (!step) return;
    const isSameMap = step.loaded.unpainted === this.loaded?.unpainted;
    this.loaded = step.loaded;
    if (isSameMap) return this.change({ world: step.setup.world, base: step.setup.base });
    this.#suggested = {};
    this.#showNewWorld({ ...NO_REQUIREMENTS, moves: undefined, example: undefined, ...step.setup });
  }

  #saveUndoStep() {
    if (this.loaded) this.#undoSteps = [...this.#undoSteps.slice(1 - MAX_UNDO_STEPS), { loaded: this.loaded, setup: this.setup }];
  }

  /** @param {Partial<Setup>} changes */
  #showNewWorld(changes) {
    for (const pane of this.#queues.keys()) this.#clearResult(pane);
    this.#emit('world', 'restart');
    this.change(changes);
  }

  /**
   * The problem, vehicle and planners that suit a world.
   * @param {LoadedWorld} loaded
   * @param {import('./setup.js').Json} [params]
   */
  #suggestion({ world, problems }, params) {
    const indoors = (isGrid(world) && world.cell_size < INDOOR_CELL_METRES) || longestSide(world) < INDOOR_SIDE_METRES;
    /** @type {Problem} */
    const problem = problems[0] ?? suggestEndpoints(world, indoors ? ROBOT_RADIUS_METRES : CAR_RADIUS_METRES);
    const generator = params && GENERATORS[params.generator];
    const onCells = !problem.vehicle && 'cell' in problem.start;
    const robot = onCells ? 'cells' : 'car';
    const current = this.setup.sources.length > 0 ? this.setup.sources : [defaultSource(robot)];
    const suits = (/** @type {import('./setup.js').Source} */ source) => !source.planner || serves(source, robot);
    const suited = current.filter(({ planner }) => planner || !armOf(this.setup)).map((source, pane) => (suits(source) ? source : defaultSource(robot, pane)));
    const vehicle = generator?.vehicle ?? problem.vehicle ?? (indoors ? 'diff_drive' : 'car');
    return { start: this.#poseOf(problem.start), goal: this.#poseOf(problem.goal), vehicle, ...NO_REQUIREMENTS, moves: undefined, example: undefined, sources: suited };
  }

  /**
   * @param {Problem} problem
   * @param {Pick<Setup, Endpoint>} endpoints
   */
  #hasEndpoints(problem, endpoints) {
    return ENDPOINTS.every((endpoint) => isSame(this.#poseOf(problem[endpoint]), endpoints[endpoint]));
  }

  /**
   * If a new vehicle does not fit at a start or goal that the page chose, this moves it to where the vehicle fits.
   * @param {import('./setup.js').Result} result
   */
  #moveBlockedEndpoints({ query: { method, body }, answer }) {
    if (!this.loaded || method !== 'plan' || armOf(body) || !answer?.vehicle || !isSame(body.vehicle, this.setup.vehicle)) return;
    const vehicle = JSON.stringify(body.vehicle);
    for (const endpoint of ENDPOINTS) {
      const isNewHere = !(endpoint in this.userEndpoints) && this.#suggested[endpoint]?.vehicle !== vehicle;
      const isBlocked = answer.status === `invalid_${endpoint}` && answer.waypoint === undefined;
      const pose = isNewHere && isBlocked ? nearestFreePose(this.loaded.world, answer.vehicle, this.setup[endpoint], body.options?.margin) : undefined;
      if (isNewHere) this.#suggested[endpoint] = { pose: pose ?? this.setup[endpoint], vehicle };
      if (pose) this.change({ [endpoint]: pose });
      // The daemon does not check the goal if the start is blocked.
      if (isBlocked) return;
    }
  }

  /** @param {PoseOrCell} poseOrCell */
  #poseOf(poseOrCell) {
    if ('cell' in poseOrCell) return cellPose(/** @type {import('../draw/geometry.js').Grid} */ (this.loaded?.world), poseOrCell.cell);
    return poseOrCell.length < 3 ? [...poseOrCell, 0] : poseOrCell;
  }

  /** @param {number} pane */
  #submitQuery(pane) {
    if (this.setup.world === null || this.#inLargeStroke || !this.setup.sources[pane]) return this.#clearResult(pane);
    const query = queryOf(this.setup, pane);
    const text = JSON.stringify([query, traceOptions(query, this.setup.layers)]);
    if (text !== this.#lastQueries[pane]) this.#queues[pane].submit(query);
    this.#lastQueries[pane] = text;
  }

  /** @param {number} pane */
  #clearResult(pane) {
    this.#queues[pane].cancel();
    this.#lastQueries[pane] = '';
    this.results[pane] = undefined;
  }

  /**
   * @param {number} pane
   * @param {Query} query
   * @param {{answer?: any, error?: Error}} outcome
   */
  #receive(pane, query, outcome) {
    const result = resultOf(query, outcome);
    this.results[pane] = result;
    if (query.body.vehicle && !armOf(query.body)) this.vehicle = outcome.answer?.vehicle ?? this.vehicle;
    // The daemon may have been busy or offline, so allow the same query to be sent again.
    if (outcome.error) this.#lastQueries[pane] = '';
    if (!this.isBusy(pane)) this.#moveBlockedEndpoints(result);
    this.#emit('answer', 'change');
  }

  /** @param {...string} events */
  #emit(...events) {
    for (const name of events) this.dispatchEvent(new Event(name));
  }
}

/**
 * The options that the page adds to a request, to get what it draws.
 * @param {Query} query
 * @param {string[]} layers
 */
function traceOptions({ body }, layers) {
  if (body.search || body.tree) return { trace: true, max_trace: MAX_OWN_EVENTS, ...(body.search && { frontier: layers.includes('frontier') }) };
  if (!layers.includes('frontier') || !optionOf(body, 'frontier')) return { trace: true };
  return { trace: true, frontier: true, max_trace: body.options?.max_trace ?? FRONTIER_TRACE_FACTOR * Number(optionOf(body, 'max_trace')?.default) };
}

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @param {string[]} layers
 */
function send(query, signal, layers) {
  return request('POST', query.route, { ...query.body, options: { ...query.body.options, ...traceOptions(query, layers) } }, signal);
}
