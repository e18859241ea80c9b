// Helpers that read parts of a request and send common answers. A reader that fails has already sent the
// error.
#pragma once

#include "server/http/http.h"
#include "server/jobs/loader.h"
#include "server/json/fields.h"

// The body as JSON, for the caller to release, or NULL.
json_t *request_read_json(HttpRequest *request);

// The same, but a request without a body gives an empty object.
json_t *request_read_optional_json(HttpRequest *request);

// Reads a small JSON body into `target`, which holds the defaults. The document is freed, so no field may be
// a text.
bool request_read_fields(HttpRequest *request, const Field *fields, void *target);

// NULL unless the request has "Authorization: Bearer TOKEN".
const char *request_bearer_token(const HttpRequest *request);
void respond_unauthorized(HttpRequest *request, const char *detail);

// Reads the query parameters that the table names. `target` comes filled with the defaults.
bool request_read_query(HttpRequest *request, const Field *fields, void *target);

// Reads a header that the field names.
bool request_read_header(HttpRequest *request, const Field *field, void *target);

// Answers 400 or 422. If the error is not set, memory ran out, and the answer is 503.
void respond_invalid(HttpRequest *request, const ValidationError *error);

// Both answer 503.
void respond_out_of_memory(HttpRequest *request);
void respond_queue_full(HttpRequest *request);

// Answers and returns true if loading failed. For LOAD_MISSING it returns false, and the caller answers.
bool respond_if_load_failed(HttpRequest *request, LoadOutcome outcome, const char *failure);

// Use the status 404 if the URL names the world, and 422 if the body does.
void respond_no_such_world(HttpRequest *request, unsigned status, const char *id);

// Adds the Location header of what was created.
void add_location_header(HttpRequest *request, const char *plural, const char *id);

// Makes a browser save the answer as KIND-ID.EXTENSION. None of the three may come from a client.
void add_download_header(HttpRequest *request, const char *kind, const char *id, const char *extension);

// Takes the buffer, and ends it with a newline for those who read it in a terminal.
void respond_json(HttpRequest *request, unsigned status, Buffer *json);
