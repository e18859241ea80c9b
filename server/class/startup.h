// Starting with or without a class.
#pragma once

#include "server/class/directory.h"

// Each blocks, before the loop runs. On failure it writes the reason to `error`.

// Fills the directory. If there is no instructor yet, or `resets_token`, it writes instructor.token in the
// folder.
bool class_open(Directory *directory, Store *store, const char *folder, bool resets_token, Buffer *error);

// An open daemon would show everyone a class's work.
bool class_is_absent(Store *store, const char *folder, Buffer *error);
