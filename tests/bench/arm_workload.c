#include "tests/bench/arm_workload.h"

enum { MAX_CORNERS = 5 };

#define SIDE 10.0
#define REACH 4.5
#define FREE_RADIUS 2.2 // no polygon's centre is nearer to the base

static World *random_polygons(int count, Vec base, Random *random) {
    int corners[PEER_MAX_POLYGONS], vertex_count = 0;
    for (int i = 0; i < count; i++) vertex_count += corners[i] = 3 + random_below(random, MAX_CORNERS - 2);
    World *world = world_create_polygons((Vec){SIDE, SIDE}, count, vertex_count);
    require(world, "out of memory");

    Vec *vertex = world->vertices;
    for (int i = 0; i < count; i++) {
        Vec centre = base;
        while (vec_length(vec_sub(centre, base)) < FREE_RADIUS) {
            centre.x = random_between(random, 0.8, SIDE - 0.8);
            centre.y = random_between(random, 0.8, SIDE - 0.8);
        }
        double radius = random_between(random, 0.3, 0.7), angle = random_between(random, -PI, PI);
        world->polygons[i] = (Polygon){vertex, corners[i]};
        for (int j = 0; j < corners[i]; j++)
            *vertex++ = vec_add(centre, vec_scale(angle_direction(angle + 2 * PI * j / corners[i]), radius));
    }
    return world;
}

static State almost_straight(int joints, double heading, Random *random) {
    State state = {.values = {angle_wrap(heading)}};
    for (int i = 1; i < joints; i++) state.values[i] = random_between(random, -0.4, 0.4);
    return state;
}

static CollisionMap *create_map(const ArmTask *task, Arena *arena) {
    CollisionMap *map;
    collision_map_create(task->world, arm_map_spacing(task->world), arena, (Stop){0}, &map);
    require(map, "out of memory");
    return map;
}

static bool needs_a_search(const ArmTask *task, Arena *arena) {
    CollisionMap *map = create_map(task, arena);
    PlannerContext query = context_for_arm(&task->arm, map, 0, arena, (Stop){0});
    const State *start = &task->problem.start, *goal = &task->problem.goal;
    Motion direct = space_shortest_motion(&query.space, start, goal);
    bool needs = context_state_is_valid(&query, start) && context_state_is_valid(&query, goal) &&
                 !context_motion_is_valid(&query, start, &direct);
    collision_map_destroy(map);
    return needs;
}

ArmTask arm_task_generate(int joints, uint64_t seed, Arena *arena) {
    ArmTask task = {{.base = {SIDE / 2, SIDE / 2}, .link_count = joints, .width = 0.1},
                    .problem.tolerance = DEFAULT_TOLERANCE,
                    .seed = seed};
    for (int i = 0; i < joints; i++) task.arm.links[i] = REACH / joints;
    Random random = random_from_seed(~seed);
    do {
        world_release(task.world);
        arena_rewind(arena, 0);
        task.world = random_polygons(joints + 2, task.arm.base, &random);
        double heading = random_between(&random, -PI, PI);
        task.problem.start = almost_straight(joints, heading, &random);
        heading += PI + random_between(&random, -0.2, 0.2);
        task.problem.goal = almost_straight(joints, heading, &random);
    } while (!needs_a_search(&task, arena));
    return task;
}

Run run_arm_plan(const ArmTask *task, const Planner *planner, Arena *arena) {
    arena_rewind(arena, 0);
    uint64_t began = cpu_clock_ns();
    CollisionMap *map = create_map(task, arena);
    PlannerContext query = context_for_arm(&task->arm, map, task->seed, arena, (Stop){0});
    PlanOptions options = planner_default_options(planner, PRESET_DEFAULT, &query.space);
    Plan plan = plan_path(&query, &task->problem, &options);
    Run run = {plan.status == PLAN_SOLVED, ns_since(began) / 1e6, .length = plan.length};
    collision_map_destroy(map);
    return run;
}

PeerAnswer peer_plan_arm(const Peer *peer, const ArmTask *task, PeerQuery query) {
    const Arm *arm = &task->arm;
    PeerPolygons polygons = peer_polygons_of(task->world);
    return peer->plan_arm(&polygons, (PeerArm){arm->base, arm->links, arm->link_count, arm->width},
                          task->problem.start.values, task->problem.goal.values, query);
}
