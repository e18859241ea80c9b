// Drives libmicrohttpd (MHD) from the libuv loop.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/http/internal.h"
#include "server/support/metrics.h"

enum {
    MAX_DESCRIPTORS = 16384,
    DEFAULT_MAX_STREAMS = 10000,
    DEFAULT_HEARTBEAT_MS = 15000,
    DEFAULT_TIMEOUT_SECONDS = 60,
    // Holds a request's headers, a second copy of its cookies, and then its answer's headers. MHD clears all
    // of it after every request, so more would be slower.
    CONNECTION_BYTES = 40 << 10,
    CLOSING_RUNS = 4, // enough for a resumed connection to send its last bytes
};

static void pump(HttpServer *server);

static void pump_on_socket(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    pump(poll->data);
}

static void pump_on_timeout(uv_timer_t *timer) {
    pump(timer->data);
}

static void pump_again(uv_idle_t *idle) {
    pump(idle->data);
}

// Uses an idle handle. A timer of 0 ms that is restarted again and again would block the rest of the loop.
void http_server_run_again(HttpServer *server) {
    uv_idle_start(&server->again, pump_again);
}

static void pump(HttpServer *server) {
    uv_idle_stop(&server->again);
    MHD_run(server->daemon);
    MHD_UNSIGNED_LONG_LONG wait_ms;
    if (MHD_get_timeout(server->daemon, &wait_ms) == MHD_NO)
        uv_timer_stop(&server->timeout);
    else if (wait_ms == 0)
        http_server_run_again(server);
    else
        uv_timer_start(&server->timeout, pump_on_timeout, wait_ms, 0);
}

static void count_connection(void *context, struct MHD_Connection *connection, void **slot,
                             enum MHD_ConnectionNotificationCode event) {
    (void)connection, (void)slot;
    HttpServer *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        server->connections++;
    } else {
        server->connections--;
        http_server_run_again(server); // at its limit, MHD starts accepting again only on its next run
    }
}

// Raises the limit on descriptors, and leaves a sixteenth of them for the rest of the program.
static unsigned connection_limit(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < MAX_DESCRIPTORS ? limit.rlim_max : MAX_DESCRIPTORS;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (unsigned)(limit.rlim_cur - limit.rlim_cur / 16);
}

static HttpOptions with_defaults(HttpOptions options, unsigned connections) {
    if (!options.heartbeat_ms) options.heartbeat_ms = DEFAULT_HEARTBEAT_MS;
    if (!options.timeout_seconds) options.timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
    if (!options.max_streams) options.max_streams = DEFAULT_MAX_STREAMS;
    // Streams never take every connection, so that other requests still get in.
    if (options.max_streams > connections / 4 * 3) options.max_streams = connections / 4 * 3;
    return options;
}

static struct MHD_Daemon *start_daemon(HttpServer *server, int listener, unsigned connections) {
    // clang-format off
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        http_request_advance, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, server->options.timeout_seconds,
        MHD_OPTION_URI_LOG_CALLBACK, http_request_arrived, server,
        MHD_OPTION_NOTIFY_COMPLETED, http_request_completed, server,
        MHD_OPTION_NOTIFY_CONNECTION, count_connection, server,
        MHD_OPTION_END);
    // clang-format on
}

static void join_loop(HttpServer *server, uv_loop_t *loop) {
    int sockets = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    uv_poll_init(loop, &server->sockets, sockets);
    uv_poll_init(loop, &server->hang_ups, server->hang_up_epoll);
    uv_timer_init(loop, &server->timeout);
    uv_timer_init(loop, &server->heartbeat);
    uv_timer_init(loop, &server->probe);
    uv_idle_init(loop, &server->again);
    server->sockets.data = server->hang_ups.data = server;
    server->timeout.data = server->heartbeat.data = server->probe.data = server->again.data = server;
    uv_poll_start(&server->sockets, UV_READABLE, pump_on_socket);
    uv_poll_start(&server->hang_ups, UV_READABLE, http_notice_hang_ups);
}

static bool start(HttpServer *server, unsigned connections, Buffer *error) {
    int listener = http_listen(server, error);
    if (listener < 0) return false;
    server->hang_up_epoll = epoll_create1(EPOLL_CLOEXEC);
    if (server->hang_up_epoll >= 0) server->daemon = start_daemon(server, listener, connections);
    if (server->daemon) return true;

    buffer_format(error, "cannot start the HTTP server: %s", strerror(errno));
    if (server->hang_up_epoll >= 0) close(server->hang_up_epoll);
    close(listener);
    return false;
}

HttpServer *http_server_open(uv_loop_t *loop, HttpOptions options, Buffer *error) {
    HttpServer *server = calloc(1, sizeof *server);
    if (!server) {
        buffer_text(error, "out of memory");
        return NULL;
    }
    unsigned connections = connection_limit();
    server->options = with_defaults(options, connections);
    if (!start(server, connections, error)) {
        free(server);
        return NULL;
    }
    join_loop(server, loop);
    return server;
}

void http_server_route(HttpServer *server, const HttpRoute *routes, void *context) {
    server->routes = routes;
    server->context = context;
}

void http_server_set_middleware(HttpServer *server, HttpMiddleware middleware) {
    server->middleware = middleware;
}

const char *http_server_url(const HttpServer *server) {
    return server->url;
}

void http_server_write_metrics(const HttpServer *server, Buffer *out) {
    metrics_family(out, "paddock_http_responses_total", "counter", "Answers, by class of status.");
    for (int i = 1; i < HTTP_STATUS_CLASSES; i++) {
        char labels[24];
        snprintf(labels, sizeof labels, "status=\"%dxx\"", i + 1);
        metrics_sample(out, "paddock_http_responses_total", labels, (double)server->answers[i]);
    }
    metrics_single(out, "paddock_http_connections", "gauge", "Open connections.", server->connections);
    metrics_single(out, "paddock_http_waiting_requests", "gauge", "Requests that wait for their answer.",
                   server->deferred);
    metrics_single(out, "paddock_http_streams", "gauge", "Open event streams.", server->streams);
    metrics_single(out, "paddock_http_stream_bytes_total", "counter", "Bytes of events sent.",
                   (double)server->stream_bytes);
}

static void free_after_last_handle(uv_handle_t *handle) {
    HttpServer *server = handle->data;
    if (--server->open_handles > 0) return;
    buffer_free(&server->fill);
    free(server);
}

static void close_handle(HttpServer *server, void *handle) {
    server->open_handles++;
    uv_close(handle, free_after_last_handle);
}

void http_server_close(HttpServer *server) {
    // MHD_stop_daemon aborts if a connection is suspended. Once `closing` is set, none is suspended again.
    server->closing = true;
    http_release_watched(server);
    for (int run = 0; run < CLOSING_RUNS; run++) MHD_run(server->daemon);

    close_handle(server, &server->sockets);
    close_handle(server, &server->hang_ups);
    MHD_stop_daemon(server->daemon);
    close(server->hang_up_epoll);
    close_handle(server, &server->timeout);
    close_handle(server, &server->heartbeat);
    close_handle(server, &server->probe);
    close_handle(server, &server->again);
}
