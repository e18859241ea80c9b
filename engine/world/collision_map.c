// Chooses the resolution of a collision map, and builds its two parts.
#include "engine/world/collision_map.h"

#include <stdlib.h>

enum { MAX_NODES = 4 << 20, MAX_NODES_A_SIDE = 8192, SPACINGS_PER_BUCKET = 8 };

// A finer field takes more time to build than it saves in exact tests. In a coarser one, a thin wall could
// lie between two nodes without blocking either, and the obstacle heuristic would pass through it.
#define SPACING_PER_INNER_RADIUS 0.7

double collision_map_spacing(const World *world, Body body) {
    double for_area = sqrt(world->size.x * world->size.y / MAX_NODES);
    double for_side = max_of(world->size.x, world->size.y) / MAX_NODES_A_SIDE;
    return max_of(SPACING_PER_INNER_RADIUS * body_inner_radius(body), max_of(for_area, for_side));
}

BuildStatus collision_map_create(const World *world, double spacing, Arena *scratch, Stop stop,
                                 CollisionMap **map) {
    *map = NULL;
    CollisionMap *built = calloc(1, sizeof *built);
    if (!built) return BUILD_OUT_OF_MEMORY;
    built->world = world_retain(world);
    BuildStatus status = edge_index_build(&built->edges, world, SPACINGS_PER_BUCKET * spacing, scratch, stop);
    if (status == BUILD_OK)
        status = distance_field_build(&built->distance_field, world, &built->edges, spacing, scratch, stop);
    if (status == BUILD_OK)
        *map = built;
    else
        collision_map_destroy(built);
    return status;
}

void collision_map_destroy(CollisionMap *map) {
    if (!map) return;
    distance_field_free(&map->distance_field);
    edge_index_free(&map->edges);
    world_release(map->world);
    free(map);
}

size_t collision_map_bytes(const CollisionMap *map) {
    size_t buckets = (size_t)map->edges.columns * (size_t)map->edges.rows;
    return sizeof *map + distance_field_bytes(&map->distance_field) +
           (size_t)map->edges.count * sizeof(Edge) + buckets * sizeof(int);
}
