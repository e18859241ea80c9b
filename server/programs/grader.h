// Builds an upload, and marks a program on one problem or match. It needs no daemon, and its calls block.
#pragma once

#include "server/grading/assignment.h"
#include "server/programs/job.h"
#include "server/sandbox/build.h"

// Returns false after a failure that is not the upload's. Otherwise `result` says whether it was built. Free
// `built` in either case.
bool grader_build(const SourceFiles *sources, const Sandbox *sandbox, Stop stop, BuiltProgram *built,
                  BuildResult *result);

// The request with its world inside. For a kind with answers, this is what the program reads.
void grader_write_problem(const JobProblem *problem, Buffer *out);

typedef struct Grader {
    const Assignment *assignment;
    const Program *program;
    Arena *arena;
    Stop stop;
} Grader;

// Returns false after a failure that is not the program's. The error is then set, unless the machine had no
// room or the Stop was requested. Free the result in either case.
bool grader_run(const Grader *grader, const JobProblem *problem, ProblemResult *result,
                ValidationError *error);
