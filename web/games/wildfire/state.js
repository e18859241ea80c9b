// The state of a Wildfire match at one tick.
import { gridBounds } from '../../draw/geometry.js';

/** @typedef {import('../../draw/geometry.js').Cell} Cell */
/** @typedef {import('../../lib/types.js').Plan} Plan */
/** @typedef {{cell: Cell, state: string, lit_tick?: number, lit_by?: string}} CellState */
/** @typedef {{pose: number[], dousing?: {cell: Cell, progress: number}[]}} Truck */

/**
 * @typedef {object} Rules
 * @property {number} tick
 * @property {number} wumpus_action_time
 * @property {number} spread_delay
 * @property {number} spread_radius
 * @property {number} douse_radius
 * @property {boolean} chain_spread
 * @property {number} truck_length
 * @property {number} truck_width
 * @property {number} truck_rear_overhang
 * @property {number} truck_speed
 */

/**
 * @typedef {object} TickEvent The fields that both a tick event and a snapshot have.
 * @property {number} tick
 * @property {Truck} truck
 * @property {{cell: Cell}} [wumpus] Left out for a user who may not see it.
 * @property {Record<string, number>} scores
 */

/**
 * @typedef {object} SnapshotFields
 * @property {Rules} rules
 * @property {import('../../draw/geometry.js').Grid} world
 * @property {CellState[]} cell_states
 * @property {Record<string, number>} cells
 * @property {Record<string, import('../../lib/types.js').PlanningStats>} planning
 * @property {Record<string, Plan>} plans
 */

export class WildfireState {
  /** @type {Map<string, CellState>} Every blocked cell. */
  cells = new Map();
  /** The number of cell changes so far. The cached picture of the cells is redrawn when it changes. */
  changeCount = 0;

  /** @param {TickEvent & SnapshotFields} snapshot */
  constructor(snapshot) {
    this.tick = snapshot.tick;
    this.rules = snapshot.rules;
    this.world = snapshot.world;
    this.bounds = gridBounds(snapshot.world);
    const { truck_length: length, truck_width: width, truck_rear_overhang: rear_overhang } = snapshot.rules;
    this.truckBody = { length, width, rear_overhang };
    this.truck = snapshot.truck;
    this.wumpus = snapshot.wumpus && { cell: snapshot.wumpus.cell, from: snapshot.wumpus.cell, steppedAt: this.tick };
    this.scores = snapshot.scores;
    this.counts = snapshot.cells;
    this.planning = snapshot.planning;
    this.plans = snapshot.plans;
    for (const cell of blockedCells(snapshot.world.rows)) this.cells.set(String(cell), { cell, state: 'intact' });
    for (const changed of snapshot.cell_states) this.cells.set(String(changed.cell), changed);
  }

  get hiddenPlayer() {
    return this.wumpus ? undefined : 'Wumpus';
  }

  /** @param {Cell} cell */
  stateOf(cell) {
    return this.cells.get(String(cell))?.state ?? 'intact';
  }

  /** @param {TickEvent & {changes: CellState[]}} event */
  applyTick({ tick, truck, wumpus, scores, changes }) {
    Object.assign(this, { tick, truck, scores });
    if (String(wumpus?.cell) !== String(this.wumpus?.cell)) {
      this.wumpus = wumpus && { cell: wumpus.cell, from: this.wumpus?.cell ?? wumpus.cell, steppedAt: tick };
    }
    this.changeCount += changes.length;
    for (const change of changes) {
      this.counts[this.stateOf(change.cell)]--;
      this.counts[change.state]++;
      this.cells.set(String(change.cell), change);
    }
  }

  /** @param {Plan} plan */
  applyPlan(plan) {
    this.plans[plan.seat] = plan;
    this.planning[plan.seat] = plan.planning;
  }
}

/** @param {string[]} rows */
function blockedCells(rows) {
  return rows.flatMap((line, row) => [...line].flatMap((mark, column) => (mark === '#' ? [[column, row]] : [])));
}
