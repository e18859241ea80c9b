// The interface of every planner, and the way from a problem to a finished plan. CONTRIBUTING.md shows how to
// add one.
#pragma once

#include "engine/planner/context.h"
#include "engine/planner/options.h"

// Another version of a planner, which the option "preset" chooses.
typedef struct Preset {
    const char *name, *title, *guarantee;
} Preset;

// Data that a planner derives from the obstacles alone. It never changes, so the caller may keep it for later
// queries in the same world, and share it between threads.
typedef struct Precomputation {
    void *(*create)(PlannerContext *); // NULL if the query is stopped or memory runs out
    size_t (*bytes)(const void *);
    void (*destroy)(void *);
} Precomputation;

enum { PLANNER_MAX_OPTION_TABLES = 6, PLANNER_MAX_OPTIONS = 32 };

struct Planner {
    const char *name;      // in a request
    const char *title;     // in a menu
    const char *guarantee; // what it promises about finding a path, and about the path's cost
    unsigned needs;        // it serves the robots that have all of these abilities

    bool ends_within_tolerance; // of the goal; otherwise its paths end on the goal itself

    const Option *options[PLANNER_MAX_OPTION_TABLES]; // it has common_options too, and refuses any other
    const Preset *presets;                            // NULL, or ends with a row of zeroes

    // Sets the options whose default is SCALED, and then applies the preset.
    void (*scale_defaults)(PlanOptions *, const StateSpace *);

    // NULL, or a test for what its guarantee needs beyond the robot's abilities, such as a grid without
    // costs. It returns NULL to accept the query, or else a sentence that says what would be right.
    const char *(*refusal)(const StateSpace *, const PlanOptions *);

    // NULL if it needs none. Otherwise the caller puts the data into the context's `precomputed`.
    const Precomputation *precomputation;

    // The search. Start and goal are valid. It fills in the status, and either the reason or the path in the
    // robot's form. A planner that does not return arcs fills in the length and the cost too.
    Plan (*solve)(PlannerContext *, const Problem *, const PlanOptions *);

    // NULL, or it sees the plan after smoothing, and may replace its path by a cheaper one.
    void (*improve)(PlannerContext *, const Problem *, const PlanOptions *, Plan *);
};

// The table of planners, in table.c. It ends with NULL.
extern const Planner *const planners[];

// NULL for an unknown name.
const Planner *planner_named(const char *name);

static inline bool planner_serves(const Planner *planner, const StateSpace *space) {
    return space_has(space, planner->needs);
}

// The first planner in the table that serves the robot.
const Planner *planner_default_for(const StateSpace *space);

// Lists all of a planner's options, and returns how many there are.
int planner_list_options(const Planner *planner, const Option *list[PLANNER_MAX_OPTIONS]);

// The options that a request starts from.
PlanOptions planner_default_options(const Planner *planner, int preset, const StateSpace *space);

// The robot's default planner, with its default options.
static inline PlanOptions plan_default_options(const StateSpace *space) {
    return planner_default_options(planner_default_for(space), PRESET_DEFAULT, space);
}

// Checks the start and the goal, and runs the planner that the options name. A budget never throws away a
// path that was found: the plan is solved, and its `limit` names the budget.
Plan plan_search(PlannerContext *context, const Problem *problem, const PlanOptions *options);

// plan_search, and then the path is smoothed and must pass the referee.
Plan plan_path(PlannerContext *context, const Problem *problem, const PlanOptions *options);

// The steps of plan_path, for plan_route.

// The plan that says why a state is not valid. `name` is such as "start".
Plan plan_invalid_state(PlannerContext *context, PlanStatus status, const State *state, const char *name);

// Fills in the length and the cost of a vehicle's path.
void plan_measure_arcs(PlannerContext *context, const State *start, const PlanOptions *options, Plan *plan);

void plan_smooth(PlannerContext *context, const Problem *problem, const PlanOptions *options, Plan *plan);

// The route's tolerance counts only if the plan `may_end_within_tolerance`, and for a trailer's heading.
bool plan_passes_referee(PlannerContext *context, const Route *route, bool may_end_within_tolerance,
                         const Plan *plan);
Plan plan_refused_by_referee(const PlannerContext *context);
