#include "server/class/roster/corrections.h"

#include <limits.h>

const char *const ROW_ACTION_NAMES[] = {"add", "match", "leave_out", NULL};
const char *const ROSTER_ROLE_NAMES[] = {"student", "assistant", NULL};

typedef struct Document {
    int header_line;
    const json_t *columns, *rows;
} Document;

static const Field document_fields[] = {
    {"header_line", &field_int, offsetof(Document, header_line), .min = 0, .max = INT_MAX},
    {"columns", &field_array, offsetof(Document, columns), .max = ROSTER_MAX_COLUMNS, .unit = "columns"},
    {"rows", &field_array, offsetof(Document, rows), .max = ROSTER_MAX_ROWS, .unit = "rows"},
    {0},
};

static const Field column_fields[] = {
    {"column", &field_int, offsetof(ColumnCorrection, column), .min = 1, .max = ROSTER_MAX_COLUMNS,
     .required = true},
    {"meaning", &field_choice, offsetof(ColumnCorrection, meaning), .choices = COLUMN_MEANING_NAMES,
     .required = true},
    {0},
};

static const Field row_fields[] = {
    {"line", &field_int, offsetof(RowCorrection, line), .min = 1, .max = INT_MAX, .required = true},
    {"action", &field_choice, offsetof(RowCorrection, action), .choices = ROW_ACTION_NAMES},
    {"student", &field_text, offsetof(RowCorrection, student), .min = 1, .max = 40},
    {"role", &field_choice, offsetof(RowCorrection, role), .choices = ROSTER_ROLE_NAMES},
    {"name", &field_text, offsetof(RowCorrection, name), .min = 1, .max = ROSTER_MAX_CELL_BYTES},
    {0},
};

static bool read_row(const json_t *object, RowCorrection *row, ValidationError *error) {
    *row = UNCORRECTED_ROW;
    return fields_read(row_fields, object, row, error) &&
           ((row->action == ROW_MATCH) == (row->student != NULL) ||
            error_set(error, "\"student\" and the action \"match\" go together: give both or neither."));
}

bool roster_corrections_read(const json_t *document, Arena *arena, RosterCorrections *corrections,
                             ValidationError *error) {
    Document read = {.header_line = NOT_CORRECTED};
    if (!fields_read(document_fields, document, &read, error)) return false;
    size_t columns = json_array_size(read.columns), rows = json_array_size(read.rows);
    *corrections = (RosterCorrections){read.header_line, ARENA_ALLOC(arena, ColumnCorrection, columns),
                                       ARENA_ALLOC(arena, RowCorrection, rows), columns, rows};
    if (!corrections->columns || !corrections->rows) return false;
    for (size_t i = 0; i < columns; i++)
        if (!fields_read(column_fields, json_array_get(read.columns, i), &corrections->columns[i], error))
            return error_in_item(error, i) || error_in_field(error, "columns");
    for (size_t i = 0; i < rows; i++)
        if (!read_row(json_array_get(read.rows, i), &corrections->rows[i], error))
            return error_in_item(error, i) || error_in_field(error, "rows");
    return true;
}
