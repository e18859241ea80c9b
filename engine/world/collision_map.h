// A world prepared for collision tests: an index of its edges for the exact test, and a distance field for
// the quick filters that come before it. It is immutable, so threads may share it.
#pragma once

#include "engine/geometry/body.h"
#include "engine/world/distance_field.h"

typedef struct CollisionMap {
    const World *world; // holds a reference
    EdgeIndex edges;
    DistanceField distance_field;
} CollisionMap;

// The spacing of the distance field that suits a vehicle with this body. A map depends only on its world and
// its spacing, so those two can be its key in a cache.
double collision_map_spacing(const World *world, Body body);

// `*map` is NULL unless the status is BUILD_OK. BUILD_TOO_LARGE means more than EDGES_MAX edges.
BuildStatus collision_map_create(const World *world, double spacing, Arena *scratch, Stop stop,
                                 CollisionMap **map);
void collision_map_destroy(CollisionMap *map); // accepts NULL
size_t collision_map_bytes(const CollisionMap *map);
