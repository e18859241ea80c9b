// What the answers of all planners share.
#pragma once

#include "server/plans/plan_request.h"
#include "server/plans/query.h"

enum { PLAN_MOST_SAMPLES = 100000 };

typedef struct Planning {
    QueryContext *query_context;
    const PlanRequest *plan_request;
    Stop stop; // the asker's, or the deadline
    double began_cpu_ms;
} Planning;

typedef struct Outcome {
    PlanStatus status;
    const char *reason;
    VehicleState start, goal;
    int64_t expansions;
    const CollisionCounts *counts; // NULL for a grid planner
} Outcome;

// Why something that a planner needs could not be made.
static inline PlanStatus planning_failure(const Planning *planning) {
    return stop_requested(planning->stop) ? PLAN_STOPPED : PLAN_OUT_OF_MEMORY;
}

// Stops the CPU clock, and adds the members that every answer has.
void planning_write_outcome(const Planning *planning, Outcome outcome);

// Opens the member "trace", with its "options".
void planning_begin_trace(const Planning *planning);

// Each adds its members to the open answer.
void plan_for_vehicle(const Planning *planning);
void plan_on_grid(const Planning *planning);
