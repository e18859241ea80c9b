// Checks and loads the people of the data folder when the daemon starts.
#pragma once

#include "server/class/directory.h"

// Both functions block, so call them before the loop runs. On failure they write the reason to `error`.

// Fills the directory. If there is no instructor yet, or `resets_token`, it writes instructor.token in the
// folder.
bool class_open(Directory *directory, Store *store, const char *folder, bool resets_token, Buffer *error);

// Fails if the folder holds a class, because a daemon without --class would show everyone the students' work.
bool class_is_absent(Store *store, const char *folder, Buffer *error);
