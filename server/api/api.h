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
    MODE_REPLICA, // only plans, checks and steers; a proxy in front of it checks the tokens
} Mode;

typedef struct ApiOptions {
    Mode mode;
    const char *folder; // the data folder
    bool resets_token;  // write a new token for the instructor
    const char *names;  // more host names that are accepted, separated by commas; may be NULL

    // For students' programs, in a class.
    int graders;                 // how many are graded at once; 0 for the default
    const char *launcher;        // words in front of the grader's command; may be NULL
    const char *sandbox_folders; // as `shown` in SandboxOptions
} ApiOptions;

// Gives the server its routes. On failure it writes the reason to `error`. Stop and destroy what it returns
// even then, unless that is NULL.
Api *api_create(uv_loop_t *loop, Pool *pool, Store *store, HttpServer *http, ApiOptions options,
                Buffer *error);

// The daemon stops in this order: http_server_interrupt, api_stop, pool_close, store_close,
// http_server_close, the last run of the loop, api_destroy. After api_stop no handler is called, but the
// callbacks of jobs, transactions and streams still are.
void api_stop(Api *api);
void api_destroy(Api *api);
