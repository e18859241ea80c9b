// The types from openapi.yaml that the pages share. A game adds its own fields in its own folder.

/** @typedef {number | "max"} Speed */
/** @typedef {{cpu_ms: number, queries: number, idle_turns?: number, self_reported?: boolean, hidden?: boolean}} PlanningStats */
/** @typedef {PlanningStats & {points: number, points_per_cpu_second: number | null}} Totals */
/** @typedef {{status: string, speed: Speed, latest_tick: number}} StatusEvent */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} game
 * @property {number | null} seed Null if it is a secret.
 * @property {string} status
 * @property {string} [reason]
 * @property {Speed} speed
 * @property {number} tick
 * @property {string | null} series
 * @property {Record<string, number>} scores
 * @property {string | null} winner
 * @property {Record<string, PlanningStats>} planning
 * @property {{tick: number}} rules
 * @property {string} created_at
 * @property {Record<string, {agent: string, student?: string}>} agents
 * @property {string | null} owner
 * @property {Record<string, string>} [names] The students' names, by id.
 * @property {boolean} public
 * @property {string} [waiting_for]
 * @property {{match: string, tick: number}} [forked_from]
 * @property {boolean} [imported]
 * @property {{id: string, title: string, round: number, seats: Record<string, {name: string | null, status: string}>}} [tournament]
 * @property {{id: string, assignment: string, problem: string}} [attempt]
 */

/**
 * @typedef {object} Series
 * @property {string} id
 * @property {string} game
 * @property {number} seed
 * @property {string} status
 * @property {string} [reason]
 * @property {string} created_at
 * @property {Match["agents"]} [agents] Missing in a list if an earlier release stored the series.
 * @property {string | null} owner
 * @property {Match["names"]} [names]
 * @property {number} round_count
 * @property {number} rounds_finished
 * @property {Record<string, number>} wins
 * @property {number} draws
 * @property {string | null} champion
 * @property {Record<string, Totals>} totals
 * @property {Match[]} rounds Left out of lists.
 */

/**
 * @typedef {object} Plan
 * @property {string} seat
 * @property {number} tick
 * @property {number[][]} path
 * @property {number[] | null} target
 * @property {PlanningStats} planning
 * @property {string} [idle] Why the seat has no order.
 * @property {import('../match/view.js').Drawing[]} [drawings]
 */

export {};
