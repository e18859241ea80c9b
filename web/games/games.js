// The table of games. The pages name no game: they ask it for what to show.
import { wildfire } from './wildfire/game.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */

/**
 * A match at one tick, built from a snapshot and moved on by events.
 * @typedef {object} GameState
 * @property {number} tick
 * @property {import('../draw/geometry.js').Bounds} bounds
 * @property {Record<string, number>} scores By seat.
 * @property {Record<string, import('../lib/types.js').Effort>} planning By seat.
 * @property {Record<string, number>} counts By the legend's keys.
 * @property {(event: any) => void} applyTick
 * @property {(plan: import('../lib/types.js').Plan) => void} applyPlan
 */

/**
 * The layers that are switched on, by key, each with its resource if it has one.
 * @typedef {Map<string, any>} Layers
 */

/**
 * @typedef {object} Moment
 * @property {any} next The next tick's event, if it has arrived.
 * @property {number} share How far time has gone towards that tick, from 0 to 1.
 * @property {boolean} moving
 */

/**
 * @typedef {object} Layer
 * @property {string} key
 * @property {string} label
 * @property {string} shortcut
 * @property {boolean} on At first.
 * @property {string} [resource] A route under the match, fetched when the layer is first shown.
 */

/** @typedef {{key?: string, label: string, draw: (painter: Painter) => void}} LegendEntry Drawn in a unit square. */
/** @typedef {{name: string, label: string, unit?: string, default: number | boolean}} RuleField */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {{name: string, scoring: (rules: any) => string}[]} seats
 * @property {RuleField[]} ruleFields Those that the lobby offers.
 * @property {Layer[]} layers
 * @property {LegendEntry[]} legend
 * @property {import('../lib/table.js').Column<import('../lib/types.js').Match>[]} roundColumns
 * @property {(snapshot: any) => GameState} createState
 * @property {(state: any, layers: Layers) => import('../draw/stage.js').Backdrop[]} backdrops
 * @property {(painter: Painter, state: any, layers: Layers, moment: Moment) => void} draw
 */

/** @type {Record<string, Game>} */
export const GAMES = { wildfire };
