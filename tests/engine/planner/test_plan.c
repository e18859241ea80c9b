// Every planner for vehicles on random worlds, with odd vehicles, and with little memory. test_conformance.c
// has the rest of what every planner must do.
#include "tests/support/suite.h"

#include <string.h>

#include "engine/planner/hybrid/obstacle_heuristic.h"
#include "engine/planner/planner.h"
#include "tests/engine/oracle.h"

enum { SEEDS = 3 };

static const Vehicle odd_vehicles[] = {
    {&car_kind, .body = {2, 16, 0.2, .is_disc = false}, .turning_radius = 6},
    {&car_kind, .body = {0.2, 0.4, 3, .is_disc = false}, .turning_radius = 2},
    {&car_kind, .body = {1, 3, 1, .is_disc = false}, .turning_radius = 0.01},
    {&car_kind, .body = {1, 3, 1, .is_disc = false}, .turning_radius = 100},
    {&car_kind, .body = {1, 3, 1, .is_disc = false}, .turning_radius = 2, .forward_only = true},
    {&diff_drive_kind, .body = {0, 9, 0.1, .is_disc = false}},
    {&point_kind, .body = {0.01, 0.01, 0.01, .is_disc = true}},
    {&trailer_kind,
     {0.5, 2, 0.5, .is_disc = false},
     2,
     .trailer = {{1, 1, 0.7, .is_disc = false}, 3, 1, PI / 2}},
};

enum { PRESETS = 5, VEHICLES = PRESETS + sizeof odd_vehicles / sizeof *odd_vehicles };

typedef struct Trip {
    const Vehicle *vehicle;
    Scene scene;
    Problem problem;
    uint64_t seed;
} Trip;

static VehicleState free_state(const Trip *trip, Random *random) {
    for (;;) {
        Pose pose = random_pose(random, trip->scene.map->world);
        VehicleState state = {pose, pose.heading};
        if (oracle_room(&trip->scene, trip->vehicle, state) > 0) return state;
    }
}

static Trip random_trip(int vehicle_index, uint64_t seed) {
    Trip trip = {vehicle_index < PRESETS ? &vehicle_presets[vehicle_index].vehicle
                                         : &odd_vehicles[vehicle_index - PRESETS],
                 .seed = seed};
    double side = 20 + 15 * body_bounding_radius(trip.vehicle->body);
    trip.scene = scene_create(random_world(seed, side), trip.vehicle->body);
    Random random = random_from_seed(seed);
    VehicleState start = free_state(&trip, &random);
    trip.problem = vehicle_problem(start, free_state(&trip, &random), DEFAULT_TOLERANCE);
    return trip;
}

// The options of each planner that serves the vehicle, and of each of its presets. False past the last.
static bool method_options(const Trip *trip, int method, PlanOptions *options) {
    StateSpace space = vehicle_space(trip->vehicle, trip->scene.map->world);
    for (const Planner *const *planner = planners; *planner; planner++) {
        if (!planner_serves(*planner, &space)) continue;
        const Preset *presets = (*planner)->presets;
        for (int preset = 0; preset == 0 || (presets && presets[preset - 1].name); preset++) {
            if (method-- > 0) continue;
            *options = planner_default_options(*planner, preset, &space);
            if (planner != planners || preset > 0) options->max_expansions = 2000;
            if ((*planner)->ends_within_tolerance) options->max_expansions = 15000;
            return true;
        }
    }
    return false;
}

static Plan plan_trip(const Trip *trip, const PlanOptions *options, Arena *arena, Stop stop) {
    PlannerContext query = context_for_vehicle(trip->vehicle, trip->scene.map, trip->seed, arena, stop);
    return plan_path(&query, &trip->problem, options);
}

static bool paths_equal(Path a, Path b) {
    for (int i = 0; i < a.count && i < b.count; i++) {
        Segment p = a.segments[i], q = b.segments[i];
        if (p.length != q.length || p.curvature != q.curvature || p.turn != q.turn) return false;
    }
    return a.count == b.count;
}

static void expect_solution(const Trip *trip, const Planner *planner, Path path) {
    Problem problem = trip->problem;
    if (planner->ends_within_tolerance) {
        Pose end = path_end(problem.start.vehicle.pose, path), *goal = &problem.goal.vehicle.pose;
        ck_assert_double_le(hypot(end.x - goal->x, end.y - goal->y), problem.tolerance.position + 1e-7);
        if (!trip->vehicle->kind->ignores_heading)
            ck_assert_double_le(fabs(remainder(end.heading - goal->heading, 2 * PI)),
                                problem.tolerance.heading + 1e-7);
        *goal = end;
    }
    oracle_expect_solution(&trip->scene, trip->vehicle, &problem, path);
}

