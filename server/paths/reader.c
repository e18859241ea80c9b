// Collects the poses of a path, and the account of how they were read.
#include "server/paths/reader.h"

#include <stdarg.h>
#include <stdio.h>

#include "engine/referee/referee.h"

static const char *const meaning_names[MEANING_COUNT] = {"x",  "y",  "heading", "trailer_heading", "qx",
                                                         "qy", "qz", "qw",      "column",          "row"};

// A quaternion that was printed with two decimals is this far from length 1, at most.
#define QUATERNION_LENGTH_ERROR 0.02

Layout layout_empty(void) {
    Layout layout;
    for (int meaning = 0; meaning < MEANING_COUNT; meaning++) layout.columns[meaning] = NO_COLUMN;
    return layout;
}

// The text may quote the file, so it need not be UTF-8. The JSON writer mends that.
static void append_text(PathReader *reader, json_t *list, const char *text) {
    Buffer quoted = {0};
    buffer_json_string(&quoted, text);
    json_t *item = quoted.failed ? NULL : json_loadb(quoted.data, quoted.length, JSON_DECODE_ANY, NULL);
    reader->failed |= json_array_append_new(list, item) != 0;
    buffer_free(&quoted);
}

void reader_use_layout(PathReader *reader, const Layout *layout) {
    for (int column = 0; column < PATH_FILE_MAX_COLUMNS; column++) {
        for (int meaning = 0; meaning < MEANING_COUNT; meaning++)
            if (layout->columns[meaning] == column)
                append_text(reader, reader->columns, meaning_names[meaning]);
    }
}

void reader_note_unused(PathReader *reader, const char *name) {
    if (json_array_size(reader->unused) < PATH_FILE_MAX_COLUMNS) append_text(reader, reader->unused, name);
}

void reader_warn(PathReader *reader, const char *format, ...) {
    char text[ERROR_DETAIL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    append_text(reader, reader->warnings, text);
}

bool reader_refuse_map(PathReader *reader) {
    reader->result->is_map = true;
    return file_error(&reader->file, NO_LINE, "this is a map, and not a path");
}

bool reader_add_step(PathReader *reader, json_t *step, int line) {
    size_t count = json_array_size(reader->steps);
    if (json_array_append_new(reader->steps, step) != 0) return false;
    if (count == REFEREE_MAX_STEPS)
        return file_error(&reader->file, line, "a path may have at most %d poses or segments",
                          REFEREE_MAX_STEPS);
    return count % 4096 != 0 || !input_file_is_stopped(&reader->file);
}

static bool add_cell(PathReader *reader, double column, double row, int line) {
    if (column != rint(column) || row != rint(row) || max_of(fabs(column), fabs(row)) > 1e9)
        return file_error(&reader->file, line,
                          "column %g and row %g are not a cell, whose numbers are whole. Name them x and y "
                          "if they are coordinates",
                          column, row);
    return reader_add_step(reader, json_pack("{s:[f,f]}", "cell", column, row), line);
}

// The heading is the quaternion's turn about the z axis.
static bool read_yaw(PathReader *reader, const Layout *layout, const double values[MEANING_COUNT], int line,
                     double *yaw) {
    double x = layout->columns[MEANS_QX] == NO_COLUMN ? 0 : values[MEANS_QX];
    double y = layout->columns[MEANS_QY] == NO_COLUMN ? 0 : values[MEANS_QY];
    double z = values[MEANS_QZ], w = values[MEANS_QW], length = hypot(hypot(x, y), hypot(z, w));
    if (!(fabs(length - 1) <= QUATERNION_LENGTH_ERROR))
        return file_error(&reader->file, line,
                          "the quaternion of pose %zu has length %g, and that of a rotation is 1. For a "
                          "heading h, set z = sin(h / 2) and w = cos(h / 2)",
                          json_array_size(reader->steps) + 1, length);
    if (x * x + y * y > 0.25)
        return file_error(&reader->file, line,
                          "the quaternion of pose %zu tips the vehicle over. Its order must be x, y, z, w",
                          json_array_size(reader->steps) + 1);
    *yaw = atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
    return true;
}

bool reader_add_pose(PathReader *reader, const Layout *layout, const double values[MEANING_COUNT], int line) {
    const int *columns = layout->columns;
    if (columns[MEANS_ROW] != NO_COLUMN)
        return add_cell(reader, values[MEANS_COLUMN], values[MEANS_ROW], line);
    double numbers[] = {values[MEANS_X], values[MEANS_Y], values[MEANS_HEADING], values[MEANS_TRAILER]};
    bool has_quaternion = columns[MEANS_QW] != NO_COLUMN;
    if (has_quaternion && !read_yaw(reader, layout, values, line, &numbers[2])) return false;
    int count =
        2 + (has_quaternion || columns[MEANS_HEADING] != NO_COLUMN) + (columns[MEANS_TRAILER] != NO_COLUMN);
    json_t *pose = json_array();
    for (int i = 0; i < count; i++) reader->failed |= json_array_append_new(pose, json_real(numbers[i])) != 0;
    return reader_add_step(reader, pose, line) && !reader->failed;
}
