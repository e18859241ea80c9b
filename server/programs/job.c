#include "server/programs/job.h"

#include <stdio.h>
#include <string.h>

#include "server/json/fields.h"
#include "server/json/writer.h"

static const char JOB_FORMAT[] = "paddock-job 1\n", RESULTS_FORMAT[] = "paddock-results 1\n";

const char *const RUN_STATUS_NAMES[] = {"answered", "timeout", "crashed", "memory", "bad_answer", NULL};

// ---- Parts ----

static void write_part(Slice part, Buffer *out) {
    buffer_format(out, "%zu\n", slice_length(part));
    if (slice_length(part)) buffer_append(out, part.begin, slice_length(part));
    buffer_char(out, '\n');
}

static void write_buffer(const Buffer *part, Buffer *out) {
    write_part(part->length ? (Slice){part->data, part->data + part->length} : slice_of(""), out);
    out->failed |= part->failed;
}

// A line with a whole number.
static bool read_count(Slice *rest, size_t max, size_t *count) {
    const char *at = rest->begin;
    for (*count = 0; at < rest->end && *at >= '0' && *at <= '9' && *count <= max; at++)
        *count = 10 * *count + (size_t)(*at - '0');
    if (at == rest->begin || at == rest->end || *at != '\n' || *count > max) return false;
    rest->begin = at + 1;
    return true;
}

static bool read_part(Slice *rest, size_t max, Slice *part) {
    size_t length;
    if (!read_count(rest, max, &length) || length >= slice_length(*rest) || rest->begin[length] != '\n')
        return false;
    *part = (Slice){rest->begin, rest->begin + length};
    rest->begin = part->end + 1;
    return true;
}

static bool read_buffer(Slice *rest, size_t max, Buffer *into) {
    Slice part;
    if (!read_part(rest, max, &part)) return false;
    if (slice_length(part)) buffer_append(into, part.begin, slice_length(part));
    return !into->failed;
}

static bool read_text(Slice *rest, char *into, size_t size) {
    Slice part;
    if (!read_part(rest, size - 1, &part)) return false;
    (void)snprintf(into, size, "%.*s", (int)slice_length(part), part.begin);
    return true;
}

static bool skip_past(Slice *rest, const char *format) {
    const char *found =
        slice_length(*rest) ? memmem(rest->begin, slice_length(*rest), format, strlen(format)) : NULL;
    if (found) rest->begin = found + strlen(format);
    return found != NULL;
}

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
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) write_part(parts[i], out);
    buffer_format(out, "%d\n", job->problem_count);
    for (int i = 0; i < job->problem_count && !out->failed; i++) {
        const JobProblem *problem = &job->problems[i];
        write_part(slice_of(problem->name), out);
        write_part(problem->request, out);
        write_part(problem->reference, out);
        int first = first_with_same_world(job, i);
        buffer_format(out, "%d\n", first);
        if (first == i) write_part(problem->world, out);
        out->failed |= out->length > JOB_MAX_BYTES;
    }
}

static bool read_problem(Slice *rest, GradingJob *job, size_t index) {
    JobProblem *problem = &job->problems[index];
    size_t first;
    if (!read_text(rest, problem->name, JOB_NAME_BYTES) ||
        !read_part(rest, JOB_MAX_BYTES, &problem->request) ||
        !read_part(rest, JOB_MAX_BYTES, &problem->reference) || !read_count(rest, index, &first))
        return false;
    if (first == index) return read_part(rest, JOB_MAX_BYTES, &problem->world);
    problem->world = job->problems[first].world;
    return true;
}

bool grading_job_read(Slice text, GradingJob *job, ValidationError *error) {
    if (!skip_past(&text, JOB_FORMAT))
        return error_set(error, "This is not a job from a daemon of this version.");
    size_t count = 0;
    bool is_read =
        read_part(&text, JOB_MAX_BYTES, &job->settings) && read_part(&text, JOB_MAX_BYTES, &job->archive) &&
        read_part(&text, JOB_MAX_BYTES, &job->shown) && read_part(&text, JOB_MAX_BYTES, &job->hidden) &&
        read_count(&text, JOB_MAX_PROBLEMS, &count);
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

static void write_fields(const Field *fields, const void *source, Buffer *out) {
    Buffer object = {0};
    fields_write(fields, source, &object);
    write_buffer(&object, out);
    buffer_free(&object);
}

static bool read_fields(Slice *rest, const Field *fields, void *target) {
    enum { MAX_BYTES = 1024 };
    Slice part;
    ValidationError unused = {0};
    json_t *object =
        read_part(rest, MAX_BYTES, &part) ? fields_parse(part.begin, slice_length(part), &unused) : NULL;
    bool is_read = object && fields_read(fields, object, target, &unused);
    json_decref(object);
    return is_read;
}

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
    write_fields(build_fields, build, out);
    write_part(slice_of(build->language), out);
    write_part(slice_of(build->detail), out);
    write_buffer(&build->log, out);
    buffer_format(out, "%d\n", results->problem_count);
    for (int i = 0; i < results->problem_count; i++) {
        const ProblemResult *result = &results->problems[i];
        write_fields(problem_fields, result, out);
        write_part(slice_of(result->name), out);
        write_part(slice_of(result->detail), out);
        const Buffer *parts[] = {&result->details, &result->log, &result->answer, &result->verdict,
                                 &result->replay};
        for (size_t part = 0; part < sizeof parts / sizeof *parts; part++) write_buffer(parts[part], out);
    }
}

static bool read_build(Slice *rest, BuildResult *build) {
    return read_fields(rest, build_fields, build) &&
           read_text(rest, build->language, sizeof build->language) &&
           read_text(rest, build->detail, sizeof build->detail) &&
           read_buffer(rest, RESULT_MAX_LOG_BYTES, &build->log);
}

static bool read_result(Slice *rest, ProblemResult *result) {
    return read_fields(rest, problem_fields, result) && read_text(rest, result->name, sizeof result->name) &&
           read_text(rest, result->detail, sizeof result->detail) &&
           read_buffer(rest, RESULT_MAX_DETAILS_BYTES, &result->details) &&
           read_buffer(rest, RESULT_MAX_LOG_BYTES, &result->log) &&
           read_buffer(rest, RESULT_MAX_ANSWER_BYTES, &result->answer) &&
           read_buffer(rest, RESULT_MAX_ANSWER_BYTES, &result->verdict) &&
           read_buffer(rest, RESULT_MAX_REPLAY_BYTES, &result->replay);
}

bool job_results_read(Slice text, JobResults *results, ValidationError *error) {
    if (!skip_past(&text, RESULTS_FORMAT))
        return error_set(error, "The grader printed no results, or it is of another version.");
    size_t count = 0;
    bool is_read = read_build(&text, &results->build) && read_count(&text, JOB_MAX_PROBLEMS, &count);
    while (is_read && (size_t)results->problem_count < count)
        is_read = read_result(&text, &results->problems[results->problem_count++]);
    return is_read || error_set(error, "The grader's results are cut short or damaged.");
}

void job_results_free(JobResults *results) {
    buffer_free(&results->build.log);
    for (int i = 0; i < results->problem_count; i++) problem_result_free(&results->problems[i]);
}
