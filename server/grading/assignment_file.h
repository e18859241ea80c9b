// An assignment as one file, which another daemon or `paddock grade` can read. docs/catalogue.md has the
// format.
#pragma once

#include "server/maps/map_files.h"
#include "server/store/store.h"

#define ASSIGNMENT_FILE_FORMAT "paddock-assignment"
enum { ASSIGNMENT_FILE_VERSION = 1, ASSIGNMENT_FILE_MAX_BYTES = 64 << 20 };

// Adds the statements that read an assignment for its file. Keep the rows of the last one.
void assignment_file_select(const char *id, Transaction *transaction);

// Writes the file from those rows. It parses all worlds, so it runs on a worker.
bool assignment_file_write(const json_t *rows, Buffer *out, ValidationError *error);

// All zeroes is empty.
typedef struct AssignmentFile {
    json_t *request; // for a new assignment, without dates; assignment_read accepts it
    json_t *worlds; // for each id in the request's "worlds", an object with "id", "name" and the text "scene"
} AssignmentFile;

// Reading has two steps. The first gives the JSON of any file, or NULL.
json_t *assignment_file_parse(MapFile raw, ValidationError *error);

// With `is_edited`, a wrong checksum is accepted. Free the file even after a failure. If `error` is then not
// set, memory ran out.
bool assignment_file_read(json_t *document, bool is_edited, AssignmentFile *file, ValidationError *error);
void assignment_file_free(AssignmentFile *file);
