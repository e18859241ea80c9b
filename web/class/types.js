// The types from openapi.yaml that the pages of a class share.

/** @typedef {import('../lib/session.js').Person & {columns: Record<string, string>, has_token?: boolean, token?: string | null}} Student */
/** @typedef {{name: string, graded: boolean, attempts_used: number, attempts_left: number | null, best_score: number | null, best_attempt: string | null, counted_score?: number | null, override?: Override | null}} ProblemStatus */
/** @typedef {{grade: number, problems: ProblemStatus[], override?: Override | null, report_score?: number | null, best_program?: string | null}} ProblemList */
/** @typedef {{score: number, reason: string}} Override */
/** @typedef {{credit?: Record<string, {earned: number, of: number}>, explanation?: string[], progress?: number}} Marks How a score was made. */

/**
 * @typedef {object} Assignment
 * @property {string} id
 * @property {string} title
 * @property {string} created_at
 * @property {string | null} deadline
 * @property {string | null} your_deadline
 * @property {string | null} your_cutoff The last moment for late work.
 * @property {string | null} release
 * @property {string} [handout] Markdown. Lists leave it out.
 * @property {string} [starter] A program's text. Lists leave it out, and its name too.
 * @property {string} [starter_name]
 * @property {string | null} catalogue_entry
 * @property {number} late_hours
 * @property {number} late_penalty The percentage that is lost for each day that has begun.
 * @property {number} weight
 * @property {number} report_weight
 * @property {number} [regrading] How many attempts and uploads have yet to be marked again.
 * @property {number} attempts The most attempts allowed at one graded problem, or the most uploads that count.
 * @property {boolean} aliases Whether the leaderboard shows students under other names.
 * @property {{kind: string, submit: "answers" | "program", problems: number, practice_problems: number} & Record<string, any>} settings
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
 * @property {boolean} graded
 * @property {boolean} given_back
 * @property {number} late_seconds
 * @property {string[]} [explanation]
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

/**
 * @typedef {object} Program An upload. Lists leave out its files, problems and build log.
 * @property {string} id
 * @property {string} assignment
 * @property {string} student
 * @property {string} name
 * @property {string} created_at
 * @property {boolean} graded False if it is for practice only.
 * @property {"queued" | "running" | "graded" | "failed"} status
 * @property {string | null} failure
 * @property {number | null} score
 * @property {number | null} practice_score
 * @property {number} late_seconds
 * @property {boolean} given_back
 * @property {{name: string, bytes: number}[]} files
 * @property {Run[]} problems
 * @property {string} build_log
 * @property {number} [ahead]
 * @property {string} [trouble]
 */

/**
 * What a program did on one problem. If it is `hidden`, the optional members are left out.
 * @typedef {Marks & {name: string, graded: boolean, hidden: boolean, status: "answered" | "timeout" | "crashed" | "memory" | "bad_answer", score: number,
 *   detail?: string | null, cpu_ms?: number, memory_mb?: number, has_output?: boolean, matches_our_path?: boolean, log?: string, points?: number, reference_points?: number,
 *   check?: Record<string, any>, verdict?: Record<string, any>, replay?: object}} Run
 */

export {};
