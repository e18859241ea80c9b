#include "server/api/errand.h"

#include <stdlib.h>

#include "server/api/exchange.h"

typedef struct StoreErrand {
    Api *api;
    HttpRequest *request;
    ErrandDone *done;
    void *context;
} StoreErrand;

void errand_refuse(HttpRequest *request, const Receipt *receipt) {
    http_problem(request, 507, NULL, "The data folder cannot be used: %s. This was not stored, and what was stored before is safe.",
                 receipt->failure);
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
