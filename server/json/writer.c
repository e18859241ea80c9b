#include "server/json/writer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The last byte tells whether a value has just ended, so the writer needs no state of its own.
static inline void write_comma_if_needed(Buffer *out) {
    if (out->length == 0) return;
    char last = out->data[out->length - 1];
    if (last != '{' && last != '[' && last != ':' && last != '\n' && last != ' ') buffer_char(out, ',');
}

void json_write_key(const char *key, Buffer *out) {
    write_comma_if_needed(out);
    if (!key) return;
    buffer_char(out, '"');
    buffer_text(out, key);
    buffer_append(out, "\":", 2);
}

void json_write_user_key(const char *key, Buffer *out) {
    json_write_text(NULL, key, out);
    buffer_char(out, ':');
}

void json_begin_object(const char *key, Buffer *out) {
    json_write_key(key, out);
    buffer_char(out, '{');
}

void json_end_object(Buffer *out) {
    buffer_char(out, '}');
}

void json_begin_array(const char *key, Buffer *out) {
    json_write_key(key, out);
    buffer_char(out, '[');
}

void json_end_array(Buffer *out) {
    buffer_char(out, ']');
}

void json_write_text(const char *key, const char *text, Buffer *out) {
    json_write_key(key, out);
    if (text)
        buffer_json_string(out, text);
    else
        buffer_text(out, "null");
}

void json_write_format(const char *key, Buffer *out, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    out->failed |= length < 0;
    if (length < 0) return;
    json_write_text(key, text, out);
    free(text);
}

void json_write_flag(const char *key, bool value, Buffer *out) {
    json_write_key(key, out);
    buffer_text(out, value ? "true" : "false");
}

void json_write_integer(const char *key, int64_t value, Buffer *out) {
    json_write_key(key, out);
    buffer_integer(out, value);
}

void json_write_decimal(const char *key, double value, int decimals, Buffer *out) {
    json_write_key(key, out);
    buffer_decimal(out, value, decimals);
}

// A number with few digits, such as 0.1, is written as it was typed. 17 digits are enough for any other
// double.
void json_write_exact(const char *key, double value, Buffer *out) {
    bool is_small = fabs(value) < 1e6;
    double scale = is_small ? 1e9 : 1e5;
    json_write_key(key, out);
    if (rint(value * scale) / scale == value || !isfinite(value)) {
        buffer_decimal(out, value, is_small ? 9 : 5);
        return;
    }
    char text[32];
    (void)snprintf(text, sizeof text, "%.17g", value);
    buffer_text(out, text);
}

void json_write_number_or_max(const char *key, double value, Buffer *out) {
    if (isinf(value))
        json_write_text(key, "max", out);
    else
        json_write_exact(key, value, out);
}

void json_write_numbers(const char *key, const double *numbers, int count, Buffer *out) {
    json_begin_array(key, out);
    for (int i = 0; i < count; i++) json_write_exact(NULL, numbers[i], out);
    json_end_array(out);
}

void json_write_decimals(const char *key, const double *numbers, int count, int decimals, Buffer *out) {
    json_begin_array(key, out);
    for (int i = 0; i < count; i++) json_write_decimal(NULL, numbers[i], decimals, out);
    json_end_array(out);
}

static int append_dumped(const char *bytes, size_t length, void *out) {
    buffer_append(out, bytes, length);
    return 0;
}

void json_write_rounded_tree(const char *key, const json_t *value, int digits, Buffer *out) {
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION((size_t)digits);
    json_write_key(key, out);
    out->failed |= json_dump_callback(value, append_dumped, out, flags) != 0;
}

void json_write_tree(const char *key, const json_t *value, Buffer *out) {
    json_write_rounded_tree(key, value, 17, out); // enough for any double
}

void json_write_tree_or(const char *key, const json_t *value, const char *fallback, Buffer *out) {
    if (value)
        json_write_tree(key, value, out);
    else
        json_write_raw(key, fallback, strlen(fallback), out);
}

void json_write_raw(const char *key, const char *json, size_t length, Buffer *out) {
    if (length == 0) return;
    json_write_key(key, out);
    buffer_append(out, json, length);
}

void json_write_members(const Buffer *members, Buffer *out) {
    out->failed |= members->failed;
    json_write_raw(NULL, members->data, members->length, out);
}

void json_write_members_of(const char *object, size_t length, Buffer *out) {
    if (length > 2) json_write_raw(NULL, object + 1, length - 2, out);
}
