// What every game provides (Game), what a built-in player provides (Agent), and the types that they share.
// The code that runs, stores and replays matches uses only these, so it works for any game.
//
// A match has a fixed setup and a state. Only two things change the state, and both are deterministic: a seat
// gives an order, or the clock advances by one tick. A seat is one player's place in the game, such as the
// truck or the Wumpus.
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

// The result of playing or deciding. Each row has the constant and its message.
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

// Everything that is fixed before the first tick. It is immutable and reference-counted, so threads may share
// it.
typedef struct MatchSetup {
    atomic_int references;
    const Game *game;
    const void *rules; // the game's own struct of settings, such as WildfireRules
    const World *world;
    uint64_t seed;
    uint64_t secret_seed; // 0 if there is none. No seat is told it, and the world does not depend on it.
    size_t state_bytes;   // the size of a state of this match
} MatchSetup;

// The seed of the built-in agents' random choices.
static inline uint64_t setup_choice_seed(const MatchSetup *setup) {
    return setup->secret_seed ? random_derive_seed(setup->secret_seed, setup->seed) : setup->seed;
}

// What a seat's robot does until the seat's next order, which may come at any tick. An order of all zeroes
// means "stand still for ever". The order does not own its segments and steps.
typedef struct Order {
    Path path;         // for a vehicle: the path to drive, from its current pose
    const Cell *steps; // for a robot on a grid: the cells to visit, without its current cell
    int step_count;
    int action; // something else to do, such as to teleport; the game numbers its actions from 1
    bool has_target;
    Cell target;      // the cell to act on after the move; the game defines the action
    int wake_tick;    // ask the seat again at this tick at the latest; 0 for no such limit
    unsigned wake_on; // ask the seat again after any of these events; the game defines the bits
    int expansions;   // how many states the planner expanded for this order; only for statistics
} Order;

// The first member of every game's state. A whole state is one block of `state_bytes` that contains no
// pointers, so memcpy can copy it.
typedef struct GameState {
    int tick;
    bool finished;
    bool must_decide[GAME_MAX_SEATS]; // the clock waits until these seats give an order
    int scores[GAME_MAX_SEATS];
    uint64_t digest; // a hash of the moves and events so far, not of the orders that caused them
} GameState;

// The robot that a seat controls, and where it is now.
typedef struct SeatRobot {
    Vehicle vehicle;    // its `kind` is NULL for a robot that steps from cell to cell
    VehicleState state; // of a vehicle
    Cell cell;          // of a robot that steps from cell to cell
    bool can_wait;      // a step to its own cell is a tick of waiting
} SeatRobot;

// Everything that an agent may use to choose its next order.
typedef struct AgentContext {
    const MatchSetup *setup;
    const GameState *state;
    const void *prepared; // the result of the agent's `prepare`, or NULL
    Random random;        // seeded from the match's seeds, the seat and the tick
    Arena *arena;
    Stop stop;
} AgentContext;

// A built-in player. It remembers nothing between orders, so it can take over a match at any tick.
typedef struct Agent {
    const char *name;
    int seat;

    // Optional: work that is done once per match, such as building a roadmap. The result must be immutable
    // and depend only on the setup, because it is cached and shared. Give `prepared_bytes` and `release` with
    // it.
    PlayStatus (*prepare)(const MatchSetup *setup, Arena *arena, Stop stop, void **prepared);
    size_t (*prepared_bytes)(const void *prepared);
    void (*release)(void *prepared);
    const struct Roadmap *(*roadmap)(const void *prepared); // for the viewer; NULL if there is none

    PlayStatus (*decide)(AgentContext *context, Order *order); // the order may point into the context's arena
} Agent;

struct Game {
    const char *name;
    int seat_count;
    const char *seat_names[GAME_MAX_SEATS];
    const Agent *const *agents; // ends with NULL; the first agent of a seat is its default
    int hidden_seat;            // the seat whose position is hidden from the others, or NO_SEAT

    // The rules: a struct of settings, which `rule_table` describes. Its only pointers are those of its
    // lists.
    size_t rules_bytes;
    const Rule *rule_table; // ends with a row that has no name
    void (*default_rules)(const World *world, void *rules);
    // Checks what the limits in the table cannot: that the rules agree with each other and with the world.
    bool (*validate_rules)(const void *rules, const World *world, RuleViolation *violation);
    double (*tick_seconds)(const void *rules);

    size_t (*state_bytes)(const void *rules, const World *world);
    // Fills in the state at tick 0, which arrives zeroed. Returns false when memory runs out.
    bool (*start)(const MatchSetup *setup, GameState *state);
    SeatRobot (*robot)(const MatchSetup *setup, const GameState *state, int seat);
    // Checks that the order is well formed. It does not check a vehicle's path for collisions: the server has
    // the referee do that first.
    bool (*validate_order)(const MatchSetup *setup, const GameState *state, int seat, const Order *order,
                           RuleViolation *violation);
    // Replaces the seat's order with a valid one, and clears its `must_decide`.
    void (*give_order)(const MatchSetup *setup, GameState *state, int seat, const Order *order);
    // Advances one tick, and updates the scores, `must_decide`, `finished` and the digest.
    void (*step)(const MatchSetup *setup, GameState *state);
};

// Returns NULL if the seat has no agent of that name. A NULL name gives the seat's default agent.
const Agent *game_find_agent(const Game *game, int seat, const char *name);

// Whether the rules are within their limits and can be played on this world.
bool game_validate_rules(const Game *game, const void *rules, const World *world, RuleViolation *violation);

// The rules must have passed game_validate_rules. Copies the rules with their lists, and retains the world.
// Returns NULL when memory runs out.
const MatchSetup *setup_create(const Game *game, const void *rules, const World *world, uint64_t seed);
const MatchSetup *setup_retain(const MatchSetup *setup);
void setup_release(const MatchSetup *setup);             // accepts NULL
size_t setup_bytes(const Game *game, const void *rules); // without the world

// The state at tick 0, and a copy of a state. Release each with free(). Both return NULL when memory runs
// out.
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

// Mixes a value into the digest. Two matches with the same digest played out in the same way.
static inline void state_digest(GameState *state, uint64_t value) {
    state->digest = random_mix(state->digest + 0x9e3779b97f4a7c15U + value);
}

// Rounds the pose to four decimals. Splitting a path into several orders changes the last bits of a pose, and
// must not change the digest.
static inline void state_digest_pose(GameState *state, Pose pose) {
    const double scale = 1e4;
    state_digest(state, (uint64_t)llrint(pose.x * scale));
    state_digest(state, (uint64_t)llrint(pose.y * scale));
    state_digest(state, (uint64_t)llrint(pose.heading * scale));
}

// Whether a vehicle could follow the order in an empty world.
bool order_is_drivable(const Order *order, const Vehicle *vehicle, int max_segments,
                       RuleViolation *violation);

// Asks the agent for its order. The order may point into the arena.
PlayStatus agent_decide(const Agent *agent, const MatchSetup *setup, const GameState *state,
                        const void *prepared, Arena *arena, Stop stop, Order *order);
