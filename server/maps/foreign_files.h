// Recognises files that users send by mistake, so that a message can say what the file is.
#pragma once

#include "server/support/text.h"

typedef struct ForeignFile {
    const char *name;   // such as "a Python pickle"
    const char *advice; // how to get a map that Paddock reads
} ForeignFile;

// Looks only at the first bytes. Returns NULL if the file is of no kind that it knows.
const ForeignFile *foreign_file_find(Slice bytes);
