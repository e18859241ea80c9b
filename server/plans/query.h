// Plans, checks and steering are pure functions from a request to its answer. The daemon runs them on its
// workers, and the command line calls the same ones.
#pragma once

#include "server/json/fields.h"
#include "server/worlds/cache_lease.h"
#include "server/worlds/scene.h"

typedef struct QueryContext {
    const json_t *document;
    const Scene *stored; // the world that the document names, or NULL
    CacheLease *lease;   // what has been derived from that world
    Arena *arena;
    Stop stop;
    const json_t *path_reading; // of a check whose path came from a file: how that was read
    bool omits_optimal_cost;    // asked from cell after cell, it would reveal the way

    Buffer answer;
    ValidationError error;
    bool is_success; // solved, or valid
} QueryContext;

// Writes the answer. On failure the error is set, or else memory ran out or the client has gone.
typedef bool QueryHandler(QueryContext *query);

QueryHandler answer_plan, answer_check, answer_steer;

// For a check. Sets the error if the world is too large for a collision map.
bool map_is_built(BuildStatus status, ValidationError *error);
