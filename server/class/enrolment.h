// Works out what a roster changes: who is known already, and who is new.
#pragma once

#include "server/codec/complaint.h"
#include "server/store/store.h"

// `known` are the rows of `people`, and `roster` is what roster_read gave. Adds the statements, and writes
// the answer with the new tokens. On a worker. On failure there is a complaint, or else memory ran out.
bool enrol(const json_t *known, json_t *roster, Transaction *transaction, Buffer *answer,
           Complaint *complaint);
