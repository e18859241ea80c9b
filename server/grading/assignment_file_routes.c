// Saves an assignment as a file, and sets an assignment from such a file.
#include "server/grading/assignment_creation.h"
#include "server/grading/assignment_file.h"
#include "server/grading/assignment_routes.h"
#include "server/json/time_field.h"
#include "server/worlds/scene_json.h"

typedef struct Saving {
    WorkerRequest task;
    json_t *rows;
} Saving;

// clang-format off
static const char REFUSE_HIDDEN_WORLDS[] =
    "SELECT 403 AS status, 'The file would hold the graded problems, which are hidden for as long as you can hand in.' "
    "AS refusal FROM assignments WHERE id = ?1 AND " SQL_HIDES_WORLDS("?2");
// clang-format on

static bool write_file(WorkerRequest *task) {
    return assignment_file_write(((Saving *)task)->rows, &task->query_context.answer,
                                 &task->query_context.error);
}

// The store has found the id, so it is one of ours.
static void send_file(WorkerRequest *task) {
    add_download_header(task->request, "assignment", http_parameter(task->request, "id"), "json");
    respond_json(task->request, 200, &task->query_context.answer);
}

static void clear_saving(WorkerRequest *task) {
    json_decref(((Saving *)task)->rows);
}

static void on_rows(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    static const WorkerRequestKind kind = {sizeof(Saving), write_file, send_file, .clear = clear_saving};
    Saving *saving = worker_request_create(&kind, api, request);
    if (!saving) return;
    saving->rows = json_incref(store_last_rows(store_result));
    worker_request_submit(&saving->task);
}

void assignment_file_get(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    if (!person_is_staff(caller_of(request)))
        transaction_add(&transaction, REFUSE_HIDDEN_WORLDS, "ss", id, caller_of(request)->id);
    assignment_file_select(id, &transaction);
    store_request_run(context, request, &transaction, on_rows, NULL);
}

typedef struct LoadOptions {
    int64_t release, deadline;
    bool is_edited, is_preview;
} LoadOptions;

static const Field option_fields[] = {
    {"release", &field_time, .offset = offsetof(LoadOptions, release)},
    {"deadline", &field_time, .offset = offsetof(LoadOptions, deadline)},
    {"edited", &field_flag, .offset = offsetof(LoadOptions, is_edited)},
    {"preview", &field_flag, .offset = offsetof(LoadOptions, is_preview)},
    {0},
};

typedef struct Loading {
    NewAssignment created;
    LoadOptions options;
} Loading;

// Only the assignment holds these worlds. Students can list the instructor's uploads, and must not find them.
static void add_worlds(const AssignmentFile *file, NewAssignment *created) {
    for (size_t i = 0; i < json_array_size(file->worlds); i++) {
        const json_t *world = json_array_get(file->worlds, i);
        transaction_add(&created->transaction, "INSERT OR IGNORE INTO worlds VALUES (?1, ?2)", "sj",
                        row_text(world, "id"), json_object_get(world, "scene"));
        transaction_add(
            &created->transaction,
            "INSERT OR IGNORE INTO holdings VALUES (NULL, ?1, 'assignment ' || ?2, substr(?3, 1, ?4), '', 0)",
            "sssi", row_text(world, "id"), created->id, row_text(world, "name"), SCENE_NAME_BYTES - 1);
    }
}

static bool prepare_assignment(Loading *loading, const AssignmentFile *file, ValidationError *error) {
    NewAssignment *created = &loading->created;
    Assignment assignment;
    AssignmentInfo info;
    if (!assignment_read(file->request, &assignment, &info, error)) return false;
    info.release = loading->options.release;
    info.deadline = loading->options.deadline;
    created->scenes = json_incref(file->worlds);
    secret_draw(created->id, sizeof created->id);
    add_worlds(file, created);
    return assignment_check_dates(info.release, info.deadline, error) &&
           new_assignment_prepare(created, &assignment, &info);
}

static bool read_file(WorkerRequest *task) {
    Loading *loading = (Loading *)task;
    ValidationError *error = &task->query_context.error;
    AssignmentFile file = {0};
    json_t *document =
        assignment_file_parse((MapFile){"The file", task->body.data, task->body.length}, error);
    bool is_read = document && assignment_file_read(document, loading->options.is_edited, &file, error);
    json_decref(document);
    if (is_read && loading->options.is_preview)
        json_write_tree(NULL, file.request, &task->query_context.answer);
    else if (is_read)
        is_read = prepare_assignment(loading, &file, error);
    assignment_file_free(&file);
    return is_read;
}

void assignment_file_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind preview_kind = {sizeof(Loading), .work = read_file};
    static const WorkerRequestKind kind = {sizeof(Loading), read_file, new_assignment_store,
                                           new_assignment_clear, .creates = true};
    LoadOptions options = {0};
    if (!request_read_query(request, option_fields, &options)) return;
    Loading *loading = worker_request_create(options.is_preview ? &preview_kind : &kind, context, request);
    if (!loading) return;
    loading->options = options;
    worker_request_submit(&loading->created.task);
}
