// A request that waits for the store. If the store fails, the errand answers for it.
#pragma once

#include "server/api/state.h"

// Answers the request. The receipt is good.
typedef void ErrandDone(Api *api, HttpRequest *request, const Receipt *receipt, void *context);

// Takes the transaction.
void errand_run(Api *api, HttpRequest *request, Transaction *transaction, ErrandDone *done, void *context);

// An answer that is written already.
typedef struct Reply {
    unsigned status;
    Buffer *json; // which the errand takes; NULL for none
    void (*settle)(Api *api, const Receipt *receipt,
                   void *context); // before the answer, good or not; may be NULL
    void *context;
} Reply;

// These take the transaction too. The second answers with the column "json" of the last statement's row.
void errand_answer_with(Api *api, HttpRequest *request, Transaction *transaction, Reply reply);
void errand_answer_from_store(Api *api, HttpRequest *request, Transaction *transaction, unsigned status);

// errand_run in two steps, for whoever submits the transaction: errand_finish is its StoreDone, and this is
// the context for that. NULL after answering 503.
void *errand_create(Api *api, HttpRequest *request, ErrandDone *done, void *context);
StoreDone errand_finish;

// Answers for a receipt that is not good.
void errand_refuse(HttpRequest *request, const Receipt *receipt);
