#include "server/programs/job_parts.h"

#include <stdio.h>
#include <string.h>

void part_write(Slice part, Buffer *out) {
    buffer_format(out, "%zu\n", slice_length(part));
    if (slice_length(part)) buffer_append(out, part.begin, slice_length(part));
    buffer_char(out, '\n');
}

void part_write_buffer(const Buffer *part, Buffer *out) {
    part_write(slice_of_buffer(part), out);
    out->failed |= part->failed;
}

bool parts_read_count(Slice *rest, size_t max, size_t *count) {
    const char *at = rest->begin;
    for (*count = 0; at < rest->end && *at >= '0' && *at <= '9' && *count <= max; at++)
        *count = 10 * *count + (size_t)(*at - '0');
    if (at == rest->begin || at == rest->end || *at != '\n' || *count > max) return false;
    rest->begin = at + 1;
    return true;
}

bool part_read(Slice *rest, size_t max, Slice *part) {
    size_t length;
    if (!parts_read_count(rest, max, &length) || length >= slice_length(*rest) || rest->begin[length] != '\n')
        return false;
    *part = (Slice){rest->begin, rest->begin + length};
    rest->begin = part->end + 1;
    return true;
}

bool part_read_buffer(Slice *rest, size_t max, Buffer *into) {
    Slice part;
    if (!part_read(rest, max, &part)) return false;
    if (slice_length(part)) buffer_append(into, part.begin, slice_length(part));
    return !into->failed;
}

bool part_read_text(Slice *rest, char *into, size_t size) {
    Slice part;
    if (!part_read(rest, size - 1, &part)) return false;
    (void)snprintf(into, size, "%.*s", (int)slice_length(part), part.begin);
    return true;
}

bool parts_skip_past(Slice *rest, const char *format) {
    const char *found =
        slice_length(*rest) ? memmem(rest->begin, slice_length(*rest), format, strlen(format)) : NULL;
    if (found) rest->begin = found + strlen(format);
    return found != NULL;
}

void part_write_fields(const Field *fields, const void *source, Buffer *out) {
    Buffer object = {0};
    fields_write(fields, source, &object);
    part_write_buffer(&object, out);
    buffer_free(&object);
}

bool part_read_fields(Slice *rest, const Field *fields, void *target) {
    enum { MAX_BYTES = 1024 };
    Slice part;
    ValidationError unused = {0};
    json_t *object =
        part_read(rest, MAX_BYTES, &part) ? fields_parse(part.begin, slice_length(part), &unused) : NULL;
    bool is_read = object && fields_read(fields, object, target, &unused);
    json_decref(object);
    return is_read;
}
