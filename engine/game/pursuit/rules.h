// Pursuit's rules, and its presets. docs/pursuit.md explains each rule.
#pragma once

#include "engine/game/rule.h"
#include "engine/robot/cell_moves.h"
#include "engine/world/world.h"

enum {
    PURSUIT_MAX_TICKS = 100000,
    PURSUIT_MAX_CHASERS = 64,
    PURSUIT_MAX_TELEPORTS = 16,
    PURSUIT_MAX_ROUTE = 10001,
    PURSUIT_MAX_CELLS = 512 * 512,
    PURSUIT_MAX_CELLS_IN_FOG = 256 * 256, // the known map is sent with every turn
    PURSUIT_MAX_CELL_TICKS = 1 << 26,     // with a target: the built-in robot searches over cell and time
};

#define PURSUIT_PRESET_NAMES "explore", "intercept", "evade"
typedef enum PursuitPreset { PURSUIT_EXPLORE, PURSUIT_INTERCEPT, PURSUIT_EVADE } PursuitPreset;

typedef struct PursuitRules {
    PursuitPreset preset;
    double tick, duration; // in seconds
    Moves moves;
    double wait_cost; // a tick of waiting costs this times a straight step within the robot's cell
    double sight;     // in cells; 0 if the robot knows everything
    int teleports;
    Cell start;
    Cell goal;       // if there is no route
    CellArray route; // the target's cell at each tick from 0; it stays on the last
    CellArray chaser_starts;

    // A secret: the random number that decides where each teleport lands. Nobody is ever sent these.
    uint64_t teleport_draws[PURSUIT_MAX_TELEPORTS];
} PursuitRules;

extern const Rule pursuit_rule_table[];

// Without the start, the goal, the route and the chasers. See placement.h for those.
PursuitRules pursuit_preset_rules(PursuitPreset preset, const World *world);

// The part of pursuit_rules_fit that does not need the start, the goal, the route or the chasers.
bool pursuit_world_fits(const PursuitRules *rules, const World *world, RuleViolation *violation);
bool pursuit_rules_fit(const PursuitRules *rules, const World *world, RuleViolation *violation);

static inline int pursuit_last_tick(const PursuitRules *rules) {
    return (int)lround(rules->duration / rules->tick);
}

static inline bool pursuit_has_target(const PursuitRules *rules) {
    return rules->preset == PURSUIT_INTERCEPT;
}

// Where the robot must be at this tick to win.
static inline Cell pursuit_destination(const PursuitRules *rules, int tick) {
    if (!pursuit_has_target(rules)) return rules->goal;
    return rules->route.cells[tick < rules->route.count ? tick : rules->route.count - 1];
}

// The cost of one tick: a step to a neighbour, or waiting if `to` is `from`.
static inline double pursuit_tick_cost(const PursuitRules *rules, const Grid *grid, Cell from, Cell to) {
    return step_cost(grid, from, to) * (cell_equals(from, to) ? rules->wait_cost : 1);
}
