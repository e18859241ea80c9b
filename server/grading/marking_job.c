#include "server/grading/marking_job.h"

#include <string.h>

#include "server/grading/answer.h"
#include "server/grading/grade.h"
#include "server/grading/problem.h"
#include "server/json/writer.h"
#include "server/paths/path_form.h"
#include "server/worlds/world_request.h"

enum { PRACTICE_PATHS_KEPT = 5 };

// clang-format off
static const char DELETE_OLD_PRACTICE[] =
    "WITH its AS (SELECT serial, rating FROM attempts "
    "  WHERE assignment = ?1 AND student = ?2 AND NOT is_graded AND number = ?3 AND status = 'marked') "
    "DELETE FROM attempts WHERE serial IN (SELECT serial FROM its ORDER BY serial DESC LIMIT -1 OFFSET ?4) "
    "AND serial != (SELECT serial FROM its ORDER BY rating DESC, serial LIMIT 1)";

static const char COUNT_DELETED_PRACTICE[] =
    "INSERT INTO deleted_practice SELECT ?1, ?2, ?3, changes() WHERE changes() > 0 "
    "ON CONFLICT DO UPDATE SET count = count + excluded.count";
// clang-format on

// The attempts before this one are marked by now, so the count is final.
static void add_guards(MarkingJob *job) {
    transaction_add(&job->transaction,
                    SQL_REFUSE(404, "'The assignment or the student was deleted.'",
                               "NOT EXISTS (SELECT 1 FROM attempts WHERE id = ?1)"),
                    "s", job->id);
    transaction_add(&job->transaction,
                    "SELECT ?3 AS status, 'The settings have changed.' AS refusal FROM assignments "
                    "WHERE id = ?1 AND settings != ?2",
                    "sji", job->key.assignment, json_object_get(job->problem_row, "settings"),
                    MARKING_IS_STALE);
    attempts_guard_count(job->key, &job->transaction);
    hand_in_delete(job->id, &job->transaction);
}

static void add_marks(MarkingJob *job, const Marks *marks, const json_t *submission, const Buffer *verdict) {
    Transaction *transaction = &job->transaction;
    Buffer text = {0};
    json_write_tree(NULL, submission, &text);
    add_guards(job);
    transaction_add(transaction,
                    "UPDATE attempts SET status = 'marked', score = ?2, rating = ?3, "
                    "matches_ours = ?4, details = ',' || ?5 WHERE id = ?1",
                    "sffib", job->id, round_score(marks->score), round_score(marks->rating),
                    marks->matches_ours, marks->details.data, marks->details.length);
    transaction_add(transaction, "INSERT INTO submissions SELECT serial, ?2, ?3 FROM attempts WHERE id = ?1",
                    "sbb", job->id, text.data, text.length, verdict->data, verdict->length);
    if (!job->key.is_graded) {
        transaction_add(transaction, DELETE_OLD_PRACTICE, "ssii", job->key.assignment, job->key.student,
                        job->key.number, PRACTICE_PATHS_KEPT);
        transaction_add(transaction, COUNT_DELETED_PRACTICE, "ssi", job->key.assignment, job->key.student,
                        job->key.number);
    }
    transaction->statements.failed |= text.failed || verdict->failed;
    buffer_free(&text);
}

static json_t *parse_body(MapFile body, ValidationError *error) {
    return body.length ? fields_parse(body.data, body.length, error) : json_object();
}

// The reader of an arm's path needs the number of joints, which it takes from the document's "vehicle".
static bool merge_text(json_t *document, const json_t *problem, Stop stop, PathFile *path,
                       ValidationError *error) {
    bool lends_arm = path_joints_of(problem) > 0 && field_is_given(document, "path_text");
    if (lends_arm && json_object_set(document, "vehicle", json_object_get(problem, "vehicle")) != 0)
        return false;
    bool is_merged = path_file_merge_text(document, stop, path, error);
    if (lends_arm) json_object_del(document, "vehicle");
    return is_merged;
}

