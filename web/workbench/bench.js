import { cellPose, isGrid, longestSide } from '../draw/geometry.js';
import { GAMES } from '../games/games.js';
import { patiently, request, resourcePath } from '../lib/api.js';
import { Asker } from './asker.js';
import { suggestEnds } from './ends.js';
import { resultOf } from './result.js';
import { isSmall, plannerSource, questionOf, searchesCells } from './setup.js';

/** @typedef {import('./setup.js').Setup} Setup */
/** @typedef {import('./setup.js').Place} Place */
/** @typedef {import('./setup.js').Question} Question */
/** @typedef {import('../draw/geometry.js').World} World */
/** @typedef {{start: Place, goal: Place, vehicle?: Setup["vehicle"], optimal_length?: number}} Problem */
/** @typedef {{id: string, name: string | null, world: World, problems: Problem[], warnings: string[]}} Chart A StoredWorld. */

const MAX_UNDO_STEPS = 50;
/** A map without a vehicle gets a small robot if it is finer or smaller than this. */
const INDOOR_CELL_METRES = 0.5;
const INDOOR_SIDE_METRES = 25;
const ROBOT_REACH_METRES = 0.5;
const CAR_REACH_METRES = 4;

/**
 * @param {string} query
 * @param {unknown} body JSON or a form.
 * @returns {Promise<Chart>}
 */
export function postWorld(query, body) {
  return request('POST', `/v1/worlds${query}`, body, patiently());
}

/** @param {NonNullable<Setup["world"]>} world */
function fetchChart(world) {
  return typeof world === 'string' ? request('GET', resourcePath('worlds', world), undefined, patiently()) : postWorld('?keep=false', world);
}

/**
 * The setup, its world and the daemon's answers about them. It touches no DOM, and sends these events:
 * "change" for anything, "world" for another world, "answer" for a new path, and "restart" when the next
 * answer deserves to be played from its search on.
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
  problemIndex = 0;
  #asked = ['', ''];
  #askers = [0, 1].map((pane) => new Asker(send, (question, reply) => this.#receive(pane, question, reply)));
  /** @type {{chart: Chart, world: Setup["world"]}[]} */
  #undoSteps = [];
  #openings = 0;

  get canUndo() {
    return this.#undoSteps.length > 0;
  }

  /** @param {number} pane */
  isBusy(pane) {
    return this.#askers[pane].busy || this.setup.world === null;
  }

  /** The problem that came with the world, while start and goal are still its own. */
  get problem() {
    const problem = this.chart?.problems[this.problemIndex];
    const isAt = (/** @type {"start" | "goal"} */ end) => problem && String(this.#poseOf(problem[end])) === String(this.setup[end]);
    return isAt('start') && isAt('goal') ? problem : undefined;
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
    this.#tell('answer', 'change');
  }

  /**
   * Shows another world, with its first problem. Of several that are on their way, the last asked for wins.
   * @param {NonNullable<Setup["world"]> | Promise<Chart>} world As a request gives it, or an upload.
   * @param {Partial<Setup>} [kept] In place of what the world suggests.
   */
  async open(world, kept) {
    const opening = ++this.#openings;
    const chart = await (world instanceof Promise ? world : fetchChart(world));
    if (opening !== this.#openings) return;
    Object.assign(this, { chart, problemIndex: 0 });
    this.#undoSteps = [];
    for (const pane of this.#askers.keys()) this.#forget(pane);
    const named = world instanceof Promise ? chart.id : world;
    this.#tell('world', 'restart');
    this.change({ ...this.#suggestion(chart, named), ...kept, world: named });
  }

  /** @param {number} index */
  pickProblem(index) {
    if (!this.chart?.problems[index]) return;
    const { start, goal, vehicle = this.setup.vehicle } = this.chart.problems[index];
    this.problemIndex = index;
    this.#tell('restart');
    this.change({ start: this.#poseOf(start), goal: this.#poseOf(goal), vehicle });
  }

  /**
   * @param {World} world
   * @param {boolean} newStroke Undoing goes back to before it.
   */
  paint(world, newStroke) {
    if (!this.chart) return;
    if (newStroke) this.#undoSteps = [...this.#undoSteps.slice(1 - MAX_UNDO_STEPS), { chart: this.chart, world: this.setup.world }];
    this.chart = { ...this.chart, world };
    this.change({ world: isSmall(world) ? world : null });
  }

  async undo() {
    const step = this.#undoSteps.pop();
    if (!step) return;
    this.chart = step.chart;
    this.change({ world: step.world });
    await this.store();
  }

  /** Stores a large painted world, so that planning can go on. */
  async store() {
    const { chart } = this;
    if (!chart || this.setup.world !== null) return;
    const { id } = await postWorld('?rows=false', { name: `${chart.name ?? 'World'}, painted`, world: chart.world });
    if (this.chart === chart) this.change({ world: id });
  }

  /**
   * The problem, vehicle and planners that suit a world.
   * @param {Chart} chart
   * @param {NonNullable<Setup["world"]>} named
   */
  #suggestion({ world, problems }, named) {
    const indoors = (isGrid(world) && world.cell_size < INDOOR_CELL_METRES) || longestSide(world) < INDOOR_SIDE_METRES;
    /** @type {Problem} */
    const problem = problems[0] ?? suggestEnds(world, indoors ? ROBOT_REACH_METRES : CAR_REACH_METRES);
    const generator = typeof named === 'object' ? GAMES[named.generator]?.generator : undefined;
    const onCells = !problem.vehicle && 'cell' in problem.start;
    const suited = this.setup.sources.map((source, pane) =>
      !source.planner || searchesCells(source) === onCells ? source : plannerSource((onCells ? ['grid_astar', 'jps'] : ['hybrid_astar', 'textbook'])[pane]));
    const vehicle = generator?.vehicle ?? problem.vehicle ?? (indoors ? 'diff_drive' : 'car');
    return { start: this.#poseOf(problem.start), goal: this.#poseOf(problem.goal), vehicle, tolerance: undefined, sources: suited };
  }

  /** @param {Place} place */
  #poseOf(place) {
    if ('cell' in place) return cellPose(/** @type {import('../draw/geometry.js').Grid} */ (this.chart?.world), place.cell);
    return place.length < 3 ? [...place, 0] : place;
  }

  /** @param {number} pane */
  #ask(pane) {
    if (this.setup.world === null || !this.setup.sources[pane]) return this.#forget(pane);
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
    this.results[pane] = resultOf(question, reply);
    if (question.body.vehicle) this.vehicle = reply.answer?.vehicle ?? this.vehicle;
    // The daemon may have been busy or away, so the same question is worth asking again.
    if (reply.error) this.#asked[pane] = '';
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
