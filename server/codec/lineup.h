// The "agents" of a match: who plays each seat.
#pragma once

#include "engine/game/game.h"
#include "server/codec/fields.h"

// Of a match, a series, a student or an assignment: 16 hexadecimal digits.
enum { ID_BYTES = 17 };

// How long a match waits for a student's program, in seconds.
typedef struct Allowance {
    double join;  // until it first calls
    double setup; // from when it has the world until it asks for a turn
    double turn;
    double bank; // for all that its turns run over
    bool untimed;
} Allowance;

#define USUAL_ALLOWANCE ((Allowance){.join = 600, .setup = 60, .turn = 2, .bank = 60})

#define SECONDS_FIELD(name, offset, least)                                                                   \
    { name, &field_number, offset, .min = (least), .max = 86400, .unit = "seconds" }
#define ALLOWANCE_FIELDS(at)                                                                                 \
    SECONDS_FIELD("join_seconds", (at) + offsetof(Allowance, join), 0.01),                                   \
        SECONDS_FIELD("setup_seconds", (at) + offsetof(Allowance, setup), 0),                                \
        SECONDS_FIELD("turn_seconds", (at) + offsetof(Allowance, turn), 0.01),                               \
        SECONDS_FIELD("bank_seconds", (at) + offsetof(Allowance, bank), 0)

typedef struct Seating {
    const Agent *agent; // NULL for a remote one
    Allowance allowance;
    char student[ID_BYTES]; // whose own token also opens a remote seat; may be empty
} Seating;

// All zeroes is the default agent in each seat.
typedef struct Lineup {
    Seating seats[GAME_MAX_SEATS];
    bool is_chosen;
} Lineup;

// Changes the seats that `agents` names, which may be NULL. A complaint points into "agents".
bool lineup_read(const Game *game, const json_t *agents, Lineup *lineup, Complaint *complaint);

// Adds the member "agents" to an open object.
void lineup_write(const Game *game, const Lineup *lineup, Buffer *out);

bool lineup_has_remote(const Game *game, const Lineup *lineup);

// NO_SEAT if the game has none of that name.
int seat_named(const Game *game, const char *name);
