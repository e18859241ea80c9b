#include "server/tournaments/match_record.h"

#include <assert.h>

#include "server/grading/assignment_routes.h"
#include "server/grading/problem.h"
#include "server/programs/grader.h"
#include "server/programs/job_parts.h"
#include "server/programs/record.h"
#include "server/tournaments/tournaments.h"

static_assert(GAME_MAX_SEATS == 2, "the table tournament_matches has columns for two seats");

// clang-format off
#define IS_NOT_BUSY "tournament_matches.serial NOT IN (SELECT value FROM json_each(?1))"

// The oldest tournament goes first. Only two rounds are open, so a match that fails holds up its tournament,
// and not every later match fails too. The columns from `settings` on are those that problem_draw_texts reads.
static const char SELECT_NEXT[] =
    "WITH next AS MATERIALIZED (SELECT tournament_matches.*, settings, secret, "
    "    settings ->> ('$.worlds[' || ((round - 1) % max(json_array_length(settings, '$.worlds'), 1)) || ']') AS world_id "
    "  FROM tournaments CROSS JOIN tournament_matches ON tournament_matches.serial = "
    "    (SELECT serial FROM tournament_matches WHERE tournament = tournaments.serial AND NOT is_played "
    "     AND round <= " SQL_COMPLETE_ROUNDS " + 2 AND retry_at <= " SQL_EXACT_NOW " AND " IS_NOT_BUSY " "
    "     ORDER BY round, serial LIMIT 1) "
    "  ORDER BY tournaments.serial LIMIT 1) "
    "SELECT next.serial, next.tournament, seat, agent, archive, build, cpu_seconds, memory_mb, problem, "
    "  settings, secret, next.round AS number, scene, scene -> 'world' AS world "
    "FROM next JOIN entrants ON entrants.serial IN (entrant_0, entrant_1) "
    "LEFT JOIN program_archives USING (program) LEFT JOIN entrant_builds ON entrant = entrants.serial "
    "LEFT JOIN tournament_problems AS drawn ON (drawn.tournament, drawn.round) = (next.tournament, next.round) "
    "LEFT JOIN worlds ON problem IS NULL AND worlds.id = world_id";

static const char SELECT_RETRY[] =
    "SELECT min(retry_at) - " SQL_EXACT_NOW " AS seconds FROM tournament_matches "
    "WHERE trouble IS NOT NULL AND " IS_NOT_BUSY;

static const char INSERT_PROBLEM[] =
    "INSERT OR IGNORE INTO tournament_problems SELECT serial, ?2, ?3 FROM tournaments WHERE serial = ?1";

static const char INSERT_OUTPUT[] =
    "INSERT INTO tournament_outputs SELECT serial, ?2, ?3, ?4, ?5, CAST(?6 AS BLOB) FROM tournament_matches "
    "WHERE serial = ?1 AND NOT is_played";

static const char UPDATE_MATCH[] =
    "UPDATE tournament_matches SET is_played = 1, trouble = NULL, status_0 = ?2, points_0 = ?3, status_1 = ?4, "
    "  points_1 = ?5 WHERE serial = ?1 AND NOT is_played";

static const char INSERT_BUILD[] =
    "INSERT OR IGNORE INTO entrant_builds SELECT iif(?2, entrant_1, entrant_0), CAST(?3 AS BLOB) "
    "FROM tournament_matches WHERE serial = ?1";

static const char UPDATE_TROUBLE[] =
    "UPDATE tournament_matches SET tries = tries + 1, trouble = ?2, "
    "  retry_at = " SQL_EXACT_NOW " + (1 << min(tries, ?3)) WHERE serial = ?1";
// clang-format on

void match_select_next(const Buffer *busy, Transaction *transaction) {
    transaction_add(transaction, SELECT_NEXT, "b", busy->data, busy->length);
    transaction_add(transaction, SELECT_RETRY, "b", busy->data, busy->length);
    transaction->statements.failed |= busy->failed;
}

// Several graders may draw the same round at once. They get the same problem, because the secret decides it.
static bool draw_problem(const json_t *row, Arena *arena, Stop stop, Buffer *out, Transaction *transaction,
                         ValidationError *error) {
    DrawnProblem drawn = {0};
    bool is_drawn = problem_draw_texts(row, arena, stop, &drawn, error);
    if (is_drawn) {
        Slice world = drawn.world.length > 0 ? slice_of_buffer(&drawn.world) : row_slice(row, "world");
        grader_write_problem(&(JobProblem){.request = slice_of_buffer(&drawn.request), .world = world}, out);
        transaction_add(transaction, INSERT_PROBLEM, "IIb", row_integer(row, "tournament"),
                        row_integer(row, "number"), out->data, out->length);
    }
    drawn_problem_free(&drawn);
    return is_drawn && !out->failed;
}

bool match_read_job(const json_t *rows, Arena *arena, Stop stop, MatchJob *job, Buffer *problem,
                    Transaction *transaction, ValidationError *error) {
    const json_t *row = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        row = json_array_get(rows, i);
        job->seats[row_integer(row, "seat") != 0] =
            (JobSeat){row_slice(row, "agent"), row_slice(row, "archive"), row_slice(row, "build"),
                      row_number(row, "cpu_seconds"), (int)row_integer(row, "memory_mb")};
    }
    job->problem = row_slice(row, "problem");
    if (slice_length(job->problem) > 0) return true;
    bool is_drawn = draw_problem(row, arena, stop, problem, transaction, error);
    job->problem = slice_of_buffer(problem);
    return is_drawn;
}

void match_store_result(int64_t serial, const MatchResult *result, Transaction *transaction) {
    const SeatResult *seats = result->seats;
    transaction_add(transaction, INSERT_OUTPUT, "Isbsbb", serial, seats[0].detail, seats[0].log.data,
                    seats[0].log.length, seats[1].detail, seats[1].log.data, seats[1].log.length,
                    result->replay.data, result->replay.length);
    transaction_add(transaction, UPDATE_MATCH, "Isisi", serial, RUN_STATUS_NAMES[seats[0].status],
                    seats[0].points, RUN_STATUS_NAMES[seats[1].status], seats[1].points);
    for (int i = 0; i < GAME_MAX_SEATS; i++)
        if (seats[i].build.length > 0)
            transaction_add(transaction, INSERT_BUILD, "Iib", serial, i, seats[i].build.data,
                            seats[i].build.length);
}

void match_store_trouble(int64_t serial, const char *trouble, Transaction *transaction) {
    enum { MAX_DOUBLINGS = 6 }; // about a minute, because a class may be watching
    transaction_add(transaction, UPDATE_TROUBLE, "Isi", serial, trouble, MAX_DOUBLINGS);
}
