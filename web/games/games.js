// The table of games, and what a game must provide. To add a game, write games/NAME/ and add it to GAMES below.
import { addColours } from '../lib/theme.js';
import { pursuit } from './pursuit/game.js';
import { valet } from './valet/game.js';
import { wildfire } from './wildfire/game.js';

/** @typedef {import('../draw/painter.js').Painter} Painter */
/** @typedef {import('../match/player.js').OpenStream} OpenStream */

/**
 * The state of a match at one tick. It is built from a snapshot, and updated by events.
 * @typedef {object} GameState
 * @property {number} tick
 * @property {import('../draw/geometry.js').Bounds} bounds
 * @property {Record<string, number>} scores By seat.
 * @property {Record<string, import('../lib/types.js').PlanningStats>} planning By seat.
 * @property {Record<string, import('../lib/types.js').Plan>} plans The latest plan of each seat that the user may see.
 * @property {string} [hiddenPlayer] The name of a player whom this user may not see.
 * @property {Record<string, number>} counts The numbers that the legend shows, by the key of its entry.
 * @property {(event: any) => void} applyTick
 * @property {(plan: import('../lib/types.js').Plan) => void} applyPlan
 */

/**
 * The layers that are switched on, by key. The value is the layer's fetched resource, if it has one.
 * @typedef {Map<string, any>} Layers
 */

/**
 * @typedef {object} Interpolation
 * @property {any} next The next tick's event, if it has arrived.
 * @property {number} fraction The fraction of the time to that tick that has passed, from 0 to 1.
 * @property {boolean} moving
 */

/**
 * @typedef {object} Layer
 * @property {string} key
 * @property {string} label
 * @property {string} shortcut
 * @property {boolean} on Whether it is on when the page opens.
 * @property {string} [resource] A route under the match, fetched when the layer is first shown.
 */

/** @typedef {{key?: string, label: string, draw: (painter: Painter) => void}} LegendEntry Drawn in a unit square. */
/** @typedef {{name: string, label: string, unit?: string, default: number | boolean | string, presets?: Record<string, number>}} RuleField A text says what the default depends on. `presets` has the defaults that a preset changes. */
/** @typedef {{name: string, label: string, options: Record<string, unknown>}} Choice A menu. `options` maps labels to values, the default first. Null leaves the field out of the request. */
/** @typedef {{title: string, seat: string, count: string, unit: string, statistics: string[][]}} SummaryCard A card of results on the page of a series. */

/**
 * The game's generator of worlds, with its defaults.
 * @typedef {object} Generator
 * @property {string} title
 * @property {number} columns The number of columns, and of rows.
 * @property {number} density
 * @property {number} cell_size
 * @property {string} vehicle The preset that suits its worlds.
 * @property {string[]} [slots] The kinds of parking slot. Present only if the generator places a start and a goal for a vehicle.
 */

/**
 * How the workbench's problem becomes a match.
 * @typedef {object} FromProblem
 * @property {string} label
 * @property {(setup: import('../workbench/setup.js').Setup, world: import('../draw/geometry.js').World) => object | undefined} fields
 *   The request's fields other than `game` and `world`. Undefined if the game cannot be played in this world.
 * @property {Record<string, string>} [fieldLabels] The workbench's labels for those fields, for error messages.
 * @property {(matchRequest: object, plan: Record<string, any>, planner: {isDefault: boolean, preset?: string}) => Promise<{id: string, tick?: number}>} [startWithPlan]
 *   Starts a match that follows the first pane's plan, and returns the tick at which to open it. `isDefault` means the
 *   robot's default planner, with no option changed except the preset.
 */

/**
 * The game as an assignment.
 * @typedef {object} AssignmentKind
 * @property {string} task What students do, in a few words.
 * @property {string} [answerForm] What each line of a submitted path holds. Without it, students play a seat.
 * @property {(settings: Record<string, any>) => string} [example] The outline of such an answer, as a program prints it.
 * @property {Choice[]} choices
 * @property {Choice[]} [moreChoices] These are folded away, with the fields.
 * @property {(RuleField & {answersOnly?: boolean})[]} fields The assignment's own settings, named as in the request. Some mean nothing to an uploaded program.
 * @property {string[]} [rules] The names of the `ruleFields` that apply. By default all do.
 * @property {(settings: Record<string, any>) => string} describe Describes the task to a student.
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} noun Its name as it is written in a sentence.
 * @property {string[]} agents The built-in agents, the default first.
 * @property {string} [starter] The URL path of a Python agent that students can start from.
 * @property {(rules: any) => string} scoring
 * @property {(state: any) => string} [score] Shown in place of points.
 */

/**
 * A game can narrow the two types to add its own fields of a match and of a series.
 * @template [GameMatch=any], [GameSeries=any]
 * @typedef {object} Game
 * @property {string} title
 * @property {string} description
 * @property {number} speed The default speed for watching.
 * @property {Record<string, string[]>} colours The light and the dark value of each colour that it adds to the theme. Each seat needs one of its own name.
 * @property {Seat[]} seats
 * @property {(kind: "match" | "series") => Choice[]} choices The lobby's menus, before those of the seats.
 * @property {Choice[]} [duelChoices] The menus of a match between two students.
 * @property {RuleField[]} ruleFields The rules that the lobby lets the user change.
 * @property {Layer[]} layers
 * @property {LegendEntry[]} legend
 * @property {(match: GameMatch) => string} heading A match's heading.
 * @property {(match: GameMatch) => string} outcome Describes the result of a match that has a winner.
 * @property {(series: GameSeries) => string} seriesOutcome Describes the result of a series that has a champion.
 * @property {(series: GameSeries) => SummaryCard[]} summaryCards
 * @property {import('../lib/table.js').Column<GameMatch>[]} roundColumns
 * @property {Generator} [generator]
 * @property {FromProblem} [fromProblem]
 * @property {AssignmentKind} assignmentKind
 * @property {(rules: any, openStream: OpenStream, onChange: () => void) => {openStream: OpenStream, createState: (snapshot: any) => GameState}} watch
 *   Called once when a match's page opens. A game can wrap `openStream` to collect more history than a snapshot holds.
 * @property {(state: any, layers: Layers) => import('../draw/canvas_view.js').Background[]} backgrounds
 * @property {(painter: Painter, state: any, layers: Layers, interpolation: Interpolation) => void} draw
 */

/** @type {Record<string, Game>} */
export const GAMES = { wildfire, valet, pursuit };

/** @type {Record<string, Generator>} By the name of the game. */
export const GENERATORS = Object.fromEntries(Object.entries(GAMES).flatMap(([name, { generator }]) => (generator ? [[name, generator]] : [])));

for (const { colours, seats } of Object.values(GAMES)) addColours(colours, seats.map(({ name }) => name));

/** The world that the workbench opens with. */
export const OPENING_WORLD = { generator: 'valet', seed: 29 };
