// What holds for every plan, whatever the planner, the vehicle and the world.
#include "tests/support/suite.h"

#include <string.h>

#include "engine/planner/hybrid/obstacle_heuristic.h"
#include "engine/planner/plan.h"
#include "tests/engine/oracle.h"

enum { SEEDS = 3 };

static const Vehicle odd_vehicles[] = {
    {&car_kind, .body = {2, 16, 0.2, false}, .turning_radius = 6},
    {&car_kind, .body = {0.2, 0.4, 3, false}, .turning_radius = 2},
    {&car_kind, .body = {1, 3, 1, false}, .turning_radius = 0.01},
    {&car_kind, .body = {1, 3, 1, false}, .turning_radius = 100},
    {&diff_drive_kind, .body = {0, 9, 0.1, false}},
    {&point_kind, .body = {0.01, 0.01, 0.01, true}},
    {&trailer_kind, {0.5, 2, 0.5, false}, 2, .trailer = {{1, 1, 0.7, false}, 3, 1, PI / 2}},
};

enum { PRESETS = 5, VEHICLES = PRESETS + sizeof odd_vehicles / sizeof *odd_vehicles };
enum { DEFAULT, TEXTBOOK, ROADMAP, METHODS };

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
    trip.problem.start = free_state(&trip, &random);
    trip.problem.goal = free_state(&trip, &random);
    trip.problem.trailer_tolerance = DEFAULT_TOLERANCE.trailer_heading;
    return trip;
}

static PlanOptions options_for(const Trip *trip, int method) {
    PlanOptions options = (method == TEXTBOOK ? plan_textbook_options
                                              : plan_default_options)(trip->vehicle, trip->scene.map->world);
    if (method == ROADMAP && !trip->vehicle->kind->tows) options.planner = PLANNER_PRM;
    if (method != DEFAULT) options.hybrid.max_expansions = 1000;
    options.roadmap.samples = 150;
    return options;
}

static Plan plan_trip(const Trip *trip, const PlanOptions *options, Arena *arena, Stop stop) {
    PlannerContext query = context_for_vehicle(trip->vehicle, trip->scene.map, trip->seed, arena, stop);
    return plan_path(&query, &trip->problem, options, (PlanTrace){0});
}

static bool paths_equal(Path a, Path b) {
    for (int i = 0; i < a.count && i < b.count; i++) {
        Segment p = a.segments[i], q = b.segments[i];
        if (p.length != q.length || p.curvature != q.curvature || p.turn != q.turn) return false;
    }
    return a.count == b.count;
}

static void expect_solution(const Trip *trip, Path path) {
    const Vehicle *vehicle = trip->vehicle;
    VehicleState end = trip->problem.start, goal = trip->problem.goal;
    for (int i = 0; i < path.count; i++) {
        ck_assert(fabs(path.segments[i].curvature) * vehicle->turning_radius <= 1 + 1e-9);
        ck_assert(path.segments[i].turn == 0 || vehicle->turning_radius == 0);
        end = oracle_advance(vehicle, end, path.segments[i]);
    }
    if (vehicle->kind->ignores_heading) end.pose.heading = goal.pose.heading;
    ck_assert_double_le(pose_difference(end.pose, goal.pose), 1e-6);
    if (vehicle->kind->tows)
        ck_assert_double_le(fabs(remainder(end.trailer_heading - goal.trailer_heading, 2 * PI)),
                            trip->problem.trailer_tolerance + 1e-7);
    double fineness = 0.1 + body_bounding_radius(vehicle->body) / 10;
    ck_assert_double_ge(oracle_least_room(&trip->scene, vehicle, trip->problem.start, path, fineness), 0);
}

// The largest disc in the body travels with it, so the flood must join its two places.
static void expect_flood_to_arrive(const Trip *trip, int skip, Arena *arena) {
    Body body = trip->vehicle->body;
    Pose centre = {body_centre_offset(body), 0, 0};
    Flood flood;
    PlannerContext query = context_for_vehicle(trip->vehicle, trip->scene.map, trip->seed, arena, (Stop){0});
    ck_assert(flood_start(&flood, &query, skip,
                          pose_position(pose_placed_at(centre, trip->problem.goal.pose)),
                          body_inner_radius(body)));
    ck_assert(
        isfinite(flood_distance(&flood, pose_position(pose_placed_at(centre, trip->problem.start.pose)))));
}

