#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#include "server/programs/job.h"

static Slice start_of(const Buffer *text, size_t length) {
    return (Slice){text->data, text->data + length};
}

static bool holds(Slice part, const char *bytes, size_t length) {
    return slice_length(part) == length && memcmp(part.begin, bytes, length) == 0;
}

START_TEST(a_job_is_read_whole_or_not_at_all) {
    static const char archive[] = "PK\0\n7\n", world[] = "{\"rows\": [\"..\"]}";
    static GradingJob job, read;
    job = (GradingJob){slice_of("{}"), {archive, archive + sizeof archive}, .problem_count = 3};
    for (int i = 0; i < 3; i++)
        job.problems[i] =
            (JobProblem){"graded-1", slice_of("{\n}"), slice_of(i == 1 ? "{}" : world), slice_of("{}")};
    Buffer text = {0};
    grading_job_write(&job, &text);
    ValidationError error = {0};
    for (size_t length = 0; length < text.length; length++)
        ck_assert(!grading_job_read(start_of(&text, length), &read, &error));
    ck_assert(grading_job_read(start_of(&text, text.length), &read, &error));
    ck_assert(holds(read.archive, archive, sizeof archive) && holds(read.problems[1].world, "{}", 2));
    ck_assert(holds(read.problems[2].world, world, strlen(world)));
    ck_assert_ptr_eq(read.problems[2].world.begin, read.problems[0].world.begin);
    buffer_free(&text);
}

START_TEST(results_are_found_among_a_launchers_lines_and_refused_if_cut_short) {
    static JobResults results, read;
    results = (JobResults){.build = {true, .language = "c"}, .problem_count = 1};
    results.problems[0] = (ProblemResult){"practice-1", RUN_MEMORY, 33.33, .detail = "Why."};
    buffer_text(&results.problems[0].log, "paddock-results 1\n0\n");
    Buffer text = {0};
    buffer_text(&text, "The job waits for a node.\n");
    job_results_write(&results, &text);
    size_t whole = text.length;
    buffer_text(&text, "The job has ended.\n");
    for (size_t length = 0; length <= text.length; length++) {
        job_results_free(&read);
        read = (JobResults){0};
        ck_assert(job_results_read(start_of(&text, length), &read, &(ValidationError){0}) ==
                  (length >= whole));
    }
    const ProblemResult *problem = &read.problems[0];
    ck_assert(read.build.is_built && read.problem_count == 1 && problem->status == RUN_MEMORY);
    ck_assert_double_eq(problem->score, 33.33);
    ck_assert_str_eq(problem->detail, "Why.");
    ck_assert(holds(start_of(&problem->log, problem->log.length), "paddock-results 1\n0\n", 20));
    job_results_free(&read);
    job_results_free(&results);
    buffer_free(&text);
}

START_TEST(what_is_kept_of_many_large_replays_stays_within_the_limit) {
    size_t kept = 0;
    int count = 0;
    for (int i = 0; i < JOB_MAX_PROBLEMS; i++) {
        // Only the lengths are looked at.
        ProblemResult result = {.replay = {malloc(1), .length = RESULT_MAX_REPLAY_BYTES + (i == 0)}};
        problem_result_trim(&result, &kept);
        ck_assert(i > 0 || result.replay.length == 0);
        count += result.replay.length > 0;
        problem_result_free(&result);
    }
    ck_assert_int_eq(count, RESULTS_MAX_KEPT_BYTES / RESULT_MAX_REPLAY_BYTES);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_job_is_read_whole_or_not_at_all);
    tcase_add_test(tests, results_are_found_among_a_launchers_lines_and_refused_if_cut_short);
    tcase_add_test(tests, what_is_kept_of_many_large_replays_stays_within_the_limit);
}
