// The cost of a vehicle's motion, against sums over many small steps.
#include "tests/support/suite.h"

#include "engine/planner/planner.h"
#include "tests/engine/oracle.h"

static Scene costly_scene(Random *random, double cell_size, Body body) {
    World *world = world_create_grid(24, 17, cell_size);
    for (int i = 0; i < grid_cell_count(&world->grid); i++)
        world_set_cost(world, grid_cell(&world->grid, i), 1 + random_below(random, 9));
    return scene_create(world, body);
}

static double summed_cell_cost(const Grid *grid, Pose from, Segment segment, int steps) {
    double sum = 0;
    for (int i = 0; i < steps; i++) {
        Cell cell =
            grid_cell_at(grid, pose_position(segment_end(from, segment_part(segment, (i + 0.5) / steps))));
        sum += grid_cost(grid, (Cell){(int)clamp(cell.column, 0, grid->columns - 1),
                                      (int)clamp(cell.row, 0, grid->rows - 1)});
    }
    return sum * fabs(segment.length) / steps;
}

START_TEST(cell_costs_are_integrated_exactly) {
    Random random = random_from_seed((uint64_t)_i);
    const Vehicle *car = vehicle_preset("car");
    double size = random_between(&random, 0.2, 3);
    Scene scene = costly_scene(&random, size, car->body);
    MotionValidator validator = motion_validator_create(car, scene.map, 0);
    CostModel model = cost_model_create((Costs){0}, &validator);
    const double curvatures[] = {0, 1e-12, 1e-5, 0.1, 0.5, 2};
    for (int i = 0; i < 60; i++) {
        VehicleState from = {random_pose(&random, scene.map->world), 0};
        if (i % 4 == 0) from.pose.heading = random_below(&random, 4) * PI / 2;
        Segment arc = {random_between(&random, -15, 15) * size,
                       random_between(&random, -1, 1) * curvatures[i % 6] / size, 0};
        Gear gear = GEAR_NONE;
        double cost = motion_cost(&model, from, arc, &gear);
        ck_assert_double_eq_tol(cost, summed_cell_cost(model.grid, from.pose, arc, 10000), 2e-3 * cost);

        Segment parts[] = {segment_part(arc, 0.37), segment_part(arc, 0.63)};
        ck_assert_double_eq_tol(whole_motion_cost(&model, from, (Path){parts, 2}), cost, 1e-6 * cost);
        ck_assert_double_eq_tol(place_cost(&model, vehicle_advance(car, from, arc), segment_reversed(arc)),
                                cost - fabs(arc.length), 1e-6 * cost);
    }
    scene_destroy(scene);
}
END_TEST

START_TEST(a_pose_on_a_border_pays_for_the_cell_above_in_either_direction) {
    World *world = world_create_grid(10, 2, 0.1);
    for (int column = 0; column < 10; column++) world_set_cost(world, (Cell){column, 0}, 5);
    const Vehicle *car = vehicle_preset("car");
    Scene scene = scene_create(world, car->body);
    MotionValidator validator = motion_validator_create(car, scene.map, 0);
    CostModel model = cost_model_create((Costs){.reverse = 2}, &validator);
    for (int side = -1; side <= 1; side++) {
        VehicleState from = {{0.5, 0.1, side * PI}, 0};
        ck_assert_double_eq_tol(whole_motion_cost(&model, from, (Path){&(Segment){.length = 0.4}, 1}), 2,
                                1e-9);
        ck_assert_double_eq_tol(whole_motion_cost(&model, from, (Path){&(Segment){.length = -0.4}, 1}), 2.8,
                                1e-9);
    }
    scene_destroy(scene);
}
END_TEST

START_TEST(clearance_is_paid_in_proportion_to_what_is_missing) {
    const Vehicle *car = vehicle_preset("car");
    Scene scene = scene_create(world_create_grid(100, 100, 1), car->body);
    MotionValidator validator = motion_validator_create(car, scene.map, 0);
    CostModel model = cost_model_create((Costs){.clearance = 8, .clearance_weight = 3}, &validator);
    for (int gap = 0; gap < 12; gap++) {
        VehicleState from = {{30, car->body.half_width + gap, 0}, 0};
        ck_assert_double_eq_tol(place_cost(&model, from, (Segment){.length = 20}),
                                20 * 3 * max_of(1 - gap / 8.0, 0), 1e-9);
    }
    // Straight away from the wall: the area of a triangle.
    VehicleState from = {{50, car->body.rear, PI / 2}, 0};
    ck_assert_double_eq_tol(place_cost(&model, from, (Segment){.length = 30}), 3 * 8 / 2.0, 0.2);
    scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, cell_costs_are_integrated_exactly, 0, 5);
    tcase_add_test(tests, a_pose_on_a_border_pays_for_the_cell_above_in_either_direction);
    tcase_add_test(tests, clearance_is_paid_in_proportion_to_what_is_missing);
}
