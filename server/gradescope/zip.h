// Writes a zip archive into a buffer.
#pragma once

#include "engine/support/stop.h"
#include "server/json/error.h"
#include "server/support/buffer.h"
#include "server/support/text.h"

// After a failure, later calls do nothing. So the caller needs to check only zip_close.
typedef struct Zip {
    struct archive *writer;
    Stop stop;
    ValidationError *error; // it is not set if memory ran out or the Stop was requested
    bool has_failed;
} Zip;

Zip zip_open(Buffer *out, Stop stop, ValidationError *error);
bool zip_close(Zip *zip);

void zip_add(Zip *zip, const char *name, int mode, Slice content);
void zip_add_buffer(Zip *zip, const char *name, Buffer *content); // as text; it frees the buffer
void zip_add_file(Zip *zip, const char *name, int mode, const char *path);
