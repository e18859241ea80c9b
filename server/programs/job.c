#include "server/programs/job.h"

#include <string.h>

#include "server/json/writer.h"
#include "server/programs/job_parts.h"

static const char JOB_FORMAT[] = "paddock-job 1\n", RESULTS_FORMAT[] = "paddock-results 1\n";

const char *const RUN_STATUS_NAMES[] = {"answered", "timeout", "crashed", "memory", "bad_answer", NULL};

// ---- The job ----

static int first_with_same_world(const GradingJob *job, int index) {
    Slice world = job->problems[index].world;
    for (int i = 0; i < index; i++) {
        Slice other = job->problems[i].world;
        if (slice_length(other) == slice_length(world) &&
            (other.begin == world.begin || memcmp(other.begin, world.begin, slice_length(world)) == 0))
            return i;
    }
    return index;
}

void grading_job_write(const GradingJob *job, Buffer *out) {
    buffer_text(out, JOB_FORMAT);
    const Slice parts[] = {job->settings, job->archive, job->shown, job->hidden};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) part_write(parts[i], out);
    buffer_format(out, "%d\n", job->problem_count);
    for (int i = 0; i < job->problem_count && !out->failed; i++) {
        const JobProblem *problem = &job->problems[i];
        part_write(slice_of(problem->name), out);
        part_write(problem->request, out);
        part_write(problem->reference, out);
        int first = first_with_same_world(job, i);
        buffer_format(out, "%d\n", first);
        if (first == i) part_write(problem->world, out);
        out->failed |= out->length > JOB_MAX_BYTES;
    }
}

static bool read_problem(Slice *rest, GradingJob *job, size_t index) {
    JobProblem *problem = &job->problems[index];
    size_t first;
    if (!part_read_text(rest, problem->name, JOB_NAME_BYTES) ||
        !part_read(rest, JOB_MAX_BYTES, &problem->request) ||
        !part_read(rest, JOB_MAX_BYTES, &problem->reference) || !parts_read_count(rest, index, &first))
        return false;
    if (first == index) return part_read(rest, JOB_MAX_BYTES, &problem->world);
    problem->world = job->problems[first].world;
    return true;
}

bool grading_job_read(Slice text, GradingJob *job, ValidationError *error) {
    if (!parts_skip_past(&text, JOB_FORMAT))
        return error_set(error, "This is not a job from a daemon of this version.");
    size_t count = 0;
    bool is_read =
        part_read(&text, JOB_MAX_BYTES, &job->settings) && part_read(&text, JOB_MAX_BYTES, &job->archive) &&
        part_read(&text, JOB_MAX_BYTES, &job->shown) && part_read(&text, JOB_MAX_BYTES, &job->hidden) &&
        parts_read_count(&text, JOB_MAX_PROBLEMS, &count);
    for (size_t i = 0; is_read && i < count; i++) is_read = read_problem(&text, job, i);
    job->problem_count = is_read ? (int)count : 0;
    return is_read || error_set(error, "The job is cut short or damaged.");
}

// ---- The results ----

#define RESULT_NUMBER(name)                                                                                  \
    { #name, &field_number, offsetof(ProblemResult, name), .max = 1e12, .required = true }

static const Field problem_fields[] = {
    {"status", &field_choice, offsetof(ProblemResult, status), .choices = RUN_STATUS_NAMES, .required = true},
    RESULT_NUMBER(score),
    RESULT_NUMBER(rating),
    RESULT_NUMBER(cpu_ms),
    RESULT_NUMBER(memory_mb),
    {"matches_ours", &field_flag, .offset = offsetof(ProblemResult, matches_ours)},
    {0},
};

static const Field build_fields[] = {
    {"is_built", &field_flag, offsetof(BuildResult, is_built), .required = true},
    {"cpu_ms", &field_number, offsetof(BuildResult, cpu_ms), .max = 1e12},
    {0},
};

void problem_result_write_summary(const ProblemResult *result, Buffer *out) {
    json_write_text("name", result->name, out);
    json_write_text("status", RUN_STATUS_NAMES[result->status], out);
    json_write_decimal("score", result->score, 2, out);
    json_write_decimal("rating", result->rating, 2, out);
    json_write_decimal("cpu_ms", result->cpu_ms, 1, out);
    json_write_decimal("memory_mb", result->memory_mb, 1, out);
    if (result->detail[0]) json_write_text("detail", result->detail, out);
    json_write_members(&result->details, out);
}

void problem_result_free(ProblemResult *result) {
    Buffer *buffers[] = {&result->details, &result->log, &result->answer, &result->verdict, &result->replay};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) buffer_free(buffers[i]);
}

