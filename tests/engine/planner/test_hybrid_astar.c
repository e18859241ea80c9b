// Hybrid A* obeys costs, passes narrow doors, and keeps its path when a budget ends.
#include "tests/support/suite.h"

#include "engine/game/valet/lot.h"
#include "engine/geometry/dubins.h"
#include "engine/planner/hybrid/hybrid.h"
#include "tests/engine/oracle.h"

typedef struct Trip {
    const Vehicle *vehicle;
    Scene scene;
    Problem problem;
    PlanOptions options;
    int64_t expansions;
} Trip;

static Trip trip_in(World *world, const Vehicle *vehicle, Pose start, Pose goal, int preset) {
    StateSpace space = vehicle_space(vehicle, world);
    return (Trip){vehicle, scene_create(world, vehicle->body),
                  vehicle_problem((VehicleState){start, start.heading}, (VehicleState){goal, goal.heading},
                                  DEFAULT_TOLERANCE),
                  .options = planner_default_options(&hybrid_astar_planner, preset, &space)};
}

// Fails the test unless there is a valid path.
static Plan solve(Trip *trip) {
    PlannerContext context = context_for_vehicle(trip->vehicle, trip->scene.map, 0, test_arena(), (Stop){0});
    Plan plan = plan_path(&context, &trip->problem, &trip->options);
    ck_assert_msg(plan.status == PLAN_SOLVED, "%s", plan.reason);
    oracle_expect_solution(&trip->scene, trip->vehicle, &trip->problem, plan.path);
    trip->expansions = context.expansions;
    return plan;
}

static double metres_reversed(Path path) {
    double metres = 0;
    for (int i = 0; i < path.count; i++) metres += max_of(-path.segments[i].length, 0);
    return metres;
}

// A world of boxes, each given in the frame of a pose.
static World *world_of_boxes(Vec size, Pose frame, const Bounds *boxes, int count) {
    World *world = world_create_polygons(size, count, 4 * count);
    for (int i = 0; i < count; i++) {
        Vec low = boxes[i].low, high = boxes[i].high,
            corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
        world->polygons[i] = (Polygon){&world->vertices[4 * i], 4};
        for (int j = 0; j < 4; j++) {
            world->polygons[i].vertices[j] =
                vec_add(pose_position(frame), vec_rotate(corners[j], angle_direction(frame.heading)));
        }
    }
    return world;
}

// In open ground the Dubins curve is a path without any penalty. The search must match it without smoothing.
START_TEST(a_dear_reverse_gear_is_not_used_in_open_ground) {
    Random random = random_from_seed((uint64_t)_i);
    const Vehicle *car = vehicle_preset("car");
    Pose start = {50, 50, 0}, goal = {random_between(&random, 30, 50), random_between(&random, 45, 55),
                                      random_between(&random, -1, 1)};
    Trip trip =
        trip_in(world_create_grid(10, 10, 10), car, start, goal, _i % 2 ? PRESET_TEXTBOOK : PRESET_DEFAULT);
    ((HybridOptions *)own_options_to_change(&trip.options))->analytic_radius = 0;
    trip.options.costs.reverse = 1000;
    trip.options.shortcuts = 0;
    ck_assert_double_le(solve(&trip).cost, dubins_length(start, goal, car->turning_radius) + 1e-4);
    scene_destroy(trip.scene);
}
END_TEST

START_TEST(a_dear_gear_change_is_avoided) {
    Trip trip = trip_in(world_create_grid(10, 10, 10), vehicle_preset("car"), (Pose){50, 50, 0},
                        (Pose){50, 51, PI}, _i);
    trip.options.shortcuts = 0;
    trip.options.costs.direction_change = 0;
    ck_assert_int_gt(path_direction_changes(solve(&trip).path), 0);
    trip.options.costs.direction_change = 100;
    ck_assert_int_eq(path_direction_changes(solve(&trip).path), 0);
    scene_destroy(trip.scene);
}
END_TEST

START_TEST(the_search_goes_round_dear_cells) {
    World *world = world_create_grid(20, 12, 3);
    for (int i = 0; i < 16; i++) world_set_cost(world, (Cell){8 + i % 4, 4 + i / 4}, 20);
    Trip trip = trip_in(world, vehicle_preset("car"), (Pose){6, 18, 0}, (Pose){54, 18, 0}, _i);
    trip.options.shortcuts = 0;
    // Straight through costs 276. The way round two corners is 49.9 m long for a point.
    ck_assert_double_lt(solve(&trip).cost, 58);
    scene_destroy(trip.scene);
}
END_TEST

START_TEST(a_winding_corridor_is_driven_forwards) {
    const Vehicle car = {&car_kind, .body = body_box(0.58, 0.31, 0.12), .turning_radius = 0.76};
    double width = 2.1 + 0.2 * _i;
    Bounds walls[4];
    for (int i = 0; i < 4; i++)
        walls[i] =
            (Bounds){{i % 2 * width, (i + 1) * width}, {60 - (1 - i % 2) * width, (i + 1) * width + 0.1}};
    Trip trip = trip_in(world_of_boxes((Vec){60, 5 * width}, (Pose){0}, walls, 4), &car,
                        (Pose){1.2, width / 2, 0}, (Pose){30, 4.5 * width, 0}, PRESET_DEFAULT);
    ck_assert_double_lt(metres_reversed(solve(&trip).path), 5);
    scene_destroy(trip.scene);
}
END_TEST

