// The tournaments of a class. All their state is in the store, so nothing is lost in a crash.
#pragma once

#include "server/api/state.h"

enum {
    CLASS_MAX_TOURNAMENTS = 100,
    TOURNAMENT_MAX_ROUNDS = 50,
    TOURNAMENT_MAX_OPPONENTS = 50,
    TOURNAMENT_MAX_MATCHES = 50000,
};

// How many rounds of the current row of `tournaments` are played to their end, from the first on.
#define SQL_COMPLETE_ROUNDS                                                                                  \
    "coalesce((SELECT min(round) - 1 FROM tournament_matches "                                               \
    "WHERE tournament = tournaments.serial AND NOT is_played), rounds)"

// runner.c plays the matches on the graders that no upload needs.

typedef struct TournamentRunner TournamentRunner;

// It needs the queue of programs. NULL if memory runs out.
TournamentRunner *tournament_runner_open(Api *api);

// Call it after a tournament has been created, ended or deleted, or has lost an entrant.
void tournament_runner_wake(TournamentRunner *runner);

// Stop it before the queue of programs. Destroy it once the store has drained.
void tournament_runner_stop(TournamentRunner *runner);
void tournament_runner_destroy(TournamentRunner *runner);

// match_loader.c loads a played match into a Host, so that all routes of matches serve it.
extern const LoadKind tournament_match_load_kind;

// routes.c

// Adds a statement that refuses the transaction with a 404 if there is no such tournament.
void tournament_guard(const char *id, Transaction *transaction);

// Adds the statements that select the tournament, and answers with it. Takes ownership of the transaction.
void tournament_answer(Api *api, HttpRequest *request, const char *id, Transaction *transaction,
                       unsigned status);

// Whether either assignment of the current row of `tournaments` has aliases.
#define SQL_HAS_ALIASES                                                                                      \
    "(SELECT max(aliases) FROM assignments "                                                                 \
    "WHERE assignments.id IN (tournaments.assignment, opponent_assignment))"
