// Pursuit: one robot on a grid with costs must reach a goal or catch a target, perhaps in fog or among
// chasers. docs/pursuit.md has the rules.
#pragma once

#include "engine/game/game.h"
#include "engine/game/pursuit/chasers.h"
#include "engine/game/pursuit/rules.h"

enum { SEAT_ROBOT = 0, PURSUIT_MAX_STEPS = 4096 };

#define PURSUIT_ACTION_NAMES "teleport"
enum { PURSUIT_TELEPORT = 1 };

// For Order.wake_on. The robot sees a new obstacle, a new cell that costs more than 1, or any chaser.
#define PURSUIT_EVENT_NAMES "obstacle", "cost", "chaser"
enum { SEES_OBSTACLE = 1 << 0, SEES_COST = 1 << 1, SEES_CHASER = 1 << 2 };

// The points of a win are this divided by its cost in cell sides.
#define POINTS_TIMES_COST 1e6

#define PURSUIT_OUTCOME_NAMES "playing", "arrived", "caught", "out_of_time", "gave_up"
typedef enum PursuitOutcome {
    PURSUIT_PLAYING,
    PURSUIT_ARRIVED, // on the goal or the target
    PURSUIT_CAUGHT,
    PURSUIT_OUT_OF_TIME,
    PURSUIT_GAVE_UP,
} PursuitOutcome;

// The state is followed by its maps. The functions below find them.
typedef struct PursuitState {
    GameState game;
    PursuitOutcome outcome;
    Cell robot;
    double cost; // so far
    int teleports_left;
    bool has_teleported; // in the latest tick
    unsigned events;     // of the latest tick
    int news_count;
    bool knows_a_cost; // that is more than 1

    int chaser_count;
    Chaser chasers[PURSUIT_MAX_CHASERS];

    // The robot's order.
    int given_tick, wake_tick;
    unsigned wake_on;
    bool wants_to_teleport;
    Cell from;
    int step_count, steps_taken;
    Cell steps[PURSUIT_MAX_STEPS];
} PursuitState;

extern const Game pursuit_game;
extern const Agent classic_robot, greedy_robot;
// The classic robot, but the match's seed breaks its ties. It shows how much luck there is in a problem.
extern const Agent random_ties_robot;

static inline const PursuitRules *pursuit_rules(const MatchSetup *setup) {
    return setup->rules;
}

static inline const PursuitState *pursuit_state(const GameState *state) {
    return (const PursuitState *)state;
}

// The grids share the state's memory. Without fog all three are the same.
typedef struct PursuitMaps {
    Grid actual; // the world with its wrecks
    Grid known;  // a cell that the robot has not seen is CELL_UNKNOWN, and costs 1
    Grid belief; // the same, but such a cell is free
    int *news;   // the indices of the cells of `known` that changed in the latest tick; NULL without fog
} PursuitMaps;

PursuitMaps pursuit_maps(const MatchSetup *setup, const PursuitState *state);

// All that the robot may know. Its program is sent nothing else, and the built-in robots use nothing else.
typedef struct PursuitView {
    PursuitRules rules; // without the teleports' draws, and in fog without the chasers' starts
    Grid belief;
    int tick;
    Cell robot;
    int teleports_left;
    int chaser_count;
    Chaser
        chasers[PURSUIT_MAX_CHASERS]; // those in sight, and the wrecks on cells that are known to be blocked
} PursuitView;

PursuitRules pursuit_public_rules(const MatchSetup *setup);
PursuitView pursuit_view(const MatchSetup *setup, const PursuitState *state);
