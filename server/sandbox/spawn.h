// Starts a command with pipes for its input and output, and with the lowest priority.
#pragma once

#include <sys/types.h>

#include "server/sandbox/sandbox.h"

// What to run.
typedef struct Program {
    const char *const *command; // ends with NULL
    const Sandbox *sandbox;     // NULL to run it without isolation, in the current folder
    int archive;                // with a sandbox, a tar file in memory that has the program's files
} Program;

typedef struct Child {
    pid_t pid;  // also of its process group
    pid_t init; // the first process in bubblewrap's sandbox, or 0. The kernel ends all the others with it.
    int input, output, errors; // none of them blocks
} Child;

// The caller's process adopts the sandbox's orphans, and ignores SIGPIPE from now on. On failure errno
// is set. A command that cannot be run says so on its standard error, and exits with 127.
bool child_spawn(const Program *program, Limits limits, Child *child);
