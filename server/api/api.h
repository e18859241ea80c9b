// The routes, and the state behind them.
#pragma once

#include <uv.h>

#include "server/host/pool.h"
#include "server/http/server.h"
#include "server/store/store.h"

typedef struct Api Api;

// Gives the server its routes. NULL when memory runs out.
Api *api_create(uv_loop_t *loop, Pool *pool, Store *store, HttpServer *http);

// The daemon stops in this order: http_server_interrupt, api_stop, pool_close, store_close, http_server_close, the
// loop runs dry, api_destroy. The `done` of jobs and transactions and the `closed` of streams still come after
// api_stop; no handler does.
void api_stop(Api *api);
void api_destroy(Api *api);
