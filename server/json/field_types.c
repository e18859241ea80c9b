#include "server/json/fields.h"

#include <math.h>
#include <string.h>

#include "server/json/spelling.h"
#include "server/json/writer.h"

static bool is_in_range(const Field *field, const json_t *value) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= field->min && number <= field->max;
}

static bool is_whole_in_range(const Field *field, const json_t *value) {
    return is_in_range(field, value) && json_number_value(value) == floor(json_number_value(value));
}

static bool is_word(const json_t *value, const char *word) {
    return json_is_string(value) && strcmp(json_string_value(value), word) == 0;
}

static void describe_range(const Field *field, ValidationError *error) {
    if (field->unit) error_append(error, " of %s", field->unit);
    error_append(error, " from %.16g to %.16g", field->min, field->max);
}

static bool read_number(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!is_in_range(field, value)) return field_refuse(field, value, error);
    *(double *)slot = json_number_value(value);
    return true;
}

static void write_number(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_exact(NULL, *(const double *)slot, out);
}

static void describe_number(const Field *field, ValidationError *error) {
    error_append(error, "a number");
    describe_range(field, error);
}

const FieldType field_number = {read_number, write_number, describe_number};

static bool read_number_or_max(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!is_word(value, "max")) return read_number(field, value, slot, error);
    *(double *)slot = INFINITY;
    return true;
}

static void write_number_or_max(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_number_or_max(NULL, *(const double *)slot, out);
}

static void describe_number_or_max(const Field *field, ValidationError *error) {
    error_append(error, "\"max\" or ");
    describe_number(field, error);
}

const FieldType field_number_or_max = {read_number_or_max, write_number_or_max, describe_number_or_max};

static bool read_int(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!is_whole_in_range(field, value)) return field_refuse(field, value, error);
    *(int *)slot = (int)json_number_value(value);
    return true;
}

static void write_int(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_integer(NULL, *(const int *)slot, out);
}

static void describe_whole(const Field *field, ValidationError *error) {
    error_append(error, "a whole number");
    describe_range(field, error);
}

const FieldType field_int = {read_int, write_int, describe_whole};

static bool read_int64(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!is_whole_in_range(field, value)) return field_refuse(field, value, error);
    *(int64_t *)slot = (int64_t)json_number_value(value);
    return true;
}

static void write_int64(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_integer(NULL, *(const int64_t *)slot, out);
}

const FieldType field_int64 = {read_int64, write_int64, describe_whole};

static bool read_flag(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!json_is_boolean(value)) return field_refuse(field, value, error);
    *(bool *)slot = json_is_true(value);
    return true;
}

static void write_flag(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_flag(NULL, *(const bool *)slot, out);
}

static void describe_flag(const Field *field, ValidationError *error) {
    (void)field;
    error_append(error, "true or false");
}

const FieldType field_flag = {read_flag, write_flag, describe_flag};

static bool read_choice(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    Guess guess = {.typed = json_is_string(value) ? json_string_value(value) : ""};
    for (int index = 0; field->choices[index]; index++) {
        if (is_word(value, field->choices[index])) {
            *(int *)slot = index;
            return true;
        }
        guess_consider(&guess, field->choices[index]);
    }
    field_refuse(field, value, error);
    if (guess.best) error_append(error, " Did you mean \"%s\"?", guess.best);
    return false;
}

static void write_choice(const Field *field, const void *slot, Buffer *out) {
    json_write_text(NULL, field->choices[*(const int *)slot], out);
}

static void describe_choice(const Field *field, ValidationError *error) {
    for (int index = 0; field->choices[index]; index++) {
        const char *separator = field->choices[index + 1] ? ", " : " or ";
        error_append(error, "%s\"%s\"", index ? separator : "", field->choices[index]);
    }
}

const FieldType field_choice = {read_choice, write_choice, describe_choice};

static bool read_text(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    double length = (double)json_string_length(value);
    if (!json_is_string(value) || length < field->min || length > field->max)
        return field_refuse(field, value, error);
    *(const char **)slot = json_string_value(value);
    return true;
}

static void write_text(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_text(NULL, *(const char *const *)slot, out);
}

static void describe_text(const Field *field, ValidationError *error) {
    error_append(error, "a text of %.0f to %.0f bytes", field->min, field->max);
}

const FieldType field_text = {read_text, write_text, describe_text};

static bool read_object(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!json_is_object(value)) return field_refuse(field, value, error);
    return fields_read(field->fields, value, slot, error);
}

static void write_object(const Field *field, const void *slot, Buffer *out) {
    fields_write(field->fields, slot, out);
}

static void describe_object(const Field *field, ValidationError *error) {
    error_append(error, "an object");
    if (field->fields) error_append(error, " with fields such as \"%s\"", field->fields[0].name);
}

const FieldType field_object = {read_object, write_object, describe_object};

static bool read_json(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!json_is_object(value)) return field_refuse(field, value, error);
    *(const json_t **)slot = value;
    return true;
}

// It has no writer: the code that reads the object later also writes it.
const FieldType field_json = {read_json, NULL, describe_object};

static bool read_any(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    (void)field, (void)error;
    *(const json_t **)slot = value;
    return true;
}

static void describe_any(const Field *field, ValidationError *error) {
    error_append(error, "%s", field->unit);
}

const FieldType field_any = {read_any, NULL, describe_any};

static bool read_array(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    double count = (double)json_array_size(value);
    if (!json_is_array(value) || count < field->min || count > field->max)
        return field_refuse(field, value, error);
    return read_any(field, value, slot, error);
}

static void describe_array(const Field *field, ValidationError *error) {
    error_append(error, "an array of %.0f to %.0f %s", field->min, field->max, field->unit);
}

const FieldType field_array = {read_array, NULL, describe_array};

static bool read_nothing(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    (void)field, (void)value, (void)slot, (void)error;
    return true;
}

const FieldType field_ignored = {read_nothing, NULL, NULL};
