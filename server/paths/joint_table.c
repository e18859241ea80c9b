// Reads an arm's path: a table with a row for each configuration, and a column for each joint.
#include <stdlib.h>
#include <string.h>

#include "engine/referee/referee.h"
#include "server/arrays/array.h"
#include "server/paths/reader.h"

typedef struct Angles {
    double *values;
    int columns;
} Angles;

static bool keep_angle(void *context, const ArrayValue *value) {
    Angles *angles = context;
    angles->values[(size_t)value->row * (size_t)angles->columns + (size_t)value->column] = value->number;
    return true;
}

// Skips the text before the list under "path", as in the answer of a plan, and the text after it.
static Slice list_under_path(Slice text) {
    const char *key = memmem(text.begin, slice_length(text), "\"path\"", 6);
    if (!key) key = memmem(text.begin, slice_length(text), "'path'", 6);
    const char *begin = key ? memchr(key, '[', (size_t)(text.end - key)) : NULL, *end = begin;
    if (!begin) return text;
    for (int depth = 0; end < text.end && (depth > 0 || end == begin); end++)
        depth += (*end == '[') - (*end == ']');
    return (Slice){begin, end};
}

static bool add_configurations(PathReader *reader, const double *values, int count, int joints) {
    for (int i = 0; i < count; i++) {
        json_t *state = json_array();
        for (int joint = 0; joint < joints; joint++)
            reader->failed |= json_array_append_new(state, json_real(*values++)) != 0;
        if (!reader_add_step(reader, state, NO_LINE)) return false;
    }
    for (int joint = 0; joint < joints; joint++)
        reader->failed |= json_array_append_new(reader->columns, json_sprintf("joint_%d", joint)) != 0;
    return !reader->failed;
}

bool joint_table_read(PathReader *reader, int joints) {
    Slice text = reader->file.bytes;
    Slice list = array_is_binary(text) ? text : list_under_path(text);
    int lines_before = 0;
    for (const char *at = text.begin; at < list.begin; at++) lines_before += *at == '\n';
    Array array;
    if (!array_read(list, (ArrayVisitor){0}, &array))
        return file_error(&reader->file, array.error_line ? lines_before + array.error_line : NO_LINE, "%s",
                          array.error);

    int count = joints == 1 && array.is_flat ? array.columns : array.rows;
    if (array.columns != joints && !(joints == 1 && array.is_flat))
        return file_error(
            &reader->file, NO_LINE,
            "it has %d × %d numbers, but the arm has %d joint%s. Give a row for each configuration, "
            "with an angle for each joint and no other column",
            array.rows, array.columns, joints, joints == 1 ? "" : "s");
    if (count > REFEREE_MAX_STEPS)
        return file_error(&reader->file, NO_LINE, "a path may have at most %d configurations",
                          REFEREE_MAX_STEPS);
    reader->form = array_form_name(array.form);
    if (array.title_line)
        reader_warn(reader, "The text down to line %d was taken for a title.", array.title_line);

    Angles angles = {calloc((size_t)count * (size_t)joints, sizeof(double)), array.columns};
    bool is_read = angles.values &&
                   array_read(list, (ArrayVisitor){keep_angle, .context = &angles}, &array) &&
                   add_configurations(reader, angles.values, count, joints);
    free(angles.values);
    return is_read;
}