static void keep_if_small(Buffer *part, size_t max, size_t *kept) {
    if (part->length > max || *kept + part->length > RESULTS_MAX_KEPT_BYTES) buffer_free(part);
    *kept += part->length;
}

void problem_result_trim(ProblemResult *result, size_t *kept) {
    if (result->details.length > RESULT_MAX_DETAILS_BYTES) buffer_free(&result->details);
    keep_if_small(&result->verdict, RESULT_MAX_ANSWER_BYTES, kept);
    keep_if_small(&result->answer, RESULT_MAX_ANSWER_BYTES, kept);
    keep_if_small(&result->replay, RESULT_MAX_REPLAY_BYTES, kept);
}

void job_results_write(const JobResults *results, Buffer *out) {
    const BuildResult *build = &results->build;
    buffer_text(out, RESULTS_FORMAT);
    part_write_fields(build_fields, build, out);
    part_write(slice_of(build->language), out);
    part_write(slice_of(build->detail), out);
    part_write_buffer(&build->log, out);
    buffer_format(out, "%d\n", results->problem_count);
    for (int i = 0; i < results->problem_count; i++) {
        const ProblemResult *result = &results->problems[i];
        part_write_fields(problem_fields, result, out);
        part_write(slice_of(result->name), out);
        part_write(slice_of(result->detail), out);
        const Buffer *parts[] = {&result->details, &result->log, &result->answer, &result->verdict,
                                 &result->replay};
        for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
            part_write_buffer(parts[part], out);
    }
}

static bool read_build(Slice *rest, BuildResult *build) {
    return part_read_fields(rest, build_fields, build) &&
           part_read_text(rest, build->language, sizeof build->language) &&
           part_read_text(rest, build->detail, sizeof build->detail) &&
           part_read_buffer(rest, RESULT_MAX_LOG_BYTES, &build->log);
}

static bool read_result(Slice *rest, ProblemResult *result) {
    return part_read_fields(rest, problem_fields, result) &&
           part_read_text(rest, result->name, sizeof result->name) &&
           part_read_text(rest, result->detail, sizeof result->detail) &&
           part_read_buffer(rest, RESULT_MAX_DETAILS_BYTES, &result->details) &&
           part_read_buffer(rest, RESULT_MAX_LOG_BYTES, &result->log) &&
           part_read_buffer(rest, RESULT_MAX_ANSWER_BYTES, &result->answer) &&
           part_read_buffer(rest, RESULT_MAX_ANSWER_BYTES, &result->verdict) &&
           part_read_buffer(rest, RESULT_MAX_REPLAY_BYTES, &result->replay);
}

bool job_results_read(Slice text, JobResults *results, ValidationError *error) {
    if (!parts_skip_past(&text, RESULTS_FORMAT))
        return error_set(error, "The grader printed no results, or it is of another version.");
    size_t count = 0;
    bool is_read = read_build(&text, &results->build) && parts_read_count(&text, JOB_MAX_PROBLEMS, &count);
    while (is_read && (size_t)results->problem_count < count)
        is_read = read_result(&text, &results->problems[results->problem_count++]);
    return is_read || error_set(error, "The grader's results are cut short or damaged.");
}

void job_results_free(JobResults *results) {
    buffer_free(&results->build.log);
    for (int i = 0; i < results->problem_count; i++) problem_result_free(&results->problems[i]);
}
