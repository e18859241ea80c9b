// Worlds of a few thin walls, turned by any angle so that they do not line up with a planner's grid.
#pragma once

#include "tests/support/suite.h"

#include "engine/planner/planner.h"

// Walls are boxes in a frame of their own, which lies at `frame` in a square world.
static inline World *world_of_walls(double side, Pose frame, const Bounds *walls, int count) {
    World *world = world_create_polygons((Vec){side, side}, count, 4 * count);
    ck_assert_ptr_nonnull(world);
    for (int i = 0; i < count; i++) {
        Vec low = walls[i].low, high = walls[i].high;
        const Vec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
        world->polygons[i] = (Polygon){&world->vertices[4 * i], 4};
        for (int k = 0; k < 4; k++) {
            world->polygons[i].vertices[k] =
                pose_position(pose_placed_at((Pose){corners[k].x, corners[k].y, 0}, frame));
        }
    }
    return world;
}

// Takes over the caller's reference to the world.
static inline CollisionMap *map_for(World *world, const Vehicle *vehicle) {
    CollisionMap *map;
    collision_map_create(world, collision_map_spacing(world, vehicle_padded_body(vehicle)), test_arena(),
                         (Stop){0}, &map);
    ck_assert_ptr_nonnull(map);
    world_release(world);
    return map;
}

static inline Problem problem_between(Pose start, Pose goal, Pose frame) {
    return vehicle_problem((VehicleState){.pose = pose_placed_at(start, frame)},
                           (VehicleState){.pose = pose_placed_at(goal, frame)}, DEFAULT_TOLERANCE);
}
