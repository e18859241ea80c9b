// Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008): A* over exact states, joined by short moves that
// the vehicle can really make. A lattice of bins only tells which states are too alike to expand both.
#pragma once

#include "engine/planner/cost.h"
#include "engine/planner/problem.h"

enum { HYBRID_MAX_REFINEMENTS = 7, HYBRID_MAX_SHOT_CURVES = 40, HYBRID_MAX_EXPANSIONS = 2000000 };

typedef struct HybridOptions {
    bool both_ends;   // grow a second tree back from the goal
    double bin_size;  // of the lattice, in position
    double bin_angle; // and in heading
    Stride stride;
    int refinements;         // how often the bins may be halved when the search runs dry
    bool cut_at_contact;     // shorten a blocked move rather than drop it
    bool obstacle_heuristic; // know the way around obstacles, as well as the vehicle's own distance
    double heuristic_weight; // above 1 trades length for speed
    // A last shot is tried with probability 1 - distance / radius. With 0, wherever the way looks clear.
    double shot_radius;
    int shot_curves;   // how many of the direct connections a shot tries, the shortest first
    bool land_trailer; // bend a shot so that a trailer, too, ends as it should
    Costs costs;
    int max_expansions;
} HybridOptions;

// Our best, scaled to the vehicle, and the classic settings.
HybridOptions hybrid_default_options(const Vehicle *vehicle);
HybridOptions hybrid_textbook_options(const Vehicle *vehicle);

typedef struct Expansion {
    VehicleState state;
    int parent; // an earlier expansion, or -1
    bool from_goal;
} Expansion;

// Receives the first `capacity` expansions, in order.
typedef struct HybridTrace {
    Expansion *expansions;
    int count, capacity;
} HybridTrace;

// Why there is no path. A search that ran out of expansions names an end that looks boxed in, if one does.
typedef enum Obstruction {
    OBSTRUCTION_NONE,
    OBSTRUCTION_WALLED_OFF, // no gap between start and goal is as wide as the vehicle
    OBSTRUCTION_START_BOXED_IN,
    OBSTRUCTION_GOAL_BOXED_IN,
    OBSTRUCTION_NO_SHOT_LANDED, // a search from the start alone went everywhere that its lattice let it
} Obstruction;

typedef struct HybridResult {
    PlanStatus status;
    Path path; // as found, before any smoothing
    Obstruction obstruction;
    int reachable_states; // from the end that is boxed in, counting one to a bin
} HybridResult;

// `trace` may be NULL.
HybridResult hybrid_astar(PlannerContext *query, const Problem *problem, const HybridOptions *options,
                          HybridTrace *trace);
