// The "agents" of a match: who plays each seat.
#pragma once

#include "engine/game/game.h"
#include "server/json/fields.h"

// Of a match, a series, a student or an assignment: 16 hexadecimal digits.
enum { ID_BYTES = 17 };

// How long a match waits for a student's program, in seconds.
typedef struct TimeLimits {
    double join;  // until it first calls
    double setup; // from when it has the world until it asks for a turn
    double turn;
    double bank; // for all that its turns run over
    bool untimed;
} TimeLimits;

#define DEFAULT_TIME_LIMITS ((TimeLimits){.join = 600, .setup = 60, .turn = 2, .bank = 60})

#define SECONDS_FIELD(name, offset, least)                                                                   \
    { name, &field_number, offset, .min = (least), .max = 86400, .unit = "seconds" }
#define TIME_LIMIT_FIELDS(at)                                                                                \
    SECONDS_FIELD("join_seconds", (at) + offsetof(TimeLimits, join), 0.01),                                  \
        SECONDS_FIELD("setup_seconds", (at) + offsetof(TimeLimits, setup), 0),                               \
        SECONDS_FIELD("turn_seconds", (at) + offsetof(TimeLimits, turn), 0.01),                              \
        SECONDS_FIELD("bank_seconds", (at) + offsetof(TimeLimits, bank), 0)

typedef struct AgentChoice {
    const Agent *agent; // NULL for a remote one
    TimeLimits time_limits;
    char student[ID_BYTES]; // whose own token also opens a remote seat; may be empty
} AgentChoice;

// All zeroes is the default agent in each seat.
typedef struct AgentChoices {
    AgentChoice seats[GAME_MAX_SEATS];
    bool is_chosen;
} AgentChoices;

// Changes the seats that `agents` names, which may be NULL. A complaint points into "agents".
bool agent_choices_read(const Game *game, const json_t *agents, AgentChoices *agent_choices,
                        ValidationError *error);

// Adds the member "agents" to an open object.
void agent_choices_write(const Game *game, const AgentChoices *agent_choices, Buffer *out);

bool agent_choices_has_remote(const Game *game, const AgentChoices *agent_choices);

// NO_SEAT if the game has none of that name.
int seat_named(const Game *game, const char *name);
