// The grade sheet in the forms that course systems import. docs/class.md describes them.
#pragma once

#include "server/json/fields.h"

typedef enum SheetFormat {
    SHEET_PLAIN, // see grade_sheet.h
    SHEET_CANVAS,
    SHEET_MOODLE,
    SHEET_BLACKBOARD,
    SHEET_BRIGHTSPACE,
} SheetFormat;

// As the API spells them. It ends with NULL.
extern const char *const SHEET_FORMAT_NAMES[];

// `sheet` is from grade_sheet_create, and `students` are the rows that it was made from. It fails, and sets
// the error, if the system could not tell who a student is.
bool course_sheet_write(SheetFormat format, const json_t *sheet, const json_t *students, Buffer *out,
                        ValidationError *error);
