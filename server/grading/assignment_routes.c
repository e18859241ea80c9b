// /v1/assignments
#include "server/grading/assignment_routes.h"

#include <string.h>

#include "server/api/worker_request.h"
#include "server/grading/background_drawing.h"
#include "server/grading/problem.h"
#include "server/json/time_field.h"
#include "server/json/writer.h"
#include "server/worlds/scene_json.h"

// An assignment as JSON. ?2 is the id of the caller, and ?3 says whether the caller is staff.
// clang-format off
#define SQL_ASSIGNMENT \
    "json_object('id', id, 'title', title, 'created_at', created_at, 'revision', revision, 'attempts', attempts, " \
    "'deadline', " SQL_TIME("deadline") ", 'your_deadline', " SQL_TIME(SQL_DEADLINE("?2")) ", " \
    "'aliases', " SQL_FLAG("aliases") ", 'settings', json(settings), 'extensions', (SELECT json_group_array(" \
    "  json_object('student', student, 'deadline', " SQL_TIME("extensions.deadline") ", " \
    "    'in_force', " SQL_FLAG("extensions.deadline > assignments.deadline") ")) " \
    "  FROM extensions WHERE assignment = id AND ?3))"

static const char SELECT_ALL[] =
    "SELECT json_object('assignments', json_group_array(" SQL_ASSIGNMENT ")) AS json "
    "FROM (SELECT * FROM assignments ORDER BY serial DESC) AS assignments";

// With a warning if ?4, the deadline that the request has set, is in the past.
static const char SELECT_ONE[] =
    "SELECT iif(?4 BETWEEN 1 AND unixepoch(), json_insert(json, '$.warnings', "
    "  json_array('The deadline has passed already, so no graded work is accepted.')), json) AS json "
    "FROM (SELECT " SQL_ASSIGNMENT " AS json FROM assignments WHERE id = ?1)";

static const char REFUSE_CHANGED[] =
    "SELECT 412 AS status, 'The assignment was changed after you read it. Read it again, and repeat your change.' "
    "AS refusal FROM assignments WHERE id = ?1 AND ?2 NOT IN ('*', revision || '') "
    "AND NOT instr(?2, '\"' || revision || '\"')";

static const char REFUSE_EARLY_EXTENSION[] =
    "SELECT 422 AS status, '/deadline' AS pointer, iif(deadline IS NULL, "
    "  'This assignment has no deadline, so there is nothing to extend.', "
    "  'An extension must be later than the deadline, which is ' || " SQL_TIME("deadline") " || '.') AS refusal "
    "FROM assignments WHERE id = ?1 AND coalesce(?2 <= deadline, 1)";

static const char REFUSE_LATE[] =
    "SELECT 409 AS status, 'The deadline passed at ' || " SQL_TIME("due") " || "
    "  iif(cutoff > due, ', and late work was accepted until ' || " SQL_TIME("cutoff") ", '') || '.' AS refusal, "
    "  '\"deadline\":' || json_quote(" SQL_TIME("due") ") AS members "
    "FROM (SELECT " SQL_DEADLINE("?2") " AS due, " SQL_CUTOFF("?2") " AS cutoff FROM assignments WHERE id = ?1) "
    "WHERE ?3 > cutoff";
// clang-format on

void assignment_guard(const HttpRequest *request, const char *id, Transaction *transaction) {
    transaction_add(
        transaction,
        SQL_REFUSE(404, "'There is no such assignment. GET /v1/assignments lists them.'",
                   "NOT EXISTS (SELECT 1 FROM assignments WHERE id = ?1 AND (?2 OR " SQL_IS_RELEASED "))"),
        "si", id, person_is_staff(caller_of(request)));
}

void assignment_guard_cutoff(const char *id, const char *student, int64_t arrival, Transaction *transaction) {
    transaction_add(transaction, REFUSE_LATE, "ssI", id, student, arrival);
}

const char *requested_student(const HttpRequest *request) {
    const char *asked = http_query(request, "student");
    return asked && person_is_staff(caller_of(request)) ? asked : caller_of(request)->id;
}

static void add_select(const HttpRequest *request, const char *sql, const char *id, int64_t new_deadline,
                       Transaction *transaction) {
    const Person *person = caller_of(request);
    transaction_add(transaction, sql, "ssiI", id, person->id, person_is_staff(person), new_deadline);
}

void assignments_list(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    add_select(request, SELECT_ALL, NULL, NO_DEADLINE, &transaction);
    store_request_answer_from_store(context, request, &transaction, 200);
}

static void answer(Api *api, HttpRequest *request, const char *id, int64_t new_deadline, unsigned status) {
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    add_select(request, SELECT_ONE, id, new_deadline, &transaction);
    store_request_answer_from_store(api, request, &transaction, status);
}

