// What a worker does with one attempt: it marks a path, or makes the match in which the student plays.
#pragma once

#include "server/grading/assignment_routes.h"
#include "server/matches/draft.h"

typedef enum MarkingOutcome {
    MARKING_FAILED,        // for lack of memory, or because it was stopped; a later try may succeed
    MARKING_REFUSED,       // `error` says why the attempt cannot be read
    MARKING_DREW_PROBLEM,  // the problem had to be drawn first; store `transaction` and start again
    MARKING_MARKED,        // store `transaction`
    MARKING_DRAFTED_MATCH, // host `draft`, and store `transaction` with it
} MarkingOutcome;

// The refusal of a job's transaction if a regrade has changed the settings meanwhile. Run the job again.
enum { MARKING_IS_STALE = 412 };

typedef struct MarkingJob {
    const char *id; // the attempt's
    ProblemKey key;
    json_t *problem_row; // from problem_select
    json_t *hand_in_row;

    MarkingOutcome outcome;
    ValidationError error;
    Transaction transaction;
    Draft draft;
} MarkingJob;

void marking_job_run(MarkingJob *job, Arena *arena, Stop stop);

// Adds the statement that gives an attempt its score when its match ends. For the host's
// `add_attempt_result`.
void marking_add_match_result(const HostedMatch *hosted, int seat, Transaction *transaction);

// Frees the rows and the results.
void marking_job_clear(MarkingJob *job);
