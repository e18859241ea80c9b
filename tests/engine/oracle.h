// A second opinion on where vehicles go and what they hit. It shares no code with the engine: motion comes
// from the C library and Runge-Kutta, and geometry from GEOS.
#pragma once

#include <geos_c.h>

#include "engine/planner/plan.h"
#include "engine/robot/vehicle.h"
#include "engine/support/random.h"
#include "engine/world/collision_map.h"

Pose oracle_segment_end(Pose start, Segment segment);
VehicleState oracle_advance(const Vehicle *vehicle, VehicleState state, Segment segment);

// The greater of the differences in position and in heading.
double pose_difference(Pose a, Pose b);

// One world, as the engine and GEOS each hold it.
typedef struct Scene {
    CollisionMap *map;
    GEOSGeometry *obstacles; // with all that lies beyond the wall
    const GEOSPreparedGeometry *prepared;
} Scene;

// Takes over the caller's reference to the world. The map suits the body.
Scene scene_create(World *world, Body body);
void scene_destroy(Scene scene);

// Scattered cells for an even seed. For an odd one, stars that overlap each other and the wall.
World *random_world(uint64_t seed, double side);
Pose random_pose(Random *random, const World *world);

// To the nearest obstacle; 0 for a body that touches or overlaps one.
double oracle_distance(const Scene *scene, Body body, Pose pose);

// Whether the body overlaps an obstacle by more than `depth`.
bool oracle_overlaps(const Scene *scene, Body body, Pose pose, double depth);

// The least distance of any part, or -1 where one overlaps by more than the rules allow or the rig is folded.
double oracle_room(const Scene *scene, const Vehicle *vehicle, VehicleState state);

// The least room along the path. Near obstacles, no point moves more than `fineness` between two looks.
double oracle_least_room(const Scene *scene, const Vehicle *vehicle, VehicleState state, Path path,
                         double fineness);

// Fails the test unless the vehicle can drive the path, touches nothing, and ends on the goal.
void oracle_expect_solution(const Scene *scene, const Vehicle *vehicle, const Problem *problem, Path path);
