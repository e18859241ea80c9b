// paddock serve: puts the daemon together, runs its loop, and takes it apart on a signal.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/api/api.h"
#include "server/cli/command.h"
#include "server/cli/embedded.h"

enum { DEFAULT_PORT = 8080, MAX_PORT = 65535, MAX_WORKERS = 256, MAX_QUEUE = 100000 };

typedef struct Daemon {
    uv_loop_t loop;
    uv_signal_t interrupt, terminate;
    HttpServer *http;
    Pool *pool;
    Api *api;
} Daemon;

static bool daemon_open(Daemon *daemon, HttpOptions http, PoolOptions pool, Buffer *error) {
    daemon->http = http_server_open(&daemon->loop, http, error);
    if (!daemon->http) return false;
    daemon->pool = pool_open(&daemon->loop, pool);
    if (daemon->pool) daemon->api = api_create(&daemon->loop, daemon->pool, daemon->http);
    if (!daemon->api) {
        buffer_text(error, "the system refused threads or memory; each worker reserves 1 GB of addresses");
        return false;
    }
    http_server_route(daemon->http, api_routes(), daemon->api);
    return true;
}

// Also closes a daemon that opened only in part.
static void daemon_close(Daemon *daemon) {
    // Those who wait for a match hear how it stands, before it is forgotten.
    if (daemon->http) http_server_interrupt(daemon->http);
    if (daemon->api) api_stop(daemon->api);
    if (daemon->pool) pool_close(daemon->pool);
    if (daemon->http) http_server_close(daemon->http);
    uv_run(&daemon->loop, UV_RUN_DEFAULT);
    if (daemon->api) api_destroy(daemon->api);
    uv_loop_close(&daemon->loop);
}

static void stop_on_signal(uv_signal_t *handle, int number) {
    fprintf(stderr, "paddock: stopping on %s\n", number == SIGINT ? "SIGINT" : "SIGTERM");
    uv_stop(handle->loop);
}

static void daemon_run(Daemon *daemon) {
    signal(SIGPIPE, SIG_IGN);
    uv_signal_init(&daemon->loop, &daemon->interrupt);
    uv_signal_init(&daemon->loop, &daemon->terminate);
    uv_signal_start(&daemon->interrupt, stop_on_signal, SIGINT);
    uv_signal_start(&daemon->terminate, stop_on_signal, SIGTERM);

    // Programs wait for this line, so it comes last and is not held in a buffer.
    printf("listening on %s\n", http_server_url(daemon->http));
    fflush(stdout);
    uv_run(&daemon->loop, UV_RUN_DEFAULT);

    // From here a second signal ends the process at once.
    uv_close((uv_handle_t *)&daemon->interrupt, NULL);
    uv_close((uv_handle_t *)&daemon->terminate, NULL);
}

static int serve_with(HttpOptions http, PoolOptions pool) {
    Daemon daemon = {0};
    int failure = uv_loop_init(&daemon.loop);
    if (failure) {
        fprintf(stderr, "paddock serve: cannot start: %s\n", uv_strerror(failure));
        return EXIT_FAILURE;
    }
    Buffer error = {0};
    bool opened = daemon_open(&daemon, http, pool, &error);
    if (opened)
        daemon_run(&daemon);
    else
        fprintf(stderr, "paddock serve: %.*s\nSee 'paddock serve --help' for the options.\n",
                (int)error.length, error.data);
    daemon_close(&daemon);
    buffer_free(&error);
    return opened ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int serve(int argc, char **argv) {
    HttpOptions http = {.host = "127.0.0.1", .port = DEFAULT_PORT, .files = EMBEDDED_FILES};
    int workers = 0, queue = 0, exit_code;
    const Flag flags[] = {
        {"host", "HOST", "address to listen on (default: 127.0.0.1)", .text = &http.host},
        {"port", "N", "port to listen on, or 0 for any free one (default: 8080)", .number = &http.port,
         .maximum = MAX_PORT},
        {"workers", "N", "threads that plan (default: one per core)", .number = &workers, .minimum = 1,
         .maximum = MAX_WORKERS},
        {"queue", "N", "requests that may wait for a worker (default: 1024)", .number = &queue, .minimum = 1,
         .maximum = MAX_QUEUE},
        {0},
    };
    if (!command_read_flags(&SERVE_COMMAND, flags, argc, argv, &exit_code)) return exit_code;
    return serve_with(http, (PoolOptions){.workers = (unsigned)workers, .queue_limit = (unsigned)queue});
}

const Command SERVE_COMMAND = {"serve", "Host matches, and serve the API and the viewer.", serve};
