// Writes results.json, as Gradescope's specification of autograders describes it.
#pragma once

#include "server/gradescope/options.h"
#include "server/programs/job.h"

// Start with all zeroes, and set the first line before you add a problem.
typedef struct GradescopeResults {
    const Assignment *assignment;
    double points;

    // Private.
    Buffer tests; // items of a JSON array
    Buffer rows;  // HTML, with the status and the score of each problem that counts
    double scores[ASSIGNMENT_MAX_PROBLEMS];
    int score_count;
    size_t picture_bytes;
} GradescopeResults;

typedef struct GradescopeRun {
    const ProblemResult *result;
    bool is_graded;
    const char *trouble;   // if it was not run to its end, a status that says why; else NULL
    const Buffer *problem; // the line that the program read; may be empty
    const Buffer *svg;     // may be empty
} GradescopeRun;

void gradescope_add_build(GradescopeResults *results, const BuildResult *build);

// It starts a process for the picture.
void gradescope_add_run(GradescopeResults *results, const GradescopeRun *run, Stop stop);

// `failure` is NULL, or the cause of a failure of our own. It frees the results.
void gradescope_write_results(GradescopeResults *results, const char *failure, double seconds, Buffer *out);
