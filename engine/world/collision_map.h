// What collision tests need to know about a world: its edges for the exact test, and its clearance for
// the filters ahead of it. Immutable, so threads may share it.
#pragma once

#include "engine/geometry/body.h"
#include "engine/world/distance_field.h"

typedef struct CollisionMap {
    const World *world; // holds a reference
    EdgeIndex edges;
    DistanceField distance_field;
} CollisionMap;

// The clearance lattice that suits a vehicle with this body. A map depends on its world and this alone.
double collision_map_spacing(const World *world, Body body);

// `*map` is NULL unless the status is BUILD_OK. BUILD_TOO_LARGE means more than EDGES_MAX edges.
BuildStatus collision_map_create(const World *world, double spacing, Arena *scratch, Stop stop,
                                 CollisionMap **map);
void collision_map_destroy(CollisionMap *map); // takes NULL too
size_t collision_map_bytes(const CollisionMap *map);