void assignment_get(HttpRequest *request, void *context) {
    answer(context, request, http_parameter(request, "id"), NO_DEADLINE, 200);
}

// Runs the statements as a new revision, and answers with the assignment as it is then.
static void change(Api *api, HttpRequest *request, Transaction *statements, int64_t new_deadline) {
    const char *id = http_parameter(request, "id"), *expected_revision = http_header(request, "If-Match");
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    if (expected_revision) transaction_add(&transaction, REFUSE_CHANGED, "ss", id, expected_revision);
    transaction_take(&transaction, statements);
    transaction_add(&transaction, "UPDATE assignments SET revision = revision + 1 WHERE id = ?1", "s", id);
    add_select(request, SELECT_ONE, id, new_deadline, &transaction);
    store_request_answer_from_store(api, request, &transaction, 200);
}

void assignment_update(HttpRequest *request, void *context) {
    json_t *document = request_read_json(request);
    AssignmentInfo info = {0};
    ValidationError error;
    if (document && fields_read(assignment_info_fields, document, &info, &error)) {
        Transaction statements = {0};
        transaction_add(&statements,
                        "UPDATE assignments SET title = coalesce(?2, title), deadline = iif(?3, nullif(?4, "
                        "0), deadline), "
                        "attempts = iif(?5, ?5, attempts), aliases = iif(?6, ?7, aliases) WHERE id = ?1",
                        "ssiIiii", http_parameter(request, "id"), info.title,
                        json_object_get(document, "deadline") != NULL, info.deadline, info.attempts,
                        field_is_given(document, "aliases"), info.aliases);
        change(context, request, &statements, info.deadline);
    } else if (document) {
        respond_invalid(request, &error);
    }
    json_decref(document);
}

void assignment_delete(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    transaction_add(&transaction, "DELETE FROM assignments WHERE id = ?1", "s", id);
    transaction_add(&transaction, "DELETE FROM holdings WHERE owner = 'assignment ' || ?1", "s", id);
    store_request_answer_with(context, request, &transaction, (Reply){.status = 204});
}

static void change_extension(Api *api, HttpRequest *request, const char *sql, int64_t deadline) {
    const char *student = http_parameter(request, "student");
    if (!directory_find(&api->directory, student)) {
        http_problem(request, 404, NULL, "There is no student \"%.40s\". GET /v1/students lists them.",
                     student);
        return;
    }
    const char *id = http_parameter(request, "id");
    Transaction statements = {0};
    if (deadline != NO_DEADLINE) transaction_add(&statements, REFUSE_EARLY_EXTENSION, "sI", id, deadline);
    transaction_add(&statements, sql, "ssI", id, student, deadline);
    change(api, request, &statements, deadline);
}

void extension_put(HttpRequest *request, void *context) {
    static const Field fields[] = {{"deadline", &field_time, 0, .required = true}, {0}};
    int64_t deadline = 0;
    if (request_read_fields(request, fields, &deadline))
        change_extension(context, request, "INSERT OR REPLACE INTO extensions VALUES (?1, ?2, ?3)", deadline);
}

void extension_delete(HttpRequest *request, void *context) {
    change_extension(context, request, "DELETE FROM extensions WHERE assignment = ?1 AND student = ?2",
                     NO_DEADLINE);
}

typedef struct NewAssignment {
    WorkerRequest task;
    json_t *scenes; // rows, in the order of its "worlds"
    char id[ID_BYTES];
    int64_t deadline;
    Transaction transaction;
} NewAssignment;

static bool draw_trial_problem(QueryContext *query_context, const Assignment *assignment,
                               const json_t *scene_row, int number) {
    Scene scene = {0};
    ProblemDraw draw = {assignment,
                        number,
                        scene_row ? &scene : NULL,
                        .arena = query_context->arena,
                        .stop = query_context->stop,
                        .error = &query_context->error};
    bool is_drawn =
        (!scene_row || scene_read_text(row_text(scene_row, "scene"), row_length(scene_row, "scene"), &scene,
                                       &query_context->error)) &&
        drawn_problem_try_out(&draw);
    scene_free(&scene);
    return is_drawn;
}

// Draws a trial problem for each combination of a variant and a world that will occur. So the instructor sees
// an error now, and not a student later.
static bool check_problems_can_be_drawn(QueryContext *query_context, const Assignment *assignment,
                                        const json_t *scenes) {
    size_t worlds = json_array_size(assignment->worlds),
           variants = assignment->kind->variant_count ? assignment->kind->variant_count(assignment) : 1;
    int most = assignment->problems > assignment->practice_problems ? assignment->problems
                                                                    : assignment->practice_problems;
    for (size_t i = 0; i < worlds; i++) {
        if (row_length(json_array_get(scenes, i), "scene") > 0) continue;
        error_set(&query_context->error, "There is no world \"%s\". POST it to /v1/worlds for its id.",
                  json_string_value(json_array_get(assignment->worlds, i)));
        error_in_item(&query_context->error, i);
        return error_in_field(&query_context->error, "worlds");
    }
    // Worlds and variants are used in turn. Stop when both are back at their first.
    for (size_t i = 0; i < (size_t)most && (i == 0 || (worlds && i % worlds) || (variants && i % variants));
         i++)
        if (!draw_trial_problem(query_context, assignment, worlds ? json_array_get(scenes, i % worlds) : NULL,
                                (int)i + 1))
            return false;
    return true;
}

