#include "server/api/exchange.h"

#include <stdio.h>
#include <string.h>

json_t *exchange_read_json(HttpRequest *request) {
    HttpBody body = http_body(request);
    Complaint complaint;
    json_t *document = fields_parse(body.data, body.length, &complaint);
    if (!document) exchange_complain(request, &complaint);
    return document;
}

bool exchange_read_fields(HttpRequest *request, const Field *fields, void *target) {
    json_t *document = exchange_read_json(request);
    Complaint complaint;
    bool is_read = document && fields_read(fields, document, target, &complaint);
    if (document && !is_read) exchange_complain(request, &complaint);
    json_decref(document);
    return is_read;
}

const char *exchange_bearer_token(const HttpRequest *request) {
    static const char scheme[] = "Bearer ";
    const char *header = http_header(request, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0) return NULL;
    return header + strlen(scheme) + strspn(header + strlen(scheme), " ");
}

void exchange_unauthorized(HttpRequest *request, const char *detail) {
    http_add_header(request, "WWW-Authenticate", "Bearer");
    http_problem(request, 401, NULL, "%s", detail);
}

static bool read_text(HttpRequest *request, const Field *field, const char *text, void *target) {
    Complaint complaint;
    if (!text || field_read_text(field, text, target, &complaint)) return true;
    http_problem(request, 422, NULL, "%s", complaint.detail);
    return false;
}

bool exchange_read_query(HttpRequest *request, const Field *fields, void *target) {
    for (const Field *field = fields; field->name; field++)
        if (!read_text(request, field, http_query(request, field->name), target)) return false;
    return true;
}

bool exchange_read_header(HttpRequest *request, const Field *field, void *target) {
    const char *text = http_header(request, field->name);
    return read_text(request, field, text && *text ? text : NULL, target);
}

void exchange_complain(HttpRequest *request, const Complaint *complaint) {
    if (!complaint_is_made(complaint))
        exchange_out_of_memory(request);
    else if (complaint->malformed)
        http_problem(request, 400, NULL, "%s", complaint->detail);
    else
        http_problem(request, 422, complaint->pointer, "%s", complaint->detail);
}

void exchange_out_of_memory(HttpRequest *request) {
    http_problem(request, 503, NULL, "The server is out of memory. Try again later.");
}

void exchange_queue_full(HttpRequest *request) {
    http_problem(request, 503, NULL, "Too many requests are waiting for a worker. Try again shortly.");
}

bool exchange_recall_failed(HttpRequest *request, RecallOutcome outcome, const char *failure) {
    if (outcome == RECALL_NO_ROOM) exchange_out_of_memory(request);
    if (outcome == RECALL_FAILED)
        http_problem(request, 500, NULL, "This cannot be read from the data folder: %s", failure);
    return outcome == RECALL_NO_ROOM || outcome == RECALL_FAILED;
}

void exchange_name_download(HttpRequest *request, const char *kind, const char *id, const char *extension) {
    char disposition[128];
    (void)snprintf(disposition, sizeof disposition, "attachment; filename=\"%s-%s.%s\"", kind, id, extension);
    http_add_header(request, "Content-Disposition", disposition);
}

void exchange_no_such_world(HttpRequest *request, unsigned status, const char *id) {
    http_problem(request, status, status == 422 ? "/world" : NULL,
                 "There is no world \"%.40s\". POST it to /v1/worlds for its id, or give it in the request, "
                 "as in {\"generator\": \"valet\", \"seed\": 7}.",
                 id);
}

void exchange_locate(HttpRequest *request, const char *plural, const char *id) {
    char location[96];
    (void)snprintf(location, sizeof location, "/v1/%s/%s", plural, id);
    http_add_header(request, "Location", location);
}

void exchange_respond_json(HttpRequest *request, unsigned status, Buffer *json) {
    buffer_char(json, '\n');
    http_respond(request, status, HTTP_JSON, json);
}
