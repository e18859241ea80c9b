// What the ways to set an assignment share: a request, a saved file, and the catalogue.
#pragma once

#include "server/api/worker_request.h"
#include "server/grading/assignment.h"

// Adds the statements that store a new assignment, with a new secret. `entry` is its name in the catalogue,
// or NULL. If the class has that entry already, they store nothing.
void assignment_add_insert(const char *id, const Assignment *assignment, const AssignmentInfo *info,
                           const char *entry, Transaction *transaction);

// Refuses a deadline that is not after the release. Either may be 0, for none.
bool assignment_check_dates(int64_t release, int64_t deadline, ValidationError *error);

typedef struct NewAssignment {
    WorkerRequest task;
    json_t *scenes; // rows with the column "scene", in the order of its "worlds"
    char id[ID_BYTES];
    const char *warning; // from the trial problems
    Transaction transaction;
} NewAssignment;

// On a worker: draws trial problems, and adds the statements that store the assignment with the struct's id.
bool new_assignment_prepare(NewAssignment *created, const Assignment *assignment, const AssignmentInfo *info);

// The `finish` and `clear` of a WorkerRequestKind.
void new_assignment_store(WorkerRequest *task);
void new_assignment_clear(WorkerRequest *task);
