// What one query of a vehicle planner works with. It belongs to one thread.
#pragma once

#include "engine/planner/status.h"
#include "engine/robot/motion_validator.h"
#include "engine/support/random.h"
#include "engine/support/stop.h"

// In body lengths. A search cuts a blocked move short of the contact anyway.
#define CONTACT_SLACK 0.02

typedef struct PlannerContext {
    MotionValidator validator;
    Random random;
    Arena *arena;       // paths that the query returns live here
    int64_t expansions; // so far
} PlannerContext;

static inline PlannerContext context_for_vehicle(const Vehicle *vehicle, const CollisionMap *map,
                                                 uint64_t seed, Arena *arena, Stop stop) {
    MotionValidator validator = motion_validator_create(vehicle, map, PLANNER_OVERLAP);
    validator.contact_slack = CONTACT_SLACK * body_length(vehicle->body);
    validator.checker.poller = poller_of(stop);
    return (PlannerContext){validator, random_from_seed(seed), arena, 0};
}

// A planner and its collision tests count their work together.
static inline StopPoller *context_poller(PlannerContext *query) {
    return &query->validator.checker.poller;
}

// A stopped query finds everything blocked, so what it has concluded does not hold.
static inline PlanStatus context_status(PlannerContext *query, PlanStatus status) {
    return context_poller(query)->stopped ? PLAN_STOPPED : status;
}
