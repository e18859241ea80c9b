// What a roster would change in the class, and the statements that make it so. All of it runs on a worker.
#pragma once

#include "server/class/roster/matching.h"
#include "server/store/store.h"

typedef struct Enrolment {
    Roster roster;
    RowMatch *matches; // one for each row
    Member *members;
    int member_count;
    json_t *keys; // the members' ids borrow their titles from these documents
} Enrolment;

// Takes an enrolment whose roster has been read, and the rows of `people`, which it borrows. On failure there
// is an error, unless memory ran out. Clear it either way.
bool enrolment_plan(Enrolment *enrolment, const json_t *people, Arena *arena, ValidationError *error);
void enrolment_clear(Enrolment *enrolment);

// Adds the statements, and writes the answer with the new tokens. The roster must have no obstacle. False if
// memory ran out.
bool enrolment_store(const Enrolment *enrolment, Transaction *transaction, Buffer *answer);
