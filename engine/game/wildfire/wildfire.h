// Wildfire: a Wumpus on foot lights obstacles, and a fire truck puts them out. docs/rules.md has the rules.
#pragma once

#include "engine/game/game.h"

extern const Game wildfire_game;

// The built-in agents. The classic ones choose their targets simply, to show the planners that they use.
extern const Agent classic_wumpus, classic_truck;
extern const Agent expert_wumpus, expert_truck;

enum { SEAT_WUMPUS, SEAT_TRUCK };

// Limits that involve more than one rule, or the world. Each rule's own limits are in the rule table.
enum {
    WILDFIRE_MAX_SIDE = 512,        // in cells; the world must be a grid
    WILDFIRE_MAX_TICKS = 360000,    // for each duration
    WILDFIRE_MAX_RADIUS_CELLS = 32, // for `spread_radius` and `douse_radius`
    WILDFIRE_MAX_SEGMENTS = 256,    // in one order for the truck
    WILDFIRE_MAX_STEPS = 512,       // in one order for the Wumpus
};

// In metres, seconds and radians. Every duration is a whole number of ticks. To douse a fire is to put it
// out.
typedef struct WildfireRules {
    double tick, duration;
    double spread_delay, spread_radius, burn_time;
    bool chain_spread, douse_all, relight;
    int burning_points, burned_points, extinguished_points;

    Cell wumpus_start;
    double wumpus_action_time;
    bool random_wumpus; // see random_wumpus.h

    Pose truck_start;
    double truck_length, truck_width, truck_rear_overhang, truck_turning_radius, truck_speed;
    double douse_radius, douse_time;

    // The classic agents' settings.
    double wumpus_distance_weight;
    int roadmap_nodes, roadmap_neighbours;
    double roadmap_edge_length;
    int truck_fires_tried, truck_goal_headings, truck_shortcut_rounds;
} WildfireRules;

// The states of a cell. Each row has the constant and its name in the API.
#define CELL_STATES(X)                                                                                       \
    X(CELL_OPEN, "free")                                                                                     \
    X(CELL_INTACT, "intact")                                                                                 \
    X(CELL_BURNING, "burning")                                                                               \
    X(CELL_BURNED, "burned")                                                                                 \
    X(CELL_EXTINGUISHED, "extinguished")

#define CELL_STATE_CONSTANT(constant, name) constant,
typedef enum CellState { CELL_STATES(CELL_STATE_CONSTANT) CELL_STATE_COUNT } CellState;

const char *cell_state_name(CellState state);

// The event bit for Order.wake_on that means "a cell has just changed to this state".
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

// The parts of the current order that both seats have. A seat is asked for a new order as soon as:
//   - its target can no longer be lit (Wumpus) or no longer burns (truck), or
//   - its path has ended, and it has no target in reach, or
//   - its `wake_tick` has come, or an event in its `wake_on` has happened.
typedef struct ActiveOrder {
    int given_tick;
    bool has_target;
    Cell target;
    int wake_tick;
    unsigned wake_on;
} ActiveOrder;

// The Wumpus takes one step per action. After the last step, its next action lights its target.
typedef struct Wumpus {
    Cell cell;
    ActiveOrder active_order;
    Cell from; // where it was at the start of the order
    int step_count, steps_taken;
    Cell steps[WILDFIRE_MAX_STEPS];
} Wumpus;

// The truck drives its path and then stands still. While it stands still, it douses the nearest fire in
// reach.
typedef struct Truck {
    Pose pose;
    int moved_tick;  // the last tick in which it moved
    bool is_dousing; // if so, it has been dousing `douse_cell` since the end of `douse_start_tick`
    Cell douse_cell;
    int douse_start_tick;
    ActiveOrder active_order;
    Pose from; // where it was at the start of the order
    int segment_count, segments_driven;
    Pose segment_start;    // of the current segment
    double segment_metres; // driven on the current segment
    Segment segments[WILDFIRE_MAX_SEGMENTS];
} Truck;

// The rules' durations, counted in ticks.
typedef struct Durations {
    int round, spread, burn, action, douse;
} Durations;

// The fires, the changes and the cells are three arrays that follow this struct in the same block of memory.
// Read them with the functions below.
typedef struct WildfireState {
    GameState game;
    Durations ticks;
    int columns, obstacle_count;
    int cell_counts[CELL_STATE_COUNT];
    int lightable_count; // cells that the Wumpus could walk to and light
    int fires_spread;    // this many fires, the oldest ones, have already spread
    int change_count;
    unsigned events;       // the WAKE_ON bits of this tick's changes
    bool must_choose_fire; // a cell changed or the truck moved, so the nearest fire may be another one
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

// The `change_count` changes of the latest tick, in order. A cell may occur more than once.
const CellChange *wildfire_changes(const WildfireState *state);

// The cell must be inside the grid.
CellState wildfire_cell_state(const WildfireState *state, Cell cell);

// The distance from the truck's pose to the centre of the cell, and whether it is within `douse_radius`.
double truck_distance_to(const MatchSetup *setup, const Truck *truck, Cell cell);
bool truck_reaches(const MatchSetup *setup, const Truck *truck, Cell cell);
