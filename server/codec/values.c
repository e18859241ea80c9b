#include "server/codec/values.h"

#include <stdio.h>

void value_separate(Buffer *out) {
    if (out->length == 0) return;
    char last = out->data[out->length - 1];
    if (last != '{' && last != '[') buffer_char(out, ',');
}

void value_write_key(const char *key, Buffer *out) {
    value_separate(out);
    buffer_char(out, '"');
    buffer_text(out, key);
    buffer_append(out, "\":", 2);
}

void member_write_text(const char *key, const char *text, Buffer *out) {
    value_write_key(key, out);
    if (text)
        buffer_json_string(out, text);
    else
        buffer_text(out, "null");
}

void member_write_integer(const char *key, int64_t value, Buffer *out) {
    value_write_key(key, out);
    buffer_integer(out, value);
}

void member_write_decimal(const char *key, double value, int decimals, Buffer *out) {
    value_write_key(key, out);
    buffer_decimal(out, value, decimals);
}

void member_write_flag(const char *key, bool value, Buffer *out) {
    value_write_key(key, out);
    buffer_text(out, value ? "true" : "false");
}

void member_write_exact(const char *key, double value, Buffer *out) {
    value_write_key(key, out);
    value_write_exact(value, out);
}

void value_write_text_of(const Buffer *written, Buffer *out) {
    out->failed |= written->failed;
    if (written->length == 0) return;
    value_separate(out);
    buffer_append(out, written->data, written->length);
}

static int append_dumped(const char *bytes, size_t length, void *out) {
    buffer_append(out, bytes, length);
    return 0;
}

void value_write_json(const json_t *value, Buffer *out) {
    out->failed |= json_dump_callback(value, append_dumped, out, JSON_COMPACT | JSON_ENCODE_ANY) != 0;
}

// What a person typed (0.1) comes back as it was, and 17 digits suffice for any other double.
void value_write_exact(double value, Buffer *out) {
    bool is_small = fabs(value) < 1e6;
    double scale = is_small ? 1e9 : 1e5;
    if (rint(value * scale) / scale == value) {
        buffer_decimal(out, value, is_small ? 9 : 5);
        return;
    }
    char text[32];
    (void)snprintf(text, sizeof text, "%.17g", value);
    buffer_text(out, text);
}

void value_write_numbers(const double *numbers, int count, Buffer *out) {
    for (int i = 0; i < count; i++) {
        buffer_char(out, i ? ',' : '[');
        value_write_exact(numbers[i], out);
    }
    buffer_char(out, ']');
}

void value_write_speed(double speed, Buffer *out) {
    if (isinf(speed))
        buffer_text(out, "\"max\"");
    else
        value_write_exact(speed, out);
}

void value_write_cell(Cell cell, Buffer *out) {
    buffer_char(out, '[');
    buffer_integer(out, cell.column);
    buffer_char(out, ',');
    buffer_integer(out, cell.row);
    buffer_char(out, ']');
}

void value_write_decimals(const double *numbers, int count, int decimals, Buffer *out) {
    for (int i = 0; i < count; i++) {
        buffer_char(out, i ? ',' : '[');
        buffer_decimal(out, numbers[i], decimals);
    }
    buffer_char(out, ']');
}

void value_write_point(Vec point, Buffer *out) {
    value_write_decimals((double[]){point.x, point.y}, 2, POSE_DECIMALS, out);
}

void value_write_pose(Pose pose, Buffer *out) {
    value_write_decimals((double[]){pose.x, pose.y, pose.heading}, 3, POSE_DECIMALS, out);
}
