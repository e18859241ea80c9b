// A route's path while it is being planned. Leg i ends at goal i, and begins where the leg before it ends.
#pragma once

#include "engine/planner/route/route.h"

typedef struct Leg {
    State to; // where the path really ends
    Plan plan;
    bool may_improve; // its planner was stopped while it improved the path
} Leg;

// What all the work on one route needs.
typedef struct RouteQuery {
    PlannerContext *context;
    const Route *route;
    const PlanOptions *options;
    int count;  // of legs
    Leg *trial; // room for a copy of the legs, in which a change is tried
} RouteQuery;

static inline const State *leg_start(const RouteQuery *query, const Leg *legs, int index) {
    return index == 0 ? &query->route->start : &legs[index - 1].to;
}

// Whether the leg may end anywhere within the tolerance of its goal.
static inline bool leg_ends_within_tolerance(const RouteQuery *query, int index) {
    return query->options->planner->ends_within_tolerance ||
           (index == query->count - 1 && query->options->arrive == ARRIVE_WITHIN_TOLERANCE);
}

// How far from its goal we let a leg end. It is a little less than the referee allows, so that the path
// still arrives when its numbers are rounded.
Tolerance leg_tolerance(const RouteQuery *query, int index);

Tolerance leg_error(const RouteQuery *query, int index, const State *end);

// The problem of getting to one state of a goal. Its tolerance is what that state leaves of the goal's.
Problem leg_problem(const RouteQuery *query, int index, const State *from, const State *to);

// The leg that follows a solved plan of that problem.
Leg leg_of(const RouteQuery *query, const Problem *problem, Plan plan);

// Frees all memory since the mark but that of the plan's path.
void plan_keep_only_path(Plan *plan, Arena *arena, size_t mark);

// Ends the last leg where it first reaches its goal.
void legs_stop_at_arrival(const RouteQuery *query, Leg *legs);

// A leg has changed, and may leave a trailer at another angle. This drives the legs from `first` on again,
// updates them, and returns the first that now collides or misses its goal; `count` if none does.
// `old_start` is where leg `first` began before, or NULL if that leg has changed too.
int legs_drive_again(const RouteQuery *query, Leg *legs, int first, const State *old_start);

// The sum of the legs' costs, and of the changes of gear between them.
double legs_cost(const RouteQuery *query, const Leg *legs);

// Returns `copy`. It shares the paths, which are never changed in place.
Leg *legs_copy(const RouteQuery *query, const Leg *legs, Leg *copy);

// One plan for the whole route. It is not solved if the arena is full.
Plan legs_join(const RouteQuery *query, const Leg *legs);
