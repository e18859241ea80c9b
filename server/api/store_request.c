#include "server/api/store_request.h"

#include <stdlib.h>

#include "server/api/access.h"
#include "server/api/request_io.h"

typedef struct StoreRequest {
    Api *api;
    HttpRequest *request;
    StoreRequestDone *done;
    void *context;
} StoreRequest;

void store_request_refuse(HttpRequest *request, const StoreResult *store_result) {
    caller_of(request)->refusals += store_result->refusal == 429;
    if (store_result->refusal) {
        const json_t *row = json_array_get(store_last_rows(store_result), 0);
        Buffer members = {0};
        row_append(row, "members", &members);
        http_problem_with(request, store_result->refusal, json_string_value(json_object_get(row, "pointer")),
                          store_result->failure, &members);
        buffer_free(&members);
    } else {
        http_problem(request, 507, NULL, "The data folder cannot be used: %s.%s", store_result->failure,
                     store_result->is_damaged ? ""
                                              : " This was not stored, and what was stored before is safe.");
    }
}

void *store_request_create(Api *api, HttpRequest *request, StoreRequestDone *done, void *context) {
    StoreRequest *pending = malloc(sizeof *pending);
    if (pending) {
        *pending = (StoreRequest){api, request, done, context};
        http_defer(request, NULL, NULL);
    } else {
        respond_out_of_memory(request);
    }
    return pending;
}

void store_request_finish(void *context, const StoreResult *store_result) {
    StoreRequest *pending = context;
    if (store_succeeded(store_result))
        pending->done(pending->api, pending->request, store_result, pending->context);
    else
        store_request_refuse(pending->request, store_result);
    free(pending);
}

void store_request_run(Api *api, HttpRequest *request, Transaction *transaction, StoreRequestDone *done,
                       void *context) {
    void *pending = store_request_create(api, request, done, context);
    if (pending)
        store_submit(api->host.store, transaction, store_request_finish, pending);
    else
        transaction_free(transaction);
}

typedef struct PendingReply {
    Api *api;
    HttpRequest *request;
    Reply reply;
    Buffer json;
} PendingReply;

static void send_reply(PendingReply *pending, const StoreResult *store_result) {
    if (pending->reply.settle) pending->reply.settle(pending->api, store_result, pending->reply.context);
    if (!store_succeeded(store_result))
        store_request_refuse(pending->request, store_result);
    else if (pending->reply.json)
        respond_json(pending->request, pending->reply.status, &pending->json);
    else
        http_respond_empty(pending->request, pending->reply.status);
    buffer_free(&pending->json);
}

static void on_stored(void *context, const StoreResult *store_result) {
    send_reply(context, store_result);
    free(context);
}

void store_request_answer_with(Api *api, HttpRequest *request, Transaction *transaction, Reply reply) {
    PendingReply pending = {api, request, reply, reply.json ? *reply.json : (Buffer){0}},
                 *kept = malloc(sizeof *kept);
    if (reply.json) *reply.json = (Buffer){0};
    http_defer(request, NULL, NULL);
    if (kept) {
        *kept = pending;
        store_submit(api->host.store, transaction, on_stored, kept);
    } else {
        transaction_free(transaction);
        send_reply(&pending, &STORE_OUT_OF_MEMORY);
    }
}

static void on_json(Api *api, HttpRequest *request, const StoreResult *store_result, void *status) {
    (void)api;
    Buffer out = {0};
    row_append(json_array_get(store_last_rows(store_result), 0), "json", &out);
    respond_json(request, (unsigned)(uintptr_t)status, &out);
}

void store_request_answer_from_store(Api *api, HttpRequest *request, Transaction *transaction,
                                     unsigned status) {
    store_request_run(api, request, transaction, on_json, (void *)(uintptr_t)status);
}
