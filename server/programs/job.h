// What the daemon sends to `paddock grade --job` on standard input, and the results that come back on
// standard output. Nothing else passes between them, so a job can run on another machine.
//
// Both are a line with the format's name and version, and then parts: see job_parts.h. So a reader finds a
// large world or replay without parsing it.
#pragma once

#include "server/json/error.h"
#include "server/support/buffer.h"
#include "server/support/text.h"

enum {
    JOB_MAX_PROBLEMS = 100,
    JOB_MAX_BYTES = 512 << 20,
    JOB_NAME_BYTES = 32,

    // An answer, verdict or replay is left out if it is larger, or if all of them together would be.
    RESULT_MAX_ANSWER_BYTES = 4 << 20,
    RESULT_MAX_REPLAY_BYTES = 16 << 20,
    RESULTS_MAX_KEPT_BYTES = 64 << 20,
    RESULT_MAX_LOG_BYTES = 100 << 10,
    RESULT_MAX_DETAILS_BYTES = 64 << 10,
    RESULTS_MAX_BYTES = 96 << 20,
};

// ---- The job. It owns none of its texts. ----

// The JSON texts of a DrawnProblem. `world` is never empty here; one that several problems share is sent
// once.
typedef struct JobProblem {
    char name[JOB_NAME_BYTES];
    Slice request, world, reference;
} JobProblem;

// A job with no settings only tests whether programs can be isolated.
typedef struct GradingJob {
    Slice settings;      // as assignment_write wrote them
    Slice archive;       // the upload, as source_files_write wrote it
    Slice shown, hidden; // as in SandboxOptions; either may be empty
    JobProblem problems[JOB_MAX_PROBLEMS];
    int problem_count;
} GradingJob;

// Sets `failed` in the buffer if the job has more than JOB_MAX_BYTES.
void grading_job_write(const GradingJob *job, Buffer *out);
bool grading_job_read(Slice text, GradingJob *job, ValidationError *error);

// ---- The results. They own their buffers. ----

typedef enum RunStatus { RUN_ANSWERED, RUN_TIMEOUT, RUN_CRASHED, RUN_MEMORY, RUN_BAD_ANSWER } RunStatus;

extern const char *const RUN_STATUS_NAMES[]; // ends with NULL

// A zeroed struct is empty. Each buffer may be empty, and is UTF-8 without NULs.
typedef struct ProblemResult {
    char name[JOB_NAME_BYTES];
    RunStatus status;
    double score, rating; // as in Marks, rounded
    bool matches_ours;
    double cpu_ms, memory_mb;
    char detail[ERROR_DETAIL_BYTES]; // for the student: why it failed, or the answer's fault; else empty
    Buffer details;                  // JSON members that explain the score, as in Marks
    Buffer log;
    Buffer answer, verdict; // JSON objects: the answer as we read it, and what a check says about it
    Buffer replay;          // of a match, as docs/replays.md describes it
} ProblemResult;

typedef struct BuildResult {
    bool is_built;     // if not, the upload is at fault and no problem has a result
    char language[16]; // as in Recipe; empty if no program was found
    double cpu_ms;
    char detail[ERROR_DETAIL_BYTES];
    Buffer log;
} BuildResult;

typedef struct JobResults {
    BuildResult build;
    ProblemResult problems[JOB_MAX_PROBLEMS]; // in the job's order
    int problem_count;
} JobResults;

// Adds members to an open object: all but `matches_ours`, the log, the answer, the verdict and the replay.
void problem_result_write_summary(const ProblemResult *result, Buffer *out);

void problem_result_free(ProblemResult *result);

// Frees the answer, verdict or replay that is past its limit. `kept` counts the bytes of the others so far.
void problem_result_trim(ProblemResult *result, size_t *kept);

void job_results_write(const JobResults *results, Buffer *out);

// Skips what a launcher printed before and after them. A failure is never the student's. `results` must start
// as zeroes, and be freed even after a failure.
bool job_results_read(Slice text, JobResults *results, ValidationError *error);
void job_results_free(JobResults *results);
