// The SQL with which a tournament's match becomes a job, and gets its result.
#pragma once

#include "server/store/store.h"
#include "server/tournaments/match_job.h"

// Adds two statements. The first selects the next match: a row for each seat, with the match's "serial". If
// it finds none, the second may give the "seconds" until a match is to be tried again. `busy` is a JSON array
// of the serials to leave out.
void match_select_next(const Buffer *busy, Transaction *transaction);

// On a worker: fills in all but `shown` and `hidden` from the rows of the next match, and borrows from them.
// If its round has no problem yet, it draws one into `problem`, and adds the statement that stores it. On
// failure the error is set, unless memory ran out or `stop` asked.
bool match_read_job(const json_t *rows, Arena *arena, Stop stop, MatchJob *job, Buffer *problem,
                    Transaction *transaction, ValidationError *error);

// Both do nothing if the match has been deleted.
void match_store_result(int64_t serial, const MatchResult *result, Transaction *transaction);
// For a failure that is no program's. The match is tried again after a pause that doubles.
void match_store_trouble(int64_t serial, const char *trouble, Transaction *transaction);
