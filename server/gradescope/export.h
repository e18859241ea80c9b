// An assignment as the zip that Gradescope takes for an autograder. docs/gradescope.md lists its files.
#pragma once

#include "server/gradescope/options.h"

#define GRADESCOPE_ASSIGNMENT_FILE "assignment.json"
#define GRADESCOPE_SETTINGS_FILE "autograder.json"

typedef struct GradescopeExport {
    const Assignment *assignment;
    const Buffer *file; // the same assignment, as assignment_file.h writes it
    const char *secret; // the zip gets another one, from which this one cannot be found
    GradescopeOptions options;
} GradescopeExport;

// It takes seconds. On failure the error is set, unless memory ran out or the Stop was requested.
bool gradescope_export(const GradescopeExport *export, Stop stop, Buffer *out, ValidationError *error);

// Reads GRADESCOPE_SETTINGS_FILE. The secret points into the document.
bool gradescope_read_settings(const json_t *document, GradescopeOptions *options, const char **secret,
                              ValidationError *error);
