// An HTTP request that waits for a transaction. If the transaction fails, the error is sent for you.
#pragma once

#include "server/api/state.h"

// Called after the transaction has succeeded. It must answer the request.
typedef void StoreRequestDone(Api *api, HttpRequest *request, const StoreResult *store_result, void *context);

// Takes ownership of the transaction.
void store_request_run(Api *api, HttpRequest *request, Transaction *transaction, StoreRequestDone *done,
                       void *context);

// An answer that is written in advance, and sent if the transaction succeeds.
typedef struct Reply {
    unsigned status;
    Buffer *json; // ownership passes to the store request; NULL for no body
    void (*settle)(Api *api, const StoreResult *store_result,
                   void *context); // called before the answer, also on failure; may be NULL
    void *context;
} Reply;

// These also take ownership of the transaction. The second answers with the column "json" of the last
// statement.
void store_request_answer_with(Api *api, HttpRequest *request, Transaction *transaction, Reply reply);
void store_request_answer_from_store(Api *api, HttpRequest *request, Transaction *transaction,
                                     unsigned status);

// For code that submits the transaction itself: pass store_request_finish as the callback, and the result of
// this function as its context. Returns NULL after answering 503.
void *store_request_create(Api *api, HttpRequest *request, StoreRequestDone *done, void *context);
StoreDone store_request_finish;

// Sends the error for a transaction that failed or was refused.
void store_request_refuse(HttpRequest *request, const StoreResult *store_result);
