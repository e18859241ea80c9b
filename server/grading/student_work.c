#include "server/grading/student_work.h"

#include <string.h>

static json_int_t integer_at(const json_t *array, size_t index) {
    return json_integer_value(json_array_get(array, index));
}

// Each list's items begin with a problem's number. The remainder keeps a damaged one within our arrays.
static int problem_of(const json_t *item) {
    return (int)((size_t)(integer_at(item, 0) - 1) % ASSIGNMENT_MAX_PROBLEMS);
}

static void read_overrides(const json_t *overrides, StudentWork *work) {
    for (size_t i = 0; i < json_array_size(overrides); i++) {
        const json_t *item = json_array_get(overrides, i), *override = json_array_get(item, 1);
        if (integer_at(item, 0) == 0) {
            work->overrides[0] = override;
            work->standing.grade_override = row_number(override, "score");
        } else {
            work->overrides[1 + problem_of(item)] = override;
            work->standing.problem_overrides[problem_of(item)] = row_number(override, "score");
        }
    }
}

static void read_attempts(const json_t *attempts, StudentWork *work) {
    bool matches_ours[ASSIGNMENT_MAX_PROBLEMS] = {0};
    for (size_t i = 0; i < json_array_size(attempts); i++) {
        const json_t *attempt = json_array_get(attempts, i);
        standing_count_attempt(&work->standing, problem_of(attempt),
                               json_number_value(json_array_get(attempt, 1)), integer_at(attempt, 2));
        matches_ours[problem_of(attempt)] |= integer_at(attempt, 3) != 0;
    }
    for (int i = 0; i < ASSIGNMENT_MAX_PROBLEMS; i++) work->flagged += matches_ours[i];
}

static void read_upload(const json_t *upload, StudentWork *work) {
    const json_t *runs = json_array_get(upload, 2);
    double scores[ASSIGNMENT_MAX_PROBLEMS] = {0};
    int flagged = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        scores[problem_of(run)] = json_number_value(json_array_get(run, 1));
        flagged += integer_at(run, 2) != 0;
    }
    if (!standing_count_upload(&work->standing, scores, integer_at(upload, 1))) return;
    work->best_upload = json_string_value(json_array_get(upload, 0));
    work->flagged = flagged;
    memcpy(work->upload_scores, scores, sizeof scores);
}

StudentWork student_work_read(const json_t *assignment, const json_t *work) {
    GradeRules rules = {(int)row_integer(assignment, "problems"), row_number(assignment, "late_penalty"),
                        row_number(assignment, "report_weight")};
    StudentWork read = {.standing = standing_begin(rules)};
    if (field_is_given(work, "report")) read.standing.report = row_number(work, "report");
    read_overrides(json_object_get(work, "overrides"), &read);
    read_attempts(json_object_get(work, "attempts"), &read);
    const json_t *uploads = json_object_get(work, "uploads");
    for (size_t i = 0; i < json_array_size(uploads); i++) read_upload(json_array_get(uploads, i), &read);
    return read;
}
