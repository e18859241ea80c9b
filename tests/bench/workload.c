#include "tests/bench/workload.h"

#include "engine/game/valet/lot.h"
#include "engine/geometry/reeds_shepp.h"

enum { ARENA_BYTES = 1 << 30 };

const char *const set_names[SET_COUNT] = {"point",     "diff_drive", "car_kerb",
                                          "car_tight", "trailer",    "firetruck"};

static CollisionMap *create_map(const Task *task, Arena *arena) {
    CollisionMap *map;
    collision_map_create(task->world, collision_map_spacing(task->world, task->vehicle->body), arena,
                         (Stop){0}, &map);
    require(map, "out of memory");
    return map;
}

static VehicleState random_free_state(PlannerContext *query) {
    Vec size = query->validator.checker.map->world->size;
    for (;;) {
        double x = random_between(&query->random, 0, size.x), y = random_between(&query->random, 0, size.y);
        VehicleState state = {.pose = {x, y, random_between(&query->random, -PI, PI)}};
        if (validator_state_is_valid(&query->validator, state, NULL)) return state;
    }
}

Task task_on_field(int side, uint64_t seed, Arena *arena) {
    GeneratorOptions options = wildfire_field_defaults(seed);
    options.columns = options.rows = side;
    Task task = {vehicle_preset("firetruck"), generate_wildfire_field(options),
                 .problem.tolerance = DEFAULT_TOLERANCE, .seed = seed};
    require(task.world, "out of memory");

    CollisionMap *map = create_map(&task, arena);
    PlannerContext query = context_for_vehicle(task.vehicle, map, ~seed, arena, (Stop){0});
    task.problem.start.vehicle = random_free_state(&query);
    task.problem.goal.vehicle = random_free_state(&query);
    collision_map_destroy(map);
    return task;
}

Task task_generate(ProblemSet set, uint64_t seed, Arena *arena) {
    if (set == FIRETRUCK) return task_on_field(wildfire_field_defaults(seed).columns, seed, arena);
    const Vehicle *vehicle = vehicle_preset(set == CAR_KERB || set == CAR_TIGHT ? "car" : set_names[set]);
    World *lot = generate_valet_lot(valet_lot_defaults(seed), vehicle_trailer(vehicle) != NULL);
    require(lot, "out of memory");
    return (Task){vehicle, lot, lot_problem(lot, vehicle, set == CAR_TIGHT ? SLOT_TIGHT : SLOT_KERB), seed};
}

static PlannerContext begin_query(const Task *task, const CollisionMap *map, Handicap handicap,
                                  Arena *arena) {
    arena_rewind(arena, 0);
    arena->peak = 0;
    PlannerContext query = context_for_vehicle(task->vehicle, map, task->seed, arena, (Stop){0});
    query.validator.checker.skips_free_filter = handicap.no_free_filter;
    query.validator.checker.skips_blocked_filter = handicap.no_blocked_filter;
    return query;
}

Run run_planner(const Task *task, const Planner *planner, Handicap handicap, Arena *arena) {
    uint64_t began = cpu_clock_ns();
    CollisionMap *map = create_map(task, arena);
    PlannerContext query = begin_query(task, map, handicap, arena);
    PlanOptions options = planner_default_options(planner, PRESET_DEFAULT, &query.space);
    Plan plan = plan_path(&query, &task->problem, &options);
    Run run = {plan.status == PLAN_SOLVED,
               ns_since(began) / 1e6,
               path_length(plan.path),
               path_direction_changes(plan.path),
               .bytes = collision_map_bytes(map) + arena->peak,
               .raw_path = plan.raw_path,
               .path = plan.path};
    collision_map_destroy(map);
    return run;
}

Run run_plan(const Task *task, Handicap handicap, Arena *arena) {
    return run_planner(task, planner_named("hybrid_astar"), handicap, arena);
}

Run run_roadmap(const Task *task, RoadmapOptions options, Handicap handicap, Arena *arena) {
    uint64_t began = cpu_clock_ns();
    CollisionMap *map = create_map(task, arena);
    PlannerContext query = begin_query(task, map, handicap, arena);
    Roadmap *roadmap = roadmap_create(&query, options);
    require(roadmap, "out of memory");
    Run run = {true, ns_since(began) / 1e6, .edges = roadmap->link_starts[roadmap->node_count] / 2,
               .bytes = collision_map_bytes(map) + roadmap_bytes(roadmap) + arena->peak};
    roadmap_destroy(roadmap);
    collision_map_destroy(map);
    return run;
}

void draw_curve_poses(Pose poses[CURVE_POSES], uint64_t seed) {
    Random random = random_from_seed(seed);
    for (int i = 0; i < CURVE_POSES; i++) {
        double x = random_between(&random, 0, 10), y = random_between(&random, 0, 10);
        poses[i] = (Pose){x, y, random_between(&random, -PI, PI)};
    }
}

double sum_of_curve_lengths(const Pose poses[CURVE_POSES]) {
    double sum = 0;
    for (int i = 1; i < CURVE_POSES; i++) sum += reeds_shepp_length(poses[i - 1], poses[i], 1);
    return sum;
}

Arena bench_arena(void) {
    Arena arena = arena_from_memory(malloc(ARENA_BYTES), ARENA_BYTES);
    require(arena.memory, "out of memory");
    return arena;
}
