// /v1/planners, /v1/plans, /v1/checks and /v1/steer
#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/api/worker_request.h"
#include "server/http/multipart.h"
#include "server/json/writer.h"
#include "server/paths/path_form.h"
#include "server/plans/plan_options.h"

typedef struct QueryRequest {
    WorkerRequest task;
    QueryHandler *handler;
} QueryRequest;

static bool work(WorkerRequest *task) {
    return ((QueryRequest *)task)->handler(&task->query_context);
}

static const WorkerRequestKind query_kind = {sizeof(QueryRequest), .work = work};

static void ask(QueryHandler *handler, Api *api, HttpRequest *request) {
    QueryRequest *query = worker_request_create(&query_kind, api, request);
    if (!query) return;
    query->handler = handler;
    worker_request_submit_json(&query->task);
}

void planners_get(HttpRequest *request, void *context) {
    (void)context;
    Buffer out = {0};
    planner_table_write(&out);
    respond_json(request, 200, &out);
}

void plans_post(HttpRequest *request, void *context) {
    ask(answer_plan, context, request);
}

typedef struct CheckRequest {
    WorkerRequest task;
    const char *content_type;
    bool withholds_planners;
    PathForm form; // all zeroes unless the body is a form
} CheckRequest;

static bool find_request_in_form(WorkerRequest *task, HttpBody *json) {
    CheckRequest *check = (CheckRequest *)task;
    ValidationError *error = &task->query_context.error;
    if (!multipart_is_form(check->content_type)) return true;
    if (!path_form_split(check->content_type, task->body.data, task->body.length, &check->form, error))
        return false;
    json->data = check->form.request.data;
    json->length = check->form.request.length;
    return json->data || error_set(error, "The form needs the check's JSON in its field \"request\".");
}

static bool work_on_check(WorkerRequest *task) {
    QueryContext *query = &task->query_context;
    MapFile file = ((CheckRequest *)task)->form.file;
    PathFile path = {0};
    bool has_path =
        file.data && json_is_object(task->document)
            ? path_file_read(file, path_joints_of(task->document), query->stop, &path, &query->error) &&
                  path_file_merge(&path, task->document, &query->error)
            : path_file_merge_text(task->document, query->stop, &path, &query->error);
    if (path.is_map) json_write_flag("is_map", true, &query->answer);
    query->path_reading = path.read;
    query->omits_optimal_cost = ((CheckRequest *)task)->withholds_planners;
    bool is_answered = has_path && answer_check(query);
    path_file_free(&path);
    return is_answered;
}

void checks_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(CheckRequest), work_on_check,
                                           .find_json = find_request_in_form};
    CheckRequest *check = worker_request_create(&kind, context, request);
    if (!check) return;
    check->withholds_planners = access_withholds_planners(context, request);
    check->content_type = http_header(request, "Content-Type");
    worker_request_submit_json(&check->task);
}

void steer_post(HttpRequest *request, void *context) {
    ask(answer_steer, context, request);
}
