// The SQL with which an upload is queued, becomes a job, and gets its results. docs/storage.md has the
// tables.
#pragma once

#include "server/programs/job.h"
#include "server/store/store.h"

// Seconds since 1970, with a fraction.
#define SQL_EXACT_NOW "((julianday() - 2440587.5) * 86400)"

#define SQL_IS_WAITING "status IN ('queued', 'running')"

// One grading of an upload. A rerun starts a new round, and the results of an older round are dropped.
typedef struct GradingRound {
    int64_t program; // its serial
    int64_t round;
} GradingRound;

// Adds a statement that queues all uploads of an assignment again. Call program_queue_wake once it is stored.
void programs_regrade(const char *assignment, Transaction *transaction);

// The same for one upload.
void program_rerun(const char *id, Transaction *transaction);

// The statuses with which the statements below refuse.
enum {
    PROBLEM_NOT_DRAWN = 404, // the last row has its assignment, student, is_graded and number
    ROUND_IS_OVER = 410,     // the upload was deleted or queued again
};

// Adds the statements that mark the upload as running, and select all that its job needs.
void program_select_job(GradingRound round, Transaction *transaction);

// Fills in all but `shown` and `hidden` from the `results` of those statements, and borrows from them.
void program_read_job(const json_t *results, GradingJob *job);

// Adds the statements that store the results, and delete what is too old to keep.
void program_store_results(GradingRound round, const JobResults *results, Transaction *transaction);

// For a failure that is not the student's. The upload is tried again later, after a pause that doubles.
void program_store_trouble(GradingRound round, const char *trouble, Transaction *transaction);
