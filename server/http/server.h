// An HTTP server on a libuv loop, with no threads of its own.
#pragma once

#include <uv.h>

#include "server/http/http.h"

typedef struct HttpServer HttpServer;

// A file that is served as it is, where no route matches. A table of them ends with a row of zeroes.
typedef struct HttpFile {
    const char *path; // such as "/index.html"
    const unsigned char *data;
    size_t length;
    const char *etag; // with its quotes
} HttpFile;

typedef struct HttpOptions {
    const char *host;
    int port; // 0 takes a free one
    const HttpFile *files;
    unsigned max_streams;          // 0 for the default
    unsigned heartbeat_ms;         // 0 for the default
    unsigned timeout_seconds;      // 0 for the default
    const char *why_only_loopback; // if set, any other address is refused with this
} HttpOptions;

// Starts listening. On failure it returns NULL and writes the reason to `error`.
HttpServer *http_server_open(uv_loop_t *loop, HttpOptions options, Buffer *error);

// Call it before the loop runs. `context` goes to every handler.
void http_server_route(HttpServer *server, const HttpRoute *routes, void *context);

// Stands before the routes.
typedef struct HttpGate {
    // Asked once the headers are in, so that a stranger's body takes up no memory. `admit` follows either
    // way.
    bool (*wants_body)(HttpRequest *request, void *context);
    // Takes the request in its handler's place, and calls that if and when it sees fit.
    HttpHandler *admit;
} HttpGate;

void http_server_set_gate(HttpServer *server, HttpGate gate);

// "http://HOST:PORT"
const char *http_server_url(const HttpServer *server);

// Appends the paddock_http_* figures as Prometheus text.
void http_server_write_metrics(const HttpServer *server, Buffer *out);

// The first step of stopping: treats every deferred request as hung up, so that its owner winds it up.
void http_server_interrupt(HttpServer *server);

// Sends what is ready, ends the streams, and abandons the requests that are still deferred, so close the pool
// first. The loop frees the server on its next turn.
void http_server_close(HttpServer *server);
