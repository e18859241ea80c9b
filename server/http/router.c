// Finds the route or the file that a request is for.
#include <string.h>

#include "server/http/internal.h"

bool http_method_is(const HttpRequest *request, const char *method) {
    return strcmp(request->method, method) == 0;
}

static bool takes_method(const char *method, const HttpRequest *request) {
    return http_method_is(request, method) || (http_method_is(request, "HEAD") && strcmp(method, "GET") == 0);
}

// A {parameter} stands for one whole segment that is not empty.
static bool pattern_matches(const char *pattern, const char *path) {
    while (*pattern && *path) {
        if (*pattern == '{' && *path != '/') {
            pattern = strchrnul(pattern, '/');
            path = strchrnul(path, '/');
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return *pattern == *path;
}

bool http_find_route(HttpRequest *request) {
    const HttpRoute *route = request->server->routes;
    while (route && route->method &&
           !(pattern_matches(route->pattern, request->path) && takes_method(route->method, request)))
        route++;
    if (!route || !route->method) return true;
    if (strchr(route->pattern, '{')) {
        request->segments = strdup(request->path);
        if (!request->segments) return false;
        for (char *at = request->segments; *at; at++)
            if (*at == '/') *at = '\0';
    }
    request->route = route;
    return true;
}

const HttpRoute *http_route(const HttpRequest *request) {
    return request->route;
}

const char *http_parameter(const HttpRequest *request, const char *name) {
    size_t length = strlen(name);
    const char *value = request->segments;
    for (const char *slash = request->route->pattern; value && *slash; slash = strchrnul(slash + 1, '/')) {
        value += strlen(value) + 1;
        if (slash[1] == '{' && strncmp(slash + 2, name, length) == 0 && slash[2 + length] == '}')
            return value;
    }
    return NULL;
}

static void call_route(HttpRequest *request) {
    const HttpServer *server = request->server;
    (server->middleware.admit ? server->middleware.admit : request->route->handle)(request, server->context);
}

static void allow(Buffer *allowed, const char *method) {
    if (allowed->length > 0) buffer_text(allowed, ", ");
    buffer_text(allowed, strcmp(method, "GET") == 0 ? "GET, HEAD" : method);
}

static void refuse_as_missing(HttpRequest *request) {
    const char *accepted = http_header(request, "Accept");
    const HttpFile *page = http_find_file(request->server->options.files, "/not_found");
    http_add_header(request, "Vary", "Accept");
    if (page && accepted && strncmp(accepted, "text/html", strlen("text/html")) == 0)
        http_send_file(request, page, 404);
    else
        http_problem(request, 404, NULL, "There is nothing at %.200s. /openapi.yaml lists the routes.",
                     request->path);
}

static void refuse(HttpRequest *request, bool is_file) {
    Buffer allowed = {0};
    if (is_file) allow(&allowed, "GET");
    for (const HttpRoute *route = request->server->routes; route && route->method; route++)
        if (pattern_matches(route->pattern, request->path)) allow(&allowed, route->method);
    buffer_char(&allowed, '\0');

    if (allowed.failed) {
        http_problem(request, 503, NULL, HTTP_OUT_OF_MEMORY);
    } else if (allowed.data[0]) {
        http_add_header(request, "Allow", allowed.data);
        http_problem(request, 405, NULL, "%.200s takes %s, not %.20s.", request->path, allowed.data,
                     request->method);
    } else {
        refuse_as_missing(request);
    }
    buffer_free(&allowed);
}

void http_dispatch(HttpRequest *request) {
    const HttpFile *files = request->server->options.files;
    const HttpFile *file = request->route ? NULL : http_find_file(files, request->path);
    if (request->route)
        call_route(request);
    else if (file && takes_method("GET", request))
        http_send_file(request, file, 200);
    else
        refuse(request, file != NULL);
}
