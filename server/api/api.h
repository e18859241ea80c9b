// The routes, and the state behind them.
#pragma once

#include <uv.h>

#include "server/http/server.h"
#include "server/jobs/pool.h"
#include "server/store/store.h"

typedef struct Api Api;

typedef enum Mode {
    MODE_OPEN,
    MODE_CLASS,
    MODE_REPLICA, // serves only what needs no stored thing, behind a proxy that has checked who is asking
} Mode;

typedef struct ApiOptions {
    Mode mode;
    const char *folder; // the store's
    bool resets_token;  // the instructor's
    const char *names;  // further names by which the daemon goes, with commas between them; may be NULL
} ApiOptions;

// Gives the server its routes. On failure it writes the reason to `error`. Stop and destroy what it returns
// even then, unless that is NULL.
Api *api_create(uv_loop_t *loop, Pool *pool, Store *store, HttpServer *http, ApiOptions options,
                Buffer *error);

// The daemon stops in this order: http_server_interrupt, api_stop, pool_close, store_close,
// http_server_close, the loop runs dry, api_destroy. The `done` of jobs and transactions and the `closed` of
// streams still come after api_stop; no handler does.
void api_stop(Api *api);
void api_destroy(Api *api);
