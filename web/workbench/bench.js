import { cellPose, isGrid, longestSide } from '../draw/geometry.js';
import { GAMES } from '../games/games.js';
import { patiently, request, resourcePath } from '../lib/api.js';
import { Asker } from './asker.js';
import { nearestFit, suggestEnds } from './ends.js';
import { resultOf } from './result.js';
import { isSmall, plannerSource, questionOf, recipeOf, searchesCells } from './setup.js';

/** @typedef {import('./setup.js').Setup} Setup */
/** @typedef {import('./setup.js').Place} Place */
/** @typedef {import('./setup.js').Question} Question */
/** @typedef {import('../draw/geometry.js').World} World */
/** @typedef {{start: Place, goal: Place, vehicle?: Setup["vehicle"], optimal_length?: number}} Problem */
/** @typedef {{id: string, name: string | null, world: World, problems: Problem[], warnings: string[]}} StoredWorld */
/** @typedef {StoredWorld & {unpainted: World}} Chart */
/** @typedef {"start" | "goal"} End */

/** @type {End[]} */
const ENDS = ['start', 'goal'];
const MAX_UNDO_STEPS = 50;
/** A changed world is sent with each request, and this many cells fill one. */
const MAX_CELLS_CHANGED = 30e6;
/** A map without a vehicle gets a small robot if it is finer or smaller than this. */
const INDOOR_CELL_METRES = 0.5;
const INDOOR_SIDE_METRES = 25;
const ROBOT_REACH_METRES = 0.5;
const CAR_REACH_METRES = 4;

/**
 * @param {string} query
 * @param {unknown} body JSON or a form.
 * @returns {Promise<StoredWorld>}
 */
export function postWorld(query, body) {
  return request('POST', `/v1/worlds${query}`, body, patiently());
}

/**
 * @param {NonNullable<Setup["world"]>} world
 * @returns {Promise<StoredWorld>}
 */
function fetchWorld(world) {
  return typeof world === 'string' ? request('GET', resourcePath('worlds', world), undefined, patiently()) : postWorld('?keep=false', world);
}

/**
 * A world with the name and the problems of its base, and the fields of a setup that name it.
 * @param {NonNullable<Setup["world"]> | Promise<StoredWorld>} source
 * @param {Partial<Setup>} link
 * @returns {Promise<{chart: Chart, names: Pick<Setup, "world" | "base">}>}
 */
