// A request that a worker serves. The worker parses the body too. If that names a stored world, the inquiry
// comes back to the loop to fetch it, and goes to a worker again. Hanging up cancels it.
#pragma once

#include "server/api/idempotency.h"
#include "server/api/state.h"
#include "server/plans/query.h"

typedef struct WorkerRequest WorkerRequest;

typedef struct WorkerRequestKind {
    size_t size; // of the struct that begins with the Inquiry
    // On a worker. On failure there is a complaint, or else memory ran out. The problem that tells of a
    // complaint gets any members that stand in the answer.
    bool (*work)(WorkerRequest *);
    // On the loop, after the work has succeeded: answers the request. NULL answers 200 with what was written.
    void (*finish)(WorkerRequest *);
    void (*clear)(WorkerRequest *); // on the loop, whatever has happened; may be NULL
    bool is_urgent; // a match waits for it, so it goes in the matches' lane and outside the caller's share
    bool creates;   // it takes an Idempotency-Key
} WorkerRequestKind;

struct WorkerRequest {
    const WorkerRequestKind *kind;
    Api *api;
    HttpRequest *request;
    Person *person;
    Pool *pool; // the host's, unless the creator sets another
    IdempotencyKey key;
    bool is_for_all; // others wait for it too, so it does not queue behind the person's own jobs
    QueryContext query_context;
    StoredWorld *world; // the one that the body names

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

// The rest of the kind's struct is zeroes. NULL after answering 429 or 503.
void *worker_request_create(const WorkerRequestKind *kind, Api *api, HttpRequest *request);

// One of these must follow. The first parses the body before the work.
void worker_request_submit_json(WorkerRequest *task);
void worker_request_submit(WorkerRequest *task);

// Or this, which first fetches the world that the route names.
void worker_request_submit_for_world(WorkerRequest *task, const char *id);
