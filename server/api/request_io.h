// Reading requests and answering them. A reader that fails has already answered with the problem.
#pragma once

#include "server/http/http.h"
#include "server/jobs/loader.h"
#include "server/json/fields.h"

// The body as JSON, for the caller to release, or NULL.
json_t *request_read_json(HttpRequest *request);

// Reads a small body into `target`, which comes filled with the defaults and may borrow nothing.
bool request_read_fields(HttpRequest *request, const Field *fields, void *target);

// NULL unless the request has "Authorization: Bearer TOKEN".
const char *request_bearer_token(const HttpRequest *request);
void respond_unauthorized(HttpRequest *request, const char *detail);

// Reads the query parameters that the table names. `target` comes filled with the defaults.
bool request_read_query(HttpRequest *request, const Field *fields, void *target);

// Reads a header that the field names.
bool request_read_header(HttpRequest *request, const Field *field, void *target);

// An empty complaint means that memory ran out.
void respond_invalid(HttpRequest *request, const ValidationError *error);

// A 503 for each of the two things that can run short at any step.
void respond_out_of_memory(HttpRequest *request);
void respond_queue_full(HttpRequest *request);

// Answers and returns true if the recall went wrong. What is merely missing is left to the caller.
bool respond_if_load_failed(HttpRequest *request, LoadOutcome outcome, const char *failure);

// 404 where the route names it, and 422 where the body does.
void respond_no_such_world(HttpRequest *request, unsigned status, const char *id);

// Adds the Location header of what was created.
void add_location_header(HttpRequest *request, const char *plural, const char *id);

// Has a browser save the answer as KIND-ID.EXTENSION. All three are ours.
void add_download_header(HttpRequest *request, const char *kind, const char *id, const char *extension);

// Takes the buffer, and ends it with a newline for those who read it in a terminal.
void respond_json(HttpRequest *request, unsigned status, Buffer *json);
