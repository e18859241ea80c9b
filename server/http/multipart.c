#include "server/http/multipart.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_HEADER_BYTES = 2048 }; // of one part

typedef struct Cursor {
    const char *at, *end;
} Cursor;

bool multipart_is_form(const char *content_type) {
    const char *type = "multipart/form-data";
    return content_type && strncasecmp(content_type, type, strlen(type)) == 0 &&
           strchr("; \t", content_type[strlen(type)]);
}

// Copies a token or a quoted string, and returns the text after it, or NULL if it is too long. A backslash
// escapes only a quote, because clients do not escape the backslashes in a Windows path.
static const char *take_value(const char *at, char value[FORM_NAME_BYTES]) {
    const char *enders = *at == '"' ? "\"\r" : "; \t\r";
    size_t length = 0;
    for (at += *at == '"'; !strchr(enders, *at); at++) {
        if (length == FORM_NAME_BYTES - 1) return NULL;
        at += at[0] == '\\' && at[1] == '"';
        value[length++] = *at;
    }
    value[length] = '\0';
    return at;
}

// Finds a parameter in a header such as `form-data; name="file"`. The value is empty if it is absent. Returns
// false if a value is too long.
static bool find_parameter(const char *header, const char *name, char value[FORM_NAME_BYTES]) {
    for (const char *at = header; *(at += strcspn(at, ";\r")) == ';';) {
        const char *key = at + 1 + strspn(at + 1, " \t");
        size_t length = strcspn(key, "=;\r");
        at = key + length;
        if (*at != '=') continue;
        if (!(at = take_value(at + 1, value))) return false;
        if (length == strlen(name) && strncasecmp(key, name, length) == 0) return true;
    }
    *value = '\0';
    return true;
}

static bool skip(Cursor *cursor, const char *text) {
    size_t length = strlen(text);
    if ((size_t)(cursor->end - cursor->at) < length || memcmp(cursor->at, text, length) != 0) return false;
    cursor->at += length;
    return true;
}

// Gives what lies before `text`, and moves past it.
static bool take_until(Cursor *cursor, const char *text, Cursor *before) {
    const char *found = memmem(cursor->at, (size_t)(cursor->end - cursor->at), text, strlen(text));
    if (!found) return false;
    *before = (Cursor){cursor->at, found};
    cursor->at = found + strlen(text);
    return true;
}

static bool read_names(Cursor headers, FormPart *part, int number, ValidationError *error) {
    char text[MAX_HEADER_BYTES + 1] = "";
    if (headers.end - headers.at > MAX_HEADER_BYTES)
        return error_set(error, "the headers of part %d of the form exceed %d bytes", number,
                         MAX_HEADER_BYTES);
    memcpy(text, headers.at, (size_t)(headers.end - headers.at));
    const char *found = strcasestr(text, "\r\nContent-Disposition:"), *header = found ? found + 2 : "";
    if (!find_parameter(header, "name", part->field) || !find_parameter(header, "filename", part->file_name))
        return error_set(error, "a name in part %d of the form exceeds %d bytes", number,
                         FORM_NAME_BYTES - 1);
    return *part->field ||
           error_set(error, "part %d of the form has no Content-Disposition with a name", number);
}

static bool take_part(Cursor *body, const char *delimiter, Form *form, ValidationError *error) {
    if (form->count == FORM_MAX_PARTS)
        return error_set(error, "the form has more parts than the limit of %d", FORM_MAX_PARTS);
    FormPart *part = &form->parts[form->count++];
    Cursor content, headers;
    if (!take_until(body, delimiter, &content))
        return error_set(error, "the form is cut short: no boundary closes part %d", form->count);
    content.end += strlen("\r\n"); // an empty part may share its blank line with the boundary
    if (!take_until(&content, "\r\n\r\n", &headers))
        return error_set(error, "no blank line ends the headers of part %d of the form", form->count);
    part->data = content.at;
    part->length = content.end - content.at < 2 ? 0 : (size_t)(content.end - content.at) - 2;
    return read_names(headers, part, form->count, error);
}

bool multipart_split(const char *content_type, const char *body, size_t length, Form *form,
                     ValidationError *error) {
    form->count = 0;
    char boundary[FORM_NAME_BYTES], delimiter[FORM_NAME_BYTES + 4];
    if (!multipart_is_form(content_type) || !find_parameter(content_type, "boundary", boundary) || !*boundary)
        return error_set(error, "the Content-Type must be multipart/form-data with a boundary; let the "
                                "client set that header, as curl -F does");
    if (length == 0) return error_set(error, "the form is empty");
    (void)snprintf(delimiter, sizeof delimiter, "\r\n--%s", boundary);
    Cursor rest = {body, body + length}, preamble;
    if (!skip(&rest, delimiter + 2) && !take_until(&rest, delimiter, &preamble))
        return error_set(error, "the body does not hold the boundary that its Content-Type names");
    while (!skip(&rest, "--")) {
        if (!take_part(&rest, delimiter, form, error)) return false;
    }
    return true;
}
