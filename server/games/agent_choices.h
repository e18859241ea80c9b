// The "agents" of a match request: who plays each seat. That is a built-in agent, or a remote one, which is a
// student's program that sends its orders over HTTP.
#pragma once

#include "engine/game/game.h"
#include "server/json/fields.h"
#include "server/support/secret.h"

// How long a match waits for a student's program, in seconds.
typedef struct TimeLimits {
    double join;  // until its first request
    double setup; // from when it receives the world until it asks for its first turn
    double turn;  // for each order
    double bank;  // extra time for the whole match, used up by turns that take too long
    bool untimed;
} TimeLimits;

#define DEFAULT_TIME_LIMITS ((TimeLimits){.join = 600, .setup = 60, .turn = 2, .bank = 60})

// Rows for a table of Fields. `at` is the offset of a TimeLimits in the struct that the table fills.
#define SECONDS_FIELD(name, offset, minimum)                                                                 \
    { name, &field_number, offset, .min = (minimum), .max = 86400, .unit = "seconds" }
#define TIME_LIMIT_FIELDS(at)                                                                                \
    SECONDS_FIELD("join_seconds", (at) + offsetof(TimeLimits, join), 0.01),                                  \
        SECONDS_FIELD("setup_seconds", (at) + offsetof(TimeLimits, setup), 0),                               \
        SECONDS_FIELD("turn_seconds", (at) + offsetof(TimeLimits, turn), 0.01),                              \
        SECONDS_FIELD("bank_seconds", (at) + offsetof(TimeLimits, bank), 0)

typedef struct AgentChoice {
    const Agent *agent; // NULL for a remote agent
    TimeLimits time_limits;
    char student[ID_BYTES]; // this student's own token may also be used for the remote seat; may be empty
} AgentChoice;

// Start with all zeroes, which means the default agent in each seat.
typedef struct AgentChoices {
    AgentChoice seats[GAME_MAX_SEATS];
    bool is_chosen; // the defaults have been filled in
} AgentChoices;

// Changes only the seats that `agents` names. `agents` may be NULL. An error's pointer starts with "agents".
bool agent_choices_read(const Game *game, const json_t *agents, AgentChoices *agent_choices,
                        ValidationError *error);

// Adds the member "agents" to an open object.
void agent_choices_write(const Game *game, const AgentChoices *agent_choices, Buffer *out);

bool agent_choices_has_remote(const Game *game, const AgentChoices *agent_choices);

// Whether a built-in agent plays the hidden seat, in a match that has a secret seed to keep it hidden.
static inline bool agent_choices_hide_agent(const Game *game, const AgentChoices *agent_choices,
                                            uint64_t secret_seed) {
    return secret_seed && game->hidden_seat != NO_SEAT && agent_choices->seats[game->hidden_seat].agent;
}

// The seat with that name, or NO_SEAT.
int seat_named(const Game *game, const char *name);
