#include "server/gradescope/export.h"

#include <string.h>

#include "server/gradescope/runtime.h"
#include "server/http/server.h"
#include "server/json/writer.h"
#include "server/support/secret.h"
#include "server/support/version.h"

// The files of packaging/gradescope. mk/embed.sh generates the definition.
extern const HttpFile GRADESCOPE_SCRIPTS[];

static const Field SECRET_FIELD = {"secret", &field_text, .min = 1, .max = HASH_BYTES - 1, .required = true};

// Exporting again gives the same secret, so students keep their problems.
static void add_settings(Zip *zip, const GradescopeExport *export) {
    Buffer text = {0};
    char secret[HASH_BYTES] = "";
    buffer_format(&text, "gradescope:%s", export->secret);
    if (!text.failed) secret_hash(text.data, text.length, secret);
    zip->has_failed |= text.failed;
    buffer_clear(&text);
    json_begin_object(NULL, &text);
    fields_write_members(gradescope_option_fields, &export->options, &text);
    json_write_text(SECRET_FIELD.name, secret, &text);
    json_end_object(&text);
    buffer_char(&text, '\n');
    zip_add_buffer(zip, GRADESCOPE_SETTINGS_FILE, &text);
}

bool gradescope_read_settings(const json_t *document, GradescopeOptions *options, const char **secret,
                              ValidationError *error) {
    *options = GRADESCOPE_DEFAULTS;
    for (const Field *field = gradescope_option_fields; field->name; field++)
        if (!field_read(field, document, options, error)) return false;
    return field_read(&SECRET_FIELD, document, (void *)secret, error);
}

static void add_readme(Zip *zip, const GradescopeExport *export) {
    char advice[GRADESCOPE_ADVICE_BYTES];
    gradescope_advise(export->assignment, export->options, advice);
    Buffer text = {0};
    buffer_format(
        &text,
        "A Gradescope autograder, made by Paddock " PADDOCK_VERSION ". Upload this zip as it is.\n"
        "Keep it from students: it holds the secret of their graded problems, and a planner.\n\n%s\n",
        advice);
    zip_add_buffer(zip, "README.txt", &text);
}

bool gradescope_export(const GradescopeExport *export, Stop stop, Buffer *out, ValidationError *error) {
    if (export->file->failed || !runtime_can_be_packed(error)) return false;
    Zip zip = zip_open(out, stop, error);
    add_readme(&zip, export);
    for (const HttpFile *script = GRADESCOPE_SCRIPTS; script->path; script++)
        zip_add(&zip, script->path + 1, 0755,
                (Slice){(const char *)script->data, (const char *)script->data + script->length});
    zip_add(&zip, GRADESCOPE_ASSIGNMENT_FILE, 0644, slice_of_buffer(export->file));
    add_settings(&zip, export);
    runtime_pack(&zip);
    if (zip_close(&zip)) return true;
    buffer_free(out);
    return false;
}
