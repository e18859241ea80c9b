// POST /v1/assignments. A worker finds the worlds that the body names, the store reads them, and a worker
// draws trial problems. Only then is the assignment stored.
#include "server/grading/assignment_creation.h"

#include <string.h>

#include "server/grading/background_drawing.h"
#include "server/grading/change_log.h"
#include "server/grading/problem.h"
#include "server/json/writer.h"
#include "server/worlds/scene_json.h"

static bool draw_trial_problem(QueryContext *query_context, const Assignment *assignment,
                               const json_t *scene_row, int number, const char **warning) {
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
    if (draw.warning) *warning = draw.warning;
    scene_free(&scene);
    return is_drawn;
}

// Draws a trial problem for each combination of a variant and a world that will occur. So the instructor sees
// an error now, and not a student later.
static bool check_problems_can_be_drawn(QueryContext *query_context, const Assignment *assignment,
                                        const json_t *scenes, const char **warning) {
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
                                (int)i + 1, warning))
            return false;
    return true;
}

void assignment_add_insert(const char *id, const Assignment *assignment, const AssignmentInfo *info,
                           const char *entry, Transaction *transaction) {
    char secret[TOKEN_BYTES];
    secret_draw(secret, sizeof secret);
    Buffer settings = {0};
    assignment_write(assignment, &settings);
    transaction->statements.failed |= settings.failed;
    transaction_add(
        transaction,
        "INSERT INTO assignments (id, title, created_at, deadline, attempts, aliases, settings, secret, "
        "handout, released_at, late_hours, late_penalty, weight, report_weight, starter, starter_name, "
        "catalogue_entry) "
        "VALUES (?1, ?2, " SQL_NOW ", nullif(?3, 0), ?4, ?5, ?6, ?7, coalesce(?8, ''), nullif(?9, 0), "
        "?10, ?11, ?12, ?13, coalesce(?14, ''), coalesce(?15, 'planner.py'), ?16) "
        "ON CONFLICT (catalogue_entry) DO NOTHING",
        "ssIiibssIffffsss", id, info->title, info->deadline, info->attempts, info->aliases, settings.data,
        settings.length, secret, info->handout, info->release, info->late_hours, info->late_penalty,
        info->weight, info->report_weight, info->starter, info->starter_name, entry);
    transaction_add(transaction,
                    SQL_REFUSE(409, "format('A class has up to %d assignments. Delete one.', ?1)",
                               "(SELECT count(*) FROM assignments) > ?1"),
                    "i", CLASS_MAX_ASSIGNMENTS);
    // The assignment keeps its worlds, even if the person who uploaded them deletes them.
    transaction_add(transaction,
                    "INSERT OR IGNORE INTO holdings (world, owner, name, summary, bytes) "
                    "SELECT value, 'assignment ' || ?1, '', '', 0 FROM "
                    "json_each(?2, '$.worlds')",
                    "sb", id, settings.data, settings.length);
    buffer_free(&settings);
}

bool assignment_check_dates(int64_t release, int64_t deadline, ValidationError *error) {
    if (deadline == NO_DEADLINE || release < deadline) return true;
    error_set(error, "The deadline must be later than the release.");
    return error_in_field(error, "deadline");
}

bool new_assignment_prepare(NewAssignment *created, const Assignment *assignment,
                            const AssignmentInfo *info) {
    if (!check_problems_can_be_drawn(&created->task.query_context, assignment, created->scenes,
                                     &created->warning))
        return false;
    assignment_add_insert(created->id, assignment, info, NULL, &created->transaction);
    return true;
}

static bool prepare_from_body(WorkerRequest *task) {
    NewAssignment *created = (NewAssignment *)task;
    Assignment assignment;
    AssignmentInfo info;
    secret_draw(created->id, sizeof created->id);
    return assignment_read(task->query_context.document, &assignment, &info, &task->query_context.error) &&
           new_assignment_prepare(created, &assignment, &info);
}

typedef struct PendingAssignment {
    Api *api;
    HttpRequest *request;
    const char *warning;
    char id[ID_BYTES];
} PendingAssignment;

static void on_stored(void *context, const StoreResult *store_result) {
    PendingAssignment *pending = context;
    if (store_succeeded(store_result) || store_result->refusal == ALREADY_CREATED) {
        const char *id = store_result->refusal ? store_result->failure : pending->id;
        add_location_header(pending->request, "assignments", id);
        Transaction transaction = {0};
        assignment_guard(pending->request, id, &transaction);
        assignment_select(pending->request, id, (Warnings){true, .other = pending->warning}, &transaction);
        store_request_answer_from_store(pending->api, pending->request, &transaction, 201);
        background_drawing_wake(pending->api->background_drawing);
    } else {
        store_request_refuse(pending->request, store_result);
    }
    free(pending);
}

void new_assignment_store(WorkerRequest *task) {
    NewAssignment *created = (NewAssignment *)task;
    PendingAssignment *pending = malloc(sizeof *pending);
    if (!pending) {
        respond_out_of_memory(task->request);
        return;
    }
    *pending = (PendingAssignment){task->api, task->request, .warning = created->warning};
    memcpy(pending->id, created->id, ID_BYTES);
    Transaction transaction = {0};
    idempotency_guard(&task->key, created->id, &transaction);
    change_log_run(task->request, (Change){"create", ASSIGNMENT_STATE, .assignment = created->id},
                   &created->transaction, &transaction);
    store_submit(task->api->host.store, &transaction, on_stored, pending);
}

void new_assignment_clear(WorkerRequest *task) {
    json_decref(((NewAssignment *)task)->scenes);
    transaction_free(&((NewAssignment *)task)->transaction);
}

static void on_scenes(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    static const WorkerRequestKind kind = {sizeof(NewAssignment), prepare_from_body, new_assignment_store,
                                           new_assignment_clear, .creates = true};
    NewAssignment *created = worker_request_create(&kind, api, request);
    if (!created) return;
    created->scenes = json_incref(store_rows(store_result, 0));
    worker_request_submit_json(&created->task);
}

static bool write_world_ids(WorkerRequest *task) {
    const json_t *worlds = json_object_get(task->query_context.document, "worlds");
    if (json_array_size(worlds) > 0 && json_array_size(worlds) <= ASSIGNMENT_MAX_WORLDS)
        json_write_tree(NULL, worlds, &task->query_context.answer);
    return !task->query_context.answer.failed;
}

static void select_scenes(WorkerRequest *task) {
    const Buffer *ids = &task->query_context.answer;
    Transaction transaction = {0};
    transaction_add(
        &transaction,
        "SELECT scene FROM json_each(nullif(?1, '')) LEFT JOIN worlds ON worlds.id = value ORDER BY key", "b",
        ids->data, ids->length);
    store_request_run(task->api, task->request, &transaction, on_scenes, NULL);
}

void assignments_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(WorkerRequest), write_world_ids, .finish = select_scenes};
    WorkerRequest *task = worker_request_create(&kind, context, request);
    if (task) worker_request_submit_json(task);
}
