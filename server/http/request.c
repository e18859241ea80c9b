// A request's life: it arrives, its body is read, it is handled, its answer is queued, it completes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/http/internal.h"

enum {
    // If we close while the client is still sending, it sees a broken pipe and not our error. So we read and
    // discard up to this much first.
    MAX_DISCARDED_BYTES = 64 << 20,
    MAX_HOST_LENGTH = 260,
};

// MHD decodes the target before we see it again. %00 would then cut a text short, and %2F would split a
// segment.
static bool has_ambiguous_escape(const char *target) {
    if (!strchr(target, '%')) return false;
    const char *slash = strcasestr(target, "%2f");
    return strstr(target, "%00") || (slash && slash < strchrnul(target, '?'));
}

void *http_request_arrived(void *server, const char *target, struct MHD_Connection *connection) {
    HttpRequest *request = malloc(sizeof *request);
    if (!request) return NULL;
    *request = (HttpRequest){.server = server, .connection = connection};
    if (target && has_ambiguous_escape(target)) request->fault = HTTP_FAULT_ESCAPE;
    return request;
}

void http_drop_body(HttpRequest *request) {
    http_release(request, request->held_bytes);
    buffer_free(&request->body);
}

static size_t body_limit(const HttpRequest *request) {
    return request->route ? request->route->body_limit : 0;
}

static HttpFault keep_body(HttpRequest *request, const char *bytes, size_t length) {
    if (length > body_limit(request) - request->body.length) return HTTP_FAULT_TOO_LARGE;
    size_t total = request->body.length + length;
    if (total > request->held_bytes) {
        if (!http_has_room(request, total - request->held_bytes)) return HTTP_FAULT_NO_ROOM;
        http_hold(request, total - request->held_bytes);
    }
    buffer_append(&request->body, bytes, length);
    return request->body.failed ? HTTP_FAULT_OUT_OF_MEMORY : HTTP_FAULT_NONE;
}

// Returns false if the body is too long even to discard.
static bool read_body(HttpRequest *request, const char *bytes, size_t length) {
    if (body_limit(request) > 0 && !request->fault) {
        request->fault = keep_body(request, bytes, length);
        if (!request->fault) return true;
        http_drop_body(request);
    }
    request->discarded += length;
    return request->discarded <= MAX_DISCARDED_BYTES;
}

static void refuse_compressed(HttpRequest *request) {
    http_add_header(request, "Accept-Encoding", "identity");
    http_problem(request, 415, NULL, "The body has the Content-Encoding \"%.40s\". Send it uncompressed.",
                 http_header(request, "Content-Encoding"));
}

static void handle(HttpRequest *request) {
    request->phase = HTTP_HANDLING;
    request->handled_ms = uv_now(request->server->timeout.loop);
    if (request->server->closing)
        http_problem(request, 503, NULL, "The server is stopping.");
    else if (request->fault == HTTP_FAULT_ESCAPE)
        http_problem(request, 400, NULL, "A URL may not hold %%00, nor its path %%2F.");
    else if (request->fault == HTTP_FAULT_TOO_LARGE)
        http_problem(request, 413, NULL, "The body may have at most %zu bytes here.", body_limit(request));
    else if (request->fault == HTTP_FAULT_COMPRESSED)
        refuse_compressed(request);
    else if (request->fault == HTTP_FAULT_NO_ROOM)
        http_refuse_room(request);
    else if (request->fault == HTTP_FAULT_OUT_OF_MEMORY)
        http_problem(request, 503, NULL, HTTP_OUT_OF_MEMORY);
    else
        http_dispatch(request);
    if (request->phase == HTTP_HANDLING) http_problem(request, 500, NULL, "The route gave no answer.");
}

// A server must accept a whole URL as the target, and use its host (RFC 9112, section 3.2.2).
static bool read_target(HttpRequest *request, const char *target) {
    request->path = target;
    if (strncasecmp(target, "http://", strlen("http://")) != 0 &&
        strncasecmp(target, "https://", strlen("https://")) != 0)
        return true;
    const char *authority = strchr(target, '/') + strlen("//"), *path = strchrnul(authority, '/');
    request->path = *path ? path : "/";
    request->authority = strndup(authority, (size_t)(path - authority));
    return request->authority != NULL;
}

// Some clients name a character set in this header, which does no harm.
static bool is_compressed(const HttpRequest *request) {
    static const char *const codings[] = {"gzip", "deflate", "br", "zstd", "compress"};
    const char *coding = http_header(request, "Content-Encoding");
    for (size_t i = 0; coding && i < sizeof codings / sizeof *codings; i++)
        if (strcasestr(coding, codings[i])) return true;
    return false;
}

static HttpFault check_body(HttpRequest *request, unsigned long long length) {
    const HttpMiddleware *middleware = &request->server->middleware;
    if (middleware->wants_body && !middleware->wants_body(request, request->server->context))
        return HTTP_FAULT_UNWANTED;
    if (length > body_limit(request)) return HTTP_FAULT_TOO_LARGE;
    if (is_compressed(request)) return HTTP_FAULT_COMPRESSED;
    if (!http_has_room(request, length)) return HTTP_FAULT_NO_ROOM;
    // All of it is counted now. Otherwise several large bodies could each arrive in part, and all be refused.
    http_hold(request, length);
    return HTTP_FAULT_NONE;
}

