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

// Decides which requests reach the routes, and how much memory each client may use.
typedef struct HttpMiddleware {
    // Called once the headers are in. NULL puts the request under the server's own limit on all bodies.
    HttpAccount *(*find_account)(HttpRequest *request, void *context);
    // Whether the request's account may grow by `bytes`. A new request asks for the length of its body.
    bool (*has_room)(const HttpRequest *request, HttpAccount *account, size_t bytes, void *context);
    // Answers a request for which there is no room.
    void (*refuse)(HttpRequest *request, HttpAccount *account, void *context);
    // Called once the headers are in, so that a stranger's body uses no memory. `admit` follows either way.
    bool (*wants_body)(HttpRequest *request, void *context);
    // Called in place of the route's handler. It calls that handler, now or later, or refuses.
    HttpHandler *admit;
} HttpMiddleware;

void http_server_set_middleware(HttpServer *server, HttpMiddleware middleware);

// "http://HOST:PORT"
const char *http_server_url(const HttpServer *server);

// Appends the paddock_http_* figures as Prometheus text.
void http_server_write_metrics(const HttpServer *server, Buffer *out);

// The first step of stopping: tells the owner of every deferred request that its client has hung up.
void http_server_interrupt(HttpServer *server);

// Sends what is ready, ends the streams, and abandons the requests that are still deferred, so close the pool
// first. The loop frees the server on its next turn.
void http_server_close(HttpServer *server);
