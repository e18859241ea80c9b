// A planner goes to one exact state. So for a goal that is a region, we list some valid states in it, and
// choose among them.
#pragma once

#include "engine/planner/route/legs.h"

enum { MAX_CANDIDATES = 24 };

typedef struct Candidate {
    State state;
    double cost_to_go; // an estimate, from here through all later goals
    Gear next_gear;    // in which that way begins
    int failures;      // of searches to or from this state, or one like it
} Candidate;

typedef struct Candidates {
    Candidate items[MAX_CANDIDATES];
    int count;
    bool has_own_state; // the first is the goal's own pose
} Candidates;

// Lists none if it finds no valid state in the goal.
void candidates_list(const RouteQuery *query, int index, Candidates *candidates);

// `all` has the candidates of each goal.
void candidates_estimate_costs(const RouteQuery *query, Candidates *all);

// Whether to aim at the goal's own pose. Until that fails, a tolerance changes only where the path is cut and
// how it is smoothed, so it does not make the path more expensive.
static inline bool candidates_prefer_own_state(const Candidates *candidates) {
    return candidates->has_own_state && candidates->items[0].failures == 0;
}

// Or else, of the candidates with the fewest failures, the one that seems cheapest. The robot last drove in
// `gear`.
const State *candidates_best(const RouteQuery *query, int index, const Candidates *candidates,
                             const State *from, Gear gear);

void candidates_note_failure(const RouteQuery *query, Candidates *candidates, const State *state);

// The heading with which a vehicle arrives at a point if it turns towards it and then drives straight. It
// drives in `gear`.
double heading_on_arrival(const Vehicle *vehicle, Pose from, Vec point, Gear gear);

// The cheapest of the curves that ignore obstacles, for a vehicle that last drove in `gear`.
Curve cheapest_curve(const RouteQuery *query, Pose from, Pose to, Gear gear);
