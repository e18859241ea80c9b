// /v1/assignments/{id}/problems: how one student stands on each problem, and their grade.
#include "server/grading/student_work.h"
#include "server/json/writer.h"

// clang-format off
static const char SELECT_WORK[] =
    "SELECT " SQL_GRADE_RULES ", " SQL_WORK("?2") " AS work FROM assignments WHERE id = ?1";

#define ITS_ATTEMPTS \
    "FROM attempts WHERE assignment = ?1 AND student = ?2 AND is_graded = graded AND attempts.number = numbers.number " \
    "AND status != 'refused' AND NOT " SQL_TAKES_PROGRAMS

#define ITS_PRACTICE_RUNS \
    "FROM programs JOIN runs ON program = programs.serial WHERE NOT graded AND assignment = ?1 AND student = ?2 " \
    "AND NOT runs.is_graded AND runs.number = numbers.number"

// Either attempts or uploads count, so the terms of the other sort are 0 or NULL.
static const char LIST_PROBLEMS[] =
    SQL_WITH_NUMBERS "SELECT graded, number, attempts AS allowed, "
    "  (SELECT count(*) " ITS_ATTEMPTS " AND NOT is_given_back) + "
    "  coalesce((SELECT count FROM deleted_practice WHERE NOT graded AND NOT " SQL_TAKES_PROGRAMS " "
    "    AND assignment = ?1 AND student = ?2 AND deleted_practice.number = numbers.number), 0) + "
    "  iif(graded, " SQL_UPLOADS_USED("?2") ", (SELECT count(*) " ITS_PRACTICE_RUNS ")) AS used, "
    "  coalesce((SELECT max(score) " ITS_ATTEMPTS "), (SELECT max(runs.score) " ITS_PRACTICE_RUNS ")) AS best, "
    "  (SELECT id " ITS_ATTEMPTS " ORDER BY rating DESC, serial LIMIT 1) AS best_id "
    "FROM assignments, (SELECT 0 AS graded UNION ALL SELECT 1), numbers WHERE id = ?1 "
    "AND number <= iif(graded, " SQL_SETTING("problems") ", " SQL_SETTING("practice_problems") ") "
    "ORDER BY graded, number";
// clang-format on

static void write_override(const json_t *override, Buffer *out) {
    json_write_rounded_tree("override", override ? override : json_null(), 10, out);
}

static void write_problem(const json_t *row, const StudentWork *work, Buffer *out) {
    bool is_graded = row_integer(row, "graded");
    int number = (int)row_integer(row, "number");
    double attempts_left = fmax((double)(row_integer(row, "allowed") - row_integer(row, "used")), 0);
    double best = is_graded && work->best_upload ? work->upload_scores[number - 1]
                  : field_is_given(row, "best")  ? row_number(row, "best")
                                                 : NAN;
    json_begin_object(NULL, out);
    problem_write_name("name", is_graded, number, out);
    json_write_flag("graded", is_graded, out);
    json_write_integer("attempts_used", row_integer(row, "used"), out);
    json_write_decimal("attempts_left", is_graded ? attempts_left : NAN, 0, out);
    json_write_decimal("best_score", best, 2, out);
    json_write_tree("best_attempt", json_object_get(row, "best_id"), out);
    json_write_decimal("counted_score", is_graded ? standing_problem_score(&work->standing, number - 1) : NAN,
                       2, out);
    write_override(is_graded ? work->overrides[number] : NULL, out);
    json_end_object(out);
}

static void on_rows(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)api, (void)unused;
    const json_t *assignment = store_row(store_result, 1), *rows = store_last_rows(store_result);
    json_t *document = json_loads(row_text(assignment, "work"), 0, NULL);
    StudentWork work = student_work_read(assignment, document);
    Buffer out = {.failed = !document};
    json_begin_object(NULL, &out);
    json_begin_array("problems", &out);
    for (size_t i = 0; i < json_array_size(rows); i++) write_problem(json_array_get(rows, i), &work, &out);
    json_end_array(&out);
    json_write_decimal("grade", standing_grade(&work.standing), 2, &out);
    json_write_decimal("problems_score", standing_problems_score(&work.standing), 2, &out);
    json_write_decimal("report_score", work.standing.report, 2, &out);
    write_override(work.overrides[0], &out);
    json_write_text("best_program", work.best_upload, &out);
    json_end_object(&out);
    json_decref(document);
    respond_json(request, 200, &out);
}

void problems_list(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id"), *student = requested_student(request);
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    transaction_add(&transaction, SELECT_WORK, "ss", id, student);
    transaction_add(&transaction, LIST_PROBLEMS, "ss", id, student);
    store_request_run(context, request, &transaction, on_rows, NULL);
}
