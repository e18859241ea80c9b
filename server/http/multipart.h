// A multipart/form-data body (RFC 7578) that is all in memory. libmicrohttpd's post processor reads the
// boundary from a connection, which a worker may not touch, and it would copy every file.
#pragma once

#include <stddef.h>

#include "server/json/error.h"

enum { FORM_MAX_PARTS = 80, FORM_NAME_BYTES = 256 };

typedef struct FormPart {
    char field[FORM_NAME_BYTES];
    char file_name[FORM_NAME_BYTES]; // empty unless the client gave one
    const char *data;                // within the body, with no NUL after it
    size_t length;
} FormPart;

typedef struct Form {
    FormPart parts[FORM_MAX_PARTS];
    int count;
} Form;

// Whether a Content-Type header, which may be NULL, announces such a body.
bool multipart_is_form(const char *content_type);

bool multipart_split(const char *content_type, const char *body, size_t length, Form *form,
                     ValidationError *error);
