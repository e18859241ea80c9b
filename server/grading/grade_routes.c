// /v1/grades and /v1/grades.csv
#include "server/api/worker_request.h"
#include "server/grading/assignment_routes.h"
#include "server/grading/course_sheet.h"
#include "server/grading/grade_sheet.h"

typedef struct CsvOptions {
    SheetFormat format;
    int uses_semicolons;
    bool has_total;
} CsvOptions;

typedef struct SheetRequest {
    WorkerRequest task;
    json_t *assignments, *students;
    bool is_of_one_assignment, is_csv;
    CsvOptions csv;
    ValidationError missing_ids;
} SheetRequest;

static bool write_csv(SheetRequest *wanted, json_t *sheet, Buffer *out) {
    if (wanted->csv.has_total && !grade_sheet_add_total(sheet)) return false;
    if (wanted->csv.format != SHEET_PLAIN)
        return course_sheet_write(wanted->csv.format, sheet, wanted->students, out, &wanted->missing_ids) ||
               error_is_set(&wanted->missing_ids);
    grade_sheet_write_csv(sheet, wanted->csv.uses_semicolons ? ';' : ',', out);
    return true;
}

static bool write_sheet(WorkerRequest *task) {
    SheetRequest *wanted = (SheetRequest *)task;
    Buffer *out = &task->query_context.answer;
    json_t *sheet = grade_sheet_create(wanted->assignments, wanted->students, wanted->is_of_one_assignment);
    bool is_written = sheet && (!wanted->is_csv || write_csv(wanted, sheet, out));
    if (sheet && !wanted->is_csv) json_write_rounded_tree(NULL, sheet, 10, out);
    json_decref(sheet);
    return is_written;
}

static void send_sheet(WorkerRequest *task) {
    const SheetRequest *wanted = (SheetRequest *)task;
    SheetFormat format = wanted->csv.format;
    if (!wanted->is_csv) {
        respond_json(task->request, 200, &task->query_context.answer);
    } else if (error_is_set(&wanted->missing_ids)) {
        http_problem(task->request, 409, NULL, "%s", wanted->missing_ids.detail);
    } else {
        add_download_header(task->request, format == SHEET_PLAIN ? "paddock" : SHEET_FORMAT_NAMES[format],
                            "grades", "csv");
        http_respond(task->request, 200, HTTP_CSV, &task->query_context.answer);
    }
}

static void clear(WorkerRequest *task) {
    json_decref(((SheetRequest *)task)->assignments);
    json_decref(((SheetRequest *)task)->students);
}

static bool read_csv_options(HttpRequest *request, CsvOptions *options) {
    const Field fields[] = {
        {"format", &field_choice, offsetof(CsvOptions, format), .choices = SHEET_FORMAT_NAMES},
        {"separator", &field_choice, offsetof(CsvOptions, uses_semicolons),
         .choices = CHOICES("comma", "semicolon")},
        {"total", &field_flag, .offset = offsetof(CsvOptions, has_total)},
        {0},
    };
    if (!request_read_query(request, fields, options)) return false;
    if (options->format == SHEET_PLAIN || !options->uses_semicolons) return true;
    http_problem(request, 422, NULL, "Only the plain sheet can have semicolons. Leave \"separator\" out.");
    return false;
}

static void on_rows(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    static const WorkerRequestKind kind = {sizeof(SheetRequest), write_sheet, send_sheet, .clear = clear};
    bool is_csv = http_route(request)->handle == grades_get_csv;
    CsvOptions csv = {.format = SHEET_PLAIN};
    if (is_csv && !read_csv_options(request, &csv)) return;
    SheetRequest *wanted = worker_request_create(&kind, api, request);
    if (!wanted) return;
    wanted->task.pool = api->class_pool;
    wanted->assignments = json_incref(store_rows(store_result, 0));
    wanted->students = json_incref(store_rows(store_result, 1));
    wanted->is_of_one_assignment = http_query(request, "assignment") != NULL;
    wanted->is_csv = is_csv;
    wanted->csv = csv;
    worker_request_submit(&wanted->task);
}

void grades_get(HttpRequest *request, void *context) {
    const char *id = http_query(request, "assignment");
    Transaction transaction = {0};
    grade_sheet_select(id, &transaction);
    if (id) assignment_guard(request, id, &transaction);
    store_request_run(context, request, &transaction, on_rows, NULL);
}

void grades_get_csv(HttpRequest *request, void *context) {
    grades_get(request, context);
}
