// Runs a program on one problem, and reads its answer.
#pragma once

#include "server/json/fields.h"
#include "server/programs/job.h"
#include "server/sandbox/process.h"

// Judges an answer, which has only the members that a check takes. If it cannot be read, the error says why.
// A failure without an error is ours.
typedef bool AnswerJudge(void *context, const json_t *answer, bool *is_valid, ValidationError *error);

typedef struct ProblemRun {
    const Program *program;
    Limits limits;
    Stop stop;
    const Buffer *text;    // the problem, with its world written out
    const json_t *problem; // the same. Writing this again would turn the cell [3, 4] into [3.0, 4.0].
    AnswerJudge *judge;    // it is called at most once
    void *context;
} ProblemRun;

// Fills in the status, the detail, the log and the measurements. What the judge found counts only if the
// status is RUN_ANSWERED. Returns false after a failure that is not the program's.
bool run_problem(const ProblemRun *run, ProblemResult *result);
