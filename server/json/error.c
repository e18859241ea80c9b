#include "server/json/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void add_detail(ValidationError *error, const char *format, va_list arguments) {
    size_t used = strlen(error->detail);
    (void)vsnprintf(error->detail + used, sizeof error->detail - used, format, arguments);
}

bool error_set(ValidationError *error, const char *format, ...) {
    *error = (ValidationError){0};
    va_list arguments;
    va_start(arguments, format);
    add_detail(error, format, arguments);
    va_end(arguments);
    return false;
}

void error_append(ValidationError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_detail(error, format, arguments);
    va_end(arguments);
}

bool error_in_field(ValidationError *error, const char *key) {
    char pointer[ERROR_POINTER_BYTES] = "/";
    size_t length = 1;
    // RFC 6901 writes ~ as ~0 and / as ~1. Keep room for two characters and the final NUL.
    for (; *key && length + 3 < sizeof pointer; key++) {
        if (*key == '~' || *key == '/') {
            pointer[length++] = '~';
            pointer[length++] = *key == '~' ? '0' : '1';
        } else {
            pointer[length++] = *key;
        }
    }
    memcpy(pointer + length, error->pointer, strnlen(error->pointer, sizeof pointer - 1 - length));
    memcpy(error->pointer, pointer, sizeof pointer);
    return false;
}

bool error_in_item(ValidationError *error, size_t index) {
    char key[24];
    (void)snprintf(key, sizeof key, "%zu", index);
    return error_in_field(error, key);
}
