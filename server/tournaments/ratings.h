// Rates the entrants of one seat from their results. docs/tournaments.md explains it for users.
#pragma once

#include "engine/support/arena.h"
#include "engine/support/stop.h"

enum { RATING_MEAN = 1500, RATING_MIN_ROUNDS_FOR_INTERVAL = 3 };

// How well an entrant did in one match. It is compared with all others of the same round and opponent.
typedef struct Outcome {
    int round; // from 0
    int opponent;
    int entrant;  // from 0
    double value; // more is better; it may be infinite
} Outcome;

typedef struct Rating {
    double value, low, high; // on the Elo scale; `low` and `high` are NAN after too few rounds
} Rating;

// Sorts the outcomes, and fills in a rating for each entrant. False if the arena is full or `stop` asked.
bool ratings_compute(Outcome *outcomes, size_t count, int entrants, int rounds, Arena *arena, Stop stop,
                     Rating *ratings);
