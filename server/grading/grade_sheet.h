// The grade sheet: a row for each student, and a column for each assignment. The sheet of one assignment has
// a column for each of its graded problems, and then one for the grade.
#pragma once

#include "server/store/store.h"

// Adds two statements, whose rows are the `assignments` and `students` below. `assignment` is NULL for all.
void grade_sheet_select(const char *assignment, Transaction *transaction);

// Returns the sheet as GET /v1/grades gives it, or NULL when memory runs out. On a worker.
json_t *grade_sheet_create(const json_t *assignments, const json_t *students, bool is_of_one_assignment);

// Adds the term's total as one more column. False when memory runs out.
bool grade_sheet_add_total(json_t *sheet);

// With ';' as the separator, decimals are written with a comma, as spreadsheets then expect.
void grade_sheet_write_csv(const json_t *sheet, char separator, Buffer *out);
