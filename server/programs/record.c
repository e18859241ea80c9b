#include "server/programs/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/grading/assignment_routes.h"
#include "server/grading/grade.h"

// Of one student at one assignment. A spare upload is one that used no attempt.
enum { SPARE_UPLOADS_KEPT = 50, SPARE_BYTES_KEPT = 32 << 20, OUTPUT_BYTES_KEPT = 32 << 20 };

#define QUEUE_AGAIN                                                                                          \
    "UPDATE programs SET status = 'queued', round = round + 1, tries = 0, trouble = NULL, "                  \
    "turn = min(turn, " SQL_EXACT_NOW ") "

void programs_regrade(const char *assignment, Transaction *transaction) {
    transaction_add(transaction, QUEUE_AGAIN "WHERE assignment = ?1", "s", assignment);
}

void program_rerun(const char *id, Transaction *transaction) {
    transaction_add(transaction, QUEUE_AGAIN "WHERE id = ?1", "s", id);
}

static void guard_round(GradingRound round, Transaction *transaction) {
    transaction_add(transaction,
                    SQL_REFUSE(410, "'The round is over.'",
                               "NOT EXISTS (SELECT 1 FROM programs WHERE serial = ?1 AND round = ?2)"),
                    "II", round.program, round.round);
}

// ---- The job ----

// clang-format off
// A table of the problems on which upload ?1 runs. Practice problems are stored as the instructor's.
#define WITH_WANTED \
    SQL_WITH_NUMBERS ", wanted (assignment, student, is_graded, number) AS (" \
    "  SELECT assignment, iif(graded, student, ''), graded, number " \
    "  FROM programs JOIN assignments ON assignments.id = assignment, (SELECT 0 AS graded UNION ALL SELECT 1), numbers " \
    "  WHERE programs.serial = ?1 AND graded <= is_graded " \
    "  AND number <= iif(graded, " SQL_SETTING("problems") ", " SQL_SETTING("practice_problems") ")) "

static const char *const SELECT_JOB[] = {
    WITH_WANTED "SELECT 404 AS status, 'A problem is not drawn yet.' AS refusal, wanted.* "
    "FROM wanted NATURAL LEFT JOIN problems WHERE request IS NULL LIMIT 1",

    "UPDATE programs SET status = 'running' WHERE serial = ?1",

    "SELECT settings, archive FROM programs JOIN assignments ON assignments.id = assignment "
    "JOIN program_archives ON program = programs.serial WHERE program = ?1",

    WITH_WANTED "SELECT iif(is_graded, 'graded-', 'practice-') || number AS name, request, world, world_id, "
    "  reference FROM wanted NATURAL JOIN problems ORDER BY is_graded, number",

    WITH_WANTED "SELECT id, json_extract(scene, '$.world') AS world FROM worlds "
    "WHERE id IN (SELECT world_id FROM wanted NATURAL JOIN problems WHERE world IS NULL)",
};
// clang-format on

// Where the rows are. The round's guard comes first.
enum { UPLOAD_ROWS = 3, PROBLEM_ROWS, WORLD_ROWS };

void program_select_job(GradingRound round, Transaction *transaction) {
    guard_round(round, transaction);
    for (size_t i = 0; i < sizeof SELECT_JOB / sizeof *SELECT_JOB; i++)
        transaction_add(transaction, SELECT_JOB[i], "I", round.program);
}

static Slice world_of(const json_t *problem, const json_t *worlds) {
    for (size_t i = 0; row_length(problem, "world") == 0 && i < json_array_size(worlds); i++)
        if (strcmp(row_text(json_array_get(worlds, i), "id"), row_text(problem, "world_id")) == 0)
            return row_slice(json_array_get(worlds, i), "world");
    return row_slice(problem, "world");
}

void program_read_job(const json_t *results, GradingJob *job) {
    const json_t *upload = json_array_get(json_array_get(results, UPLOAD_ROWS), 0),
                 *rows = json_array_get(results, PROBLEM_ROWS);
    job->settings = row_slice(upload, "settings");
    job->archive = row_slice(upload, "archive");
    job->problem_count = (int)json_array_size(rows);
    for (int i = 0; i < job->problem_count; i++) {
        const json_t *row = json_array_get(rows, (size_t)i);
        JobProblem *problem = &job->problems[i];
        ROW_COPY(problem->name, row, "name");
        problem->request = row_slice(row, "request");
        problem->world = world_of(row, json_array_get(results, WORLD_ROWS));
        problem->reference = row_slice(row, "reference");
    }
}

// ---- The results ----

// clang-format off
static const char UPDATE_PROGRAM[] =
    "UPDATE programs SET status = iif(?2, 'graded', 'failed'), failure = iif(?2, NULL, ?3), tries = 0, "
    "  trouble = NULL, graded_at = " SQL_EXACT_NOW ", score = iif(?4, ?5, NULL), practice_score = iif(?6, ?7, NULL), "
    "  output_bytes = ?8 WHERE serial = ?1";

// The student's other uploads go to the back of the queue.
static const char END_TURN[] =
    "UPDATE programs SET turn = max(turn, " SQL_EXACT_NOW ") "
    "WHERE student = (SELECT student FROM programs WHERE serial = ?1) AND status = 'queued'";

