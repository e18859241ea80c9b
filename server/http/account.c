// Counts the memory that each client's requests hold. The middleware sets the limits.
#include "server/http/internal.h"

enum { MAX_COMMON_BYTES = 256 << 20 };

static bool is_common(const HttpRequest *request) {
    return request->account == &request->server->common;
}

void http_account_open(HttpRequest *request) {
    HttpServer *server = request->server;
    if (request->route && server->middleware.find_account)
        request->account = server->middleware.find_account(request, server->context);
    if (!request->account) request->account = &server->common;
    request->account->requests++;
}

void http_account_close(HttpRequest *request) {
    if (!request->account) return;
    http_release(request, request->held_bytes);
    request->account->requests--;
}

size_t http_held_bytes(const HttpRequest *request) {
    return request->held_bytes;
}

void http_hold(HttpRequest *request, size_t bytes) {
    // The common limit is for bodies only: one slow reader must not block the uploads of all others.
    if (is_common(request) && request->phase != HTTP_READING) return;
    request->held_bytes += bytes;
    request->account->bytes += bytes;
}

void http_release(HttpRequest *request, size_t bytes) {
    if (bytes > request->held_bytes) bytes = request->held_bytes;
    request->held_bytes -= bytes;
    request->account->bytes -= bytes;
}

bool http_has_room(const HttpRequest *request, size_t bytes) {
    const HttpServer *server = request->server;
    if (!is_common(request))
        return server->middleware.has_room(request, request->account, bytes, server->context);
    return request->phase != HTTP_READING || bytes <= MAX_COMMON_BYTES - server->common.bytes;
}

void http_refuse_room(HttpRequest *request) {
    if (is_common(request))
        http_problem(request, 503, NULL, "The server is reading too many large bodies. Try again shortly.");
    else
        request->server->middleware.refuse(request, request->account, request->server->context);
}

bool http_check_room(HttpRequest *request, size_t bytes) {
    if (http_has_room(request, bytes)) return true;
    http_refuse_room(request);
    return false;
}
