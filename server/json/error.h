// Why a request cannot be used, in words for whoever wrote it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { ERROR_POINTER_BYTES = 192, ERROR_DETAIL_BYTES = 768 };

typedef struct ValidationError {
    bool malformed;                    // the text is not JSON at all
    char pointer[ERROR_POINTER_BYTES]; // RFC 6901; empty for the whole document
    char detail[ERROR_DETAIL_BYTES];
} ValidationError;

// Sets the detail. Always false, so that a reader can `return complain(...)`.
bool error_set(ValidationError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds to the detail.
void error_append(ValidationError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Puts a key in front of the pointer, as the complaint passes up through an object. Always false.
bool error_in_field(ValidationError *error, const char *key);
bool error_in_item(ValidationError *error, size_t index); // the same, for an array

// A reader that fails without a word has run out of memory, or was stopped.
static inline bool error_is_set(const ValidationError *error) {
    return error->detail[0] != '\0';
}
