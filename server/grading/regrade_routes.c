// POST /v1/assignments/{id}/regrade. The settings change in the same transaction that lists the work to be
// marked again, so no score is left with old settings.
#include "server/games/setup_request.h"
#include "server/grading/assignment.h"
#include "server/grading/change_log.h"
#include "server/grading/regrade.h"
#include "server/programs/queue.h"
#include "server/programs/record.h"

// clang-format off
static const char SETTINGS_STATE[] = SQL_STATE("SELECT " SQL_ALL_SETTINGS " FROM assignments WHERE id = ?1");

static const char REFUSE_OTHER_REGRADE[] =
    "SELECT 409 AS status, 'Another regrade changed the settings at the same moment. Repeat yours.' AS refusal "
    "FROM assignments WHERE id = ?1 AND settings NOT IN (?2, ?3)";

static const char UPDATE_PROBLEMS[] =
    "UPDATE problems SET request = " SQL_WITH_TOLERANCE("request") " FROM assignments "
    "WHERE id = ?1 AND assignment = ?1 AND request -> 'tolerance' != settings -> 'tolerance'";
// clang-format on

// Writes the stored settings with the request's changes.
static bool write_new_settings(const json_t *row, const json_t *document, const char **reason, Buffer *out,
                               ValidationError *error) {
    FieldTable form = {.count = 0};
    field_table_add(&form, (const Field[]){REASON_FIELD(0, false), {0}});
    json_t *changes = json_object();
    int failures = !changes;
    for (const char *const *name = REGRADE_SETTINGS; *name; name++) {
        field_table_add(&form, (const Field[]){{*name, &field_ignored, .offset = 0}, {0}});
        if (field_is_given(document, *name))
            failures |= json_object_set(changes, *name, json_object_get(document, *name));
    }
    json_t *settings = fields_parse_own(row_text(row, "settings"), row_length(row, "settings"), error);
    Assignment assignment;
    bool is_read = !failures && settings && fields_read(form.fields, document, (void *)reason, error) &&
                   json_object_update_recursive(settings, changes) == 0 &&
                   assignment_read(settings, &assignment, NULL, error);
    if (is_read) assignment_write(&assignment, out);
    json_decref(settings);
    json_decref(changes);
    return is_read && !out->failed;
}

static void on_stored(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    regrader_wake(api->regrader);
    program_queue_wake(api->programs);
    Buffer out = {0};
    row_append(json_array_get(store_last_rows(store_result), 0), "json", &out);
    respond_json(request, 202, &out);
}

static void store_regrade(Api *api, HttpRequest *request, const char *old_settings, const Buffer *settings,
                          const char *reason) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0}, statements = {0};
    assignment_revise(request, &transaction);
    transaction_add(&transaction, REFUSE_OTHER_REGRADE, "ssb", id, old_settings, settings->data,
                    settings->length);
    transaction_add(&statements, "UPDATE assignments SET settings = ?2 WHERE id = ?1", "sb", id,
                    settings->data, settings->length);
    change_log_run(request,
                   (Change){"regrade", SETTINGS_STATE, id, .reason = reason, .is_always_logged = true},
                   &statements, &transaction);
    transaction_add(&transaction, UPDATE_PROBLEMS, "s", id);
    regrade_answers(id, &transaction);
    programs_regrade(id, &transaction);
    assignment_select(request, id, NO_WARNINGS, &transaction);
    store_request_run(api, request, &transaction, on_stored, NULL);
}

static void on_settings(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    const json_t *row = store_row(store_result, 1);
    json_t *document = request_read_optional_json(request);
    if (!document) return;
    const char *reason = NULL;
    Buffer settings = {0};
    ValidationError error = {0};
    if (write_new_settings(row, document, &reason, &settings, &error))
        store_regrade(api, request, row_text(row, "settings"), &settings, reason);
    else
        respond_invalid(request, &error);
    buffer_free(&settings);
    json_decref(document);
}

void regrade_post(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    transaction_add(&transaction, "SELECT settings FROM assignments WHERE id = ?1", "s", id);
    store_request_run(context, request, &transaction, on_settings, NULL);
}
