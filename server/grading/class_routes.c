// /v1/class: the settings of the whole class. The loop has a copy of them, because every plan needs it.
#include "server/grading/class_routes.h"

#include "server/grading/change_log.h"
#include "server/json/writer.h"

// clang-format off
static const char SELECT_SETTINGS[] = "SELECT withhold_planners FROM class_settings";

static const char CLASS_STATE[] =
    SQL_STATE("SELECT json_object('withhold_planners', " SQL_FLAG("withhold_planners") ") FROM class_settings");
// clang-format on

// If the settings cannot be read, the planners stay withheld.
static void copy_settings(void *context, const StoreResult *store_result) {
    Api *api = context;
    api->withholds_planners =
        !store_succeeded(store_result) ||
        row_integer(json_array_get(store_last_rows(store_result), 0), "withhold_planners");
}

void class_settings_load(Api *api) {
    Transaction transaction = {0};
    transaction_add(&transaction, SELECT_SETTINGS, "");
    store_submit(api->host.store, &transaction, copy_settings, api);
    store_drain(api->host.store);
}

void class_get(HttpRequest *request, void *context) {
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_flag("withhold_planners", ((const Api *)context)->withholds_planners, &out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

static void on_stored(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    copy_settings(api, store_result);
    class_get(request, api);
}

void class_update(HttpRequest *request, void *context) {
    static const Field fields[] = {{"withhold_planners", &field_flag, 0, .required = true}, {0}};
    bool withholds = false;
    if (!request_read_fields(request, fields, &withholds)) return;
    Transaction transaction = {0}, statements = {0};
    transaction_add(&statements, "UPDATE class_settings SET withhold_planners = ?1", "i", withholds);
    change_log_run(request, (Change){"class", .state = CLASS_STATE}, &statements, &transaction);
    transaction_add(&transaction, SELECT_SETTINGS, "");
    store_request_run(context, request, &transaction, on_stored, NULL);
}
