#include "server/gradescope/routes.h"

#include "server/api/worker_request.h"
#include "server/gradescope/export.h"
#include "server/gradescope/runtime.h"
#include "server/grading/assignment_file.h"
#include "server/grading/assignment_routes.h"

typedef struct Export {
    WorkerRequest task;
    json_t *row, *file_rows;
    GradescopeOptions options;
    char advice[GRADESCOPE_ADVICE_BYTES];
} Export;

static const char REFUSE_ANSWERS[] =
    SQL_REFUSE(409, "'Gradescope grades programs, and students hand in answers to this assignment.'",
               "EXISTS (SELECT 1 FROM assignments WHERE id = ?1 AND NOT " SQL_TAKES_PROGRAMS ")");

static bool write_zip(WorkerRequest *task) {
    Export *export = (Export *)task;
    QueryContext *query = &task->query_context;
    json_t *settings = fields_parse_own(row_text(export->row, "settings"),
                                        row_length(export->row, "settings"), &query->error);
    Assignment assignment;
    Buffer file = {0};
    bool is_written = settings && assignment_read(settings, &assignment, NULL, &query->error) &&
                      assignment_file_write(export->file_rows, &file, &query->error) &&
                      gradescope_export(&(GradescopeExport){&assignment, &file,
                                                            row_text(export->row, "secret"), export->options},
                                        query->stop, &query->answer, &query->error);
    if (is_written) gradescope_advise(&assignment, export->options, export->advice);
    buffer_free(&file);
    json_decref(settings);
    return is_written;
}

static void send_zip(WorkerRequest *task) {
    const Export *export = (Export *)task;
    add_download_header(task->request, "autograder", row_text(export->row, "id"), "zip");
    http_add_header(task->request, "Paddock-Advice", export->advice);
    http_respond(task->request, 200, "application/zip", &task->query_context.answer);
}

static void clear(WorkerRequest *task) {
    json_decref(((Export *)task)->row);
    json_decref(((Export *)task)->file_rows);
}

static bool read_options(HttpRequest *request, GradescopeOptions *options) {
    *options = GRADESCOPE_DEFAULTS;
    return request_read_query(request, gradescope_option_fields, options);
}

static void on_rows(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    static const WorkerRequestKind kind = {sizeof(Export), write_zip, send_zip, .clear = clear};
    GradescopeOptions options;
    Export *export = read_options(request, &options) ? worker_request_create(&kind, api, request) : NULL;
    if (!export) return;
    export->options = options;
    export->row = json_incref(store_row(store_result, 0));
    export->file_rows = json_incref(store_last_rows(store_result));
    worker_request_submit(&export->task);
}

void gradescope_zip_get(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    ValidationError error = {0};
    if (!runtime_can_be_packed(&error)) {
        http_problem(request, 409, NULL, "%s", error.detail);
        return;
    }
    Transaction transaction = {0};
    transaction_add(&transaction, "SELECT id, settings, secret FROM assignments WHERE id = ?1", "s", id);
    assignment_guard(request, id, &transaction);
    transaction_add(&transaction, REFUSE_ANSWERS, "s", id);
    assignment_file_select(id, &transaction);
    store_request_run(context, request, &transaction, on_rows, NULL);
}
