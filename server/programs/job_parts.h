// The parts of which jobs and their results are made. A part is a line with its length, its bytes, and a line
// ending. A reader takes one from the start of `rest`, and returns false if it is missing or too long.
#pragma once

#include "server/json/fields.h"
#include "server/support/text.h"

void part_write(Slice part, Buffer *out);
void part_write_buffer(const Buffer *part, Buffer *out);
void part_write_fields(const Field *fields, const void *source, Buffer *out);

bool part_read(Slice *rest, size_t max, Slice *part);
bool part_read_buffer(Slice *rest, size_t max, Buffer *into);
bool part_read_text(Slice *rest, char *into, size_t size);
bool part_read_fields(Slice *rest, const Field *fields, void *target);

// A line with a whole number.
bool parts_read_count(Slice *rest, size_t max, size_t *count);

// Skips all up to the end of the line that names a format.
bool parts_skip_past(Slice *rest, const char *format);
