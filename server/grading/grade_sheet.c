#include "server/grading/grade_sheet.h"

#include <string.h>

#include "server/grading/student_work.h"
#include "server/support/csv.h"

// clang-format off
#define ON_THE_SHEET \
    "(assignments.id = ?1 OR (?1 ISNULL AND " SQL_IS_RELEASED " AND (" SQL_SETTING("problems") " > 0 OR report_weight > 0)))"

static const char SELECT_ASSIGNMENTS[] =
    "SELECT id, title, weight, " SQL_GRADE_RULES " FROM assignments WHERE " ON_THE_SHEET " ORDER BY serial";

// `work` has a member for each assignment. MATERIALIZED reads the settings once, and not for each student.
static const char SELECT_STUDENTS[] =
    "WITH listed AS MATERIALIZED (SELECT id, late_penalty FROM assignments WHERE " ON_THE_SHEET ") "
    "SELECT id, name, columns, keys, (SELECT json_group_object(assignments.id, " SQL_WORK("people.id") ") "
    "  FROM listed AS assignments) AS work FROM people WHERE role = 'student' ORDER BY serial";
// clang-format on

void grade_sheet_select(const char *assignment, Transaction *transaction) {
    transaction_add(transaction, SELECT_ASSIGNMENTS, "s", assignment);
    transaction_add(transaction, SELECT_STUDENTS, "s", assignment);
}

static int append_grade(json_t *row, double grade, double override) {
    return json_array_append_new(json_object_get(row, "grades"), json_real(grade)) |
           json_array_append_new(json_object_get(row, "overridden"), json_boolean(!isnan(override)));
}

static json_t *create_row(const json_t *student, const json_t *assignments, bool is_of_one_assignment) {
    json_t *all_work = json_loads(row_text(student, "work"), 0, NULL);
    json_t *row = json_pack("{s:s, s:s, s:o, s:[], s:[]}", "id", row_text(student, "id"), "name",
                            row_text(student, "name"), "columns",
                            json_loads(row_text(student, "columns"), 0, NULL), "grades", "overridden");
    double grades[CLASS_MAX_ASSIGNMENTS], weights[CLASS_MAX_ASSIGNMENTS];
    int flagged = 0, failures = !all_work, count = 0;
    for (; (size_t)count < json_array_size(assignments) && count < CLASS_MAX_ASSIGNMENTS; count++) {
        const json_t *assignment = json_array_get(assignments, (size_t)count);
        StudentWork work =
            student_work_read(assignment, json_object_get(all_work, row_text(assignment, "id")));
        const Standing *standing = &work.standing;
        for (int i = 0; is_of_one_assignment && i < standing->rules.problems; i++)
            failures |=
                append_grade(row, standing_problem_score(standing, i), standing->problem_overrides[i]);
        grades[count] = standing_grade(standing);
        weights[count] = row_number(assignment, "weight");
        failures |= append_grade(row, grades[count], standing->grade_override);
        flagged += work.flagged;
    }
    double total = total_of(grades, weights, count);
    failures |= json_object_set_new(row, "total", isnan(total) ? json_null() : json_real(total)) |
                json_object_set_new(row, "flagged", json_integer(flagged));
    json_decref(all_work);
    if (!failures) return row;
    json_decref(row);
    return NULL;
}

json_t *grade_sheet_create(const json_t *assignments, const json_t *students, bool is_of_one_assignment) {
    json_t *sheet = json_pack("{s:[], s:[]}", "columns", "students");
    json_t *columns = json_object_get(sheet, "columns");
    int failures = !sheet;
    for (size_t i = 0; i < json_array_size(assignments); i++) {
        const json_t *assignment = json_array_get(assignments, i);
        for (int number = 1; is_of_one_assignment && number <= row_integer(assignment, "problems"); number++)
            failures |= json_array_append_new(columns,
                                              json_pack("{s:o, s:o}", "id", json_sprintf("graded-%d", number),
                                                        "title", json_sprintf("Problem %d", number)));
        failures |= json_array_append_new(columns, json_pack("{s:s, s:s}", "id", row_text(assignment, "id"),
                                                             "title", row_text(assignment, "title")));
    }
    for (size_t i = 0; i < json_array_size(students); i++)
        failures |=
            json_array_append_new(json_object_get(sheet, "students"),
                                  create_row(json_array_get(students, i), assignments, is_of_one_assignment));
    if (!failures) return sheet;
    json_decref(sheet);
    return NULL;
}

bool grade_sheet_add_total(json_t *sheet) {
    const json_t *students = json_object_get(sheet, "students");
    int failures = json_array_append_new(json_object_get(sheet, "columns"),
                                         json_pack("{s:s, s:s}", "id", "total", "title", "Total"));
    for (size_t i = 0; i < json_array_size(students); i++) {
        const json_t *student = json_array_get(students, i);
        failures |= json_array_append(json_object_get(student, "grades"), json_object_get(student, "total"));
    }
    return !failures;
}

static void write_grade_cell(const json_t *grade, char separator, Buffer *out) {
    size_t start = out->length;
    if (json_is_number(grade)) buffer_decimal(out, json_number_value(grade), 2);
    for (size_t i = start; separator == ';' && i < out->length; i++)
        if (out->data[i] == '.') out->data[i] = ',';
    buffer_char(out, separator);
}

static void write_text_cell(const char *text, char separator, Buffer *out) {
    csv_write_text(text, out);
    buffer_char(out, separator);
}

// `titles` has a key for each roster column that any student has.
static void write_header(const json_t *columns, json_t *titles, char separator, Buffer *out) {
    write_text_cell("Name", separator, out);
    for (void *title = json_object_iter(titles); title; title = json_object_iter_next(titles, title))
        write_text_cell(json_object_iter_key(title), separator, out);
    for (size_t i = 0; i < json_array_size(columns); i++)
        write_text_cell(row_text(json_array_get(columns, i), "title"), separator, out);
    csv_write_text("Problems with our path", out);
    buffer_text(out, "\r\n");
}

static void write_student(const json_t *student, json_t *titles, char separator, Buffer *out) {
    const json_t *grades = json_object_get(student, "grades");
    write_text_cell(row_text(student, "name"), separator, out);
    for (void *title = json_object_iter(titles); title; title = json_object_iter_next(titles, title))
        write_text_cell(row_text(json_object_get(student, "columns"), json_object_iter_key(title)), separator,
                        out);
    for (size_t i = 0; i < json_array_size(grades); i++)
        write_grade_cell(json_array_get(grades, i), separator, out);
    buffer_integer(out, row_integer(student, "flagged"));
    buffer_text(out, "\r\n");
}

void grade_sheet_write_csv(const json_t *sheet, char separator, Buffer *out) {
    const json_t *students = json_object_get(sheet, "students");
    json_t *titles = json_object();
    for (size_t i = 0; i < json_array_size(students); i++)
        out->failed |=
            json_object_update_missing(titles, json_object_get(json_array_get(students, i), "columns")) != 0;
    buffer_text(out, "\xEF\xBB\xBF"); // without this byte-order mark, Excel misreads accents
    write_header(json_object_get(sheet, "columns"), titles, separator, out);
    for (size_t i = 0; i < json_array_size(students); i++)
        write_student(json_array_get(students, i), titles, separator, out);
    json_decref(titles);
}
