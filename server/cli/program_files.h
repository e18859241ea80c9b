// Copies a program's files from the disk into memory, for the sandbox.
#pragma once

#include "server/sandbox/source_files.h"

// None of these copies the file `secret`, which may be NULL, or anything in a daemon's data folder. When one
// fails, the error is set unless memory ran out.

// Adds a file, an archive's files, or all that a folder holds.
bool program_files_add_upload(SourceFiles *sources, const char *path, const char *secret,
                              ValidationError *error);

// Reads a folder that a student has handed in, as the daemon reads an upload. A link is refused, because it
// could lead to a file that the student may not read. `sources` starts empty.
bool program_files_add_submission(SourceFiles *sources, const char *folder, ValidationError *error);

// Adds the files that the words of a command name, and the source files beside them. Each such word is freed,
// and replaced with the name of the copy. The words end with NULL.
bool program_files_add_command(SourceFiles *sources, char **words, const char *secret,
                               ValidationError *error);
