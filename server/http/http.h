// What a route's handler uses: the request, and the ways to answer it. Only the loop's thread may call these.
#pragma once

#include <stddef.h>

#include "server/support/buffer.h"

// A request is valid until it is answered. Before it returns, a handler must answer, open a stream, or defer.
typedef struct HttpRequest HttpRequest;

typedef void HttpHandler(HttpRequest *request, void *context);

// A table of routes ends with a row of zeroes. A GET route answers HEAD too.
typedef struct HttpRoute {
    const char *method;
    const char *pattern; // such as "/v1/matches/{id}/events"
    HttpHandler *handle;
    size_t body_limit; // bytes; a longer body gets 413. Zero ignores any body
    unsigned traits;   // flags for the middleware
} HttpRoute;

typedef struct HttpBody {
    const char *data; // never NULL
    size_t length;
} HttpBody;

// What the open requests of one client make the server hold: their bodies, and answers that are not yet read.
typedef struct HttpAccount {
    size_t bytes;
    unsigned requests;
} HttpAccount;

#define HTTP_JSON "application/json"
#define HTTP_CSV "text/csv; charset=utf-8"

// Reading a request. Each text is valid as long as the request, and NULL if it is absent.

const HttpRoute *http_route(const HttpRequest *request);
const char *http_path(const HttpRequest *request);
void *http_context(const HttpRequest *request); // the one that every handler gets
bool http_client_is_gone(const HttpRequest *request);
const char *http_parameter(const HttpRequest *request, const char *name); // a {name} of the pattern
const char *http_query(const HttpRequest *request, const char *name);     // "" for a bare ?name
const char *http_header(const HttpRequest *request, const char *name);

const char *http_cookie(const HttpRequest *request, const char *name);
bool http_is_secure(const HttpRequest *request); // true if a proxy in front says that the client used HTTPS

// The middleware stores here who sent the request.
void http_set_caller(HttpRequest *request, void *caller);
void *http_caller(const HttpRequest *request);

// A worker may read these bytes while the request is deferred.
HttpBody http_body(const HttpRequest *request);

// "http://HOST:PORT" as the client knows this server, for links.
typedef struct HttpOrigin {
    char text[272];
} HttpOrigin;

HttpOrigin http_origin(const HttpRequest *request);

// Memory. These do nothing for a request that has no account.

// The bytes that this request has on its account.
size_t http_held_bytes(const HttpRequest *request);

// Asks the middleware whether the account may grow by `bytes`. If not, it answers with an error and returns
// false.
bool http_check_room(HttpRequest *request, size_t bytes);

// Adds bytes to the account until the request ends.
void http_hold(HttpRequest *request, size_t bytes);

// Answering.

// Adds a header to the answer that follows. Both texts are copied.
void http_add_header(HttpRequest *request, const char *name, const char *value);

// Takes the body's memory and leaves the buffer empty. A failed buffer becomes a 503. The answer to a GET
// becomes an error if the account has no room for it.
void http_respond(HttpRequest *request, unsigned status, const char *content_type, Buffer *body);
void http_respond_empty(HttpRequest *request, unsigned status);

// An RFC 9457 problem: type, title, status, detail and, unless it is NULL, the field's JSON pointer.
// 429 and 503 get a Retry-After.
void http_problem(HttpRequest *request, unsigned status, const char *pointer, const char *detail_format, ...)
    __attribute__((format(printf, 4, 5)));

// The same with further members, which may be none.
void http_problem_with(HttpRequest *request, unsigned status, const char *pointer, const char *detail,
                       const Buffer *members);

// Answering later.

typedef void HttpHangUp(void *context);

// Lets the handler return without an answer. If the client goes away or the server stops first, `hung_up` is
// called once; it may be NULL. The request stays valid even then, so you must still answer or abandon it. If
// it is deferred again, the new callback is also told of an earlier hang-up.
void http_defer(HttpRequest *request, HttpHangUp *hung_up, void *context);

// Ends a deferred request whose answer is no longer wanted. A client that is still there gets a 503.
void http_abandon(HttpRequest *request);
