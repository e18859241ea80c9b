#include "engine/planner/options.h"

#include "engine/planner/smoothing/shortcut.h"

const char *const preset_names[] = {[PRESET_DEFAULT] = "default", [PRESET_TEXTBOOK] = "textbook", NULL};

const Option cost_options[] = {
    {"reverse_cost", "Reverse cost", "Added to the cost of each metre that is driven in reverse.",
     OPTION_DOUBLE, SHARED_OPTION(costs.reverse), SCALED, .max = 1000},
    {"direction_change_cost", "Gear change cost", "The cost of each change between forward and reverse.",
     OPTION_DOUBLE, SHARED_OPTION(costs.direction_change), SCALED, .max = 1e4, .unit = "metres"},
    {"turn_cost", "Turn cost", "The cost of turning in place.", OPTION_DOUBLE, SHARED_OPTION(costs.turn),
     SCALED, .max = 1e4, .unit = "metres per radian"},
    {"clearance", "Wished clearance",
     "Prefer to stay this far from obstacles. Unlike a margin, it never blocks the way.", OPTION_DOUBLE,
     SHARED_OPTION(costs.clearance), 0, .max = 1000, .unit = "metres"},
    {"clearance_cost", "Clearance cost",
     "Added to the cost of a metre that touches an obstacle. It falls evenly to 0 at the wished clearance.",
     OPTION_DOUBLE, SHARED_OPTION(costs.clearance_weight), DEFAULT_CLEARANCE_WEIGHT, .max = 1000},
    {0},
};

const Option smoothing_options[] = {
    {"shortcuts", "Shortcut rounds",
     "Rounds of smoothing. 0 turns it off, and -1 picks a number to suit the path.", OPTION_INT,
     SHARED_OPTION(shortcuts), SHORTCUT_ROUNDS_AUTOMATIC, .min = -1, .max = 100000},
    {0},
};

const Option sampling_options[] = {
    {"seed", "Seed", "Decides every random choice. The same seed gives the same path.", OPTION_INT64,
     SHARED_OPTION(seed), 0, .max = OPTION_MAX_INTEGER},
    {"step", "Step", "The greatest distance between two states of the answer's path.", OPTION_DOUBLE,
     SHARED_OPTION(step), SCALED, .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {0},
};

const Option margin_options[] = {
    {"margin", "Margin", "The whole robot stays at least this far from every obstacle and the wall.",
     OPTION_DOUBLE, SHARED_OPTION(margin), 0, .max = 1000, .unit = "metres"},
    {0},
};

static const char *const arrival_names[] = {
    [ARRIVE_EXACTLY] = "exactly", [ARRIVE_WITHIN_TOLERANCE] = "within_tolerance", NULL};

const Option arrival_options[] = {
    {"arrive", "Arrive", "End on the goal itself, or as soon as the path is within the tolerance of it.",
     OPTION_CHOICE, SHARED_OPTION(arrive), ARRIVE_EXACTLY, .choices = arrival_names},
    {0},
};

const Option inexact_arrival_options[] = {
    {"arrive", "Arrive", "This planner cannot end on the goal itself.", OPTION_CHOICE, SHARED_OPTION(arrive),
     0, .choices = &arrival_names[ARRIVE_WITHIN_TOLERANCE], .is_ignored = true},
    {0},
};

const Option frontier_options[] = {
    {"frontier", "Frontier", "Add to the trace each state that joins the open list.", OPTION_BOOL,
     SHARED_OPTION(frontier), .default_value = false},
    {0},
};

const Option common_options[] = {
    {"timeout_ms", "Time limit", "Counted from when a worker starts on the request.", OPTION_DOUBLE,
     SHARED_OPTION(timeout_ms), 30000, .min = 1, .max = 120000, .unit = "milliseconds"},
    {"trace", "Trace", "Add the steps of the search to the answer.", OPTION_BOOL, SHARED_OPTION(trace),
     .default_value = false},
    {"max_trace", "Most steps drawn", "The trace holds only this many events, the first ones.", OPTION_INT,
     SHARED_OPTION(max_trace), 20000, .max = 200000},
    {0},
};

double option_get(const Option *option, const PlanOptions *options) {
    const void *slot = (const char *)options + option->offset;
    if (option->type == OPTION_DOUBLE) return *(const double *)slot;
    if (option->type == OPTION_INT64) return (double)*(const int64_t *)slot;
    if (option->type == OPTION_BOOL) return *(const bool *)slot;
    return *(const int *)slot;
}

void option_set(const Option *option, PlanOptions *options, double value) {
    void *slot = (char *)options + option->offset;
    if (option->type == OPTION_DOUBLE) {
        *(double *)slot = value;
    } else if (option->type == OPTION_INT64) {
        *(int64_t *)slot = (int64_t)value;
    } else if (option->type == OPTION_BOOL) {
        *(bool *)slot = value != 0;
    } else {
        *(int *)slot = (int)value;
    }
}
