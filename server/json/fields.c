#include "server/json/fields.h"

#include <errno.h>
#include <string.h>

#include "server/json/spelling.h"
#include "server/json/writer.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

// Returns the position of the quote that ends the string, or `length`.
static size_t skip_string(const char *text, size_t length, size_t opening) {
    for (const char *quote = text + opening;
         (quote = memchr(quote + 1, '"', (size_t)(text + length - quote - 1)));) {
        size_t backslashes = 0;
        while (*(quote - 1 - backslashes) == '\\') backslashes++;
        if (backslashes % 2 == 0) return (size_t)(quote - text);
    }
    return length;
}

JsonSize json_measure(const char *text, size_t length) {
    // What Jansson allocates for the value after a comma, and in addition for an array, an object and a key.
    static const unsigned char bytes_for[256] = {[','] = 40, ['['] = 130, ['{'] = 200, [':'] = 80};
    JsonSize size = {.values = 1};
    for (size_t i = 0; i < length; i++) {
        size.values += text[i] == ',' || text[i] == '[' || text[i] == '{';
        size.bytes += bytes_for[(unsigned char)text[i]];
        if (text[i] == '"') i = skip_string(text, length, i);
    }
    return size;
}

json_t *fields_parse(const char *text, size_t length, ValidationError *error) {
    enum { TOO_SHORT_TO_PASS_A_LIMIT = 1 << 20 };
    JsonSize size = length > TOO_SHORT_TO_PASS_A_LIMIT ? json_measure(text, length) : (JsonSize){0};
    if (size.values > JSON_MAX_VALUES) {
        error_set(error,
                  "A request holds up to %d values. Give a large grid's rows as texts such as \"..#\", or "
                  "upload it as a file.",
                  JSON_MAX_VALUES);
        return NULL;
    }
    if (size.bytes > JSON_MAX_PARSED_BYTES) {
        error_set(
            error,
            "The request has too many objects and arrays: reading them would take %zu MB of memory, and "
            "the limit is %d MB.",
            size.bytes >> 20, JSON_MAX_PARSED_BYTES >> 20);
        return NULL;
    }
    return fields_parse_own(text, length, error);
}

json_t *fields_parse_own(const char *text, size_t length, ValidationError *error) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t skipped = length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_error_t parse_error;
    // Integers are read as doubles. Then one that is too large gets its field's own message, and not a parse
    // error.
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL;
    errno = 0;
    json_t *document = json_loadb(text + skipped, length - skipped, flags, &parse_error);
    if (document) return document;
    // Jansson reports a failed allocation as a fault of the text, or not at all.
    if (errno == ENOMEM || !parse_error.text[0]) {
        *error = (ValidationError){0};
        return NULL;
    }
    if (length == skipped)
        error_set(error, "The request is empty at line 1, column 1; send a JSON object.");
    else
        error_set(error, "Bad JSON at line %d, column %d: %s.", parse_error.line, parse_error.column,
                  parse_error.text);
    error->malformed = true;
    return NULL;
}

static void describe_value(const json_t *value, ValidationError *error) {
    if (json_is_string(value))
        error_append(error, "the text \"%.40s\"", json_string_value(value));
    else if (json_is_number(value))
        error_append(error, "%.16g", json_number_value(value));
    else if (json_is_boolean(value))
        error_append(error, "%s", json_is_true(value) ? "true" : "false");
    else if (json_is_null(value))
        error_append(error, "null");
    else if (json_is_array(value))
        error_append(error, "this array of %zu", json_array_size(value));
    else
        error_append(error, "an object");
}

bool field_refuse(const Field *field, const json_t *value, ValidationError *error) {
    error_set(error, "\"%s\" must be ", field->name);
    field->type->describe(field, error);
    error_append(error, ", not ");
    describe_value(value, error);
    error_append(error, ".");
    return false;
}

bool error_set_wrong_value(ValidationError *error, const char *name, const char *wanted,
                           const json_t *value) {
    return field_refuse(&(Field){name, &field_any, .unit = wanted}, value, error);
}

bool field_is_given(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return value && !json_is_null(value);
}

static const Field *find_field(const Field *fields, const char *name) {
    for (const Field *field = fields; field->name; field++)
        if (strcmp(field->name, name) == 0) return field;
    return NULL;
}

static bool refuse_unknown(const Field *fields, const char *name, ValidationError *error) {
    Guess guess = {.typed = name};
    for (const Field *field = fields; field->name; field++) guess_consider(&guess, field->name);
    error_set(error, "There is no field \"%.40s\" here.", name);
    if (guess.best) error_append(error, " Did you mean \"%s\"?", guess.best);
    for (const Field *field = fields; field->name; field++)
        error_append(error, "%s%s", field == fields ? " The fields are: " : ", ", field->name);
    error_append(error, ".");
    return error_in_field(error, name);
}

static bool check_names(const Field *fields, const json_t *object, ValidationError *error) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)object, name, value) {
        if (!find_field(fields, name)) return refuse_unknown(fields, name, error);
    }
    return true;
}

bool field_read(const Field *field, const json_t *object, void *target, ValidationError *error) {
    const json_t *value = json_object_get(object, field->name);
    if (value && !json_is_null(value)) {
        return field->type->read(field, value, (char *)target + field->offset, error) ||
               error_in_field(error, field->name);
    }
    if (!field->required) return true;
    error_set(error, "\"%s\" is missing. It must be ", field->name);
    field->type->describe(field, error);
    error_append(error, ".");
    return error_in_field(error, field->name);
}

bool fields_read(const Field *fields, const json_t *object, void *target, ValidationError *error) {
    if (!json_is_object(object)) {
        error_set(error, "This must be an object, not ");
        describe_value(object, error);
        error_append(error, ".");
        return false;
    }
    // Check the names first, because a misspelt field is the likely cause of a missing one.
    if (!check_names(fields, object, error)) return false;
    for (const Field *field = fields; field->name; field++)
        if (!field_read(field, object, target, error)) return false;
    return true;
}

bool field_check_items(const Field *field, const json_t *array, void *scratch, ValidationError *error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (field->type->read(field, json_array_get(array, i), scratch, error)) continue;
        error_in_item(error, i);
        return error_in_field(error, field->name);
    }
    return true;
}

bool field_read_text(const Field *field, const char *text, void *target, ValidationError *error) {
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!value) value = json_string_nocheck(text);
    bool accepted = field->type->read(field, value, (char *)target + field->offset, error);
    json_decref(value);
    return accepted;
}

void fields_write_members(const Field *fields, const void *source, Buffer *out) {
    for (const Field *field = fields; field->name; field++) {
        if (!field->type->write) continue;
        json_write_key(field->name, out);
        field->type->write(field, (const char *)source + field->offset, out);
    }
}

void fields_write(const Field *fields, const void *source, Buffer *out) {
    json_begin_object(NULL, out);
    fields_write_members(fields, source, out);
    json_end_object(out);
}