// The largest disc in the body travels with it, so the heuristic must be finite wherever there is a path.
static void expect_finite_heuristic(const Trip *trip, int coarseness, Arena *arena) {
    ObstacleHeuristic heuristic;
    PlannerContext context =
        context_for_vehicle(trip->vehicle, trip->scene.map, trip->seed, arena, (Stop){0});
    ck_assert(obstacle_heuristic_create(&heuristic, &context, trip->problem.start.vehicle.pose,
                                        trip->problem.goal.vehicle.pose, coarseness));
    ck_assert(isfinite(obstacle_heuristic_at(&heuristic, trip->problem.start.vehicle.pose)));
}

// Returns whether it is solved.
static bool expect_sound_plan(const Trip *trip, int method, PlanOptions options) {
    Arena *arena = test_arena();
    Plan plan = plan_trip(trip, &options, arena, (Stop){0}),
         again = plan_trip(trip, &options, arena, (Stop){0});
    ck_assert(plan.status == again.status && paths_equal(plan.path, again.path));
    ck_assert_ptr_null(strstr(plan.reason, "referee"));
    if (plan.status != PLAN_SOLVED) {
        ck_assert(plan.status == PLAN_NO_PATH || plan.status == PLAN_OUT_OF_EXPANSIONS);
        ck_assert(plan.reason[0] && plan.path.count == 0);
        return false;
    }
    expect_solution(trip, options.planner, plan.path);
    ck_assert_double_le(plan.cost, whole_path_cost(options.costs, plan.raw_path) + 1e-9);
    expect_finite_heuristic(trip, 1 + method % 4, arena);
    return true;
}

START_TEST(plans_repeat_arrive_and_are_free) {
    enum { MAX_METHODS = 32 };
    int solved[MAX_METHODS] = {0}, methods = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Trip trip = random_trip(_i, seed);
        PlanOptions options;
        for (methods = 0; methods < MAX_METHODS && method_options(&trip, methods, &options); methods++)
            solved[methods] += expect_sound_plan(&trip, methods, options);
        scene_destroy(trip.scene);
    }
    ck_assert_int_ge(solved[0], SEEDS - 1);
    // The others have a small budget here, which an odd vehicle may use up.
    for (int method = 1; _i < PRESETS && method < methods; method++) ck_assert_int_ge(solved[method], 1);
}
END_TEST

// A trip with obstacles in the way.
static Trip trip_with_a_search(int vehicle_index) {
    for (uint64_t seed = 0;; seed++) {
        Trip trip = random_trip(vehicle_index, seed);
        PlannerContext query =
            context_for_vehicle(trip.vehicle, trip.scene.map, seed, test_arena(), (Stop){0});
        PlanOptions options = plan_default_options(&query.space);
        if (plan_path(&query, &trip.problem, &options).status == PLAN_SOLVED && query.expansions > 10)
            return trip;
        scene_destroy(trip.scene);
    }
}

static void try_small_arenas(const Trip *trip, const PlanOptions *options) {
    PlanStatus status = plan_trip(trip, options, test_arena(), (Stop){0}).status;
    int refusals = 0;
    for (size_t bytes = 0, served = 0; served < 4; bytes += 16 + bytes / 8) {
        Arena arena = arena_from_memory(arena_alloc(test_arena(), bytes, 1), bytes);
        Plan plan = plan_trip(trip, options, &arena, (Stop){0});
        if (plan.status == PLAN_OUT_OF_MEMORY) {
            refusals++;
            continue;
        }
        ck_assert_int_eq(plan.status, status);
        if (status == PLAN_SOLVED) expect_solution(trip, options->planner, plan.path);
        served++;
    }
    ck_assert_int_gt(refusals, 0);
}

START_TEST(an_arena_of_any_size_gives_an_answer) {
    Trip trip = trip_with_a_search(_i);
    PlanOptions options;
    for (int method = 0; method_options(&trip, method, &options); method++) try_small_arenas(&trip, &options);
    scene_destroy(trip.scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, plans_repeat_arrive_and_are_free, 0, VEHICLES);
    tcase_add_loop_test(tests, an_arena_of_any_size_gives_an_answer, 0, 4);
}
