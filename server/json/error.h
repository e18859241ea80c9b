// Why a request is invalid: a message for its sender, and the JSON pointer of the field.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { ERROR_POINTER_BYTES = 192, ERROR_DETAIL_BYTES = 768 };

typedef struct ValidationError {
    bool malformed;                    // the text is not JSON at all
    char pointer[ERROR_POINTER_BYTES]; // RFC 6901; empty for the whole document
    char detail[ERROR_DETAIL_BYTES];
} ValidationError;

// Sets the message. Always returns false, so that a parsing function can write `return error_set(...)`.
bool error_set(ValidationError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds to the detail.
void error_append(ValidationError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Puts `key` in front of the pointer. Call it for each enclosing object, from the inside out. Always returns
// false.
bool error_in_field(ValidationError *error, const char *key);
bool error_in_item(ValidationError *error, size_t index); // the same, for an array

// If a function fails and its error is not set, it ran out of memory or was stopped.
static inline bool error_is_set(const ValidationError *error) {
    return error->detail[0] != '\0';
}
