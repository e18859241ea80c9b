#include "server/codec/complaint.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void add_detail(Complaint *complaint, const char *format, va_list arguments) {
    size_t used = strlen(complaint->detail);
    (void)vsnprintf(complaint->detail + used, sizeof complaint->detail - used, format, arguments);
}

bool complain(Complaint *complaint, const char *format, ...) {
    *complaint = (Complaint){0};
    va_list arguments;
    va_start(arguments, format);
    add_detail(complaint, format, arguments);
    va_end(arguments);
    return false;
}

void complaint_add(Complaint *complaint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_detail(complaint, format, arguments);
    va_end(arguments);
}

bool complaint_within(Complaint *complaint, const char *key) {
    char pointer[COMPLAINT_POINTER_BYTES] = "/";
    size_t length = 1;
    for (; *key && length + 3 < sizeof pointer; key++) {
        if (*key == '~' || *key == '/') {
            pointer[length++] = '~';
            pointer[length++] = *key == '~' ? '0' : '1';
        } else {
            pointer[length++] = *key;
        }
    }
    memcpy(pointer + length, complaint->pointer, strnlen(complaint->pointer, sizeof pointer - 1 - length));
    memcpy(complaint->pointer, pointer, sizeof pointer);
    return false;
}

bool complaint_within_item(Complaint *complaint, size_t index) {
    char key[24];
    (void)snprintf(key, sizeof key, "%zu", index);
    return complaint_within(complaint, key);
}
