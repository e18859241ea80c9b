// Starts `paddock grade --job`, perhaps through a launcher such as srun, and collects what it prints.
#pragma once

#include "engine/support/stop.h"
#include "server/json/error.h"
#include "server/support/buffer.h"

// It never changes once it is open, so threads may share it.
typedef struct Launcher {
    char *text;   // the words, each ended by a NUL
    char **words; // ends with NULL
} Launcher;

// `prefix` is split at its spaces, and may be NULL. On failure errno is set. Close it in either case.
bool launcher_open(Launcher *launcher, const char *prefix);
void launcher_close(Launcher *launcher);

// Blocks until the command has ended. On failure the error says why, unless `stop` asked. The command also
// ends if this process is killed.
bool launcher_run(const Launcher *launcher, const Buffer *input, Stop stop, Buffer *output,
                  ValidationError *error);
