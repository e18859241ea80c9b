#include "server/api/request_io.h"

#include <stdio.h>
#include <string.h>

json_t *request_read_json(HttpRequest *request) {
    HttpBody body = http_body(request);
    ValidationError error;
    json_t *document = fields_parse(body.data, body.length, &error);
    if (!document) respond_invalid(request, &error);
    return document;
}

json_t *request_read_optional_json(HttpRequest *request) {
    if (http_body(request).length > 0) return request_read_json(request);
    json_t *empty = json_object();
    if (!empty) respond_out_of_memory(request);
    return empty;
}

bool request_read_fields(HttpRequest *request, const Field *fields, void *target) {
    json_t *document = request_read_json(request);
    ValidationError error;
    bool is_read = document && fields_read(fields, document, target, &error);
    if (document && !is_read) respond_invalid(request, &error);
    json_decref(document);
    return is_read;
}

const char *request_bearer_token(const HttpRequest *request) {
    static const char scheme[] = "Bearer ";
    const char *header = http_header(request, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0) return NULL;
    return header + strlen(scheme) + strspn(header + strlen(scheme), " ");
}

void respond_unauthorized(HttpRequest *request, const char *detail) {
    http_add_header(request, "WWW-Authenticate", "Bearer");
    http_problem(request, 401, NULL, "%s", detail);
}

static bool read_text(HttpRequest *request, const Field *field, const char *text, void *target) {
    ValidationError error;
    if (!text || field_read_text(field, text, target, &error)) return true;
    http_problem(request, 422, NULL, "%s", error.detail);
    return false;
}

bool request_read_query(HttpRequest *request, const Field *fields, void *target) {
    for (const Field *field = fields; field->name; field++)
        if (!read_text(request, field, http_query(request, field->name), target)) return false;
    return true;
}

bool request_read_header(HttpRequest *request, const Field *field, void *target) {
    const char *text = http_header(request, field->name);
    return read_text(request, field, text && *text ? text : NULL, target);
}

void respond_invalid(HttpRequest *request, const ValidationError *error) {
    if (!error_is_set(error))
        respond_out_of_memory(request);
    else if (error->malformed)
        http_problem(request, 400, NULL, "%s", error->detail);
    else
        http_problem(request, 422, error->pointer, "%s", error->detail);
}

void respond_out_of_memory(HttpRequest *request) {
    http_problem(request, 503, NULL, "The server is out of memory. Try again later.");
}

void respond_queue_full(HttpRequest *request) {
    http_problem(request, 503, NULL, "Too many requests are waiting for a worker. Try again shortly.");
}

bool respond_if_load_failed(HttpRequest *request, LoadOutcome outcome, const char *failure) {
    if (outcome == LOAD_NO_ROOM) respond_out_of_memory(request);
    if (outcome == LOAD_FAILED)
        http_problem(request, 500, NULL, "This cannot be read from the data folder: %s", failure);
    return outcome == LOAD_NO_ROOM || outcome == LOAD_FAILED;
}

void add_download_header(HttpRequest *request, const char *kind, const char *id, const char *extension) {
    char disposition[128];
    (void)snprintf(disposition, sizeof disposition, "attachment; filename=\"%s-%s.%s\"", kind, id, extension);
    http_add_header(request, "Content-Disposition", disposition);
}

void respond_no_such_world(HttpRequest *request, unsigned status, const char *id) {
    http_problem(request, status, status == 422 ? "/world" : NULL,
                 "There is no world \"%.40s\". POST it to /v1/worlds for its id, or give it in the request, "
                 "as in {\"generator\": \"valet\", \"seed\": 7}.",
                 id);
}

void add_location_header(HttpRequest *request, const char *plural, const char *id) {
    char location[96];
    (void)snprintf(location, sizeof location, "/v1/%s/%s", plural, id);
    http_add_header(request, "Location", location);
}

void respond_json(HttpRequest *request, unsigned status, Buffer *json) {
    buffer_char(json, '\n');
    http_respond(request, status, HTTP_JSON, json);
}
