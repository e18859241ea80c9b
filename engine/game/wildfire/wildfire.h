// Wildfire: a Wumpus on foot lights obstacles, and a fire truck puts them out. docs/rules.md has the rules.
#pragma once

#include "engine/game/game.h"

extern const Game wildfire_game;

enum { SEAT_WUMPUS, SEAT_TRUCK };

// Each rule's own limits are in the game's rule table. These bind them together.
enum {
    WILDFIRE_MAX_SIDE = 512,        // cells, of a world that must be a grid
    WILDFIRE_MAX_TICKS = 360000,    // of any duration
    WILDFIRE_MAX_RADIUS_CELLS = 32, // of the spread and of the truck's reach
    WILDFIRE_MAX_SEGMENTS = 256,    // in one order of the truck's
    WILDFIRE_MAX_STEPS = 512,       // in one order of the Wumpus's
};

// Metres, seconds and radians. Every duration is a whole number of ticks.
typedef struct WildfireRules {
    double tick, duration;
    double spread_delay, spread_radius, burn_time;
    bool chain_spread, douse_all, relight;
    int burning_points, burned_points, extinguished_points;

    Cell wumpus_start;
    double wumpus_action_time;

    Pose truck_start;
    double truck_length, truck_width, truck_rear_overhang, truck_turning_radius, truck_speed;
    double douse_radius, douse_time;

    // The classic agents' settings.
    double wumpus_distance_weight;
    int roadmap_nodes, roadmap_neighbours;
    double roadmap_edge_length;
    int truck_fires_tried, truck_goal_headings, truck_shortcut_rounds;
} WildfireRules;

// Each row: the constant, and its name in the API.
#define CELL_STATES(X)                                                                                       \
    X(CELL_OPEN, "free")                                                                                     \
    X(CELL_INTACT, "intact")                                                                                 \
    X(CELL_BURNING, "burning")                                                                               \
    X(CELL_BURNED, "burned")                                                                                 \
    X(CELL_EXTINGUISHED, "extinguished")

#define CELL_STATE_CONSTANT(constant, name) constant,
typedef enum CellState { CELL_STATES(CELL_STATE_CONSTANT) CELL_STATE_COUNT } CellState;

const char *cell_state_name(CellState state);

// For Order.wake_on: some cell has just changed to this state.
#define WAKE_ON(cell_state) (1U << (cell_state))

typedef struct Fire {
    Cell cell;
    int lit_tick;
    bool lit_by_wumpus;
} Fire;

typedef struct CellChange {
    Cell cell;
    CellState state;
} CellChange;

// What both seats' orders have in common. A seat is asked again at the first of: its target no longer needs
// it; its way ends with no target in reach; its wake tick; an event that it wakes on.
typedef struct ActiveOrder {
    int given_tick;
    bool has_target;
    Cell target;
    int wake_tick;
    unsigned wake_on;
} ActiveOrder;

// Takes its steps, one per action, and then lights its target.
typedef struct Wumpus {
    Cell cell;
    ActiveOrder active_order;
    Cell from; // where it stood when the order came
    int step_count, steps_taken;
    Cell steps[WILDFIRE_MAX_STEPS];
} Wumpus;

// Drives its path and then stands. Whenever it stands, it works.
typedef struct Truck {
    Pose pose;
    int moved_tick; // the last in which it moved
    bool working;   // on `work_cell`, the nearest fire in reach, since the end of `work_tick`
    Cell work_cell;
    int work_tick;
    ActiveOrder active_order;
    Pose from; // where it stood when the order came
    int segment_count, segments_driven;
    Pose segment_start;    // of the segment that it is on
    double segment_metres; // driven of that segment
    Segment segments[WILDFIRE_MAX_SEGMENTS];
} Truck;

// The rules' durations, counted in ticks.
typedef struct Durations {
    int round, spread, burn, action, douse;
} Durations;

// Three arrays follow this struct in the same block; the functions below find them.
typedef struct WildfireState {
    GameState game;
    Durations ticks;
    int columns, obstacle_count;
    int cell_counts[CELL_STATE_COUNT];
    int lightable_count; // cells that the Wumpus could walk to and light
    int fires_spread;    // so many of the oldest fires have had their turn to spread
    int change_count;
    unsigned events; // the WAKE_ON bits of this tick's changes
    bool work_stale; // the truck must look again for the nearest fire
    Wumpus wumpus;
    Truck truck;
} WildfireState;

static inline const WildfireState *wildfire_state(const GameState *state) {
    return (const WildfireState *)state;
}

static inline const WildfireRules *wildfire_rules(const MatchSetup *setup) {
    return setup->rules;
}

// The burning cells, oldest first; there are cell_counts[CELL_BURNING] of them.
const Fire *wildfire_fires(const WildfireState *state);

// What the step to this tick changed, in order; there are `change_count`. A cell may occur more than once.
const CellChange *wildfire_changes(const WildfireState *state);

// Takes a cell of the field.
CellState wildfire_cell_state(const WildfireState *state, Cell cell);
