// An HTTP request that a worker thread serves. The worker also parses the body. If the body names a stored
// world, the request returns to the loop to load that world, and then goes to a worker again. A hang-up
// cancels it.
#pragma once

#include "server/api/idempotency.h"
#include "server/api/state.h"
#include "server/plans/query.h"

typedef struct WorkerRequest WorkerRequest;

typedef struct WorkerRequestKind {
    size_t size; // of the struct whose first member is the WorkerRequest
    // Runs on a worker. On failure it sets the query's error, unless memory ran out. Any JSON members in the
    // query's answer are then added to the error.
    bool (*work)(WorkerRequest *);
    // Runs on the loop after `work` has succeeded, and answers. If NULL, the query's answer is sent with 200.
    void (*finish)(WorkerRequest *);
    void (*clear)(WorkerRequest *); // frees the struct's own members on the loop, in every case; may be NULL
    // Runs on a worker, and narrows the body to the JSON in it. If NULL, all of the body is JSON.
    bool (*find_json)(WorkerRequest *, HttpBody *json);
    bool is_urgent; // a match waits for it, so it uses the lane for matches and is not counted in a share
    bool creates;   // it takes an Idempotency-Key
} WorkerRequestKind;

struct WorkerRequest {
    const WorkerRequestKind *kind;
    Api *api;
    HttpRequest *request;
    Person *person;
    Pool *pool; // the host's, unless the creator sets another
    IdempotencyKey key;
    bool is_for_all; // other students wait for it too, so it does not wait behind the caller's own jobs
    QueryContext query_context;
    StoredWorld *world; // the stored world that the request names, once it is loaded

    HttpBody body;
    bool body_is_json;
    json_t *document;
    bool succeeded;
    CacheLease lease;
    Job job;
    LoadWaiter waiter;
    char world_id[LOAD_ID_BYTES]; // of the stored world that the request names
    bool awaits_world;
};

// Allocates the kind's struct, filled with zeroes. Returns NULL after answering with an error.
void *worker_request_create(const WorkerRequestKind *kind, Api *api, HttpRequest *request);

// Call one of these three next. The first parses the body as JSON before the work.
void worker_request_submit_json(WorkerRequest *task);
void worker_request_submit(WorkerRequest *task);

// This one first loads the stored world with this id.
void worker_request_submit_for_world(WorkerRequest *task, const char *id);
