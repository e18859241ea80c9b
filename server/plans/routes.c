// /v1/planners, /v1/plans, /v1/checks and /v1/steer
#include "server/api/request_io.h"
#include "server/api/worker_request.h"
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

void checks_post(HttpRequest *request, void *context) {
    ask(answer_check, context, request);
}

void steer_post(HttpRequest *request, void *context) {
    ask(answer_steer, context, request);
}
