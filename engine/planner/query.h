// What one query of a vehicle planner works with. It belongs to one thread.
#pragma once

#include "engine/planner/outcome.h"
#include "engine/support/random.h"
#include "engine/support/stop.h"
#include "engine/vehicle/mover.h"

// In body lengths. A search cuts a blocked move short of the contact anyway.
#define CONTACT_SLACK 0.02

typedef struct Query {
    Mover mover;
    Random random;
    Arena *arena;       // paths that the query returns live here
    int64_t expansions; // so far
} Query;

static inline Query query_create(const Vehicle *vehicle, const CollisionMap *map, uint64_t seed, Arena *arena,
                                 Stop stop) {
    Mover mover = mover_create(vehicle, map, PLANNER_OVERLAP);
    mover.contact_slack = CONTACT_SLACK * body_length(vehicle->body);
    mover.checker.poller = poller_of(stop);
    return (Query){mover, random_from_seed(seed), arena, 0};
}

// A planner and its collision tests count their work together.
static inline StopPoller *query_poller(Query *query) {
    return &query->mover.checker.poller;
}

// A stopped query finds everything blocked, so what it has concluded does not hold.
static inline PlanStatus query_status(Query *query, PlanStatus status) {
    return query_poller(query)->stopped ? PLAN_STOPPED : status;
}
