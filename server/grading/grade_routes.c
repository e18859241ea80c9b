// /v1/grades and /v1/grades.csv
#include "server/api/worker_request.h"
#include "server/grading/assignment_routes.h"
#include "server/grading/grade_sheet.h"

typedef struct SheetRequest {
    WorkerRequest task;
    json_t *assignments, *students;
    bool is_of_one_assignment;
    char separator; // of CSV; 0 for JSON
} SheetRequest;

static bool write_sheet(WorkerRequest *task) {
    const SheetRequest *wanted = (SheetRequest *)task;
    Buffer *out = &task->query_context.answer;
    json_t *sheet = grade_sheet_create(wanted->assignments, wanted->students, wanted->is_of_one_assignment);
    if (!sheet) return false;
    if (wanted->separator)
        grade_sheet_write_csv(sheet, wanted->separator, out);
    else
        json_write_rounded_tree(NULL, sheet, 10, out);
    json_decref(sheet);
    return true;
}

static void send_sheet(WorkerRequest *task) {
    if (!((SheetRequest *)task)->separator) {
        respond_json(task->request, 200, &task->query_context.answer);
        return;
    }
    add_download_header(task->request, "paddock", "grades", "csv");
    http_respond(task->request, 200, HTTP_CSV, &task->query_context.answer);
}

static void clear(WorkerRequest *task) {
    json_decref(((SheetRequest *)task)->assignments);
    json_decref(((SheetRequest *)task)->students);
}

static void on_rows(Api *api, HttpRequest *request, const StoreResult *store_result, void *separator) {
    static const WorkerRequestKind kind = {sizeof(SheetRequest), write_sheet, send_sheet, .clear = clear};
    SheetRequest *wanted = worker_request_create(&kind, api, request);
    if (!wanted) return;
    wanted->task.pool = api->class_pool;
    wanted->assignments = json_incref(store_rows(store_result, 0));
    wanted->students = json_incref(store_rows(store_result, 1));
    wanted->is_of_one_assignment = http_query(request, "assignment") != NULL;
    wanted->separator = *(const char *)separator;
    worker_request_submit(&wanted->task);
}

static void serve_sheet(Api *api, HttpRequest *request, const char *separator) {
    const char *id = http_query(request, "assignment");
    Transaction transaction = {0};
    grade_sheet_select(id, &transaction);
    if (id) assignment_guard(request, id, &transaction);
    store_request_run(api, request, &transaction, on_rows, (void *)separator);
}

void grades_get(HttpRequest *request, void *context) {
    serve_sheet(context, request, "");
}

void grades_get_csv(HttpRequest *request, void *context) {
    const Field fields[] = {{"separator", &field_choice, 0, .choices = CHOICES("comma", "semicolon")}, {0}};
    int uses_semicolons = 0;
    if (request_read_query(request, fields, &uses_semicolons))
        serve_sheet(context, request, uses_semicolons ? ";" : ",");
}
