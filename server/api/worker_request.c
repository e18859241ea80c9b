#include "server/api/worker_request.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/worlds/world_request.h"

void *worker_request_create(const WorkerRequestKind *kind, Api *api, HttpRequest *request) {
    Person *person = caller_of(request);
    if (!kind->is_urgent && !person_is_staff(person) && person->requests >= SHARE_REQUESTS) {
        access_refuse_share(request, "requests at the workers or waiting for one", SHARE_REQUESTS);
        return NULL;
    }
    IdempotencyKey key = {0};
    if (kind->creates && !idempotency_read(request, &key)) return NULL;
    WorkerRequest *task = calloc(1, kind->size);
    if (!task) {
        respond_out_of_memory(request);
        return NULL;
    }
    *task = (WorkerRequest){kind, api, request, person, api->host.pool, key, .body = http_body(request)};
    person->requests += !kind->is_urgent;
    return task;
}

static void destroy(WorkerRequest *task) {
    task->person->requests -= !task->kind->is_urgent;
    if (task->kind->clear) task->kind->clear(task);
    cache_lease_close(&task->lease, &task->api->host.cache);
    stored_world_release(task->world);
    json_decref(task->document);
    buffer_free(&task->query_context.answer);
    free(task);
}

// On a worker, because freeing a large document would hold up the loop.
static void free_document(WorkerRequest *task) {
    enum { LARGE_BODY = 256 << 10 };
    json_decref(task->document);
    task->document = NULL;
    // Otherwise glibc keeps the memory, once for each thread that has parsed such a body.
    if (task->body_is_json && task->body.length > LARGE_BODY) malloc_trim(0);
}

// False if the body is not JSON, or if it names a stored world that must be fetched first.
static bool parse_body(WorkerRequest *task) {
    enum { MAX_BODY_KEPT_PARSED = 16 << 10 };
    HttpBody json = task->body;
    if (task->kind->find_json && !task->kind->find_json(task, &json)) return false;
    task->document = fields_parse(json.data, json.length, &task->query_context.error);
    const char *id = task->world ? NULL : world_request_id(task->document);
    if (task->document && !id) return true;
    task->awaits_world = id != NULL;
    if (id) (void)snprintf(task->world_id, sizeof task->world_id, "%s", id);
    // A parsed body can take 80 times the memory of its text, and no share counts that while it waits.
    if (task->body.length > MAX_BODY_KEPT_PARSED) free_document(task);
    return false;
}

static void run(void *context, Arena *arena, Stop stop) {
    WorkerRequest *task = context;
    QueryContext *query_context = &task->query_context;
    if (task->body_is_json && !task->document && !parse_body(task)) return;
    idempotency_hash_body(&task->key, task->body);
    *query_context = (QueryContext){task->document, task->world ? &task->world->scene : NULL, &task->lease,
                                    arena, .stop = stop};
    task->succeeded = task->kind->work(task);

    free_document(task);
    if (!task->lease.source) cache_lease_close(&task->lease, NULL);
}

static void answer(WorkerRequest *task) {
    QueryContext *query_context = &task->query_context;
    // `finish` may defer the answer again, and this task is freed before then. So remove its hang-up
    // callback.
    http_defer(task->request, NULL, NULL);
    if (task->job.cancelled)
        http_abandon(task->request);
    else if (task->succeeded && query_context->answer.length > 0 &&
             !http_check_room(task->request, query_context->answer.length))
        return;
    else if (task->succeeded && task->kind->finish)
        task->kind->finish(task);
    else if (task->succeeded)
        respond_json(task->request, 200, &query_context->answer);
    else if (error_is_set(&query_context->error) && query_context->answer.length > 0)
        http_problem_with(task->request, 422, query_context->error.pointer, query_context->error.detail,
                          &query_context->answer);
    else
        respond_invalid(task->request, &query_context->error);
}

static void on_done(void *context);

static void send_to_worker(WorkerRequest *task) {
    task->job = (Job){.run = run,
                      .done = on_done,
                      .context = task,
                      .lane = task->kind->is_urgent ? JOB_LANE_MATCH : JOB_LANE_REQUEST,
                      .owner = task->is_for_all ? 0 : job_owner(task->person->id)};
    if (pool_submit(task->pool, &task->job)) return;
    respond_queue_full(task->request);
    destroy(task);
}

static bool go_on_with_world(WorkerRequest *task, const char *id) {
    Host *host = &task->api->host;
    task->world = world_cache_acquire(&host->world_cache, id);
    if (!task->world) return false;
    cache_lease_close(&task->lease, &host->cache);
    cache_lease_open(&task->lease, &host->cache, task->world->serial);
    send_to_worker(task);
    return true;
}

static void on_loaded(void *context, LoadOutcome outcome, const char *failure) {
    WorkerRequest *task = context;
    if (task->job.cancelled)
        http_abandon(task->request);
    else if (go_on_with_world(task, task->world_id))
        return;
    else if (!respond_if_load_failed(task->request, outcome, failure))
        respond_no_such_world(task->request, task->body_is_json ? 422 : 404, task->world_id);
    destroy(task);
}

static void fetch_world(WorkerRequest *task) {
    const char *id = task->world_id;
    task->awaits_world = false;
    if (task->api->options.mode == MODE_REPLICA) {
        http_problem(task->request, 421, "/world",
                     "This is a replica, which stores no worlds. Ask the main daemon.");
        destroy(task);
        return;
    }
    if (go_on_with_world(task, id)) return;
    task->waiter = (LoadWaiter){on_loaded, .context = task};
    loader_load(&task->api->host.loader, &world_load_kind, &task->api->host.world_cache, id, &task->waiter);
}

static void on_done(void *context) {
    WorkerRequest *task = context;
    task->person->cpu_ms += task->job.cpu_ms;
    if (task->awaits_world && !task->job.cancelled) {
        fetch_world(task);
        return;
    }
    answer(task);
    destroy(task);
}

static void on_hang_up(void *context) {
    WorkerRequest *task = context;
    pool_cancel(task->pool, &task->job);
}

void worker_request_submit(WorkerRequest *task) {
    http_defer(task->request, on_hang_up, task);
    send_to_worker(task);
}

void worker_request_submit_json(WorkerRequest *task) {
    task->body_is_json = true;
    worker_request_submit(task);
}

void worker_request_submit_for_world(WorkerRequest *task, const char *id) {
    http_defer(task->request, on_hang_up, task);
    (void)snprintf(task->world_id, sizeof task->world_id, "%s", id);
    fetch_world(task);
}