// The body is JSON, a path file, or a form with a path file and perhaps JSON. Gives it as JSON.
static json_t *read_hand_in(const json_t *row, const json_t *problem, Stop stop, PathFile *path,
                            ValidationError *error) {
    PathForm form;
    const char *content_type = row_text(row, "content_type");
    if (!path_form_split(content_type, row_text(row, "body"), row_length(row, "body"), &form, error))
        return NULL;
    ValidationError as_json = {0};
    if (!form.file.name) {
        json_t *document = parse_body(form.file, &as_json);
        bool is_request = path_json_is_request(document);
        if (is_request && merge_text(document, problem, stop, path, error)) return document;
        json_decref(document);
        if (is_request) return NULL;
    }
    if (!path_file_read(form.file, path_joints_of(problem), stop, path, error)) {
        if (as_json.malformed && error_is_set(error) &&
            (form.file.data[0] == '{' || strstr(content_type, "json")))
            *error = as_json;
        return NULL;
    }
    json_t *document = parse_body(form.request, error);
    if (document && (!json_is_object(document) || path_file_merge(path, document, error))) return document;
    json_decref(document);
    return NULL;
}

typedef struct Inputs {
    Assignment assignment;
    json_t *settings, *problem, *reference, *body;
    PathFile path; // all zeroes unless the path came as a file
} Inputs;

static bool judge_path(MarkingJob *job, const Inputs *inputs, Arena *arena, Stop stop) {
    Marking marking = {&inputs->assignment, inputs->problem, inputs->reference, arena, stop};
    MarkedAnswer marked;
    bool is_marked = answer_mark(&marking, inputs->body, &marked, &job->error);
    if (is_marked && inputs->path.read) json_write_tree("read", inputs->path.read, &marked.marks.details);
    if (is_marked) add_marks(job, &marked.marks, marked.submission, &marked.verdict);
    marked_answer_free(&marked);
    return is_marked;
}

static bool draft_match(MarkingJob *job, const Inputs *inputs, Arena *arena, Stop stop) {
    static const Field fields[] = {SPEED_FIELD(0), {0}};
    const AssignmentKind *kind = inputs->assignment.kind;
    int seat = kind->student_seat(&inputs->assignment);
    Draft *draft = &job->draft;
    double speed = INFINITY;
    if (!fields_read(fields, inputs->body, &speed, &job->error) ||
        !match_request_read(inputs->problem, NULL, &draft->request, &job->error))
        return false;
    if (speed < ATTEMPT_MIN_SPEED) {
        error_set(&job->error, "An attempt is timed, so its \"speed\" is at least %d.", ATTEMPT_MIN_SPEED);
        return error_in_field(&job->error, "speed");
    }
    draft->request.pace.speed = speed;
    draft->metadata.is_attempt = true;
    draft->metadata.reference_points = row_number(inputs->reference, "points");
    memcpy(draft->request.agent_choices.seats[seat].student, job->key.student, ID_BYTES);
    json_begin_object("attempt", &draft->provenance);
    json_write_text("id", job->id, &draft->provenance);
    json_write_text("assignment", job->key.assignment, &draft->provenance);
    problem_write_name("problem", job->key.is_graded, job->key.number, &draft->provenance);
    json_end_object(&draft->provenance);
    add_guards(job);
    // The match's own row is the newest, from earlier in the same transaction.
    transaction_add(&job->transaction,
                    "UPDATE attempts SET status = 'playing', seat = ?2, reference_points = ?3, "
                    "match = (SELECT id FROM matches ORDER BY serial DESC LIMIT 1) WHERE id = ?1",
                    "ssf", job->id, kind->game->game->seat_names[seat], draft->metadata.reference_points);
    return draft_make(draft, arena, stop, &job->error);
}

static json_t *parse_column(const json_t *row, const char *column) {
    return fields_parse_own(row_text(row, column), row_length(row, column), &(ValidationError){0});
}

// Replaces the problem and its reference by ones that only this attempt has.
static bool draw_for_attempt(MarkingJob *job, Inputs *inputs, Arena *arena, Stop stop) {
    Random random = drawn_problem_random(row_text(job->problem_row, "secret"), job->id, job->key.number);
    ProblemDraw draw = {&inputs->assignment,  job->key.number,           NULL, random, arena, stop,
                        .error = &job->error, .example = inputs->problem};
    Scene scene = {0};
    DrawnProblem drawn = {0};
    if (json_array_size(inputs->assignment.worlds) > 0) draw.scene = &scene;
    bool is_drawn = (!draw.scene || world_request_read(json_object_get(inputs->problem, "world"),
                                                       (WorldContext){0}, &scene, &job->error)) &&
                    drawn_problem_draw(&draw, &drawn);
    json_decref(inputs->problem);
    json_decref(inputs->reference);
    inputs->problem = is_drawn ? drawn_problem_request(&drawn, draw.scene) : NULL;
    inputs->reference = is_drawn ? json_loadb(drawn.reference.data, drawn.reference.length, 0, NULL) : NULL;
    drawn_problem_free(&drawn);
    scene_free(&scene);
    return inputs->problem && inputs->reference;
}