// An answer that is given now, before the body, closes the connection.
static void read_headers(HttpRequest *request, const char *method, const char *target, const char *version) {
    request->phase = HTTP_READING;
    request->method = method;
    request->is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    if (!read_target(request, target) || !http_find_route(request)) request->fault = HTTP_FAULT_OUT_OF_MEMORY;
    http_account_open(request);

    const char *declared = http_header(request, "Content-Length");
    unsigned long long length = declared ? strtoull(declared, NULL, 10) : 0;
    bool has_too_many_requests = !http_has_room(request, 0);
    if (has_too_many_requests)
        request->fault = HTTP_FAULT_NO_ROOM;
    else if (!request->fault && body_limit(request) > 0)
        request->fault = check_body(request, length);

    bool is_too_long_to_discard =
        (request->fault || body_limit(request) == 0) && length > MAX_DISCARDED_BYTES;
    if (has_too_many_requests || is_too_long_to_discard || (request->fault && http_header(request, "Expect")))
        handle(request);
}

static enum MHD_Result queue_answer(HttpRequest *request) {
    if (!request->response) return MHD_NO;
    enum MHD_Result queued = MHD_queue_response(request->connection, request->status, request->response);
    MHD_destroy_response(request->response);
    request->response = NULL;
    return queued;
}

// MHD calls this after the headers, for each piece of the body, at the body's end, and after each resume.
enum MHD_Result http_request_advance(void *server, struct MHD_Connection *connection, const char *path,
                                     const char *method, const char *version, const char *upload,
                                     size_t *upload_length, void **slot) {
    (void)server, (void)connection;
    HttpRequest *request = *slot;
    if (!request) return MHD_NO;

    if (request->phase == HTTP_ARRIVING) {
        read_headers(request, method, path, version);
    } else if (*upload_length > 0) {
        if (!read_body(request, upload, *upload_length)) return MHD_NO;
        *upload_length = 0;
    } else if (request->phase == HTTP_READING && !request->has_paused) {
        // MHD calls again on its next run, and by then has stopped reading from the socket. If we suspended
        // the connection now, MHD would read on resuming, and close it without our answer after a half-close.
        request->has_paused = true;
    } else if (request->phase == HTTP_READING) {
        handle(request);
    }
    if (request->phase == HTTP_DEFERRED) http_suspend(request);
    return request->phase == HTTP_ANSWERED ? queue_answer(request) : MHD_YES;
}

void http_request_completed(void *server, struct MHD_Connection *connection, void **slot,
                            enum MHD_RequestTerminationCode reason) {
    (void)server, (void)connection, (void)reason;
    HttpRequest *request = *slot;
    if (!request) return;
    *slot = NULL;
    http_unwatch(request);
    if (request->stream.request) http_stream_finish(&request->stream);
    if (request->response) MHD_destroy_response(request->response);
    http_account_close(request);
    buffer_free(&request->body);
    buffer_free(&request->headers);
    free(request->authority);
    free(request->segments);
    free(request);
}

const char *http_path(const HttpRequest *request) {
    return request->path;
}

void *http_context(const HttpRequest *request) {
    return request->server->context;
}

bool http_client_is_gone(const HttpRequest *request) {
    return request->gone;
}

const char *http_query(const HttpRequest *request, const char *name) {
    const char *value = NULL;
    if (MHD_lookup_connection_value_n(request->connection, MHD_GET_ARGUMENT_KIND, name, strlen(name), &value,
                                      NULL) == MHD_NO)
        return NULL;
    return value ? value : "";
}

const char *http_header(const HttpRequest *request, const char *name) {
    if (request->authority && strcasecmp(name, "Host") == 0) return request->authority;
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *http_cookie(const HttpRequest *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, name);
}

bool http_is_secure(const HttpRequest *request) {
    const char *scheme = http_header(request, "X-Forwarded-Proto");
    return scheme && strcmp(scheme, "https") == 0;
}

void http_set_caller(HttpRequest *request, void *caller) {
    request->caller = caller;
}

void *http_caller(const HttpRequest *request) {
    return request->caller;
}

HttpBody http_body(const HttpRequest *request) {
    return (HttpBody){request->body.data ? request->body.data : "", request->body.length};
}

static bool is_plain_host(const char *host) {
    size_t length = strspn(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]");
    return length > 0 && length <= MAX_HOST_LENGTH && host[length] == '\0';
}

HttpOrigin http_origin(const HttpRequest *request) {
    const char *host = http_header(request, "Host");
    HttpOrigin origin;
    if (host && is_plain_host(host))
        (void)snprintf(origin.text, sizeof origin.text, "%s://%s", http_is_secure(request) ? "https" : "http",
                       host);
    else
        (void)snprintf(origin.text, sizeof origin.text, "%s", request->server->url);
    return origin;
}
