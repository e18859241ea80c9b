// The "planner" and "options" of a plan request.
#pragma once

#include "engine/planner/plan.h"
#include "server/json/fields.h"

typedef enum PlannerChoice {
    CHOICE_HYBRID_ASTAR,
    CHOICE_PRM,
    CHOICE_GRID_ASTAR,
    CHOICE_JPS,
    CHOICE_NONE
} PlannerChoice;

extern const char *const planner_names[]; // ends with NULL

static inline bool planner_is_for_grids(PlannerChoice planner) {
    return planner == CHOICE_GRID_ASTAR || planner == CHOICE_JPS;
}

typedef struct PlanSettings {
    PlannerChoice planner;
    int preset;
    int64_t seed;
    double timeout_ms, step;
    bool trace;
    int max_trace;

    PlanOptions options; // of the planners for vehicles

    int64_t max_cell_expansions;
    double cell_size; // into which a world of polygons is cut
} PlanSettings;

// Starts from the preset's values for this vehicle, which is NULL for a grid planner. `object` may be NULL.
bool plan_settings_read(const json_t *object, PlannerChoice planner, const Vehicle *vehicle,
                        const World *world, PlanSettings *settings, ValidationError *error);

// Every option that the planner has.
void plan_settings_write(const PlanSettings *settings, Buffer *out);
