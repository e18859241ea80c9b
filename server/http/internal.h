// What the files of server/http share with each other, and with nobody else.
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
    HttpGate gate;

    void *context;
    char url[80];
    bool closing;

    uv_poll_t sockets;  // MHD's epoll descriptor
    uv_timer_t timeout; // MHD's next connection timeout
    uv_idle_t again;    // active while MHD has work that no descriptor announces
    uv_poll_t hang_ups; // `hang_up_epoll`
    uv_timer_t heartbeat;
    unsigned open_handles;

    int hang_up_epoll;       // the sockets of `watched`
    HttpRequestList watched; // requests that were deferred or stream
    Buffer fill;             // every stream's source writes here, so that a stream needs no buffer of its own

    size_t body_bytes; // of all requests together
    unsigned connections, deferred, streams;
    uint64_t answers[HTTP_STATUS_CLASSES];
    uint64_t stream_bytes;
};

struct HttpStream {
    HttpRequest *request; // NULL unless the request was answered with a stream
    HttpStreamSource source;
    Buffer backlog; // a fill that the connection could not take at once
    size_t backlog_sent;
    bool woken, ended, quiet, heartbeat_due;
};

typedef enum HttpPhase { HTTP_ARRIVING, HTTP_READING, HTTP_HANDLING, HTTP_DEFERRED, HTTP_ANSWERED } HttpPhase;

typedef enum HttpFault {
    HTTP_FAULT_NONE,
    HTTP_FAULT_ESCAPE,
    HTTP_FAULT_UNWANTED, // the gate will refuse it
    HTTP_FAULT_TOO_LARGE,
    HTTP_FAULT_NO_ROOM
} HttpFault;

struct HttpRequest {
    HttpServer *server;
    struct MHD_Connection *connection;
    HttpPhase phase;
    HttpFault fault;
    const char *method, *path;
    const HttpRoute *route;
    char *segments; // the path with a NUL for each slash, if the route has parameters
    void *visitor;
    Buffer body;
    size_t discarded;

    Buffer headers; // of the answer: names and values in turn, each with its NUL
    unsigned status;
    struct MHD_Response *response; // until MHD takes it

    bool suspended, watched, gone;
    LIST_ENTRY(HttpRequest) link;
    HttpHangUp *hung_up;
    void *hung_up_context;
    HttpStream stream;
};

// server.c
void http_server_run_again(HttpServer *server);

// listener.c: a listening socket and its URL, or -1 and the reason.
int http_listen(HttpServer *server, Buffer *error);

// request.c: MHD's callbacks, in the order in which a request meets them.
void *http_request_arrived(void *server, const char *target, struct MHD_Connection *connection);
enum MHD_Result http_request_advance(void *server, struct MHD_Connection *connection, const char *path,
                                     const char *method, const char *version, const char *upload,
                                     size_t *upload_length, void **slot);
void http_request_completed(void *server, struct MHD_Connection *connection, void **slot,
                            enum MHD_RequestTerminationCode reason);

// router.c
bool http_method_is(const HttpRequest *request, const char *method);
const HttpRoute *http_find_route(const HttpRequest *request);
void http_dispatch(HttpRequest *request);

// files.c
const HttpFile *http_find_file(const HttpFile *files, const char *path);
void http_send_file(HttpRequest *request, const HttpFile *file);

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