static bool prepare_new_assignment(WorkerRequest *task) {
    NewAssignment *created = (NewAssignment *)task;
    QueryContext *query_context = &task->query_context;
    Assignment assignment;
    AssignmentInfo info;
    if (!assignment_read(query_context->document, &assignment, &info, &query_context->error) ||
        !check_problems_can_be_drawn(query_context, &assignment, created->scenes))
        return false;
    char secret[TOKEN_BYTES];
    secret_draw(secret, sizeof secret);
    secret_draw(created->id, sizeof created->id);
    Buffer settings = {0};
    assignment_write(&assignment, &settings);
    created->deadline = info.deadline;
    idempotency_guard(&task->key, created->id, &created->transaction);
    transaction_add(&created->transaction,
                    SQL_REFUSE(409, "format('A class has up to %d assignments. Delete one.', ?1)",
                               "(SELECT count(*) FROM assignments) >= ?1"),
                    "i", CLASS_MAX_ASSIGNMENTS);
    transaction_add(
        &created->transaction,
        "INSERT INTO assignments (id, title, created_at, deadline, attempts, aliases, settings, secret) "
        "VALUES (?1, ?2, " SQL_NOW ", nullif(?3, 0), ?4, ?5, ?6, ?7)",
        "ssIiibs", created->id, info.title, info.deadline, info.attempts, info.aliases, settings.data,
        settings.length, secret);
    // The assignment keeps its worlds, even if the person who uploaded them deletes them.
    transaction_add(&created->transaction,
                    "INSERT OR IGNORE INTO holdings (world, owner, name, summary, bytes) "
                    "SELECT value, 'assignment ' || ?1, '', '', 0 FROM "
                    "json_each(?2, '$.worlds')",
                    "sb", created->id, settings.data, settings.length);
    bool is_written = !settings.failed;
    buffer_free(&settings);
    return is_written;
}

typedef struct PendingAssignment {
    Api *api;
    HttpRequest *request;
    char id[ID_BYTES];
    int64_t deadline;
} PendingAssignment;

static void on_stored(void *context, const StoreResult *store_result) {
    PendingAssignment *pending = context;
    if (store_succeeded(store_result) || store_result->refusal == ALREADY_CREATED) {
        const char *id = store_result->refusal ? store_result->failure : pending->id;
        add_location_header(pending->request, "assignments", id);
        answer(pending->api, pending->request, id, pending->deadline, 201);
        background_drawing_wake(pending->api->background_drawing);
    } else {
        store_request_refuse(pending->request, store_result);
    }
    free(pending);
}

static void store_assignment(WorkerRequest *task) {
    NewAssignment *created = (NewAssignment *)task;
    PendingAssignment *pending = malloc(sizeof *pending);
    if (!pending) {
        respond_out_of_memory(task->request);
        return;
    }
    *pending = (PendingAssignment){task->api, task->request, .deadline = created->deadline};
    memcpy(pending->id, created->id, ID_BYTES);
    store_submit(task->api->host.store, &created->transaction, on_stored, pending);
}

static void clear(WorkerRequest *task) {
    json_decref(((NewAssignment *)task)->scenes);
    transaction_free(&((NewAssignment *)task)->transaction);
}

static void on_scenes(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    static const WorkerRequestKind kind = {sizeof(NewAssignment), prepare_new_assignment, store_assignment,
                                           clear, .creates = true};
    NewAssignment *created = worker_request_create(&kind, api, request);
    if (!created) return;
    created->scenes = json_incref(store_rows(store_result, 0));
    worker_request_submit_json(&created->task);
}

void assignments_post(HttpRequest *request, void *context) {
    json_t *document = request_read_json(request);
    if (!document) return;
    const json_t *worlds = json_object_get(document, "worlds");
    Buffer ids = {0};
    if (json_array_size(worlds) > 0 && json_array_size(worlds) <= ASSIGNMENT_MAX_WORLDS)
        json_write_tree(NULL, worlds, &ids);
    Transaction transaction = {0};
    transaction_add(
        &transaction,
        "SELECT scene FROM json_each(nullif(?1, '')) LEFT JOIN worlds ON worlds.id = value ORDER BY key", "b",
        ids.data, ids.length);
    buffer_free(&ids);
    json_decref(document);
    store_request_run(context, request, &transaction, on_scenes, NULL);
}
