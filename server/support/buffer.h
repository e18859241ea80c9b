// Growable bytes, in which answers and events are written.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A zeroed Buffer is empty. `data` has no NUL at its end. When memory runs out, `failed` is set and later
// writes are ignored, so the caller needs to check only once, at the end.
typedef struct Buffer {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} Buffer;

// Frees the memory and leaves an empty buffer.
void buffer_free(Buffer *buffer);

// Empties the buffer and keeps its memory.
void buffer_clear(Buffer *buffer);

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_text(Buffer *buffer, const char *text);
void buffer_char(Buffer *buffer, char character);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_integer(Buffer *buffer, int64_t value);

// A JSON number rounded to `decimals` places (0 to 12), without trailing zeroes; `null` if it is not finite.
// Many times faster than printf.
void buffer_decimal(Buffer *buffer, double value, int decimals);

// A quoted JSON string. Bytes that are not UTF-8 become U+FFFD, so any text from a client is safe here.
void buffer_json_string(Buffer *buffer, const char *text);
