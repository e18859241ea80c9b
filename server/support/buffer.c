#include "server/support/buffer.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256, MAX_DECIMALS = 12, NUMBER_BYTES = 32 };

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

static bool grow(Buffer *buffer, size_t extra) {
    if (extra > SIZE_MAX / 4 - buffer->length) return false;
    size_t capacity = buffer->capacity ? buffer->capacity : FIRST_CAPACITY;
    while (capacity < buffer->length + extra) capacity *= 2;
    char *data = realloc(buffer->data, capacity);
    if (!data) return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

static inline bool reserve(Buffer *buffer, size_t extra) {
    if (!buffer->failed && extra > buffer->capacity - buffer->length) buffer->failed = !grow(buffer, extra);
    return !buffer->failed;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length == 0 || !reserve(buffer, length)) return;
    memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length += length;
}

void buffer_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_char(Buffer *buffer, char character) {
    if (reserve(buffer, 1)) buffer->data[buffer->length++] = character;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length == 0 || !reserve(buffer, length) || !reserve(buffer, length + 1)) return;

    va_start(arguments, format);
    vsnprintf(buffer->data + buffer->length, length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

// Writes units / 10^decimals, from the last digit to the first.
static void write_fixed(Buffer *buffer, bool negative, uint64_t units, int decimals) {
    for (; decimals > 0 && units % 10 == 0; decimals--) units /= 10;
    char text[NUMBER_BYTES];
    char *end = text + sizeof text, *start = end;
    for (int place = 0; units > 0 || place <= decimals; place++, units /= 10) {
        if (place == decimals && place > 0) *--start = '.';
        *--start = (char)('0' + units % 10);
    }
    if (negative) *--start = '-';
    buffer_append(buffer, start, (size_t)(end - start));
}

void buffer_integer(Buffer *buffer, int64_t value) {
    write_fixed(buffer, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

void buffer_decimal(Buffer *buffer, double value, int decimals) {
    static const double SCALES[MAX_DECIMALS + 1] = {1,   1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                                    1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    assert(decimals >= 0 && decimals <= MAX_DECIMALS);
    double scaled = fabs(value) * SCALES[decimals];
    if (scaled < 0x1p52) {
        uint64_t units = (uint64_t)llrint(scaled);
        write_fixed(buffer, value < 0 && units > 0, units, decimals);
    } else if (isfinite(value)) {
        // More places were asked for than a double holds, so there is nothing to round away.
        buffer_format(buffer, "%.17g", value);
    } else {
        buffer_text(buffer, "null");
    }
}

// The length of the well-formed UTF-8 sequence at `text`, or 0 (RFC 3629, section 4).
static size_t utf8_length(const unsigned char *text) {
    unsigned char lead = text[0];
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (text[1] < lowest || text[1] > highest) return 0;
    for (size_t i = 2; i < length; i++)
        if ((text[i] & 0xC0) != 0x80) return 0;
    return length;
}

void buffer_json_string(Buffer *buffer, const char *text) {
    buffer_char(buffer, '"');
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = utf8_length(at);
        if (*at == '"' || *at == '\\') buffer_char(buffer, '\\');
        if (length == 0 || *at < ' ')
            buffer_format(buffer, "\\u%04x", length ? *at : 0xFFFD);
        else
            buffer_append(buffer, at, length);
        at += length ? length : 1;
    }
    buffer_char(buffer, '"');
}
