// Finds the objects and lists in what a program prints. One may span several lines, but it must have those
// lines to itself. All other lines go to the program's log.
#pragma once

#include "server/jobs/deadline.h"
#include "server/json/fields.h"
#include "server/programs/job.h"
#include "server/sandbox/process.h"

// A running program. It points into itself, so it must not be moved.
typedef struct RunOutput {
    Process *process;
    ValidationError near_miss; // why the last text that looked like an answer was not one
    bool is_at_end;            // all whole lines are read; the last text may have had no line ending

    // Private.
    Deadline deadline;
    Buffer text; // the lines of a value so far
    int depth;   // of the brackets that are open
} RunOutput;

// False if the system has no room for another process.
bool run_output_start(RunOutput *output, const Program *program, Limits limits, Stop stop);

// Sends one JSON text as a line, and frees it. False if the buffer has failed.
bool run_output_send(RunOutput *output, Buffer *text);

// Waits for the next text that starts with a bracket and ends with its partner. It lasts until the next call.
// Returns false when the program has ended or passed a limit.
bool run_output_next(RunOutput *output, Slice *text);

// Reads an object, as JSON or as Python prints it. If it cannot, it returns NULL and sets `near_miss`.
json_t *run_output_parse(RunOutput *output, Slice text);

// Gives the program a moment to end by itself, so that its last lines reach the log. Then ends it, and fills
// in the result's log and measurements. Unless it has `succeeded`, also sets the status and the detail.
// Returns false if the Stop was requested or our own memory ran out.
bool run_output_finish(RunOutput *output, bool succeeded, ProblemResult *result, ProcessEnd *end);

// If the error is set and the value holds NaN or Infinity, says so.
void error_name_non_finite(json_t *value, ValidationError *error);

// The message and the place of an error, as one detail.
void detail_from_error(const ValidationError *error, char detail[ERROR_DETAIL_BYTES]);

// Replaces the bytes that are not UTF-8. The text has no NUL.
void text_make_valid(Buffer *text);

// The first of the names, which end with NULL, under which the object has a list. NULL if there is none.
const char *object_find_list(const json_t *object, const char *const *names);
