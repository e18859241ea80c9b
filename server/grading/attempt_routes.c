// Reading attempts: /v1/attempts. hand_in.c creates them.
#include <string.h>

#include "server/grading/assignment_routes.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"

// The JSON members of an attempt. ?3 is NULL for staff, who also see "matches_our_path".
// clang-format off
#define SQL_SUMMARY \
    "trim(json_object('id', attempts.id, 'assignment', assignment, 'student', student, " \
    "  'name', (SELECT name FROM people WHERE people.id = student), 'created_at', created_at, " \
    "  'problem', iif(is_graded, 'graded-', 'practice-') || number, 'graded', " SQL_FLAG("is_graded") ", " \
    "  'status', status, 'score', score, 'rating', rating, 'match', match, 'points', points, " \
    "  'given_back', " SQL_FLAG("is_given_back") ", 'late_seconds', " SQL_LATE_SECONDS("attempts") ", " \
    "  'reference_points', reference_points), '{}') " \
    "|| details || iif(?3 IS NULL, ',\"matches_our_path\":' || " SQL_FLAG("matches_ours") ", '')"
// clang-format on

// clang-format off
static const char REFUSE_SPENT[] =
    "SELECT 409 AS status, format('You have used all %d attempts at this problem.', attempts) AS refusal "
    "FROM assignments WHERE id = ?1 AND attempts <= (SELECT count(*) FROM attempts "
    "  WHERE assignment = ?1 AND student = ?2 AND is_graded AND number = ?3 AND status IN ('playing', 'marked') "
    "  AND NOT is_given_back)";
// clang-format on

void attempts_guard_count(ProblemKey problem, Transaction *transaction) {
    if (problem.is_graded)
        transaction_add(transaction, REFUSE_SPENT, "ssi", problem.assignment, problem.student,
                        problem.number);
}

void attempts_list(HttpRequest *request, void *context) {
    static const Listing listing = {
        "attempts", "attempt", NULL,
        "SELECT serial, id, " SQL_SUMMARY
        " AS summary FROM attempts WHERE serial <= ?1 AND student = coalesce(?3, ?5, student) "
        "AND (?3 ISNULL OR assignment IN " SQL_RELEASED_IDS ") "
        "AND assignment = coalesce(?4, assignment) ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, &listing);
}

static void write_whole(const json_t *row, const HttpOrigin *origin, Buffer *out) {
    json_begin_object(NULL, out);
    row_write_json(NULL, row, "summary", out);
    link_write("attempt", row_text(row, "id"), origin, out);
    if (row_length(row, "submission") > 0) {
        row_write_json("verdict", row, "verdict", out);
        json_begin_object("check", out);
        row_write_json("world", row, "world", out);
        json_write_members_of(row_text(row, "request"), row_length(row, "request"), out);
        json_write_members_of(row_text(row, "submission"), row_length(row, "submission"), out);
        json_end_object(out);
    }
    json_end_object(out);
}

static void on_attempt(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    const json_t *row = json_array_get(store_last_rows(store_result), 0);
    const char *scope = person_scope(caller_of(request));
    bool is_new = strcmp(http_route(request)->method, "POST") == 0;
    if (!row) {
        http_problem(request, 404, NULL, "There is no such attempt. GET /v1/attempts lists them.");
    } else if (scope && strcmp(scope, row_text(row, "student")) != 0) {
        access_forbid(request, "This belongs to someone else.");
    } else if (is_new && row_length(row, "match") > 0) {
        creation_answer(api, request, &match_kind, row_text(row, "match"));
    } else {
        Buffer out = {0};
        bool is_queued = strcmp(row_text(row, "status"), "queued") == 0;
        HttpOrigin origin = http_origin(request);
        write_whole(row, &origin, &out);
        if (is_new) add_location_header(request, "attempts", row_text(row, "id"));
        respond_json(request, !is_new ? 200 : is_queued ? 202 : 201, &out);
    }
}

// clang-format off
static const char SELECT_ATTEMPT[] =
    "SELECT it.*, request, "
    "  coalesce(world, (SELECT json_extract(scene, '$.world') FROM worlds WHERE worlds.id = world_id)) AS world "
    "FROM (SELECT id, student, assignment, is_graded, number, status, match, " SQL_SUMMARY " AS summary, "
    "  submission, verdict FROM attempts LEFT JOIN submissions ON attempt = serial "
    "  WHERE id = ?1 AND (?3 ISNULL OR assignment IN " SQL_RELEASED_IDS ")) AS it "
    "LEFT JOIN problems ON submission IS NOT NULL AND (problems.assignment, problems.student, problems.is_graded, "
    "  problems.number) = (it.assignment, iif(it.is_graded, it.student, ''), it.is_graded, it.number)";
// clang-format on

void attempt_answer(Api *api, HttpRequest *request, const char *id) {
    Transaction transaction = {0};
    transaction_add(&transaction, SELECT_ATTEMPT, "sss", id, NULL, person_scope(caller_of(request)));
    store_request_run(api, request, &transaction, on_attempt, NULL);
}

void attempt_get(HttpRequest *request, void *context) {
    attempt_answer(context, request, http_parameter(request, "id"));
}