// In an assignment of programs, an attempt counts for nothing, and shows what an upload would score.
static bool keep_secrets(MarkingJob *job, Inputs *inputs, Arena *arena, Stop stop) {
    const AssignmentKind *kind = inputs->assignment.kind;
    return inputs->assignment.submit == SUBMIT_PROGRAM || !kind->has_secrets ||
           !kind->has_secrets(inputs->problem) || draw_for_attempt(job, inputs, arena, stop);
}

static bool read_inputs(MarkingJob *job, Stop stop, Inputs *inputs) {
    const json_t *row = job->problem_row;
    inputs->settings = parse_column(row, "settings");
    inputs->reference = parse_column(row, "reference");
    inputs->problem = drawn_problem_document(row_text(row, "request"), row_length(row, "request"),
                                             row_text(row, "world"), row_length(row, "world"));
    if (!inputs->settings || !inputs->reference || !inputs->problem ||
        !assignment_read(inputs->settings, &inputs->assignment, NULL, &job->error))
        return false;
    const json_t *hand_in = job->hand_in_row;
    inputs->body =
        inputs->assignment.kind->game
            ? parse_body((MapFile){NULL, row_text(hand_in, "body"), row_length(hand_in, "body")}, &job->error)
            : read_hand_in(hand_in, inputs->problem, stop, &inputs->path, &job->error);
    return inputs->body != NULL;
}

static MarkingOutcome mark(MarkingJob *job, Arena *arena, Stop stop) {
    if (!problem_is_drawn(job->problem_row))
        return problem_draw(job->problem_row, arena, stop, &job->transaction, &job->error)
                   ? MARKING_DREW_PROBLEM
                   : MARKING_FAILED;
    Inputs inputs = {0};
    MarkingOutcome outcome = MARKING_FAILED;
    if (read_inputs(job, stop, &inputs) && keep_secrets(job, &inputs, arena, stop)) {
        bool is_played = inputs.assignment.kind->game != NULL;
        if ((is_played ? draft_match : judge_path)(job, &inputs, arena, stop))
            outcome = is_played ? MARKING_DRAFTED_MATCH : MARKING_MARKED;
    }
    json_decref(inputs.settings);
    json_decref(inputs.reference);
    json_decref(inputs.problem);
    json_decref(inputs.body);
    path_file_free(&inputs.path);
    return outcome;
}

void marking_add_match_result(const HostedMatch *hosted, int seat, Transaction *transaction) {
    const GameState *end = hosted->match->state;
    const Metadata *metadata = &hosted->contest.metadata;
    if (metadata->reference_points <= 0) return; // its attempt was deleted
    const AssignmentKind *kind = assignment_kind_of_game(hosted->codec);
    double rating = kind->rate_match(end, seat, metadata->reference_points);
    Buffer details = {0};
    if (kind->explain_match) kind->explain_match(hosted->match, metadata->reference_points, &details);
    transaction_add(transaction,
                    "UPDATE attempts SET status = 'marked', points = ?3, score = ?4, rating = ?5, "
                    "details = iif(length(?6), ',' || ?6, '') WHERE match = ?1 AND seat = ?2",
                    "ssiffb", metadata->id, hosted->codec->game->seat_names[seat], end->scores[seat],
                    round_score(fmin(rating, 100)), round_score(rating), details.data, details.length);
    transaction->statements.failed |= details.failed;
    buffer_free(&details);
}

void marking_job_run(MarkingJob *job, Arena *arena, Stop stop) {
    job->outcome = mark(job, arena, stop);
    if (job->outcome == MARKING_FAILED && error_is_set(&job->error) && !stop_requested(stop))
        job->outcome = MARKING_REFUSED;
}

void marking_job_clear(MarkingJob *job) {
    json_decref(job->problem_row);
    json_decref(job->hand_in_row);
    transaction_free(&job->transaction);
    draft_clear(&job->draft);
    *job = (MarkingJob){job->id, .key = job->key};
}
