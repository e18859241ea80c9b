// The table of games. The pages name no game: they ask it for what to show.
import { valet } from './valet/game.js';
import { wildfire } from './wildfire/game.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('../lib/types.js').Match} Match */
/** @typedef {import('../lib/types.js').Series} Series */
/** @typedef {import('../match/player.js').OpenStream} OpenStream */

/**
 * A match at one tick, built from a snapshot and moved on by events.
 * @typedef {object} GameState
 * @property {number} tick
 * @property {import('../draw/geometry.js').Bounds} bounds
 * @property {Record<string, number>} scores By seat.
 * @property {Record<string, import('../lib/types.js').Effort>} planning By seat.
 * @property {Record<string, import('../lib/types.js').Plan>} plans The latest of each seat that the reader may see.
 * @property {string} [hidden] Who is kept from this reader's sight.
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
/** @typedef {{name: string, label: string, options: Record<string, unknown>}} Choice Values by label, the default first. Null leaves the field out. */
/** @typedef {{title: string, seat: string, count: string, unit: string, figures: string[][]}} Standing A series' card. */

/**
 * The game's generator of worlds, with its defaults.
 * @typedef {object} Generator
 * @property {string} title
 * @property {number} columns And as many rows.
 * @property {number} cell_size
 * @property {string} vehicle The preset that suits its worlds.
 * @property {string[]} [slots] Only if it lays out a start and a goal for a vehicle.
 */

/**
 * How the workbench's problem becomes a match.
 * @typedef {object} FromProblem
 * @property {string} label
 * @property {(setup: import('../workbench/setup.js').Setup, world: import('../draw/geometry.js').World) => object | undefined} fields
 *   The request's, beside `game` and `world`. None if the game cannot be played there.
 */

/**
 * The game as an assignment.
 * @typedef {object} Coursework
 * @property {string} task In a few words.
 * @property {boolean} takesPaths If not, a student plays a seat.
 * @property {Choice[]} choices
 * @property {RuleField[]} fields Named as in the request.
 * @property {string[]} [rules] Those of `ruleFields` that apply, if not all do.
 * @property {(settings: Record<string, any>) => string} describe The task, to a student.
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} noun In a sentence.
 * @property {string[]} agents The built-in ones, the default first.
 * @property {string} [starter] The file of a remote agent to start from, under /agents/.
 * @property {(rules: any) => string} scoring
 * @property {(state: any) => string} [score] Shown in place of points.
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} blurb
 * @property {number} speed At which a match is good to watch.
 * @property {Seat[]} seats
 * @property {(kind: "match" | "series") => Choice[]} choices The lobby's menus, before those of the seats.
 * @property {RuleField[]} ruleFields Those that the lobby offers.
 * @property {Layer[]} layers
 * @property {LegendEntry[]} legend
 * @property {(match: Match) => string} subject A match's heading.
 * @property {(match: Match) => string} outcome Of a match that has a winner.
 * @property {(series: Series) => string} seriesOutcome Of a series that has a champion.
 * @property {(series: Series) => Standing[]} standings
 * @property {import('../lib/table.js').Column<Match>[]} roundColumns
 * @property {Generator} generator
 * @property {FromProblem} fromProblem
 * @property {Coursework} coursework
 * @property {(rules: any, openStream: OpenStream, onChange: () => void) => {openStream: OpenStream, createState: (snapshot: any) => GameState}} watch
 *   How a page follows one match. A game that draws more than a snapshot holds can listen to the stream.
 * @property {(state: any, layers: Layers) => import('../draw/stage.js').Backdrop[]} backdrops
 * @property {(painter: Painter, state: any, layers: Layers, moment: Moment) => void} draw
 */

/** @type {Record<string, Game>} */
export const GAMES = { wildfire, valet };

/** What the workbench shows first. */
export const OPENING_WORLD = { generator: 'valet', seed: 29 };
