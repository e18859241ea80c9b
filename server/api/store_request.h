// A request that waits for the store. If the store fails, the errand answers for it.
#pragma once

#include "server/api/state.h"

// Answers the request. The receipt is good.
typedef void StoreRequestDone(Api *api, HttpRequest *request, const StoreResult *store_result, void *context);

// Takes the transaction.
void store_request_run(Api *api, HttpRequest *request, Transaction *transaction, StoreRequestDone *done,
                       void *context);

// An answer that is written already.
typedef struct Reply {
    unsigned status;
    Buffer *json; // which the errand takes; NULL for none
    void (*settle)(Api *api, const StoreResult *store_result,
                   void *context); // before the answer, good or not; may be NULL
    void *context;
} Reply;

// These take the transaction too. The second answers with the column "json" of the last statement's row.
void store_request_answer_with(Api *api, HttpRequest *request, Transaction *transaction, Reply reply);
void store_request_answer_from_store(Api *api, HttpRequest *request, Transaction *transaction,
                                     unsigned status);

// store_request_run in two steps, for whoever submits the transaction: store_request_finish is its StoreDone,
// and this is the context for that. NULL after answering 503.
void *store_request_create(Api *api, HttpRequest *request, StoreRequestDone *done, void *context);
StoreDone store_request_finish;

// Answers for a receipt that is not good.
void store_request_refuse(HttpRequest *request, const StoreResult *store_result);
