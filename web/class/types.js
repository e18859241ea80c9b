// The types from openapi.yaml that the pages of a class share.

/** @typedef {import('../lib/session.js').Person & {columns: Record<string, string>, has_token?: boolean, token?: string | null}} Student */
/** @typedef {{name: string, graded: boolean, attempts_used: number, attempts_left: number | null, best_score: number | null, best_attempt: string | null}} ProblemStatus */

/**
 * @typedef {object} Assignment
 * @property {string} id
 * @property {string} title
 * @property {string | null} deadline
 * @property {string | null} your_deadline
 * @property {number} attempts The most attempts allowed at one graded problem.
 * @property {boolean} aliases Whether the leaderboard shows students under other names.
 * @property {{game: string, problems: number, practice_problems: number} & Record<string, any>} settings
 * @property {{student: string, deadline: string, in_force: boolean}[]} extensions
 * @property {number} revision
 * @property {string[]} [warnings]
 */

/**
 * @typedef {object} Preview What storing a roster would change.
 * @property {number} header_line
 * @property {string | null} obstacle Why the roster cannot be stored yet, or null.
 * @property {string} digest A hash that identifies this preview.
 * @property {{column: number, title: string, meaning: string, examples: string[]}[]} columns
 * @property {{line: number, name: string, role: string, action: string, student: string | null, previous_name: string | null,
 *   note: string | null, columns: Record<string, string>, candidates: string[]}[]} rows
 */

/**
 * @typedef {object} Corrections The instructor's changes to how a roster is read.
 * @property {number} [header_line]
 * @property {{column: number, meaning: string}[]} columns
 * @property {{line: number, action?: string, student?: string, role?: string}[]} rows
 */

/**
 * @typedef {object} Attempt
 * @property {string} id
 * @property {string} assignment
 * @property {string} student
 * @property {string} name
 * @property {string} problem
 * @property {string} created_at
 * @property {"queued" | "playing" | "marked" | "refused"} status "marked" means that it has its score.
 * @property {number | null} score
 * @property {string | null} match
 * @property {number | null} points The result of its match, from which the score is computed.
 * @property {number | null} [reference_points]
 * @property {string | null} [fault]
 * @property {import('../lib/path_files.js').PathFile["read"]} [read] How its path file was read.
 * @property {number} [progress]
 * @property {Record<string, {earned: number, of: number}>} [credit]
 * @property {boolean} [matches_our_path]
 * @property {Record<string, any>} [check]
 * @property {Record<string, any>} [verdict]
 */

export {};