async function loadChart(source, { base, name }) {
  // The base may have been deleted since, or be on another daemon.
  const [shown, original] = await Promise.all([source instanceof Promise ? source : fetchWorld(source), base ? fetchWorld(base).catch(() => null) : null]);
  const described = original ?? shown;
  const chart = { ...described, name: described.name ?? name ?? null, world: shown.world, unpainted: described.world };
  if (!base || !original) return { chart, names: { world: source instanceof Promise ? shown.id : source, base: undefined } };
  return { chart, names: isSame(shown.world, original.world) ? { world: base, base: undefined } : { world: source, base } };
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
function isSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * The setup, its world and the daemon's answers about them. It touches no DOM, and sends these events:
 * "change" for anything, "world" for another world, "paintingleft" when that replaces a painted one, "answer" for a
 * new path, and "restart" when the next answer deserves to be played from its search on.
 */
export class Bench extends EventTarget {
  /** @type {Setup} Replaced, never changed. */
  setup = { world: null, vehicle: 'car', start: [0, 0, 0], goal: [0, 0, 0], sources: [plannerSource('hybrid_astar')], layers: ['search', 'raw', 'trace', 'swept'] };
  /** @type {Chart | null} Null until the first has arrived. */
  chart = null;
  /** @type {(import('./result.js').Result | undefined)[]} By pane. */
  results = [];
  /** @type {import('../draw/vehicle.js').Vehicle | undefined} With every dimension, as the daemon last told them. */
  vehicle;
  /** The student has hold of a marker or the brush. */
  holding = false;
  #asked = ['', ''];
  #askers = [0, 1].map((pane) => new Asker(send, (question, reply) => this.#receive(pane, question, reply)));
  /** @type {{chart: Chart, setup: Setup}[]} */
  #undoSteps = [];
  /** @type {{[end in End]?: {pose: number[], vehicle?: string}}} Where the page itself put each end, and the last vehicle that it tried there. */
  #suggested = {};
  /** A large world is not sent in the middle of a stroke. */
  #inLargeStroke = false;
  #openings = 0;

  get canUndo() {
    return this.#undoSteps.length > 0;
  }

  /** @param {number} pane */
  isBusy(pane) {
    return this.#askers[pane].busy || this.#inLargeStroke;
  }

  get problemIndex() {
    return this.setup.problem ?? 0;
  }

  /** The problem that came with the world, while start and goal are still its own. */
  get problem() {
    const problem = this.chart?.problems[this.problemIndex];
    return problem && this.#hasEnds(problem, this.setup) ? problem : undefined;
  }

  /** The start and the goal, if the student or the map's own file has set them. */
  get chosenEnds() {
    return Object.fromEntries(ENDS.filter((end) => !isSame(this.#suggested[end]?.pose, this.setup[end])).map((end) => [end, this.setup[end]]));
  }

  /** @param {Partial<Setup>} changes */
  change(changes) {
    this.setup = { ...this.setup, ...changes };
    for (const pane of this.#askers.keys()) this.#ask(pane);
    this.#tell('change');
  }

  /**
   * @param {number} pane
   * @param {import('./setup.js').Source | undefined} source None closes the second pane.
   */
  setSource(pane, source) {
    if (!source?.planner || source.planner !== this.setup.sources[pane]?.planner) this.#forget(pane);
    this.#tell('restart');
    this.change({ sources: Object.assign([...this.setup.sources], { [pane]: source }).filter(Boolean) });
  }

  /** @param {boolean} holding */
  hold(holding) {
    this.holding = holding;
    this.#inLargeStroke = false;
    this.#tell('answer');
    this.change({});
  }

  /**
   * Shows another world, with its first problem. Of several that are on their way, the last asked for wins.
   * Undoing goes back to a painted world that it replaces.
   * @param {NonNullable<Setup["world"]> | Promise<StoredWorld>} world As a request gives it, or an upload.
   * @param {Partial<Setup>} [kept] In place of what the world suggests.
   */
  async open(world, kept = {}) {
    const opening = ++this.#openings;
    const { chart, names } = await loadChart(world, kept);
    if (opening !== this.#openings) return;
    if (this.setup.base) {
      this.#remember();
      this.#tell('paintingleft');
    }
    this.chart = chart;
    const recipe = recipeOf(names);
    const suggestion = this.#suggestion(chart, recipe);
    const setup = { ...suggestion, ...kept, ...names, name: undefined };
    const problem = kept.problem ?? Math.max(chart.problems.findIndex((each) => this.#hasEnds(each, setup)), 0);
    // A link shows its ends where they were, even if they are blocked.
    const vehicle = kept.start && kept.goal ? JSON.stringify(setup.vehicle) : undefined;
    const areFromFile = chart.problems.length > 0 && !recipe;
    this.#suggested = areFromFile ? {} : { start: { pose: suggestion.start, vehicle }, goal: { pose: suggestion.goal, vehicle } };
    this.#showNewWorld({ ...setup, problem: problem || undefined });
  }

  /** @param {number} index */
  pickProblem(index) {
    if (!this.chart?.problems[index]) return;
    const { start, goal, vehicle = this.setup.vehicle } = this.chart.problems[index];
    this.#tell('restart');
    this.change({ start: this.#poseOf(start), goal: this.#poseOf(goal), vehicle, problem: index });
  }

  /**
   * @param {World} world
   * @param {boolean} newStroke Undoing goes back to before it.
   */
  paint(world, newStroke) {
    if (!this.chart) return;
    if (isGrid(world) && world.rows.length * world.rows[0].length > MAX_CELLS_CHANGED) {
      throw new Error(`A map of more than ${MAX_CELLS_CHANGED / 1e6} million cells cannot be changed here.`);
    }
    if (newStroke) this.#remember();
    this.chart = { ...this.chart, world };
    this.#inLargeStroke = this.holding && !isSmall(world);
    const original = this.setup.base ?? this.setup.world ?? undefined;
    this.change(world === this.chart.unpainted ? { world: original, base: undefined } : { world, base: original });
  }

  undo() {
    const step = this.#undoSteps.pop();
    if (!step) return;
    const isSameMap = step.chart.unpainted === this.chart?.unpainted;
    this.chart = step.chart;
    if (isSameMap) return this.change({ world: step.setup.world, base: step.setup.base });
    this.#suggested = {};
    this.#showNewWorld(step.setup);
  }

  #remember() {
    if (this.chart) this.#undoSteps = [...this.#undoSteps.slice(1 - MAX_UNDO_STEPS), { chart: this.chart, setup: this.setup }];
  }

  /** @param {Partial<Setup>} changes */
  #showNewWorld(changes) {
    for (const pane of this.#askers.keys()) this.#forget(pane);
    this.#tell('world', 'restart');
    this.change(changes);
  }

  /**
   * The problem, vehicle and planners that suit a world.
   * @param {Chart} chart
   * @param {import('./setup.js').Json} [recipe]
   */
  #suggestion({ world, problems }, recipe) {
    const indoors = (isGrid(world) && world.cell_size < INDOOR_CELL_METRES) || longestSide(world) < INDOOR_SIDE_METRES;
    /** @type {Problem} */
    const problem = problems[0] ?? suggestEnds(world, indoors ? ROBOT_REACH_METRES : CAR_REACH_METRES);
    const generator = recipe && GAMES[recipe.generator].generator;
    const onCells = !problem.vehicle && 'cell' in problem.start;
    const suited = this.setup.sources.map((source, pane) =>
      !source.planner || searchesCells(source) === onCells ? source : plannerSource((onCells ? ['grid_astar', 'jps'] : ['hybrid_astar', 'textbook'])[pane]));
    const vehicle = generator?.vehicle ?? problem.vehicle ?? (indoors ? 'diff_drive' : 'car');
    return { start: this.#poseOf(problem.start), goal: this.#poseOf(problem.goal), vehicle, tolerance: undefined, sources: suited };
  }

  /**
   * @param {Problem} problem
   * @param {Pick<Setup, End>} ends
   */
  #hasEnds(problem, ends) {
    return ENDS.every((end) => isSame(this.#poseOf(problem[end]), ends[end]));
  }

  /**
   * An end that the page itself has set moves to where a new vehicle has room.
   * @param {import('./result.js').Result} result
   */
  #fitEnds({ question: { method, body }, answer }) {
    if (!this.chart || method !== 'plan' || !answer?.vehicle || !isSame(body.vehicle, this.setup.vehicle)) return;
    const vehicle = JSON.stringify(body.vehicle);
    for (const end of ENDS) {
      const isNewHere = !(end in this.chosenEnds) && this.#suggested[end]?.vehicle !== vehicle;
      const isBlocked = answer.status === `invalid_${end}`;
      const pose = isNewHere && isBlocked ? nearestFit(this.chart.world, answer.vehicle, this.setup[end]) : undefined;
      if (isNewHere) this.#suggested[end] = { pose: pose ?? this.setup[end], vehicle };
      if (pose) this.change({ [end]: pose });
      // A blocked start tells nothing about the goal.
      if (isBlocked) return;
    }
  }

  /** @param {Place} place */
  #poseOf(place) {
    if ('cell' in place) return cellPose(/** @type {import('../draw/geometry.js').Grid} */ (this.chart?.world), place.cell);
    return place.length < 3 ? [...place, 0] : place;
  }

  /** @param {number} pane */
  #ask(pane) {
    if (this.setup.world === null || this.#inLargeStroke || !this.setup.sources[pane]) return this.#forget(pane);
    const question = questionOf(this.setup, pane);
    const text = JSON.stringify(question);
    if (text !== this.#asked[pane]) this.#askers[pane].ask(question);
    this.#asked[pane] = text;
  }

  /** @param {number} pane */
  #forget(pane) {
    this.#askers[pane].cancel();
    this.#asked[pane] = '';
    this.results[pane] = undefined;
  }

  /**
   * @param {number} pane
   * @param {Question} question
   * @param {{answer?: any, error?: Error}} reply
   */
  #receive(pane, question, reply) {
    const result = resultOf(question, reply);
    this.results[pane] = result;
    if (question.body.vehicle) this.vehicle = reply.answer?.vehicle ?? this.vehicle;
    // The daemon may have been busy or away, so the same question is worth asking again.
    if (reply.error) this.#asked[pane] = '';
    if (!this.isBusy(pane)) this.#fitEnds(result);
    this.#tell('answer', 'change');
  }

  /** @param {...string} events */
  #tell(...events) {
    for (const name of events) this.dispatchEvent(new Event(name));
  }
}

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 */
function send({ route, body }, signal) {
  return request('POST', route, { ...body, options: { ...body.options, trace: true } }, signal);
}
