// /v1/catalogue: lists the ready assignments, and adds some of them to the class in one transaction.
//
// No trial problems are drawn, so the answer comes at once. The tests show that every entry can be drawn.
#include "server/api/worker_request.h"
#include "server/grading/assignment_creation.h"
#include "server/grading/background_drawing.h"
#include "server/grading/catalogue.h"
#include "server/grading/change_log.h"
#include "server/json/time_field.h"

static bool write_entries(WorkerRequest *task) {
    Buffer *out = &task->query_context.answer;
    json_begin_object(NULL, out);
    json_begin_array("entries", out);
    for (const CatalogueEntry *entry = CATALOGUE; entry->name; entry++) {
        json_begin_object(NULL, out);
        json_write_text("name", entry->name, out);
        json_t *request = catalogue_request(entry, out, &task->query_context.error);
        if (!request) return false;
        json_write_rounded_tree("assignment", request, 15, out);
        json_decref(request);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
    return true;
}

void catalogue_get(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(WorkerRequest), .work = write_entries};
    WorkerRequest *task = worker_request_create(&kind, context, request);
    if (task) worker_request_submit(task);
}

typedef struct ChosenEntry {
    const char *name;
    int64_t release, deadline;
} ChosenEntry;

static const Field entry_fields[] = {
    {"name", &field_text, offsetof(ChosenEntry, name), .min = 1, .max = 100, .required = true},
    {"release", &field_time, .offset = offsetof(ChosenEntry, release)},
    {"deadline", &field_time, .offset = offsetof(ChosenEntry, deadline)},
    {0},
};

typedef struct Addition {
    WorkerRequest task;
    int count;
    struct {
        const CatalogueEntry *entry;
        char id[ID_BYTES];
        Transaction statements;
    } items[CLASS_MAX_ASSIGNMENTS];
} Addition;

static const CatalogueEntry *read_choice(const Addition *addition, const json_t *item, ChosenEntry *chosen,
                                         ValidationError *error) {
    if (!fields_read(entry_fields, item, chosen, error) ||
        !assignment_check_dates(chosen->release, chosen->deadline, error))
        return NULL;
    const CatalogueEntry *entry = catalogue_find(chosen->name);
    bool is_repeated = false;
    for (int i = 0; i < addition->count; i++) is_repeated |= addition->items[i].entry == entry;
    if (entry && !is_repeated) return entry;
    error_set(error, entry ? "\"%s\" is listed twice." : "There is no entry \"%s\".", chosen->name);
    if (!entry) catalogue_append_names(error);
    error_in_field(error, "name");
    return NULL;
}

static bool prepare_item(Addition *addition, const json_t *item, ValidationError *error) {
    ChosenEntry chosen = {0};
    const CatalogueEntry *entry = read_choice(addition, item, &chosen, error);
    json_t *request = entry ? catalogue_request(entry, NULL, error) : NULL;
    Assignment assignment;
    AssignmentInfo info;
    bool is_read = request && assignment_read(request, &assignment, &info, error);
    if (is_read) {
        int index = addition->count++;
        info.release = chosen.release;
        info.deadline = chosen.deadline;
        addition->items[index].entry = entry;
        secret_draw(addition->items[index].id, ID_BYTES);
        assignment_add_insert(addition->items[index].id, &assignment, &info, entry->name,
                              &addition->items[index].statements);
    }
    json_decref(request);
    return is_read;
}

static bool prepare_items(WorkerRequest *task) {
    static const Field fields[] = {
        {"entries", &field_array, 0, .min = 1, .max = CLASS_MAX_ASSIGNMENTS, .unit = "entries",
         .required = true},
        {0},
    };
    ValidationError *error = &task->query_context.error;
    const json_t *entries = NULL;
    if (!fields_read(fields, task->query_context.document, (void *)&entries, error)) return false;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (prepare_item((Addition *)task, json_array_get(entries, i), error)) continue;
        error_in_item(error, i);
        return error_in_field(error, "entries");
    }
    return true;
}

// clang-format off
// ?1 has the id that each entry was to get, by its name. An entry with another id was in the class before.
static const char SELECT_ADDED[] =
    "SELECT json_object('entries', json_group_array("
    "  json_object('name', key, 'id', assignments.id, 'added', " SQL_FLAG("assignments.id = value") "))) AS json "
    "FROM json_each(?1) CROSS JOIN assignments ON catalogue_entry = key";
// clang-format on

static void on_stored(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    Buffer out = {0};
    row_append(json_array_get(store_last_rows(store_result), 0), "json", &out);
    respond_json(request, 200, &out);
    background_drawing_wake(api->background_drawing);
}

static void store_items(WorkerRequest *task) {
    Addition *addition = (Addition *)task;
    Transaction transaction = {0};
    Buffer ids = {0};
    json_begin_object(NULL, &ids);
    for (int i = 0; i < addition->count; i++) {
        change_log_run(task->request,
                       (Change){"create", ASSIGNMENT_STATE, .assignment = addition->items[i].id},
                       &addition->items[i].statements, &transaction);
        json_write_text(addition->items[i].entry->name, addition->items[i].id, &ids);
    }
    json_end_object(&ids);
    transaction.statements.failed |= ids.failed;
    transaction_add(&transaction, SELECT_ADDED, "b", ids.data, ids.length);
    buffer_free(&ids);
    store_request_run(task->api, task->request, &transaction, on_stored, NULL);
}

static void clear(WorkerRequest *task) {
    Addition *addition = (Addition *)task;
    for (int i = 0; i < addition->count; i++) transaction_free(&addition->items[i].statements);
}

void catalogue_add(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(Addition), prepare_items, store_items, .clear = clear};
    Api *api = context;
    WorkerRequest *task = worker_request_create(&kind, api, request);
    if (!task) return;
    task->pool = api->class_pool;
    worker_request_submit_json(task);
}
