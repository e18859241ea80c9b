// All that goes into one student's grade for one assignment, from the store into the formula of grade.h.
#pragma once

#include "server/grading/assignment_routes.h"
#include "server/grading/grade.h"

// clang-format off
// Columns of the current row of `assignments`.
#define SQL_GRADE_RULES SQL_SETTING("problems") " AS problems, late_penalty, report_weight"

#define SQL_OF_STUDENT(student) "assignment = assignments.id AND student = " student
#define SQL_PENALISED_SECONDS(table) "iif(late_penalty > 0, " SQL_LATE_SECONDS(table) ", 0)"

// The student's work on the current row of `assignments`, as a JSON object.
#define SQL_WORK(student) \
    "json_object('attempts', (SELECT json_group_array(" \
    "    json_array(number, score, " SQL_PENALISED_SECONDS("attempts") ", matches_ours)) " \
    "  FROM attempts WHERE " SQL_OF_STUDENT(student) " AND is_graded AND score NOTNULL), " \
    "'uploads', (SELECT json_group_array(json_array(programs.id, " SQL_PENALISED_SECONDS("programs") ", " \
    "    (SELECT json_group_array(json_array(number, runs.score, matches_ours)) FROM runs " \
    "     WHERE program = programs.serial AND runs.is_graded))) " \
    "  FROM programs WHERE " SQL_OF_STUDENT(student) " AND is_graded AND score NOTNULL), " \
    "'overrides', (SELECT json_group_array(json_array(number, json_object('score', score, 'reason', reason))) " \
    "  FROM overrides WHERE " SQL_OF_STUDENT(student) "), " \
    "'report', (SELECT score FROM reports WHERE " SQL_OF_STUDENT(student) "))"
// clang-format on

// The pointers borrow from the JSON, and are NULL where there is nothing.
typedef struct StudentWork {
    Standing standing;
    const json_t *overrides[1 + ASSIGNMENT_MAX_PROBLEMS]; // the grade's, and then by the problem's number
    const char *best_upload;
    double upload_scores[ASSIGNMENT_MAX_PROBLEMS]; // of that upload, before the late penalty
    int flagged;                                   // problems on which an answer matched ours
} StudentWork;

// `assignment` is a row with SQL_GRADE_RULES, and `work` is the parsed SQL_WORK.
StudentWork student_work_read(const json_t *assignment, const json_t *work);
