// Declarations that are private to server/http. MHD is libmicrohttpd.
#pragma once

#include <microhttpd.h>
#include <sys/queue.h>

#include "server/http/server.h"
#include "server/http/stream.h"

typedef LIST_HEAD(HttpRequestList, HttpRequest) HttpRequestList;

enum { HTTP_STATUS_CLASSES = 5 };

#define HTTP_OUT_OF_MEMORY "The server is out of memory. Try again shortly."

struct HttpServer {
    struct MHD_Daemon *daemon;
    HttpOptions options;
    const HttpRoute *routes;
    HttpMiddleware middleware;

    void *context;
    char url[80];
    bool closing;

    uv_poll_t sockets;  // MHD's epoll descriptor
    uv_timer_t timeout; // MHD's next connection timeout
    uv_idle_t again;    // active while MHD has work to do although no socket is ready
    uv_poll_t hang_ups; // watches `hang_up_epoll`
    uv_timer_t heartbeat;
    uv_timer_t probe; // runs while a half-closed connection waits to be probed
    unsigned open_handles;

    int hang_up_epoll;       // the sockets of `watched`
    HttpRequestList watched; // requests that were deferred or stream
    Buffer fill;             // every stream's source writes here, so that a stream needs no buffer of its own

    HttpAccount common; // for requests that have no account of their own
    unsigned connections, deferred, streams;
    uint64_t answers[HTTP_STATUS_CLASSES];
    uint64_t stream_bytes;
};

struct HttpStream {
    HttpRequest *request; // NULL unless the request was answered with a stream
    HttpStreamSource source;
    Buffer backlog; // events that did not fit into the last chunk
    size_t backlog_sent;
    bool woken, ended, quiet, heartbeat_due;
};

typedef enum HttpPhase { HTTP_ARRIVING, HTTP_READING, HTTP_HANDLING, HTTP_DEFERRED, HTTP_ANSWERED } HttpPhase;

typedef enum HttpFault {
    HTTP_FAULT_NONE,
    HTTP_FAULT_ESCAPE,
    HTTP_FAULT_UNWANTED, // the middleware will refuse the request, so its body is not kept
    HTTP_FAULT_TOO_LARGE,
    HTTP_FAULT_COMPRESSED,
    HTTP_FAULT_NO_ROOM, // in its account
    HTTP_FAULT_OUT_OF_MEMORY
} HttpFault;

struct HttpRequest {
    HttpServer *server;
    struct MHD_Connection *connection;
    HttpPhase phase;
    HttpFault fault;
    const char *method, *path;
    char *authority; // from a target such as http://host/path; it takes the place of the Host header
    bool is_http_1_0;
    bool has_paused;     // MHD has run once between the end of the body and the handler
    uint64_t handled_ms; // on the loop's clock
    const HttpRoute *route;
    char *segments; // the path with a NUL for each slash, if the route has parameters
    void *caller;
    HttpAccount *account; // NULL until the headers are in
    size_t held_bytes;    // its part of the account

    Buffer body;
    size_t discarded;

    Buffer headers; // of the answer: names and values in turn, each with its NUL
    unsigned status;
    struct MHD_Response *response; // until MHD takes it

    bool suspended, watched, gone;
    bool awaits_probe;
    LIST_ENTRY(HttpRequest) link;
    HttpHangUp *hung_up;
    void *hung_up_context;
    HttpStream stream;
};

// server.c
void http_server_run_again(HttpServer *server);

// listener.c: a listening socket and its URL, or -1 and the reason.
int http_listen(HttpServer *server, Buffer *error);

// request.c: MHD's callbacks, in the order in which they are called.
void *http_request_arrived(void *server, const char *target, struct MHD_Connection *connection);
enum MHD_Result http_request_advance(void *server, struct MHD_Connection *connection, const char *path,
                                     const char *method, const char *version, const char *upload,
                                     size_t *upload_length, void **slot);
void http_request_completed(void *server, struct MHD_Connection *connection, void **slot,
                            enum MHD_RequestTerminationCode reason);

void http_drop_body(HttpRequest *request);

// account.c
void http_account_open(HttpRequest *request);
void http_account_close(HttpRequest *request);
bool http_has_room(const HttpRequest *request, size_t bytes);
void http_refuse_room(HttpRequest *request);
void http_release(HttpRequest *request, size_t bytes);

// router.c
bool http_method_is(const HttpRequest *request, const char *method);
// Sets the request's route, which may be NULL, and its parameters. False when memory runs out.
bool http_find_route(HttpRequest *request);
void http_dispatch(HttpRequest *request);

// files.c
const HttpFile *http_find_file(const HttpFile *files, const char *path);
void http_send_file(HttpRequest *request, const HttpFile *file, unsigned status);

// answer.c: every answer passes through here. A NULL response closes the connection.
void http_answer(HttpRequest *request, unsigned status, const char *content_type,
                 struct MHD_Response *response);

// suspension.c
int http_socket(const HttpRequest *request);
void http_suspend(HttpRequest *request);
void http_resume(HttpRequest *request);
void http_watch(HttpRequest *request);
void http_unwatch(HttpRequest *request);
void http_notice_hang_ups(uv_poll_t *poll, int status, int events);
void http_release_watched(HttpServer *server);

// stream.c
void http_stream_finish(HttpStream *stream);
