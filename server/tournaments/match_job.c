#include "server/tournaments/match_job.h"

#include <limits.h>
#include <string.h>

#include "server/grading/assignment.h"
#include "server/programs/job_parts.h"

static const char JOB_FORMAT[] = "paddock-match-job 1\n", RESULT_FORMAT[] = "paddock-match-result 1\n";

static const Field limit_fields[] = {
    {"cpu_seconds", &field_number, offsetof(JobSeat, cpu_seconds), .max = PROGRAM_MAX_CPU_SECONDS},
    {"memory_mb", &field_int, offsetof(JobSeat, memory_mb), .max = PROGRAM_MAX_MEMORY_MB},
    {0},
};

static const Field result_fields[] = {
    {"status", &field_choice, offsetof(SeatResult, status), .choices = RUN_STATUS_NAMES, .required = true},
    {"points", &field_int, offsetof(SeatResult, points), .min = INT_MIN, .max = INT_MAX, .required = true},
    {0},
};

void match_job_write(const MatchJob *job, Buffer *out) {
    buffer_text(out, JOB_FORMAT);
    part_write(job->shown, out);
    part_write(job->hidden, out);
    part_write(job->problem, out);
    for (const JobSeat *seat = job->seats; seat < job->seats + GAME_MAX_SEATS; seat++) {
        part_write(seat->agent, out);
        part_write(seat->archive, out);
        part_write(seat->build, out);
        part_write_fields(limit_fields, seat, out);
    }
}

bool text_is_match_job(Slice text) {
    return slice_length(text) >= strlen(JOB_FORMAT) &&
           memcmp(text.begin, JOB_FORMAT, strlen(JOB_FORMAT)) == 0;
}

bool match_job_read(Slice text, MatchJob *job, ValidationError *error) {
    bool is_read = parts_skip_past(&text, JOB_FORMAT) && part_read(&text, JOB_MAX_BYTES, &job->shown) &&
                   part_read(&text, JOB_MAX_BYTES, &job->hidden) &&
                   part_read(&text, JOB_MAX_BYTES, &job->problem);
    for (JobSeat *seat = job->seats; is_read && seat < job->seats + GAME_MAX_SEATS; seat++)
        is_read = part_read(&text, JOB_NAME_BYTES, &seat->agent) &&
                  part_read(&text, JOB_MAX_BYTES, &seat->archive) &&
                  part_read(&text, MATCH_MAX_BUILD_BYTES, &seat->build) &&
                  part_read_fields(&text, limit_fields, seat);
    return is_read || error_set(error, "The job is cut short or damaged.");
}

void match_result_write(const MatchResult *result, Buffer *out) {
    buffer_text(out, RESULT_FORMAT);
    part_write_buffer(&result->replay, out);
    for (const SeatResult *seat = result->seats; seat < result->seats + GAME_MAX_SEATS; seat++) {
        part_write_fields(result_fields, seat, out);
        part_write(slice_of(seat->detail), out);
        part_write_buffer(&seat->log, out);
        part_write_buffer(&seat->build, out);
    }
}

bool match_result_read(Slice text, MatchResult *result, ValidationError *error) {
    bool is_read =
        parts_skip_past(&text, RESULT_FORMAT) && part_read_buffer(&text, RESULTS_MAX_BYTES, &result->replay);
    for (SeatResult *seat = result->seats; is_read && seat < result->seats + GAME_MAX_SEATS; seat++)
        is_read = part_read_fields(&text, result_fields, seat) &&
                  part_read_text(&text, seat->detail, sizeof seat->detail) &&
                  part_read_buffer(&text, MATCH_MAX_PROGRAM_LOG_BYTES, &seat->log) &&
                  part_read_buffer(&text, MATCH_MAX_BUILD_BYTES, &seat->build);
    return is_read || error_set(error, "The grader's result is missing, cut short or of another version.");
}

void match_result_free(MatchResult *result) {
    buffer_free(&result->replay);
    for (SeatResult *seat = result->seats; seat < result->seats + GAME_MAX_SEATS; seat++) {
        buffer_free(&seat->log);
        buffer_free(&seat->build);
    }
}
