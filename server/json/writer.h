// Writes JSON straight into a buffer, which is many times faster than building a tree.
//
// Every function takes a `key`: the name of the member inside an object, or NULL for an item of an array or a
// value that stands alone. Keys are not escaped, so they must not come from a client. Commas are added as
// needed.
#pragma once

#include <jansson.h>

#include "server/support/buffer.h"

void json_begin_object(const char *key, Buffer *out);
void json_end_object(Buffer *out);
void json_begin_array(const char *key, Buffer *out);
void json_end_array(Buffer *out);

// Only the key, for a value that another function writes next with the key NULL.
void json_write_key(const char *key, Buffer *out);

// The same for a key that comes from a client, and so must be escaped.
void json_write_user_key(const char *key, Buffer *out);

// A NULL text is written as null.
void json_write_text(const char *key, const char *text, Buffer *out);
void json_write_format(const char *key, Buffer *out, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void json_write_flag(const char *key, bool value, Buffer *out);
void json_write_integer(const char *key, int64_t value, Buffer *out);

// A number that is not finite is written as null. An exact one has enough digits to read back as the same
// double.
void json_write_decimal(const char *key, double value, int decimals, Buffer *out);
void json_write_exact(const char *key, double value, Buffer *out);

// INFINITY is written as "max".
void json_write_number_or_max(const char *key, double value, Buffer *out);

// Arrays of numbers: exact, and rounded.
void json_write_numbers(const char *key, const double *numbers, int count, Buffer *out);
void json_write_decimals(const char *key, const double *numbers, int count, int decimals, Buffer *out);

void json_write_tree(const char *key, const json_t *value, Buffer *out);

// Numbers get at most `digits` significant digits, so that 33.33 is not written as 33.329999999999998.
void json_write_rounded_tree(const char *key, const json_t *value, int digits, Buffer *out);

// Writes the JSON text `fallback` if the value is NULL.
void json_write_tree_or(const char *key, const json_t *value, const char *fallback, Buffer *out);

// Text that is JSON already: one value, or with a NULL key any number of members or items.
void json_write_raw(const char *key, const char *json, size_t length, Buffer *out);
void json_write_members(const Buffer *members, Buffer *out);

// Adds the members of an object that is JSON text already to the open object.
void json_write_members_of(const char *object, size_t length, Buffer *out);
