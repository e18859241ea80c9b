// What must be true after any upload: there is either a valid world within the limits, or an error and no
// world.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "server/maps/map_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition) {
    if (!condition) abort();
}

static inline MapFile fuzzed_file(const char *name, const uint8_t *data, size_t size) {
    return (MapFile){name, (const char *)data, size};
}

static inline MapFile fixed_file(const char *name, const char *text) {
    return (MapFile){name, text, strlen(text)};
}

static inline void check_world(const World *world) {
    require(min_of(world->size.x, world->size.y) >= WORLD_MIN_EXTENT &&
            max_of(world->size.x, world->size.y) <= WORLD_MAX_EXTENT);
    require(isfinite(world->origin.x + world->origin.y + world->origin.heading));
    require(grid_cell_count(&world->grid) <= WORLD_MAX_CELLS && world->vertex_count <= WORLD_MAX_VERTICES);
    for (int i = 0; i < grid_cell_count(&world->grid); i++) require(world->grid.cells[i] <= CELL_UNKNOWN);
    for (int i = 0; i < world->polygon_count; i++) {
        Polygon polygon = world->polygons[i];
        require(polygon.count >= 3);
        for (int k = 0; k < polygon.count; k++)
            require(isfinite(polygon.vertices[k].x + polygon.vertices[k].y));
    }
}

static inline void check_problem(const World *world, const SceneProblem *problem) {
    require(isfinite(problem->start.pose.x + problem->goal.pose.y) && !isinf(problem->optimal_length));
    require(problem->vehicle.kind || (grid_contains(&world->grid, problem->start_cell) &&
                                      grid_contains(&world->grid, problem->goal_cell)));
}

static inline int fuzz_upload(const MapFile *files, int count) {
    Scene scene = {0};
    ValidationError error;
    bool read = map_files_read(files, count, (MapOptions){0}, &scene, (Stop){0}, &error);
    require(read == (scene.world != NULL) && read == (*error.detail == '\0'));
    if (read) check_world(scene.world);
    for (int i = 0; read && i < scene_problem_count(&scene); i++)
        check_problem(scene.world, (SceneProblem[]){scene_problem(&scene, i)});
    scene_free(&scene);
    return 0;
}
