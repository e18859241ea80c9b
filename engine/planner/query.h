// What one query of a vehicle planner works with. It belongs to one thread.
#pragma once

#include "engine/planner/outcome.h"
#include "engine/support/random.h"
#include "engine/support/stop.h"
#include "engine/vehicle/mover.h"

typedef struct Query {
    Mover mover;
    Random random;
    Arena *arena; // paths that the query returns live here
    Stop stop;
    int64_t expansions; // so far
} Query;

static inline Query query_create(const Vehicle *vehicle, const CollisionMap *map, uint64_t seed, Arena *arena,
                                 Stop stop) {
    return (Query){mover_create(vehicle, map, PLANNER_OVERLAP), random_from_seed(seed), arena, stop, 0};
}