// Returns whether it is solved.
static bool expect_sound_plan(const Trip *trip, int method) {
    Arena *arena = test_arena();
    PlanOptions options = options_for(trip, method);
    Plan plan = plan_trip(trip, &options, arena, (Stop){0}),
         again = plan_trip(trip, &options, arena, (Stop){0});
    ck_assert(plan.status == again.status && paths_equal(plan.path, again.path));
    ck_assert_ptr_null(strstr(plan.reason, "referee"));
    if (plan.status != PLAN_SOLVED) {
        ck_assert(plan.status == PLAN_NO_PATH || plan.status == PLAN_OUT_OF_EXPANSIONS);
        ck_assert(plan.reason[0] && plan.path.count == 0);
        return false;
    }
    expect_solution(trip, plan.path);
    ck_assert_double_le(path_cost(options.hybrid.costs, plan.path, &(Gear){GEAR_NONE}),
                        path_cost(options.hybrid.costs, plan.raw, &(Gear){GEAR_NONE}) + 1e-9);
    expect_flood_to_arrive(trip, 1 + method, arena);
    return true;
}

START_TEST(plans_repeat_arrive_and_are_free) {
    int solved[METHODS] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Trip trip = random_trip(_i, seed);
        solved[DEFAULT] += expect_sound_plan(&trip, DEFAULT);
        solved[TEXTBOOK] += expect_sound_plan(&trip, TEXTBOOK);
        if (!trip.vehicle->kind->tows) solved[ROADMAP] += expect_sound_plan(&trip, ROADMAP);
        scene_destroy(trip.scene);
    }
    ck_assert_int_ge(solved[DEFAULT], SEEDS - 1);
    // The other two are not scaled to the vehicle, so they may fail with an odd one.
    if (_i >= PRESETS) return;
    ck_assert_int_ge(solved[TEXTBOOK], 1);
    if (!vehicle_presets[_i].vehicle.kind->tows) ck_assert_int_ge(solved[ROADMAP], SEEDS - 1);
}
END_TEST

// A trip with obstacles in the way.
static Trip trip_with_a_search(int vehicle_index) {
    for (uint64_t seed = 0;; seed++) {
        Trip trip = random_trip(vehicle_index, seed);
        PlannerContext query =
            context_for_vehicle(trip.vehicle, trip.scene.map, seed, test_arena(), (Stop){0});
        PlanOptions options = options_for(&trip, DEFAULT);
        if (plan_path(&query, &trip.problem, &options, (PlanTrace){0}).status == PLAN_SOLVED &&
            query.expansions > 10)
            return trip;
        scene_destroy(trip.scene);
    }
}

START_TEST(an_arena_of_any_size_gives_an_answer) {
    Trip trip = trip_with_a_search(_i / METHODS);
    PlanOptions options = options_for(&trip, _i % METHODS);
    Arena *whole = test_arena();
    PlanStatus status = plan_trip(&trip, &options, whole, (Stop){0}).status;
    int refusals = 0;
    for (size_t bytes = 0, served = 0; served < 4; bytes += 16 + bytes / 8) {
        Arena arena = arena_from_memory(arena_alloc(test_arena(), bytes, 1), bytes);
        Plan plan = plan_trip(&trip, &options, &arena, (Stop){0});
        if (plan.status == PLAN_OUT_OF_MEMORY) {
            refusals++;
            continue;
        }
        ck_assert_int_eq(plan.status, status);
        if (status == PLAN_SOLVED) expect_solution(&trip, plan.path);
        served++;
    }
    ck_assert_int_gt(refusals, 0);
    scene_destroy(trip.scene);
}
END_TEST

static bool counts_down(void *questions_left) {
    return --*(int *)questions_left < 0;
}

START_TEST(a_stop_is_heeded_whenever_it_comes) {
    Trip trip = trip_with_a_search(_i / METHODS);
    PlanOptions options = options_for(&trip, _i % METHODS);
    for (int allowed = 0;; allowed += 1 + allowed / 2) {
        int left = allowed;
        Plan plan = plan_trip(&trip, &options, test_arena(), (Stop){counts_down, &left});
        ck_assert_int_eq(plan.status == PLAN_STOPPED, left < 0);
        ck_assert(left > -5 && (allowed > 0 || left < 0));
        if (left >= 0) break;
    }
    scene_destroy(trip.scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, plans_repeat_arrive_and_are_free, 0, VEHICLES);
    tcase_add_loop_test(tests, an_arena_of_any_size_gives_an_answer, 0, 4 * METHODS);
    tcase_add_loop_test(tests, a_stop_is_heeded_whenever_it_comes, 0, 4 * METHODS);
}
