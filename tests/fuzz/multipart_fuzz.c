// A form: its Content-Type on the first line, then its body.
#include "server/http/multipart.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data, *newline = memchr(text, '\n', size), *end = text + size;
    if (!newline) return 0;
    char *type = strndup(text, (size_t)(newline - text));
    Form form;
    ValidationError error = {0};
    bool split = multipart_split(type, newline + 1, (size_t)(end - newline - 1), &form, &error);
    require(split == (*error.detail == '\0'));
    for (int i = 0; split && i < form.count; i++) {
        const FormPart *part = &form.parts[i];
        require(part->data > newline && part->data + part->length <= end);
        require(strlen(part->field) > 0 && strlen(part->file_name) < FORM_NAME_BYTES);
    }
    free(type);
    return 0;
}
