#include "tests/bench/sampling_workload.h"

#include "tests/bench/measure.h"

enum { POLYGONS = 40, CORNERS = 5 };

#define SIDE 100.0

const char *const sampling_set_names[SAMPLING_SET_COUNT] = {
    "point among polygons", "firetruck", "arm, 2 joints", "arm, 4 joints", "arm, 7 joints"};

// From the left of a square to its right, through pentagons that may overlap.
static Task among_polygons(const Vehicle *vehicle, uint64_t seed) {
    World *world = world_create_polygons((Vec){SIDE, SIDE}, POLYGONS, POLYGONS * CORNERS);
    require(world, "out of memory");
    Random random = random_from_seed(~seed);
    Vec *vertex = world->vertices;
    for (int i = 0; i < POLYGONS; i++) {
        double x = random_between(&random, 20, SIDE - 20), y = random_between(&random, 0, SIDE);
        double radius = random_between(&random, 2, 7), angle = random_between(&random, -PI, PI);
        world->polygons[i] = (Polygon){vertex, CORNERS};
        for (int j = 0; j < CORNERS; j++)
            *vertex++ =
                vec_add((Vec){x, y}, vec_scale(angle_direction(angle + 2 * PI * j / CORNERS), radius));
    }
    VehicleState start = {.pose = {10, random_between(&random, 10, SIDE - 10), 0}};
    VehicleState goal = {.pose = {SIDE - 10, random_between(&random, 10, SIDE - 10), 0}};
    return (Task){vehicle, world, vehicle_problem(start, goal, DEFAULT_TOLERANCE), seed};
}

// Every polygon has room for at least three corners.
static void replace_by_triangle(World *world, int polygon, Vec a, Vec b, Vec c) {
    memcpy(world->polygons[polygon].vertices, (Vec[]){a, b, c}, 3 * sizeof(Vec));
    world->polygons[polygon].count = 3;
}

// A wall right across the square, or a peg on each side of the arm's first link.
static void wall_off(SamplingTask *task) {
    if (task->wheeled.vehicle) {
        replace_by_triangle(task->wheeled.world, 0, (Vec){75, -1}, (Vec){78, -1}, (Vec){75, 2 * SIDE});
        return;
    }
    Vec base = task->arm.arm.base;
    for (int side = 0; side < 2; side++) {
        Vec out = angle_direction(task->arm.problem.start.values[0] + (side - 0.5) * PI);
        replace_by_triangle(task->arm.world, side, vec_add(base, vec_scale(out, 0.3)),
                            vec_add(base, vec_rotate((Vec){0.4, 0.05}, out)),
                            vec_add(base, vec_rotate((Vec){0.4, -0.05}, out)));
    }
}

SamplingTask sampling_task_generate(SamplingSet set, uint64_t seed, bool is_walled_off, Arena *arena) {
    SamplingTask task = {.set = set};
    arena_rewind(arena, 0);
    if (set == TRUCK && !is_walled_off) {
        task.wheeled = task_generate(FIRETRUCK, seed, arena);
    } else if (set == DISC || set == TRUCK) {
        task.wheeled = among_polygons(vehicle_preset(set == DISC ? "point" : "firetruck"), seed);
    } else {
        task.arm = arm_task_generate(set == ARM_2 ? 2 : set == ARM_4 ? 4 : 7, seed, arena);
    }
    require(task.wheeled.vehicle ? task.wheeled.world : task.arm.world, "no world");
    if (is_walled_off) wall_off(&task);

    const Vehicle *vehicle = task.wheeled.vehicle;
    const World *world = vehicle ? task.wheeled.world : task.arm.world;
    double spacing = vehicle ? collision_map_spacing(world, vehicle->body) : arm_map_spacing(world);
    collision_map_create(world, spacing, arena, (Stop){0}, &task.map);
    require(task.map, "out of memory");
    return task;
}

void sampling_task_destroy(SamplingTask *task) {
    collision_map_destroy(task->map);
    world_release(task->wheeled.world);
    world_release(task->arm.world);
}

PlannerContext sampling_task_begin(const SamplingTask *task, Arena *arena, Stop stop) {
    arena_rewind(arena, 0);
    arena->peak = 0;
    const Task *wheeled = &task->wheeled;
    return wheeled->vehicle ? context_for_vehicle(wheeled->vehicle, task->map, wheeled->seed, arena, stop)
                            : context_for_arm(&task->arm.arm, task->map, task->arm.seed, arena, stop);
}

PeerAnswer sampling_task_ask_peer(const SamplingTask *task, const Peer *peer, PeerQuery query) {
    const Task *wheeled = &task->wheeled;
    if (!wheeled->vehicle) return peer_plan_arm(peer, &task->arm, query);
    Pose start = wheeled->problem.start.vehicle.pose, goal = wheeled->problem.goal.vehicle.pose;
    if (task->set == TRUCK) {
        PeerScene scene = peer_scene_of(wheeled);
        return peer->plan_car(&scene, start, goal, query);
    }
    PeerPolygons polygons = peer_polygons_of(wheeled->world);
    return peer->plan_disc(&polygons, wheeled->vehicle->body.half_width, pose_position(start),
                           pose_position(goal), query);
}

const Option *sampling_option(const Planner *planner, const char *name) {
    const Option *list[PLANNER_MAX_OPTIONS];
    int count = planner_list_options(planner, list), i = 0;
    while (i < count && strcmp(list[i]->name, name) != 0) i++;
    require(i < count, "the planner has no such option");
    return list[i];
}
