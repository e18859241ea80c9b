// A game is a table of operations, so whoever runs matches names no game.
//
// Play alternates between two pure steps: a seat gives an order, or the clock moves on by one tick.
#pragma once

#include <stdint.h>

#include "engine/game/rule.h"
#include "engine/geometry/path.h"
#include "engine/robot/vehicle.h"
#include "engine/support/random.h"
#include "engine/support/stop.h"
#include "engine/world/world.h"

enum { GAME_MAX_SEATS = 2, NO_SEAT = -1 };

typedef struct Game Game;
struct Roadmap;

// Each row: the constant, and what it means to a person.
#define PLAY_STATUSES(X)                                                                                     \
    X(PLAY_OK, "all is well")                                                                                \
    X(PLAY_NEEDS_ORDER, "a seat without a built-in agent must decide")                                       \
    X(PLAY_STOPPED, "play was stopped")                                                                      \
    X(PLAY_OUT_OF_MEMORY, "the match ran out of memory")                                                     \
    X(PLAY_LOG_FULL, "the match has more orders than its log can hold")                                      \
    X(PLAY_BAD_ORDER, "an order breaks the rules")

#define PLAY_STATUS_CONSTANT(constant, message) constant,
typedef enum PlayStatus { PLAY_STATUSES(PLAY_STATUS_CONSTANT) } PlayStatus;

const char *play_status_message(PlayStatus status);

// All that is fixed before the first tick. It is immutable, and any thread may hold it.
typedef struct MatchSetup {
    atomic_int references;
    const Game *game;
    const void *rules; // the game's own struct
    const World *world;
    uint64_t seed;
    size_t state_bytes;
} MatchSetup;

// What a seat does until its next order, which may come at any tick. All zeroes is "stand still for ever".
// Borrows its segments and cells.
typedef struct Order {
    Path path;         // a vehicle drives this, from where it stands
    const Cell *steps; // a walker visits these, not counting the cell it stands in
    int step_count;
    bool has_target;
    Cell target;      // what it goes to work on
    int wake_tick;    // ask again at this tick at the latest; 0 for never
    unsigned wake_on; // ask again after any of these events; the game gives the bits their meaning
    int expansions;   // the search that went into it, for the record
} Order;

// The head of every game's state. The whole is one block of `state_bytes` with no pointers in it, so
// memcpy copies it.
typedef struct GameState {
    int tick;
    bool finished;
    bool must_decide[GAME_MAX_SEATS];
    int scores[GAME_MAX_SEATS];
    uint64_t digest; // of all that has happened on the field, whichever orders brought it about
} GameState;

// The vehicle that a seat drives, and where it stands.
typedef struct SeatRobot {
    Vehicle vehicle; // of no kind for a seat on foot
    VehicleState state;
    Cell cell; // of a seat on foot
} SeatRobot;

// What an agent has to go on.
typedef struct AgentContext {
    const MatchSetup *setup;
    const GameState *state;
    const void *prepared;
    Random random; // seeded from the match's seed, the seat and the tick
    Arena *arena;
    Stop stop;
} AgentContext;

// A built-in player. It keeps nothing between turns, so it can take over a match at any tick.
typedef struct Agent {
    const char *name;
    int seat;

    // Optional, as a group. What `prepare` makes is immutable, and depends on the setup alone.
    PlayStatus (*prepare)(const MatchSetup *setup, Arena *arena, Stop stop, void **prepared);
    size_t (*prepared_bytes)(const void *prepared);
    void (*release)(void *prepared);
    const struct Roadmap *(*roadmap)(const void *prepared); // NULL if the agent has none

    PlayStatus (*decide)(AgentContext *turn, Order *order); // the order borrows from the turn's arena
} Agent;

struct Game {
    const char *name;
    int seat_count;
    const char *seat_names[GAME_MAX_SEATS];
    const Agent *const *agents; // ends with NULL; a seat's first is its default
    int hidden_seat;            // the one whose whereabouts the others may not know, or NO_SEAT

    size_t rules_bytes;
    const Rule *rule_table; // ends with a row that has no name
    void (*default_rules)(const World *world, void *rules);
    bool (*validate_rules)(const void *rules, const World *world, RuleViolation *violation);
    double (*tick_seconds)(const void *rules);

    size_t (*state_bytes)(const void *rules, const World *world);
    bool (*start)(const MatchSetup *setup, GameState *zeroed); // false when memory runs out
    SeatRobot (*robot)(const MatchSetup *setup, const GameState *state, int seat);
    // Whether the order is well formed. Judging a vehicle's path against obstacles is its sender's part.
    bool (*validate_order)(const MatchSetup *setup, const GameState *state, int seat, const Order *order,
                           RuleViolation *violation);
    void (*give_order)(const MatchSetup *setup, GameState *state, int seat, const Order *order);
    void (*step)(const MatchSetup *setup, GameState *state);
};

// NULL if there is no such agent. A NULL name asks for the seat's default.
const Agent *game_find_agent(const Game *game, int seat, const char *name);

// Whether the rules are within their limits and can be played on this world.
bool game_validate_rules(const Game *game, const void *rules, const World *world, RuleViolation *violation);

// Takes what game_validate_rules accepted. Copies the rules and retains the world. NULL when memory runs out.
const MatchSetup *setup_create(const Game *game, const void *rules, const World *world, uint64_t seed);
const MatchSetup *setup_retain(const MatchSetup *setup);
void setup_release(const MatchSetup *setup); // takes NULL too

// The state at tick 0, and a copy of a state. Give each to free(). NULL when memory runs out.
GameState *state_create(const MatchSetup *setup);
GameState *state_clone(const MatchSetup *setup, const GameState *state);

// The first seat that must give an order before the clock may go on, or NO_SEAT.
static inline int state_seat_to_decide(const GameState *state) {
    for (int seat = 0; seat < GAME_MAX_SEATS && !state->finished; seat++) {
        if (state->must_decide[seat]) return seat;
    }
    return NO_SEAT;
}

// The seat with the highest score, or NO_SEAT on a tie. A seat that plays alone leads if it has scored.
int state_leader(const MatchSetup *setup, const GameState *state);

static inline void state_digest(GameState *state, uint64_t fact) {
    state->digest = random_mix(state->digest + 0x9e3779b97f4a7c15U + fact);
}

// To a tenth of a millimetre, so that cutting a path into several orders, which shifts the last bits of a
// pose, leaves the digest as it was.
static inline void state_digest_pose(GameState *state, Pose pose) {
    const double scale = 1e4;
    state_digest(state, (uint64_t)llrint(pose.x * scale));
    state_digest(state, (uint64_t)llrint(pose.y * scale));
    state_digest(state, (uint64_t)llrint(pose.heading * scale));
}

// Whether a vehicle could follow the order if nothing were in its way. A radius of 0 turns in place.
bool order_is_drivable(const Order *order, double turning_radius, int max_segments, RuleViolation *violation);

// Asks the agent for its order. The order borrows from the arena.
PlayStatus agent_decide(const Agent *agent, const MatchSetup *setup, const GameState *state,
                        const void *prepared, Arena *arena, Stop stop, Order *order);
