// Valet: one driver parks one vehicle. docs/valet.md has the rules.
#pragma once

#include "engine/game/game.h"
#include "engine/referee/referee.h"

enum { SEAT_DRIVER = 0, VALET_MAX_SEGMENTS = 1024, VALET_MAX_TICKS = 360000 };

// The rule table has only the numbers. The vehicle, start and goal are set by valet_rules_for.
typedef struct ValetRules {
    Vehicle vehicle;
    VehicleState start, goal;
    Tolerance tolerance;
    double tick, duration;
} ValetRules;

typedef enum ValetOutcome { VALET_DRIVING, VALET_PARKED, VALET_GAVE_UP, VALET_OUT_OF_TIME } ValetOutcome;

// The driver scores 1 for parking. An order with no segments and no `wake_tick` means that it gives up.
typedef struct ValetState {
    GameState game;
    ValetOutcome outcome;
    VehicleState vehicle;
    double metres_driven;
    int64_t expansions; // the sum over all orders

    // The active order, and how much of it has been driven.
    int given_tick, wake_tick;
    VehicleState from, segment_start; // at the start of the order, and of the current segment
    int segment_count, segments_driven;
    double segment_seconds; // spent on the current segment
    Segment segments[VALET_MAX_SEGMENTS];
} ValetState;

extern const Game valet_game;

// The built-in agents: Hybrid A* with the default options, and with the textbook preset.
extern const Agent classic_driver, textbook_driver;

ValetRules valet_rules_for(const Vehicle *vehicle, VehicleState start, VehicleState goal);

const char *valet_outcome_name(ValetOutcome outcome);

static inline const ValetRules *valet_rules(const MatchSetup *setup) {
    return setup->rules;
}

static inline const ValetState *valet_state(const GameState *state) {
    return (const ValetState *)state;
}
