// A request's life: it arrives, its body is read, it is handled, its answer is queued, it completes.
#include <stdlib.h>
#include <string.h>

#include "server/http/internal.h"

enum {
    // A client that is still sending sees a broken pipe rather than our refusal, so we read this much for
    // nothing.
    MAX_DISCARDED_BYTES = 64 << 20,
    MAX_BODY_BYTES_IN_ALL = 256 << 20,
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

static void drop_body(HttpRequest *request) {
    request->server->body_bytes -= request->body.length;
    buffer_free(&request->body);
}

static size_t body_limit(const HttpRequest *request) {
    return request->route ? request->route->body_limit : 0;
}

static HttpFault keep_body(HttpRequest *request, const char *bytes, size_t length) {
    if (length > body_limit(request) - request->body.length) return HTTP_FAULT_TOO_LARGE;
    if (length > MAX_BODY_BYTES_IN_ALL - request->server->body_bytes) return HTTP_FAULT_NO_ROOM;
    buffer_append(&request->body, bytes, length);
    if (request->body.failed) return HTTP_FAULT_NO_ROOM;
    request->server->body_bytes += length;
    return HTTP_FAULT_NONE;
}

// False when the client sends more than we will even discard.
static bool read_body(HttpRequest *request, const char *bytes, size_t length) {
    if (body_limit(request) > 0 && !request->fault) {
        request->fault = keep_body(request, bytes, length);
        if (!request->fault) return true;
        drop_body(request);
    }
    request->discarded += length;
    return request->discarded <= MAX_DISCARDED_BYTES;
}

static void handle(HttpRequest *request) {
    request->phase = HTTP_HANDLING;
    if (request->server->closing)
        http_problem(request, 503, NULL, "The server is stopping.");
    else if (request->fault == HTTP_FAULT_ESCAPE)
        http_problem(request, 400, NULL, "A URL may not hold %%00, nor its path %%2F.");
    else if (request->fault == HTTP_FAULT_TOO_LARGE)
        http_problem(request, 413, NULL, "The body may have at most %zu bytes here.", body_limit(request));
    else if (request->fault == HTTP_FAULT_NO_ROOM)
        http_problem(request, 503, NULL, "The server is reading too many large bodies. Try again shortly.");
    else
        http_dispatch(request);
    if (request->phase == HTTP_HANDLING) http_problem(request, 500, NULL, "The route gave no answer.");
}

// An answer given now, before the body, closes the connection. So only a body not worth reading gets one.
static void read_headers(HttpRequest *request, const char *method, const char *path) {
    request->phase = HTTP_READING;
    request->method = method;
    request->path = path;
    request->route = http_find_route(request);

    const char *declared = http_header(request, "Content-Length");
    unsigned long long length = declared ? strtoull(declared, NULL, 10) : 0;
    const HttpGate *gate = &request->server->gate;
    if (body_limit(request) > 0 && gate->wants_body && !gate->wants_body(request, request->server->context))
        request->fault = HTTP_FAULT_UNWANTED;
    else if (length <= body_limit(request))
        return;
    else if (body_limit(request) > 0)
        request->fault = HTTP_FAULT_TOO_LARGE;
    if (length > MAX_DISCARDED_BYTES || (request->fault && http_header(request, "Expect"))) handle(request);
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
    (void)server, (void)connection, (void)version;
    HttpRequest *request = *slot;
    if (!request) return MHD_NO;

    if (request->phase == HTTP_ARRIVING) {
        read_headers(request, method, path);
    } else if (*upload_length > 0) {
        if (!read_body(request, upload, *upload_length)) return MHD_NO;
        *upload_length = 0;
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
    drop_body(request);
    buffer_free(&request->headers);
    free(request->segments);
    free(request);
}

const char *http_query(const HttpRequest *request, const char *name) {
    const char *value = NULL;
    if (MHD_lookup_connection_value_n(request->connection, MHD_GET_ARGUMENT_KIND, name, strlen(name), &value,
                                      NULL) == MHD_NO)
        return NULL;
    return value ? value : "";
}

const char *http_header(const HttpRequest *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *http_cookie(const HttpRequest *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, name);
}

bool http_is_secure(const HttpRequest *request) {
    const char *scheme = http_header(request, "X-Forwarded-Proto");
    return scheme && strcmp(scheme, "https") == 0;
}

void http_set_visitor(HttpRequest *request, void *visitor) {
    request->visitor = visitor;
}

void *http_visitor(const HttpRequest *request) {
    return request->visitor;
}

HttpBody http_body(const HttpRequest *request) {
    return (HttpBody){request->body.data ? request->body.data : "", request->body.length};
}

static bool is_plain_host(const char *host) {
    size_t length = strspn(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]");
    return length > 0 && length <= MAX_HOST_LENGTH && host[length] == '\0';
}

void http_write_origin(const HttpRequest *request, Buffer *out) {
    const char *host = http_header(request, "Host");
    if (host && is_plain_host(host)) {
        buffer_text(out, http_is_secure(request) ? "https://" : "http://");
        buffer_text(out, host);
    } else {
        buffer_text(out, request->server->url);
    }
}
