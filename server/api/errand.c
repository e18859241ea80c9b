#include "server/api/errand.h"

#include <stdlib.h>

#include "server/api/access.h"
#include "server/api/exchange.h"

typedef struct StoreErrand {
    Api *api;
    HttpRequest *request;
    ErrandDone *done;
    void *context;
} StoreErrand;

void errand_refuse(HttpRequest *request, const Receipt *receipt) {
    caller_of(request)->refusals += receipt->refusal == 429;
    if (receipt->refusal) {
        const json_t *row = json_array_get(receipt_last_rows(receipt), 0);
        Buffer members = {0};
        row_append(row, "members", &members);
        http_problem_with(request, receipt->refusal, json_string_value(json_object_get(row, "pointer")),
                          receipt->failure, &members);
        buffer_free(&members);
    } else {
        http_problem(request, 507, NULL, "The data folder cannot be used: %s.%s", receipt->failure,
                     receipt->is_damaged ? "" : " This was not stored, and what was stored before is safe.");
    }
}

void *errand_create(Api *api, HttpRequest *request, ErrandDone *done, void *context) {
    StoreErrand *errand = malloc(sizeof *errand);
    if (errand) {
        *errand = (StoreErrand){api, request, done, context};
        http_defer(request, NULL, NULL);
    } else {
        exchange_out_of_memory(request);
    }
    return errand;
}

void errand_finish(void *context, const Receipt *receipt) {
    StoreErrand *errand = context;
    if (receipt_is_good(receipt))
        errand->done(errand->api, errand->request, receipt, errand->context);
    else
        errand_refuse(errand->request, receipt);
    free(errand);
}

void errand_run(Api *api, HttpRequest *request, Transaction *transaction, ErrandDone *done, void *context) {
    void *errand = errand_create(api, request, done, context);
    if (errand)
        store_submit(api->host.store, transaction, errand_finish, errand);
    else
        transaction_free(transaction);
}

typedef struct Replying {
    Api *api;
    HttpRequest *request;
    Reply reply;
    Buffer json;
} Replying;

static void send_reply(Replying *replying, const Receipt *receipt) {
    if (replying->reply.settle) replying->reply.settle(replying->api, receipt, replying->reply.context);
    if (!receipt_is_good(receipt))
        errand_refuse(replying->request, receipt);
    else if (replying->reply.json)
        exchange_respond_json(replying->request, replying->reply.status, &replying->json);
    else
        http_respond_empty(replying->request, replying->reply.status);
    buffer_free(&replying->json);
}

static void on_stored(void *context, const Receipt *receipt) {
    send_reply(context, receipt);
    free(context);
}

void errand_answer_with(Api *api, HttpRequest *request, Transaction *transaction, Reply reply) {
    Replying replying = {api, request, reply, reply.json ? *reply.json : (Buffer){0}},
             *kept = malloc(sizeof *kept);
    if (reply.json) *reply.json = (Buffer){0};
    http_defer(request, NULL, NULL);
    if (kept) {
        *kept = replying;
        store_submit(api->host.store, transaction, on_stored, kept);
    } else {
        transaction_free(transaction);
        send_reply(&replying, &RECEIPT_OUT_OF_MEMORY);
    }
}

static void on_json(Api *api, HttpRequest *request, const Receipt *receipt, void *status) {
    (void)api;
    Buffer out = {0};
    row_append(json_array_get(receipt_last_rows(receipt), 0), "json", &out);
    exchange_respond_json(request, (unsigned)(uintptr_t)status, &out);
}

void errand_answer_from_store(Api *api, HttpRequest *request, Transaction *transaction, unsigned status) {
    errand_run(api, request, transaction, on_json, (void *)(uintptr_t)status);
}
