// Sends answers and errors, either from the handler or later.
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/http/internal.h"
#include "server/json/writer.h"

enum { MAX_DETAIL_BYTES = 1024 };

void http_add_header(HttpRequest *request, const char *name, const char *value) {
    buffer_append(&request->headers, name, strlen(name) + 1);
    buffer_append(&request->headers, value, strlen(value) + 1);
}

// MHD refuses a value with a line break in it, so no text can add a header of its own.
static void move_headers(Buffer *headers, struct MHD_Response *response) {
    for (size_t at = 0; !headers->failed && at < headers->length;) {
        const char *name = headers->data + at, *value = name + strlen(name) + 1;
        MHD_add_response_header(response, name, value);
        at += strlen(name) + strlen(value) + 2;
    }
    buffer_free(headers);
}

void http_answer(HttpRequest *request, unsigned status, const char *content_type,
                 struct MHD_Response *response) {
    assert(request->phase != HTTP_ANSWERED && status >= 200 && status < 600);
    if (response) move_headers(&request->headers, response);
    if (response && content_type) {
        MHD_add_response_header(response, "Content-Type", content_type);
        MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    }
    if (request->phase == HTTP_DEFERRED) request->server->deferred--;
    request->server->answers[status / 100 - 1]++;
    request->phase = HTTP_ANSWERED;
    request->status = status;
    request->response = response;
    http_resume(request);
}

static struct MHD_Response *response_from(Buffer *body) {
    struct MHD_Response *response =
        body->failed ? NULL
                     : MHD_create_response_from_buffer(body->length, body->data, MHD_RESPMEM_MUST_FREE);
    if (response) *body = (Buffer){0};
    buffer_free(body);
    return response;
}

void http_respond(HttpRequest *request, unsigned status, const char *content_type, Buffer *body) {
    // Only a GET can be refused this late, because it has changed nothing.
    if (http_method_is(request, "GET") && !http_has_room(request, body->length)) {
        buffer_free(body);
        buffer_free(&request->headers);
        http_refuse_room(request);
        return;
    }
    http_drop_body(request);
    http_hold(request, body->length);
    struct MHD_Response *response = response_from(body);
    if (response)
        http_answer(request, status, content_type, response);
    else
        http_problem(request, 503, NULL, HTTP_OUT_OF_MEMORY);
}

void http_respond_empty(HttpRequest *request, unsigned status) {
    http_respond(request, status, NULL, &(Buffer){0});
}

static Buffer problem_json(unsigned status, const char *detail, const char *pointer, const Buffer *members) {
    Buffer json = {0};
    json_begin_object(NULL, &json);
    json_write_text("type", "about:blank", &json);
    json_write_text("title", MHD_get_reason_phrase_for(status), &json);
    json_write_integer("status", status, &json);
    json_write_text("detail", detail, &json);
    if (pointer) json_write_text("pointer", pointer, &json);
    if (!members->failed) json_write_members(members, &json);
    json_end_object(&json);
    buffer_char(&json, '\n');
    return json;
}

void http_problem(HttpRequest *request, unsigned status, const char *pointer, const char *detail_format,
                  ...) {
    char detail[MAX_DETAIL_BYTES];
    va_list arguments;
    va_start(arguments, detail_format);
    vsnprintf(detail, sizeof detail, detail_format, arguments);
    va_end(arguments);
    http_problem_with(request, status, pointer, detail, &(Buffer){0});
}

void http_problem_with(HttpRequest *request, unsigned status, const char *pointer, const char *detail,
                       const Buffer *members) {
    if (status == 429 || status == 503) http_add_header(request, "Retry-After", "1");
    Buffer json = problem_json(status, detail, pointer, members);
    http_answer(request, status, "application/problem+json", response_from(&json));
}

void http_defer(HttpRequest *request, HttpHangUp *hung_up, void *context) {
    assert(request->phase == HTTP_HANDLING || request->phase == HTTP_DEFERRED);
    if (request->phase == HTTP_HANDLING) request->server->deferred++;
    request->phase = HTTP_DEFERRED;
    request->hung_up = hung_up;
    request->hung_up_context = context;
    http_watch(request);
}

void http_abandon(HttpRequest *request) {
    if (request->gone)
        http_answer(request, 499, NULL, NULL); // nginx's status for "the client closed the connection"
    else
        http_problem(request, 503, NULL, "The server gave up on this request. Try again shortly.");
}
