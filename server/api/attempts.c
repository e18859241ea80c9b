// Attempts at a problem: a path that is marked at once, or a match that the store marks when it ends.
#include <string.h>
#include <time.h>

#include "server/api/assignments.h"
#include "server/api/contests.h"
#include "server/api/inquiry.h"
#include "server/class/exercise.h"
#include "server/class/marking.h"
#include "server/codec/values.h"

enum { PRACTICE_PATHS_KEPT = 5 };

// An attempt's members, for staff if ?3 is NULL.
// clang-format off
#define SQL_SUMMARY \
    "trim(json_object('id', attempts.id, 'assignment', assignment, 'student', student, " \
    "  'name', (SELECT name FROM people WHERE people.id = student), 'created_at', created_at, " \
    "  'problem', iif(is_graded, 'graded-', 'practice-') || number, 'graded', " SQL_FLAG("is_graded") ", " \
    "  'score', score, 'rating', rating, 'match', match, 'points', points), '{}') " \
    "|| details || iif(?3 IS NULL, ',\"matches_our_path\":' || " SQL_FLAG("matches_ours") ", '')"
// clang-format on

void attempts_list(HttpRequest *request, void *context) {
    static const Listing listing = {
        "attempts", "attempt", NULL,
        "SELECT serial, id, " SQL_SUMMARY
        " AS summary FROM attempts WHERE serial <= ?1 AND student = coalesce(?3, ?5, student) "
        "AND assignment = coalesce(?4, assignment) ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, &listing);
}

static void write_whole(const json_t *row, const Buffer *origin, Buffer *out) {
    buffer_char(out, '{');
    row_append(row, "summary", out);
    link_write("attempt", row_text(row, "id"), origin, out);
    if (row_length(row, "submission") > 0) {
        buffer_text(out, ",\"verdict\":");
        row_append(row, "verdict", out);
        buffer_text(out, ",\"check\":{\"world\":");
        row_append(row, "world", out);
        buffer_format(out, ",%.*s,", (int)row_length(row, "request") - 2, row_text(row, "request") + 1);
        buffer_append(out, row_text(row, "submission") + 1, row_length(row, "submission") - 1);
    }
    buffer_char(out, '}');
}

static void on_attempt(Api *api, HttpRequest *request, const Receipt *receipt, void *unused) {
    (void)api, (void)unused;
    const json_t *row = json_array_get(receipt_last_rows(receipt), 0);
    const char *scope = person_scope(caller_of(request));
    bool is_new = strcmp(http_route(request)->method, "POST") == 0;
    if (!row) {
        http_problem(request, 404, NULL, "There is no such attempt. GET /v1/attempts lists them.");
    } else if (scope && strcmp(scope, row_text(row, "student")) != 0) {
        access_forbid(request, "This belongs to someone else.");
    } else {
        Buffer origin = {0}, out = {0};
        http_write_origin(request, &origin);
        write_whole(row, &origin, &out);
        buffer_free(&origin);
        if (is_new) exchange_locate(request, "attempts", row_text(row, "id"));
        exchange_respond_json(request, is_new ? 201 : 200, &out);
    }
}

static void answer(Api *api, HttpRequest *request, const char *id, Transaction *transaction) {
    transaction_add(transaction,
                    "SELECT id, student, summary, submission, verdict, request, "
                    "coalesce(world, (SELECT json_extract(scene, '$.world') FROM worlds WHERE worlds.id = "
                    "world_id)) AS world FROM "
                    "(SELECT id, student, assignment, is_graded, number, " SQL_SUMMARY
                    " AS summary, submission, verdict "
                    "FROM attempts LEFT JOIN submissions ON attempt = serial WHERE id = ?1) AS it "
                    "JOIN (SELECT assignment, student AS drawn_for, is_graded, number, request, world, "
                    "world_id FROM problems) "
                    "USING (assignment, is_graded, number) WHERE drawn_for = iif(is_graded, student, '')",
                    "sss", id, NULL, person_scope(caller_of(request)));
    errand_run(api, request, transaction, on_attempt, NULL);
}

void attempt_get(HttpRequest *request, void *context) {
    answer(context, request, http_parameter(request, "id"), &(Transaction){0});
}

typedef struct Attempt {
    Inquiry inquiry;
    json_t *row; // the problem's
    char id[ID_BYTES], student[ID_BYTES];
    const char *assignment;
    int64_t arrived_at; // so that waiting for a worker makes nobody late
    Transaction transaction;
    Draft draft; // of a match
} Attempt;

// clang-format off
static const char REFUSE_LATE_OR_SPENT[] =
    "SELECT 409 AS status, iif(?4 > due, 'The deadline passed at ' || " SQL_TIME("due") " || '.', "
    "  format('You have used all %d attempts at this problem.', attempts)) AS refusal "
    "FROM (SELECT attempts, " SQL_DEADLINE("?2") " AS due FROM assignments WHERE id = ?1) "
    "WHERE ?4 > due OR attempts <= "
    "  (SELECT count(*) FROM attempts WHERE assignment = ?1 AND student = ?2 AND is_graded AND number = ?3)";
// clang-format on

static void add_guards(Attempt *attempt) {
    assignment_guard(attempt->assignment, &attempt->transaction);
    if (!row_integer(attempt->row, "is_graded")) return;
    transaction_add(&attempt->transaction, REFUSE_LATE_OR_SPENT, "ssII", attempt->assignment,
                    attempt->student, row_integer(attempt->row, "number"), attempt->arrived_at);
}

static void add_row(Attempt *attempt) {
    add_guards(attempt);
    transaction_add(&attempt->transaction,
                    "INSERT INTO attempts (id, assignment, student, is_graded, number, created_at) VALUES "
                    "(?1, ?2, ?3, ?4, ?5, " SQL_TIME("?6") ")",
                    "sssIII", attempt->id, attempt->assignment, attempt->student,
                    row_integer(attempt->row, "is_graded"), row_integer(attempt->row, "number"),
                    attempt->arrived_at);
}

static void add_marks(Attempt *attempt, const Marks *marks, const json_t *submission) {
    Transaction *transaction = &attempt->transaction;
    const Buffer *verdict = &attempt->inquiry.asking.answer;
    Buffer text = {0};
    value_write_json(submission, &text);
    add_row(attempt);
    transaction_add(transaction,
                    "UPDATE attempts SET score = round(?2, 2), rating = round(?3, 2), matches_ours = ?4, "
                    "details = ',' || ?5 WHERE id = ?1",
                    "sffib", attempt->id, marks->score, marks->rating, marks->matches_ours,
                    marks->details.data, marks->details.length);
    transaction_add(transaction, "INSERT INTO submissions SELECT serial, ?2, ?3 FROM attempts WHERE id = ?1",
                    "sbb", attempt->id, text.data, text.length, verdict->data, verdict->length);
    transaction_add(transaction,
                    "WITH its AS (SELECT serial, rating FROM attempts WHERE assignment = ?1 AND student = ?2 "
                    "AND NOT is_graded AND number = ?3) "
                    "DELETE FROM attempts WHERE serial IN (SELECT serial FROM its ORDER BY serial DESC LIMIT "
                    "-1 OFFSET ?4) "
                    "AND serial != (SELECT serial FROM its ORDER BY rating DESC, serial LIMIT 1)",
                    "ssIi", attempt->assignment, attempt->student, row_integer(attempt->row, "number"),
                    PRACTICE_PATHS_KEPT);
    transaction->statements.failed |= text.failed || verdict->failed;
    buffer_free(&text);
}

// Only the path is the student's to give. Their frame is that of their poses, and not of the problem's.
static json_t *read_submission(const json_t *document, Complaint *complaint) {
    static const Field fields[] = {{"segments", &field_ignored, .offset = 0},
                                   {"path", &field_ignored, .offset = 0},
                                   {"frame", &field_ignored, .offset = 0},
                                   {0}};
    if (!fields_read(fields, document, NULL, complaint)) return NULL;
    const char *kind = field_is_given(document, "segments") ? "segments" : "path";
    return json_pack("{s:O?, s:O*}", kind, json_object_get(document, kind), "path_frame",
                     json_object_get(document, "frame"));
}

static bool judge_path(Attempt *attempt, const Assignment *assignment, json_t *problem,
                       const json_t *reference) {
    Asking *asking = &attempt->inquiry.asking;
    json_t *submission = read_submission(asking->document, &asking->complaint);
    Marks marks = {0};
    asking->document = problem;
    bool is_marked = submission && json_object_update(problem, submission) == 0 &&
                     mark_path(asking, assignment, reference, &marks);
    if (is_marked) add_marks(attempt, &marks, submission);
    buffer_free(&marks.details);
    buffer_free(&asking->answer);
    json_decref(submission);
    return is_marked;
}

static bool draft_match(Attempt *attempt, const Assignment *assignment, const json_t *problem,
                        const json_t *reference) {
    static const Field fields[] = {SPEED_FIELD(0), {0}};
    Asking *asking = &attempt->inquiry.asking;
    Draft *draft = &attempt->draft;
    double speed = INFINITY;
    if (!fields_read(fields, asking->document, &speed, &asking->complaint) ||
        !match_request_read(problem, NULL, &draft->request, &asking->complaint))
        return false;
    if (speed < ATTEMPT_LEAST_SPEED) {
        complain(&asking->complaint, "An attempt is timed, so its \"speed\" is at least %d.",
                 ATTEMPT_LEAST_SPEED);
        return complaint_within(&asking->complaint, "speed");
    }
    draft->request.pace.speed = speed;
    draft->papers.is_attempt = true;
    memcpy(draft->request.lineup.seats[assignment->seat].student, attempt->student, ID_BYTES);
    buffer_format(&draft->lineage, "\"attempt\":{\"id\":\"%s\",\"assignment\":\"%s\",\"problem\":\"%s-%d\"}",
                  attempt->id, attempt->assignment,
                  row_integer(attempt->row, "is_graded") ? "graded" : "practice",
                  (int)row_integer(attempt->row, "number"));
    add_row(attempt);
    // The match's own row is the newest, from earlier in the same transaction.
    transaction_add(&attempt->transaction,
                    "UPDATE attempts SET match = (SELECT id FROM matches ORDER BY serial DESC LIMIT 1), seat "
                    "= ?2, reference_points = ?3 WHERE id = ?1",
                    "ssf", attempt->id, assignment->codec->game->seat_names[assignment->seat],
                    row_number(reference, "points"));
    return draft_make(draft, asking->arena, asking->stop, &asking->complaint);
}

static bool work(Inquiry *inquiry) {
    Attempt *attempt = (Attempt *)inquiry;
    const json_t *row = attempt->row;
    json_t *settings =
        fields_parse_own(row_text(row, "settings"), row_length(row, "settings"), &(Complaint){0});
    json_t *reference =
        fields_parse_own(row_text(row, "reference"), row_length(row, "reference"), &(Complaint){0});
    json_t *problem = exercise_document(row_text(row, "request"), row_length(row, "request"),
                                        row_text(row, "world"), row_length(row, "world"));
    Assignment assignment;
    bool is_good =
        settings && reference && problem &&
        assignment_read(settings, &assignment, NULL, &inquiry->asking.complaint) &&
        (assignment_takes_paths(&assignment) ? judge_path(attempt, &assignment, problem, reference)
                                             : draft_match(attempt, &assignment, problem, reference));
    json_decref(settings);
    json_decref(reference);
    json_decref(problem);
    return is_good;
}

static void store_attempt(Inquiry *inquiry) {
    Attempt *attempt = (Attempt *)inquiry;
    // A full share of the disk keeps nobody from work that is graded.
    if (attempt->draft.match && !row_integer(attempt->row, "is_graded"))
        person_guard_storage(caller_of(inquiry->request), &attempt->transaction);
    if (attempt->draft.match)
        founding_complete(inquiry->api, inquiry->request, &match_kind, &attempt->draft,
                          &attempt->transaction);
    else
        answer(inquiry->api, inquiry->request, attempt->id, &attempt->transaction);
}

static void clear(Inquiry *inquiry) {
    Attempt *attempt = (Attempt *)inquiry;
    json_decref(attempt->row);
    transaction_free(&attempt->transaction);
    draft_clear(&attempt->draft);
}

static void on_problem(Api *api, HttpRequest *request, json_t *row) {
    static const InquiryKind attempt_kind = {sizeof(Attempt), work, store_attempt, .clear = clear};
    Attempt *attempt = inquiry_create(&attempt_kind, api, request);
    if (!attempt) return;
    attempt->row = json_incref(row);
    attempt->assignment = http_parameter(request, "id");
    attempt->arrived_at = time(NULL);
    secret_draw(attempt->id, sizeof attempt->id);
    memcpy(attempt->student, caller_of(request)->id, ID_BYTES);
    if (attempt->inquiry.body.length == 0) attempt->inquiry.body = (HttpBody){"{}", 2};
    inquiry_submit_json(&attempt->inquiry);
}

void attempts_post(HttpRequest *request, void *context) {
    problem_fetch(context, request, caller_of(request)->id, on_problem);
}