// The uploads of the same student at the same assignment as upload ?1, and the best of them.
#define SIBLINGS "FROM programs WHERE (assignment, student) = (SELECT assignment, student FROM programs WHERE serial = ?1) "
#define BEST_BY(value) "(SELECT serial " SIBLINGS "ORDER BY " value " DESC, serial LIMIT 1)"

// The leaderboard reads the best ratings on the practice problems, so the upload that has them stays. So
// does one that has entered a tournament.
static const char DELETE_OLD_SPARES[] =
    "DELETE FROM programs WHERE serial IN (SELECT serial FROM ("
    "  SELECT serial, row_number() OVER newest AS place, sum(bytes) OVER newest AS total " SIBLINGS
    "  AND (status = 'failed' OR (status = 'graded' AND NOT is_graded)) WINDOW newest AS (ORDER BY serial DESC)) "
    "AS spare WHERE (place > ?2 OR total > ?3) AND NOT EXISTS (SELECT 1 FROM entrants WHERE program = spare.serial) "
    "AND serial NOT IN (?1, "
    "  " BEST_BY("(SELECT total(rating) FROM runs WHERE program = serial AND NOT runs.is_graded)") "))";

static const char FORGET_OLD_OUTPUTS[] =
    "UPDATE programs SET output_bytes = 0 WHERE serial IN (SELECT serial FROM ("
    "  SELECT serial, sum(output_bytes) OVER (ORDER BY graded_at DESC) AS total " SIBLINGS "AND output_bytes > 0) "
    "WHERE total > ?2 AND serial NOT IN (?1, " BEST_BY("score") "))";

static const char DELETE_OLD_OUTPUTS[] =
    "DELETE FROM run_outputs WHERE program IN (SELECT serial " SIBLINGS "AND output_bytes = 0 AND serial != ?1)";
// clang-format on

// Returns the bytes of its output.
static size_t store_run(int64_t program, bool is_graded, int number, const ProblemResult *result,
                        Transaction *transaction) {
    const Buffer *log = &result->log, *answer = &result->answer, *verdict = &result->verdict,
                 *replay = &result->replay;
    Buffer details = {0};
    problem_result_write_summary(result, &details);
    transaction_add(transaction, "INSERT INTO runs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)", "Iiisffib",
                    program, is_graded, number, RUN_STATUS_NAMES[result->status], result->score,
                    result->rating, result->matches_ours, details.data, details.length);
    transaction_add(transaction, "INSERT INTO run_outputs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)", "Iiibbbb",
                    program, is_graded, number, log->data, log->length, answer->data, answer->length,
                    verdict->data, verdict->length, replay->data, replay->length);
    transaction->statements.failed |= details.failed;
    buffer_free(&details);
    return log->length + answer->length + verdict->length + replay->length;
}

void program_store_results(GradingRound round, const JobResults *results, Transaction *transaction) {
    const BuildResult *build = &results->build;
    int64_t program = round.program;
    guard_round(round, transaction);
    transaction_add(transaction, "DELETE FROM runs WHERE program = ?1", "I", program);
    transaction_add(transaction, "DELETE FROM run_outputs WHERE program = ?1", "I", program);
    transaction_add(transaction, "INSERT OR REPLACE INTO build_logs VALUES (?1, ?2)", "Ib", program,
                    build->log.data, build->log.length);

    // Index 0 is for the practice problems, and 1 for the graded ones. Each kind comes in its order.
    double scores[2][JOB_MAX_PROBLEMS] = {0};
    int counts[2] = {0};
    size_t bytes = 0;
    for (const ProblemResult *run = results->problems; run < results->problems + results->problem_count;
         run++) {
        bool is_graded = strncmp(run->name, "graded-", strlen("graded-")) == 0;
        scores[is_graded][counts[is_graded]++] = run->score;
        bytes += store_run(program, is_graded, counts[is_graded], run, transaction);
    }
    transaction_add(transaction, UPDATE_PROGRAM, "IisififI", program, build->is_built, build->detail,
                    counts[1], grade_of(scores[1], counts[1]), counts[0], grade_of(scores[0], counts[0]),
                    (int64_t)bytes + 1); // 0 means that the output is deleted
    transaction_add(transaction, END_TURN, "I", program);
    transaction_add(transaction, DELETE_OLD_SPARES, "Iii", program, SPARE_UPLOADS_KEPT, SPARE_BYTES_KEPT);
    transaction_add(transaction, FORGET_OLD_OUTPUTS, "Ii", program, OUTPUT_BYTES_KEPT);
    transaction_add(transaction, DELETE_OLD_OUTPUTS, "I", program);
}

void program_store_trouble(GradingRound round, const char *trouble, Transaction *transaction) {
    enum { MAX_DOUBLINGS = 11 }; // about half an hour
    guard_round(round, transaction);
    transaction_add(transaction, END_TURN, "I", round.program);
    transaction_add(transaction,
                    "UPDATE programs SET status = 'queued', tries = tries + 1, trouble = ?2, "
                    "turn = " SQL_EXACT_NOW " + (1 << min(tries, ?3)) WHERE serial = ?1",
                    "Isi", round.program, trouble, MAX_DOUBLINGS);
}