// The door has 1 to 5 mm to spare, and its wall is thin or thick, at any angle.
START_TEST(a_narrow_door_is_found) {
    Random random = random_from_seed((uint64_t)_i);
    Vehicle vehicle = *vehicle_preset((const char *[]){"diff_drive", "car", "point"}[_i % 3]);
    vehicle.forward_only = _i % 12 == 1;
    double size = body_length(vehicle.body),
           gap = vehicle.body.half_width + random_between(&random, 0.0005, 0.0025),
           depth = size * (_i % 2 ? 0.02 : random_between(&random, 0.2, 2));
    Pose door = {size * random_between(&random, 9, 11), 10 * size, random_between(&random, -PI, PI)};
    Bounds walls[] = {{{0, gap}, {depth, 30 * size}}, {{0, -30 * size}, {depth, -gap}}};
    Pose ends[2];
    for (int i = 0; i < 2; i++) {
        Vec offset = {(i ? 6 : -5) * size, random_between(&random, -4, 4) * size};
        Vec at = vec_add(pose_position(door), vec_rotate(offset, angle_direction(door.heading)));
        ends[i] = (Pose){at.x, at.y, random_between(&random, -PI, PI)};
    }
    Trip trip = trip_in(world_of_boxes((Vec){20 * size, 20 * size}, door, walls, 2), &vehicle, ends[0],
                        ends[1], PRESET_DEFAULT);
    trip.options.max_expansions = 5000;
    solve(&trip);
    scene_destroy(trip.scene);
}
END_TEST

// The first shot is free and dear. With any budget, there is a path, and more never gives a dearer one.
START_TEST(a_budget_keeps_the_path_in_hand) {
    World *world = world_create_grid(20, 12, 3);
    for (int i = 0; i < 16; i++) world_set_cost(world, (Cell){8 + i % 4, 4 + i / 4}, 20);
    Trip trip = trip_in(world, vehicle_preset("car"), (Pose){20, 18, 0}, (Pose){40, 18, 0}, _i);
    ((HybridOptions *)own_options_to_change(&trip.options))->analytic_radius = 0;
    trip.options.shortcuts = 0;
    double last = INFINITY;
    for (int budget = 1; budget < 2000; budget *= 3) {
        trip.options.max_expansions = budget;
        Plan plan = solve(&trip);
        ck_assert_int_le(trip.expansions, budget);
        if (budget == 1) ck_assert_int_eq(plan.limit, PLAN_OUT_OF_EXPANSIONS);
        ck_assert_double_le(plan.cost, last + 1e-4);
        last = plan.cost;
    }
    ck_assert_double_lt(last, 100);
    scene_destroy(trip.scene);
}
END_TEST

START_TEST(restarts_only_lower_the_cost) {
    const Vehicle *car = vehicle_preset("car");
    int improved = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        GeneratorOptions options = valet_lot_defaults(seed);
        World *lot = generate_valet_lot(options, false);
        Problem problem = lot_problem(lot, car, SLOT_KERB);
        Trip trip = trip_in(lot, car, problem.start.vehicle.pose, problem.goal.vehicle.pose, PRESET_DEFAULT);
        trip.options.max_expansions = 2000;
        Plan plans[2];
        for (int i = 0; i < 2; i++) {
            ((HybridOptions *)own_options_to_change(&trip.options))->restarts = 4 * i;
            PlannerContext context = context_for_vehicle(car, trip.scene.map, 0, test_arena(), (Stop){0});
            plans[i] = plan_search(&context, &problem, &trip.options);
        }
        ck_assert_int_eq(plans[0].status, plans[1].status);
        ck_assert_double_le(plans[1].cost, plans[0].cost + 1e-4);
        improved += plans[1].cost < plans[0].cost - 1;
        scene_destroy(trip.scene);
    }
    ck_assert_int_gt(improved, 0);
}
END_TEST

// Parking needs reversing and gear changes, whatever they cost.
START_TEST(high_costs_do_not_hide_a_path) {
    const Vehicle *car = vehicle_preset("car");
    World *lot = generate_valet_lot(valet_lot_defaults(7), false);
    Problem problem = lot_problem(lot, car, SLOT_TIGHT);
    Trip trip = trip_in(lot, car, problem.start.vehicle.pose, problem.goal.vehicle.pose, PRESET_DEFAULT);
    trip.options.costs = (Costs[]){{.reverse = 1000}, {.direction_change = 1e4}}[_i];
    trip.options.max_expansions = 10000;
    trip.options.shortcuts = 0;
    solve(&trip);
    scene_destroy(trip.scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, high_costs_do_not_hide_a_path, 0, 2);
    tcase_add_loop_test(tests, a_dear_reverse_gear_is_not_used_in_open_ground, 0, 8);
    tcase_add_loop_test(tests, a_dear_gear_change_is_avoided, PRESET_DEFAULT, PRESET_TEXTBOOK + 1);
    tcase_add_loop_test(tests, the_search_goes_round_dear_cells, PRESET_DEFAULT, PRESET_TEXTBOOK + 1);
    tcase_add_loop_test(tests, a_winding_corridor_is_driven_forwards, 0, 4);
    tcase_add_loop_test(tests, a_narrow_door_is_found, 0, 24);
    tcase_add_loop_test(tests, a_budget_keeps_the_path_in_hand, PRESET_DEFAULT, PRESET_TEXTBOOK + 1);
    tcase_add_test(tests, restarts_only_lower_the_cost);
}
