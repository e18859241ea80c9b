#include "server/grading/grade_sheet.h"

#include <string.h>

#include "server/grading/assignment.h"
#include "server/grading/grade.h"
#include "server/support/csv.h"

// clang-format off
static const char SELECT_ASSIGNMENTS[] =
    "SELECT id, title, settings ->> 'problems' AS problems FROM assignments "
    "WHERE id = ?1 OR (?1 IS NULL AND problems > 0) ORDER BY serial";

// `attempts` is {assignment: [[problem number, score, whether it matches our path], …]}.
static const char SELECT_STUDENTS[] =
    "SELECT id, name, columns, (SELECT json_group_object(assignment, json(list)) FROM "
    "  (SELECT assignment, json_group_array(json_array(number, score, matches_ours)) AS list FROM attempts "
    "   WHERE student = people.id AND is_graded AND assignment = coalesce(?1, assignment) "
    "   GROUP BY assignment)) AS attempts "
    "FROM people WHERE role = 'student' ORDER BY serial";
// clang-format on

void grade_sheet_select(const char *assignment, Transaction *transaction) {
    transaction_add(transaction, SELECT_ASSIGNMENTS, "s", assignment);
    transaction_add(transaction, SELECT_STUDENTS, "s", assignment);
}

// How one student stands on the graded problems of one assignment.
typedef struct Standing {
    double best[ASSIGNMENT_MAX_PROBLEMS];
    bool matches_ours[ASSIGNMENT_MAX_PROBLEMS];
} Standing;

static Standing standing_of(const json_t *attempts) {
    Standing standing = {.best = {0}};
    for (size_t i = 0; i < json_array_size(attempts); i++) {
        const json_t *attempt = json_array_get(attempts, i);
        size_t problem =
            (size_t)(json_integer_value(json_array_get(attempt, 0)) - 1) % ASSIGNMENT_MAX_PROBLEMS;
        standing.best[problem] = fmax(standing.best[problem], json_number_value(json_array_get(attempt, 1)));
        standing.matches_ours[problem] |= json_integer_value(json_array_get(attempt, 2)) != 0;
    }
    return standing;
}

static json_t *create_row(const json_t *student, const json_t *assignments, bool is_of_one_assignment) {
    json_t *attempts = json_loads(row_text(student, "attempts"), 0, NULL), *grades = json_array();
    int flagged = 0, failures = !attempts;
    for (size_t i = 0; i < json_array_size(assignments); i++) {
        const json_t *assignment = json_array_get(assignments, i);
        int problems = (int)row_integer(assignment, "problems");
        Standing standing = standing_of(json_object_get(attempts, row_text(assignment, "id")));
        for (int problem = 0; problem < problems; problem++) {
            flagged += standing.matches_ours[problem];
            if (is_of_one_assignment)
                failures |= json_array_append_new(grades, json_real(standing.best[problem]));
        }
        failures |= json_array_append_new(grades, json_real(grade_of(standing.best, problems)));
    }
    json_t *row = failures ? NULL
                           : json_pack("{s:s, s:s, s:o, s:O, s:i}", "id", row_text(student, "id"), "name",
                                       row_text(student, "name"), "columns",
                                       json_loads(row_text(student, "columns"), 0, NULL), "grades", grades,
                                       "flagged", flagged);
    json_decref(attempts);
    json_decref(grades);
    return row;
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

static void write_grade_cell(double grade, char separator, Buffer *out) {
    size_t start = out->length;
    buffer_decimal(out, grade, 2);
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
        write_grade_cell(json_number_value(json_array_get(grades, i)), separator, out);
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
