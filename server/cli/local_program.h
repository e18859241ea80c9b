// A program that the command line names: a command, or the files of an upload.
#pragma once

#include "server/programs/grader.h"

// Start with all zeroes, and let the flags fill in the first lines. It must not be moved once it is open.
typedef struct LocalProgram {
    bool is_isolated;
    const char *shown;  // as in SandboxOptions
    const char *secret; // a file that the sandbox must never get, or NULL

    const Program *program; // NULL if the upload was not built
    BuildResult build;

    // Private.
    Sandbox sandbox;
    SourceFiles sources;
    BuiltProgram built;
    char **words;
    bool has_sandbox, has_archive;
} LocalProgram;

#define SANDBOX_FLAGS(local)                                                                                 \
    {"sandbox", .help = "isolate the command as the daemon does", .on = &(local).is_isolated}, {             \
        "sandbox-folders", "A:B", "more folders that the sandbox may read, such as a Python environment",    \
            .text = &(local).shown                                                                           \
    }

// Free the program even after a failure. If the error is then not set, memory ran out or it was stopped.

// The command ends with NULL. A sandbox gets a copy of the files that it names, and of the source files
// beside them.
bool local_program_open_command(LocalProgram *local, char *const *command, ValidationError *error);

// Each path is a file, a folder or an archive. They are always built and run in the sandbox.
bool local_program_open_upload(LocalProgram *local, char *const *paths, int count, Stop stop,
                               ValidationError *error);

void local_program_free(LocalProgram *local);
