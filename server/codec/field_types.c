#include "server/codec/fields.h"

#include <math.h>
#include <string.h>

#include "server/codec/spelling.h"
#include "server/codec/values.h"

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

static void describe_range(const Field *field, Complaint *complaint) {
    if (field->unit) complaint_add(complaint, " of %s", field->unit);
    complaint_add(complaint, " from %.16g to %.16g", field->min, field->max);
}

static bool read_number(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    if (!is_in_range(field, value)) return field_refuse(field, value, complaint);
    *(double *)slot = json_number_value(value);
    return true;
}

static void write_number(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    value_write_exact(*(const double *)slot, out);
}

static void describe_number(const Field *field, Complaint *complaint) {
    complaint_add(complaint, "a number");
    describe_range(field, complaint);
}

const FieldType field_number = {read_number, write_number, describe_number};

static bool read_number_or_max(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    if (!is_word(value, "max")) return read_number(field, value, slot, complaint);
    *(double *)slot = INFINITY;
    return true;
}

static void write_number_or_max(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    value_write_speed(*(const double *)slot, out);
}

static void describe_number_or_max(const Field *field, Complaint *complaint) {
    complaint_add(complaint, "\"max\" or ");
    describe_number(field, complaint);
}

const FieldType field_number_or_max = {read_number_or_max, write_number_or_max, describe_number_or_max};

static bool read_int(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    if (!is_whole_in_range(field, value)) return field_refuse(field, value, complaint);
    *(int *)slot = (int)json_number_value(value);
    return true;
}

static void write_int(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    buffer_integer(out, *(const int *)slot);
}

static void describe_whole(const Field *field, Complaint *complaint) {
    complaint_add(complaint, "a whole number");
    describe_range(field, complaint);
}

const FieldType field_int = {read_int, write_int, describe_whole};

static bool read_int64(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    if (!is_whole_in_range(field, value)) return field_refuse(field, value, complaint);
    *(int64_t *)slot = (int64_t)json_number_value(value);
    return true;
}

static void write_int64(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    buffer_integer(out, *(const int64_t *)slot);
}

const FieldType field_int64 = {read_int64, write_int64, describe_whole};

static bool read_flag(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    if (!json_is_boolean(value)) return field_refuse(field, value, complaint);
    *(bool *)slot = json_is_true(value);
    return true;
}

static void write_flag(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    buffer_text(out, *(const bool *)slot ? "true" : "false");
}

static void describe_flag(const Field *field, Complaint *complaint) {
    (void)field;
    complaint_add(complaint, "true or false");
}

const FieldType field_flag = {read_flag, write_flag, describe_flag};

static bool read_choice(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    Guess guess = {.typed = json_is_string(value) ? json_string_value(value) : ""};
    for (int index = 0; field->choices[index]; index++) {
        if (is_word(value, field->choices[index])) {
            *(int *)slot = index;
            return true;
        }
        guess_consider(&guess, field->choices[index]);
    }
    field_refuse(field, value, complaint);
    if (guess.best) complaint_add(complaint, " Did you mean \"%s\"?", guess.best);
    return false;
}

static void write_choice(const Field *field, const void *slot, Buffer *out) {
    buffer_json_string(out, field->choices[*(const int *)slot]);
}

static void describe_choice(const Field *field, Complaint *complaint) {
    for (int index = 0; field->choices[index]; index++) {
        const char *separator = field->choices[index + 1] ? ", " : " or ";
        complaint_add(complaint, "%s\"%s\"", index ? separator : "", field->choices[index]);
    }
}

const FieldType field_choice = {read_choice, write_choice, describe_choice};

static bool read_text(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    double length = (double)json_string_length(value);
    if (!json_is_string(value) || length < field->min || length > field->max)
        return field_refuse(field, value, complaint);
    *(const char **)slot = json_string_value(value);
    return true;
}

static void write_text(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    buffer_json_string(out, *(const char *const *)slot);
}

static void describe_text(const Field *field, Complaint *complaint) {
    complaint_add(complaint, "a text of %.0f to %.0f bytes", field->min, field->max);
}

const FieldType field_text = {read_text, write_text, describe_text};

static bool read_object(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    if (!json_is_object(value)) return field_refuse(field, value, complaint);
    return fields_read(field->fields, value, slot, complaint);
}

static void write_object(const Field *field, const void *slot, Buffer *out) {
    fields_write(field->fields, slot, out);
}

static void describe_object(const Field *field, Complaint *complaint) {
    complaint_add(complaint, "an object");
    if (field->fields) complaint_add(complaint, " with fields such as \"%s\"", field->fields[0].name);
}

const FieldType field_object = {read_object, write_object, describe_object};

static bool read_json(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    if (!json_is_object(value)) return field_refuse(field, value, complaint);
    *(const json_t **)slot = value;
    return true;
}

// Whoever reads the object also writes it.
const FieldType field_json = {read_json, NULL, describe_object};

static bool read_any(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    (void)field, (void)complaint;
    *(const json_t **)slot = value;
    return true;
}

static void describe_any(const Field *field, Complaint *complaint) {
    complaint_add(complaint, "%s", field->unit);
}

const FieldType field_any = {read_any, NULL, describe_any};

static bool read_array(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    double count = (double)json_array_size(value);
    if (!json_is_array(value) || count < field->min || count > field->max)
        return field_refuse(field, value, complaint);
    return read_any(field, value, slot, complaint);
}

static void describe_array(const Field *field, Complaint *complaint) {
    complaint_add(complaint, "an array of %.0f to %.0f %s", field->min, field->max, field->unit);
}

const FieldType field_array = {read_array, NULL, describe_array};

static bool read_nothing(const Field *field, const json_t *value, void *slot, Complaint *complaint) {
    (void)field, (void)value, (void)slot, (void)complaint;
    return true;
}

const FieldType field_ignored = {read_nothing, NULL, NULL};
