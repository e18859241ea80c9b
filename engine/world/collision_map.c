#include "engine/world/collision_map.h"

#include <stdlib.h>

enum { MAX_NODES = 4 << 20, MAX_NODES_A_SIDE = 8192, SPACINGS_PER_BUCKET = 8 };

// Finer costs more to build than it saves in exact tests. Coarser, and even a thin wall could hide between
// the nodes that a flood looks at.
#define SPACING_PER_INNER_RADIUS 0.7

double collision_map_spacing(const World *world, Body body) {
    double for_area = sqrt(world->size.x * world->size.y / MAX_NODES);
    double for_side = greater(world->size.x, world->size.y) / MAX_NODES_A_SIDE;
    return greater(SPACING_PER_INNER_RADIUS * body_inner_radius(body), greater(for_area, for_side));
}

CollisionMap *collision_map_create(const World *world, double spacing, Arena *scratch, Stop stop) {
    CollisionMap *map = calloc(1, sizeof *map);
    if (!map) return NULL;
    map->world = world_retain(world);
    if (edge_index_build(&map->edges, world, SPACINGS_PER_BUCKET * spacing, scratch, stop) &&
        clearance_build(&map->clearance, world, &map->edges, spacing, scratch, stop)) {
        return map;
    }
    collision_map_destroy(map);
    return NULL;
}

void collision_map_destroy(CollisionMap *map) {
    if (!map) return;
    clearance_free(&map->clearance);
    edge_index_free(&map->edges);
    world_release(map->world);
    free(map);
}

size_t collision_map_bytes(const CollisionMap *map) {
    size_t buckets = (size_t)map->edges.columns * (size_t)map->edges.rows;
    return sizeof *map + clearance_bytes(&map->clearance) + (size_t)map->edges.count * sizeof(Edge) +
           buckets * sizeof(int);
}
