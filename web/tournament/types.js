// The answers of /v1/tournaments, as openapi.yaml describes them.

/**
 * @typedef {{id: number, seat: string, name: string, agent: string | null, student: string | null, you: boolean, rank: number | null,
 *   rating: number | null, low: number | null, high: number | null, matches: number, wins: number, forfeits: number}} Entrant
 * @typedef {{id: string, title: string, created_at: string, game: string, status: string, rounds: number, rounds_rated: number,
 *   match_count: number, matches_played: number}} Summary
 * @typedef {Summary & {aliases: boolean, waiting_uploads: number, trouble: string | null, entrants: Entrant[]}} Tournament
 * @typedef {{entrant: number, points: number, status: string}} Side
 * @typedef {{id: string, round: number, seats: Record<string, Side>}} Match
 */

export {};
