// The assignment of `paddock grade`: its settings, its worlds from map files, and its problems.
#pragma once

#include "server/cli/input.h"
#include "server/grading/problem.h"
#include "server/programs/job.h"

// Start with all zeroes, and let the flags fill in `maps`.
typedef struct LocalAssignment {
    Input maps; // only its options

    json_t *document;
    Assignment settings;
    AssignmentInfo info;
    Input worlds[ASSIGNMENT_MAX_WORLDS];
    Buffer world_texts[ASSIGNMENT_MAX_WORLDS];
    int world_count;
} LocalAssignment;

// `operand` is the name of an entry in the catalogue, a file, "-" or JSON text. Free the assignment even
// after a failure.
bool local_assignment_read(const char *operand, LocalAssignment *assignment, ValidationError *error);
void local_assignment_free(LocalAssignment *assignment);

// As many as it grades, or its practice problems if it grades none.
int local_assignment_count(const LocalAssignment *assignment);

// `number` counts from 1. The problem points into `drawn` and into the assignment.
bool local_assignment_draw(const LocalAssignment *assignment, Random random, int number, Arena *arena,
                           Stop stop, DrawnProblem *drawn, JobProblem *problem, ValidationError *error);
