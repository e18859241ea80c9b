// Reading requests and answering them. A reader that fails has already answered with the problem.
#pragma once

#include "server/codec/fields.h"
#include "server/host/recall.h"
#include "server/http/http.h"

// The body as JSON, for the caller to release, or NULL.
json_t *exchange_read_json(HttpRequest *request);

// Reads a small body into `target`, which comes filled with the defaults and may borrow nothing.
bool exchange_read_fields(HttpRequest *request, const Field *fields, void *target);

// NULL unless the request has "Authorization: Bearer TOKEN".
const char *exchange_bearer_token(const HttpRequest *request);
void exchange_unauthorized(HttpRequest *request, const char *detail);

// Reads the query parameters that the table names. `target` comes filled with the defaults.
bool exchange_read_query(HttpRequest *request, const Field *fields, void *target);

// Reads a header that the field names.
bool exchange_read_header(HttpRequest *request, const Field *field, void *target);

// An empty complaint means that memory ran out.
void exchange_complain(HttpRequest *request, const Complaint *complaint);

// A 503 for each of the two things that can run short at any step.
void exchange_out_of_memory(HttpRequest *request);
void exchange_queue_full(HttpRequest *request);

// Answers and returns true if the recall went wrong. What is merely missing is left to the caller.
bool exchange_recall_failed(HttpRequest *request, RecallOutcome outcome, const char *failure);

// 404 where the route names it, and 422 where the body does.
void exchange_no_such_world(HttpRequest *request, unsigned status, const char *id);

// Adds the Location header of what was created.
void exchange_locate(HttpRequest *request, const char *plural, const char *id);

// Has a browser save the answer as KIND-ID.EXTENSION. All three are ours.
void exchange_name_download(HttpRequest *request, const char *kind, const char *id, const char *extension);

// Takes the buffer, and ends it with a newline for those who read it in a terminal.
void exchange_respond_json(HttpRequest *request, unsigned status, Buffer *json);
