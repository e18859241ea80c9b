// Planning for a robot that finds the obstacles as it moves: the option "sight".
#pragma once

#include "engine/planner/grid/belief.h"
#include "engine/planner/planner.h"

extern const Option sight_options[];

// A search that is asked again and again, on a belief's grid.
typedef struct Replanner {
    void *self;
    Plan (*plan_from)(void *self, Cell robot);
    // NULL if each search starts from nothing. The memory of such a search is freed after it.
    void (*cell_changed)(void *self, Cell);
} Replanner;

// Moves the robot to the goal. The plan's cells are the way that it went.
Plan navigate(PlannerContext *context, Belief *belief, Cell start, Replanner replanner);

// A planner's search, which finds its grid in the context.
typedef Plan GridSearch(PlannerContext *, const Problem *, const PlanOptions *);

// Without "sight" this is one search. With it, the search is repeated from nothing for each new plan.
Plan search_with_sight(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                       GridSearch *search);
